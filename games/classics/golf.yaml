gamedef: 1
game: golf
title: Golf
players: {min: 2, max: 4}
include: [parts/ace-low.yaml]

rules: |
  This is six-card golf. Each player is dealt six cards face down in two rows of three, and turns up any
  two. Nobody may look at the others. One card is turned up to start the discard pile.

  On your turn, take the top card of the stock or of the discard pile, and put it face up in place of one
  of your six, which you discard. A card from the stock may be discarded instead. When the stock runs out,
  the discards, all but the top one, are shuffled to make a new one.

  The hole ends as soon as one player's cards are all face up. Everyone then adds up their six: an ace
  counts 1, a 2 counts -2, a jack or queen 10, a king 0, and the rest their number. Two cards of one rank
  in a column count 0, even 2s. The next player to the left starts the next hole. After {holes}, the
  lowest total wins.

options:
  holes: {default: 9, min: 1, max: 18, help: How many deals are played.}

card:
  pips: {by: rank, ace: 1, 2: -2, jack..queen: 10, king: 0}

zones:
  stock: {seen_by: nobody}
  discards: {shown: pile, help: Only the top card can be taken.}
  drawn: {per: player, seen_by: owner}
  grid: {per: player, keeps_facing: true, shown: rows of 3, help: "Places 1 to 3 are the top row, and 4 to 6 the bottom."}

variables:
  hole: {help: Which deal this is.}
  points: {per: player, help: The total of the holes so far.}

shows:
  table: {Hole: hole, Last hole: holes}
  player: {Points: player.points}

define:
  first_player: seat((hole - 1) % count(players) + 1)
  column(upper as card, lower as card): 0 if upper.rank == lower.rank else upper.pips + lower.pips
  strokes(six as cards): sum(column(nth(six, n), nth(six, n + 3)) for n in 1..3)

  deal: |
    hole += 1
    move cards to stock
    shuffle stock
    for p in players:
      move top(stock, 6) to p.grid face down
    draw 1 from stock to discards

actions:
  draw_card:
    label: draw
    help: Take the top card of the stock, to keep or to discard.
    tap: stock
    do: |
      draw 1 from stock to me.drawn
      act replace, discard
  take:
    label: take {top(discards)}
    help: Take the top card of the discard pile, which you must keep.
    do: |
      draw 1 from discards to me.drawn
      act replace
  replace:
    help: Put your new card in this place, and discard the one that was there.
    tap: grid
    choose: {place: 1..6}
    ask: {place: Which card do you replace?}
    do: |
      move nth(me.grid, place) to discards
      move top(me.drawn) into me.grid at 6 - place
  discard:
    help: Discard the card you drew.
    tap: discards
    do: move me.drawn to discards

setup: deal

flow: |
  repeat holes times:
    for p in players_from(first_player):
      p choose 2 places_to_turn_up in 1..6 asking "Which two cards do you turn up?":
        flip nth(p.grid, n) for n in places_to_turn_up
    take turns from first_player until any(all(p.grid.face_up) for p in players):
      if not stock:
        move discards - top(discards) to stock
        shuffle stock
      act draw_card, take
    flip players.grid where not it.face_up
    for p in players:
      say "{p} scores {strokes(p.grid)} on hole {hole}"
      p.points += strokes(p.grid)
    if hole < holes:
      deal

score: me.points
winner: lowest

strategies:
  thrifty:
    help: Keeps a card if it should lower its total, guessing at the cards that are face down.
    score:
      take: 1 if top(discards).pips <= 3 or top(discards).rank in (me.grid where it.face_up).rank else -1
      replace: |
        let other = nth(me.grid, (place + 2) % 6 + 1)
        return column(nth(me.grid, place), other) - column(top(me.drawn), other)
smart: thrifty

tests:
  - name: Each player turns up two different cards
    players: 3
    moves: [1, {refused: 1}, 5, 2, 3, 6, 4]
    expect:
      - all(players where count(it.grid) == 6 and count(it.grid where it.face_up) == 2)
      - seat 1 to move

  - name: A card from the discard pile must be kept, and takes the old card's place
    given:
      discards: [king of clubs]
      seat 1: {grid: [2 of clubs face down, 3 of clubs face down, 4 of clubs face down,
                      5 of clubs face down, 6 of clubs face down, 4 of hearts face down]}
    moves: [1, 3, 1, 2, take king of clubs, {refused: discard}, replace 2]
    expect:
      - nth(seat(1).grid, 2).rank == king and nth(seat(1).grid, 2).face_up
      - top(discards).rank == 3 and top(discards).face_up
      - strokes(seat(1).grid) == (-2 + 5) + (0 + 6) + 0

  - name: An empty stock is made again from all but the top discard
    given:
      stock: [9 of clubs]
      discards: [king of clubs, queen of clubs]
    moves: [1, 2, 1, 2, draw, discard]
    expect:
      - count(stock) == 2 and top(discards).rank == 9
      - seat 2 to move

  - name: Six cards face up end the hole, and only a column makes a pair
    options: {holes: 1}
    given: &nearly-done
      discards: [ace of clubs]
      seat 1: {grid: [2 of clubs, jack of clubs, 7 of clubs, 2 of hearts face down, queen of clubs face down, 9 of clubs face down]}
      seat 2: {grid: [5 of clubs face down, 5 of hearts face down, king of hearts face down,
                      2 of spades face down, 8 of hearts face down, 3 of hearts face down]}
    moves: &finish [4, 5, 1, 2, take ace of clubs, replace 6]
    expect:
      - score(seat(1)) == 0 + (10 + 10) + (7 + 1)
      - score(seat(2)) == (5 - 2) + (5 + 8) + (0 + 3)
      - seat 2 wins

  - name: The next player starts the next hole
    given: *nearly-done
    moves: *finish
    expect:
      - hole == 2 and not any(players.grid.face_up)
      - seat 2 to move
