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
    do: move card to pile
setup: |
  for p in players:
    draw 2 from out_of_play to p.hand
flow: |
  take turns until count(pile) == 5:
    act play
score: 0

#> 18:5: error[no-legal-move]: The player must act here, but has no legal move.
#> hint: after 4 decisions
