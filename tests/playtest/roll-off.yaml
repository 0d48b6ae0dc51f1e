# Everyone rolls a die and plays one card, so every figure of a report can be worked out on paper.
gamedef: 1
game: roll-off
title: Roll Off
players: {min: 1, max: 4, default: 2}

options:
  head_start: {default: 0, help: Points that seat 1 starts with.}
  faces: {default: 6}
  partners: {default: false, help: Odd seats play against even seats.}
  stall: {default: false, help: The game never ends if seat 1 rolls a 1.}

card:
  worth: {type: number, default: 0}
  allowed: {type: truth, default: true}
  effect: {type: script, optional: true}

groups:
  heroes:
    each: hero
    per: player
    fields:
      bonus: {type: number, default: 0}
    cards:
      - name: Rest

heroes:
  - name: Ash
  - name: Birch
  - name: Cedar
  - name: Damson

zones:
  hand: {per: player, seen_by: everyone, ordered: false}

variables:
  points: {per: player, default: 0}

actions:
  use:
    choose:
      card: me.hand where it.allowed
    do: |
      me.points += card.worth
      run card.effect

setup: |
  for p in players:
    move p.hero.cards to p.hand

flow: |
  for p in players:
    p.points = random(1..faces) + p.hero.bonus + (head_start if p.seat == 1 else 0)
    p act use
  while stall and seat(1).points == 1:
    seat(1) act use

score: |
  if partners:
    return sum(p.points for p in players where p.seat % 2 == me.seat % 2)
  return me.points

max_decisions: 20

smart: greedy
strategies:
  greedy:
    score:
      use: card.worth
