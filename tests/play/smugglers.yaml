# Seat 1 holds pebbles. The other seats hold contraband, which nothing in these rules ever shows to seat 1.
gamedef: 1
game: smugglers
title: Smugglers
players: 3

rules: Get rid of your cards.

card:
  contraband: {type: truth}
  size: {min: 1, max: 14}

cards:
  - name: "Pebble {size}"
    for_each: {size: 1..4}
  - name: "Zircon {size}"
    text: Glitters quietly.
    contraband: true
    for_each: {size: 1..14}

zones:
  hold: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  crate: {per: player, keeps_facing: true}

variables:
  favourite: {per: player, type: card, optional: true, seen_by: owner}

actions:
  bury:
    choose:
      card: me.hand
    do: |
      move card to me.crate face down
      say "{me} buries {card}."
      me secretly choose best in me.hand:
        me.favourite = best
  sink:
    choose:
      card: me.left.hand
    require:
      - rule: count(me.left.hand) > 3
        why: "{card} is too heavy to sink."
    do: move card to hold

setup: |
  move cards where not it.contraband to seat(1).hand
  move cards where it.contraband to hold
  shuffle hold
  draw 4 from hold to seat(2).hand
  draw 4 from hold to seat(3).hand

flow: |
  take turns until not any(players where it.hand):
    if me.hand:
      act bury, sink

score: |
  let buried = count(me.crate)
  return buried
