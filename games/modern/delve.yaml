gamedef: 1
game: delve
title: Delve
players: 1

rules: |
  Eight monsters, of might 8 to 15, wait in a shuffled dungeon. Meet them one at a time.

  Roll three dice, then roll any of them once more. If they add up to the monster's might or more, it is your
  trophy. If not, it wounds you and slips away.

  You start with 4 health, and each wound costs 1. Get through the dungeon alive and you win; at 0 you lose.

card:
  might: {min: 1, max: 18, optional: true, help: The total that beats this monster.}

cards:
  - {name: "Monster {might}", for_each: {might: 8..15}}
  - {name: Die, supply: 3, faces: 1..6}

zones:
  dungeon: {seen_by: nobody}
  room: {help: The monster that you face.}
  tray: {shown: spread, help: Your dice.}
  trophies: {shown: spread}

variables:
  health: {default: 4}

shows:
  table: {Your roll: sum(tray.face), Needed: top(room).might if room else none}

setup: |
  move cards to dungeon
  shuffle dungeon
  create 3 "Die" in tray

flow: |
  take turns until not dungeon or health == 0:
    draw 1 from dungeon to room
    roll tray
    choose 0..3 rerolls in tray asking "Which dice do you roll again?": roll rerolls
    if sum(tray.face) >= top(room).might:
      say "Your {sum(tray.face)} beats {top(room)}"
      move room to trophies
    else:
      say "{top(room)} beats your {sum(tray.face)}, and wounds you"
      health -= 1
      move room to out_of_play

wins: health > 0

strategies:
  steady:
    help: Keeps a winning roll. Otherwise rolls its lowest die again, and any other below 4.
    score:
      rerolls: |
        if sum(tray.face) >= top(room).might:
          return -1
        return 1 if rerolls.face < 4 or rerolls == lowest(tray, it.face) else -1
smart: steady

# The tests' seed rolls 4, 5 and 2 first.
tests:
  - name: A total that equals the might takes the trophy, and getting through wins
    given: {dungeon: [Monster 11], health: 1}
    moves: [{expect: sum(tray.face) == 11}, done]
    expect: [count(trophies) == 1, seat 1 wins]

  - name: One short is a wound, which a delver can survive
    given: {dungeon: [Monster 12]}
    moves: [{expect: sum(tray.face) == 11}, done]
    expect: [not trophies and health == 3, seat 1 wins]

  - name: The last wound loses, even from the last monster
    given: {dungeon: [Monster 12], health: 1}
    moves: [done]
    expect: [seat 1 loses]

  - name: The dead meet no more monsters
    given: {dungeon: [Monster 8, Monster 15], health: 1}
    moves: [done]
    expect: [count(dungeon) == 1, seat 1 loses]

  - name: Only the chosen dice are rolled again, and only once
    given: {dungeon: [Monster 8]}
    moves: [Die 2, done]
    expect: ["first(tray, 2).face == [4, 5]", game over]
