# The shortest game with deck lists: each player shows both their birds.
gamedef: 1
game: pond
title: Pond
players: 2
rules: Bring two birds, and show them.
cards:
  - {name: Teal, text: A <b>small</b> duck.}
  - name: Smew
    abilities: [{after: reveal, in: water, text: Dives., do: say "Splash"}]
  - {name: Coot}
groups:
  flocks: {each: flock, per: player}
zones:
  hand: {per: player, seen_by: owner}
  water: {}
checks:
  - {for: f in flocks, require: count(f.cards) == 2, why: A flock has two birds.}
actions:
  reveal:
    label: show {card}
    choose: {card: me.hand}
    do: move card to water
setup: |
  for p in players: move p.flock.cards to p.hand
flow: |
  repeat 2:
    for p in players:
      p act reveal
score: 0
