gamedef: 1
game: divers
title: Pearl Divers
players: {min: 2, max: 4, default: 3}

card:
  kind:
    one_of: [pearl, coral, shell, coin, amber]
  worth:
    min: 1
    max: 6

cards:
  - name: "{kind} {worth}"
    for_each:
      kind: [pearl, coral, shell, coin, amber]
      worth: 1..6

zones:
  sea:
    seen_by: nobody
  haul:
    help: What the diver has found on this turn.
  lost:
    help: Hauls that were dropped.
  boat:
    per: player

variables:
  diving:
    type: truth
    help: Whether the turn goes on.

actions:
  dive:
    help: Turn up the next card.
    require:
      - rule: sea
        why: The sea is empty.
    do: |
      draw 1 from sea to haul
      if count(haul where it.kind == top(haul).kind) == 2:
        say "A second {top(haul).kind}! {me} drops the haul."
        move haul to lost
        diving = false
  surface:
    help: Keep the haul and end your turn.
    require:
      - rule: haul
        why: Dive at least once.
    do: |
      move haul to me.boat
      diving = false

setup: |
  move cards to sea
  shuffle sea

flow: |
  take turns until not sea:
    diving = true
    while diving:
      act dive, surface

score: sum(me.boat.worth)

tests:
  - name: A second card of one kind loses the haul
    given:
      sea: [coin 1, pearl 2, coral 4, pearl 6]
    moves:
      - refused: surface
        why: at least once
      - dive
      - dive
      - dive
    expect:
      - count(lost) == 3
      - score(seat(1)) == 0
      - seat 2 to move

  - name: Surfacing keeps the haul
    given:
      sea: [coral 4, pearl 6]
    moves: [dive, dive, surface]
    expect:
      - score(seat(1)) == 10
      - seat 1 wins

strategies:
  careful:
    score:
      dive: 0
      surface: 1 if sum(haul.worth) >= 7 else -1
