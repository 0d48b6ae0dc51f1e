gamedef: 1
game: klondike
title: Klondike
players: 1
include: [parts/ace-low.yaml]

rules: |
  Build each suit up from ace to king on its foundation. Deal seven columns, of one card to seven, with
  only the last card of each face up. The other 24 cards are the stock.

  In the columns, build down in alternating colours. Any face-up card there can move, with those that lie
  on it; so can the top card of the waste or of a foundation. Only a king may fill an empty column. A
  face-down card is turned up as soon as it is uncovered.

  Turn the stock onto the waste three cards at a time. When it runs out, turn the waste over to make a new
  stock. You may go through it three times.

  You win when all 52 cards are on the foundations. If the stock is used up for good and you are stuck, give
  up: the game is lost. Either way, your score is the number of cards on the foundations.

options:
  turn_over: {default: 3, min: 1, max: 3, help: How many cards are turned from the stock at a time.}
  passes: {default: 3, min: 1, max: 99, help: How many times you may go through the stock.}

card:
  colour: {one_of: [black, red], by: suit, clubs: black, diamonds: red, hearts: red, spades: black}

layout: {hide: [pips, colour]}

zones:
  stock: {seen_by: nobody}
  waste: {shown: pile, help: Only the top card can be played.}
  foundation: {per: suit, shown: pile}
  column: {count: 7, keeps_facing: true, shown: spread}

variables:
  redeals: {shown: false, help: How often the waste has become the stock.}

shows:
  table:
    On the foundations: count(foundation.cards)
    Redeals left: passes - 1 - redeals

define:
  tops(piles as list of zone): top(pile) for pile in piles where pile
  goes_on(card, other as card): card.colour != other.colour and position(card.rank) + 1 == position(other.rank)
  with_those_on_it(card): (card.zone where it.face_up and it.rank <= card.rank) if card.zone in column else [card]
  can_redeal: waste and redeals + 1 < passes
  turn_up: flip tops(column) where not it.face_up

actions:
  found:
    label: move {card} to foundation
    help: Put the next card of a suit on its foundation.
    tap: foundation
    choose:
      card: tops(column + waste)
    ask: {card: Which card goes to its foundation?}
    require:
      - rule: position(card.rank) == count(foundation[card.suit]) + 1
        why: A foundation is built up in order, from the ace.
    do: move card to foundation[card.suit]
  build:
    label: move {card} to {name(pile)}
    help: Move a card to a column, with any that lie on it.
    choose:
      card: (column.cards where it.face_up) + tops(foundation + waste)
      pile: column
    ask: {card: Which card do you move?, pile: To which column?}
    require:
      - rule: goes_on(card, top(pile)) if pile else card.rank == king
        why: A card goes on the next rank up in the other colour, and only a king in an empty column.
    do: move with_those_on_it(card) to pile face up
  turn_stock:
    help: Turn cards from the stock onto the waste.
    tap: stock
    require:
      - {rule: stock, why: The stock is empty.}
    do: draw turn_over from stock to waste
  redeal:
    help: Turn the waste over to make a new stock.
    tap: stock
    require:
      - {rule: not stock, why: There are still cards in the stock.}
      - {rule: can_redeal, why: The stock is used up for good.}
    do: |
      draw count(waste) from waste to stock
      redeals += 1
  give_up:
    help: End the game as a loss.
    require:
      - {rule: not stock and not can_redeal, why: You can still go through the stock.}
    do: end game

setup: |
  move cards to stock
  shuffle stock
  for n in 1..7:
    move top(stock, n) to column[n] face down
  turn_up

flow: |
  take turns until score(me) == 52:
    act found, build, turn_stock, redeal, give_up
    turn_up

score: |
  say "Cards on the foundations: {count(foundation.cards)} of 52"
  return count(foundation.cards)
wins: score(me) == 52

strategies:
  digging:
    help: Builds the foundations, uncovers the deepest column, plays from the waste, and only then turns the stock.
    score:
      found: 100
      build: |
        if card in waste:
          return 50
        let hidden = count(card.zone where not it.face_up)
        let uncovers = card.zone in column and card == first(card.zone where it.face_up)
        return 60 + hidden if uncovers and (hidden or card.rank != king) else -1
smart: digging

tests:
  - name: Seven columns are dealt, each with its last card face up
    expect:
      - count(stock) == 24
      - all(count(column[n]) == n for n in 1..7)
      - count(column.cards where it.face_up) == 7 and all(tops(column).face_up)

  - name: Columns build down in alternating colours, and an uncovered card turns up
    given:
      column 1: [9 of clubs face down, 7 of hearts, 6 of spades]
      column 2: [8 of spades]
      column 3: [8 of diamonds]
      column 4: [9 of spades]
    moves:
      - {refused: move 7 of hearts to column 3, why: other colour}
      - {refused: move 7 of hearts to column 4, why: next rank up}
      - move 7 of hearts to column 2
    expect:
      - count(column[2]) == 3 and top(column[2]).rank == 6
      - top(column[1]).face_up

  - name: Only a king fills an empty column, and only the top of the waste plays
    given:
      column 1: []
      column 2: [queen of hearts]
      waste: [king of hearts, king of spades]
    moves:
      - {refused: move queen of hearts to column 1, why: only a king}
      - refused: move king of hearts to column 1
      - move king of spades to column 1
      - move queen of hearts to column 1
    expect:
      - count(column[1]) == 2 and count(waste) == 1

  - name: A foundation starts with the ace, and its top card can come back
    given:
      column 1: [ace of hearts]
      column 2: [2 of hearts]
      column 3: [3 of clubs]
    moves:
      - {refused: move 2 of hearts to foundation, why: from the ace}
      - move ace of hearts to foundation
      - move 2 of hearts to foundation
      - move 2 of hearts to column 3
    expect:
      - score(seat(1)) == 1 and count(column[3]) == 2

  - name: The stock is turned by threes, three times through, and then the game can be lost
    given:
      stock: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs]
    moves:
      - turn stock
      - expect: top(waste).rank == 3
      - {refused: redeal, why: still cards}
      - turn stock
      - {refused: give up, why: still go through}
      - redeal
      - turn stock
      - expect: top(waste).rank == 3
      - turn stock
      - redeal
      - turn stock
      - turn stock
      - {refused: redeal, why: for good}
      - give up
    expect:
      - game over
      - seat 1 loses

  - name: The last king wins
    given:
      waste: [king of spades]
      clubs foundation: [ace of clubs, 2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs, 6 of clubs, 7 of clubs,
        8 of clubs, 9 of clubs, 10 of clubs, jack of clubs, queen of clubs, king of clubs]
      diamonds foundation: [ace of diamonds, 2 of diamonds, 3 of diamonds, 4 of diamonds, 5 of diamonds,
        6 of diamonds, 7 of diamonds, 8 of diamonds, 9 of diamonds, 10 of diamonds, jack of diamonds,
        queen of diamonds, king of diamonds]
      hearts foundation: [ace of hearts, 2 of hearts, 3 of hearts, 4 of hearts, 5 of hearts, 6 of hearts,
        7 of hearts, 8 of hearts, 9 of hearts, 10 of hearts, jack of hearts, queen of hearts, king of hearts]
      spades foundation: [ace of spades, 2 of spades, 3 of spades, 4 of spades, 5 of spades, 6 of spades,
        7 of spades, 8 of spades, 9 of spades, 10 of spades, jack of spades, queen of spades]
    moves: [move king of spades to foundation]
    expect:
      - seat 1 wins
