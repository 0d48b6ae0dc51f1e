# An expansion: four villains from old books, each with a new power.
gamedef: 1
pack: storybook
title: Storybook Villains
for: villains

# What `gamedef tune villains --pack storybook` varies.
options:
  highest_bite: {default: 4, min: 1, max: 6, help: The highest number that Night Visit takes.}
  highest_frozen: {default: 5, min: 1, max: 6, help: The highest number that Splinter of Ice turns.}
  highest_straw: {default: 3, min: 1, max: 6, help: The highest number that Straw into Gold puts down.}
  spun_gold: {default: 1, min: 0, max: 3, help: What Rumpelstiltskin adds for each 1.}
  painted_roses: {default: 3, min: 0, max: 6, help: The most that the Queen of Hearts adds for red numbers.}

shows:
  card:
    no victim: card.name == "Night Visit" and card in me.hand + me.forced and not victims

define:
  prey: showing where it.number <= highest_bite
  victims: neighbors where top(it.pile) in prey
  straws: me.hand where it.kind == minion and it.number <= highest_straw

villains:
  - name: Count Dracula
    hero: Van Helsing
    cards:
      - name: Night Visit
        copies: 2
        text: Take a number up to {highest_bite} that shows on a neighbour's pile, and put it under your own.
        effect: |
          choose victim in victims asking "Whose number do you take?":
            move top(victim.pile) under me.pile
          else:
            say "Night Visit finds no victim: no neighbour shows a number up to {highest_bite}."

  - name: The Snow Queen
    hero: Gerda
    cards:
      - name: Splinter of Ice
        copies: 2
        text: Every number up to {highest_frozen} that shows on an opponent's pile is turned hero side up.
        effect: flip showing where it.holder != me and it.number <= highest_frozen

  - name: Rumpelstiltskin
    hero: The Miller's Daughter
    text: Each 1 that is face up in your pile adds {spun_gold} to your score.
    abilities:
      - modify: score
        if: actor == me
        to: value + spun_gold * count(me.pile where it.face_up and it.number == 1)
    cards:
      - name: Straw into Gold
        copies: 2
        text: You may put a number up to {highest_straw} from your hand face up on your pile, whether it fits or not.
        effect: |
          may choose straw in straws asking "Which number up to {highest_straw} goes on your pile?":
            move straw to me.pile face up

  - name: The Queen of Hearts
    hero: Alice
    text: Each red number that is face up in your pile adds 1 to your score, up to {painted_roses}.
    abilities:
      - modify: score
        if: actor == me
        to: value + min(painted_roses, count(me.pile where it.face_up and it.color == red))
    cards:
      - name: Off with Their Heads
        copies: 2
        text: Name a colour. Every card of that colour that shows on a pile, yours too, is discarded.
        effect: |
          choose shade in every(color) asking "Which colour is discarded?":
            move showing where it.color == shade to spent

tests:
  - name: Night Visit takes a neighbour's number to the bottom of your pile
    players: 4
    pick: [Count Dracula, Scar, Ursula, Jafar]
    options: {highest_bite: 5}
    given:
      seat 1: {hand: [Night Visit], pile: [green 1]}
      seat 2: {pile: [red 2, red 5]}
      seat 3: {pile: [red 3]}
      seat 4: {pile: [red 4 face down]}
    moves:
      - cast Night Visit
      - refused: seat 3
      - refused: seat 4
      - seat 2
    expect:
      - first(seat(1).pile).number == 5
      - top(seat(1).pile).number == 1
      - count(seat(2).pile) == 1

  - name: Night Visit can't take a number that is too high
    players: 3
    pick: [Count Dracula, Scar, Ursula]
    options: {highest_bite: 4}
    given:
      seat 1: {hand: [Night Visit]}
      seat 2: {pile: [red 5]}
      seat 3: {pile: [red 4]}
    moves:
      - cast Night Visit
      - refused: seat 2
      - seat 3

  - name: Splinter of Ice turns down opponents' lower numbers, and turns nothing up
    players: 4
    pick: [The Snow Queen, Scar, Ursula, Jafar]
    options: {highest_frozen: 5}
    given:
      seat 1: {hand: [Splinter of Ice], pile: [green 1]}
      seat 2: {pile: [red 5]}
      seat 3: {pile: [red 2 face down]}
      seat 4: {pile: [red 6]}
    moves:
      - cast Splinter of Ice
    expect:
      - top(seat(1).pile).face_up
      - not top(seat(2).pile).face_up
      - not top(seat(3).pile).face_up
      - top(seat(4).pile).face_up

  - name: Straw into Gold keeps a card that would have gone to a neighbour, and a 1 is worth more
    players: 2
    pick: [Rumpelstiltskin, Scar]
    options: {spun_gold: 2, highest_straw: 6}
    given:
      seat 1: {hand: [Straw into Gold, red 6], pile: [green 1]}
      seat 2: {pile: [red 5]}
    moves:
      - cast Straw into Gold
      - red 6
    expect:
      - score(seat(1)) == 1 + 6 + 2

  - name: Off with Their Heads discards the tops of one colour
    players: 3
    pick: [The Queen of Hearts, Scar, Ursula]
    given:
      seat 1: {hand: [Off with Their Heads], pile: [red 1]}
      seat 2: {pile: [red 2, red 5]}
      seat 3: {pile: [green 6]}
    moves:
      - cast Off with Their Heads
      - red
    expect:
      - not seat(1).pile
      - top(seat(2).pile).number == 2
      - count(seat(3).pile) == 1

  - name: The Queen of Hearts counts only so many red numbers, and only her own
    players: 2
    pick: [The Queen of Hearts, Scar]
    options: {painted_roses: 2}
    given:
      seat 1: {pile: [red 2, red 3, red 4, green 5]}
      seat 2: {pile: [red 5]}
    expect:
      - score(seat(1)) == 14 + 2
      - score(seat(2)) == 5
