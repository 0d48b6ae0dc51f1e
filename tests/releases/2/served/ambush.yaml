# Nothing that seat 1 may know depends on the deal, yet who is asked, and how often, does.
gamedef: 1
game: ambush
title: Ambush
players: 4
cards:
  - {name: Lamp}
  - {name: Rope}
  - {name: Wolf}
  - {name: Werewolf}
  - {name: Sheep}
  - name: Trap
    abilities:
      - after: walk
        in: hand
        if: actor != me
        do: |
          may choose victim in [actor]:
            say "{victim} is trapped"
zones:
  hand: {per: player, seen_by: owner, ordered: false}
  box: {seen_by: nobody}
variables:
  steps: {per: player}
  bites: {seen_by: nobody, min: 0, max: 12}
actions:
  walk:
    choose: {far: 1..3}
    require: [{rule: far < 3, why: That is too far.}]
    do: me.steps += far
setup: |
  move [card("Wolf"), card("Werewolf"), card("Sheep"), card("Trap")] to box
  shuffle box
  for p in players:
    if p.seat == 1: move [card("Lamp"), card("Rope")] to p.hand
    else: draw 1 from box to p.hand
flow: |
  for night in 1..2:
    for p in players: p act walk
    let wolves = players where card("Wolf") in it.hand or card("Werewolf") in it.hand
    (wolves + (players where it.seat == 1)) together choose 1..2 prey in 1..4:
      bites += count(prey)
    say "Night {night} is over"
score: me.steps
