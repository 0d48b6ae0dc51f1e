gamedef: 1
game: small
players: 2
cards:
  - {name: Pebble, copies: 4}
zones:
  hand: {per: player}
setup: move cards to me.hand
flow: say "Hello"
score: count(me.hand)

#> 8:22: error[no-player]: It is nobody's turn here, so there is no `me`.
#> hint: for p in players
