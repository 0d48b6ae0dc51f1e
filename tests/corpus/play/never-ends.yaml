gamedef: 1
game: small
players: 2
cards:
  - {name: Pebble, copies: 4}
zones:
  hand: {per: player}
  pile: {}
actions:
  play:
    choose: {card: me.hand}
    do: move card to me.left.hand
setup: |
  for p in players:
    draw 2 from out_of_play to p.hand
flow: |
  take turns until pile:
    act play
score: 0
max_decisions: 100

#> 17:3: error[endless-game]: A trial game had not ended after 10,100 decisions.
#> hint: `play`
