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
  take turns until count(pile) == 4:
    act play
score: 0
max_decisions: 3

#> 2:7: warning[long-game]: With 2 players, every trial game ran past the limit of 3 decisions.
#> hint: Raise `max_decisions`
