gamedef: 1
game: lanterns
title: Lanterns
players: {min: 2, max: 5, default: 3}

rules: |
  Together, raise lanterns of five colours into the sky, each colour in order from 1 to 5. A colour has three 1s,
  one 5, and two of each other number. Hold five cards (four, with four or five players) facing away from you:
  you see every hand but your own. Card 1 is the one drawn last.

  On your turn do one of three things. Play a card: if it is not the next of its colour, it is lost and burns
  one of the three fuses. Discard a card, which wins back one of the eight hints; so does raising a 5. Or spend
  a hint to tell a friend which of their cards are of one colour, or of one number; they must hold at least one.
  Replace a card that you play or discard.

  Once the last card is drawn, everyone has one more turn. You all score 1 for each lantern in the sky, and all
  win with 15 or more. The game ends at once with a perfect 25, or if the last fuse burns, when you score nothing.

options:
  goal: {default: 15, min: 1, max: 25, help: The score that wins. 25 asks for a perfect sky.}

card:
  colour: {one_of: [red, yellow, green, blue, white]}
  number: {min: 1, max: 5}

cards:
  - {name: "{colour} 1", number: 1, for_each: {colour: red..white}, copies: 3}
  - {name: "{colour} {number}", for_each: {colour: red..white, number: 2..4}, copies: 2}
  - {name: "{colour} 5", number: 5, for_each: {colour: red..white}}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: others}
  sky: {per: colour, shown: pile}
  discards: {ordered: false}

variables:
  hints: {default: 8}
  fuses: {default: 3}
  last_turns: {help: Turns begun since the deck ran out.}
  told: {per: card, type: text, optional: true, resets: zone, help: What hints have said of it.}

shows:
  table: {Lanterns: count(sky.cards), Goal: goal}

define:
  hand_size: 5 if count(players) < 4 else 4
  fits(card): card.number == count(sky[card.colour]) + 1
  point_out(card, what as text): card.told = what if card.told == none or card.told == what else "both"

actions:
  play:
    help: Raise a card into the sky, or burn a fuse if it doesn't fit.
    choose: {card: me.hand}
    ask: {card: Which card do you play?}
    do: |
      if fits(card):
        move card to sky[card.colour]
        if card.number == 5: hints = min(8, hints + 1)
      else:
        move card to discards
        say "{card} doesn't fit, and a fuse burns"
        fuses -= 1
  discard:
    help: Give up a card to win back a hint.
    choose: {card: me.hand}
    ask: {card: Which card do you discard?}
    require: {rule: hints < 8, why: You can't discard while all eight hints are in hand.}
    do: |
      move card to discards
      hints += 1
  hint_colour:
    label: tell {friend} about {colour}
    help: Spend a hint to point out a friend's cards of one colour.
    choose: {friend: opponents, colour: distinct(friend.hand.colour)}
    ask: {friend: Whom do you tell?, colour: About which colour?}
    require: {rule: hints > 0, why: No hints are left.}
    do: |
      hints -= 1
      for place in 1..count(friend.hand):
        if announce(first(top(friend.hand, place)).colour == colour):
          say "Card {place} is {colour}"
          point_out(first(top(friend.hand, place)), "colour")
  hint_number:
    label: tell {friend} about number {number}
    help: Spend a hint to point out a friend's cards of one number.
    choose: {friend: opponents, number: distinct(friend.hand.number)}
    ask: {friend: Whom do you tell?, number: About which number?}
    require: {rule: hints > 0, why: No hints are left.}
    do: |
      hints -= 1
      for place in 1..count(friend.hand):
        if announce(first(top(friend.hand, place)).number == number):
          say "Card {place} is a {number}"
          point_out(first(top(friend.hand, place)), "number")

setup: |
  move cards to deck
  shuffle deck
  for p in players: draw hand_size from deck to p.hand

flow: |
  take turns until fuses == 0 or count(sky.cards) == 25 or last_turns == count(players):
    if not deck: last_turns += 1
    act play, discard, hint_colour, hint_number
    draw hand_size - count(me.hand) from deck to me.hand

score: count(sky.cards) if fuses > 0 else 0
wins: score(me) >= goal

display:
  colors: {red: red, yellow: yellow, green: green, blue: blue, white: white}

strategies:
  careful:
    help: Plays a card that is sure to fit, points out those that fit, and discards what is least likely to be missed.
    score:
      play: 200 if chance(fits(card)) >= (100 if fuses == 1 else 70) else -200
      discard: chance(card.number <= count(sky[card.colour])) // 10
      hint_colour: 12 * count(friend.hand where it.colour == colour and fits(it))
      hint_number: 12 * count(friend.hand where it.number == number and fits(it))
smart: careful

tests:
  - name: A card that fits rises, and one that doesn't burns a fuse
    given: {seat 1: {hand: [red 1]}, seat 2: {hand: [red 3]}}
    moves: [play card 1 of seat 1's hand, play card 1 of seat 2's hand]
    expect:
      - count(sky[red]) == 1 and card("red 3") in discards and fuses == 2

  - name: A hint must point out a card, and a discard wins it back
    given: {seat 2: {hand: [red 1, blue 2]}}
    moves:
      - {refused: discard card 1 of seat 1's hand, why: all eight}
      - refused: tell seat 2 about green
      - refused: tell seat 2 about number 3
      - tell seat 2 about blue
      - expect: hints == 7
      - discard card 1 of seat 2's hand
    expect:
      - hints == 8 and card("blue 2") in discards

  - name: With no hints left none can be given, until a 5 wins one back
    given: {hints: 0, red sky: [red 1, red 2, red 3, red 4], seat 1: {hand: [red 5]}, seat 2: {hand: [blue 1]}}
    moves: [{refused: tell seat 2 about blue, why: No hints}, play card 1 of seat 1's hand]
    expect: [hints == 1]

  - name: The last fuse loses for everyone, with no score
    given: {fuses: 1, red sky: [red 1], seat 1: {hand: [red 1]}}
    moves: [play card 1 of seat 1's hand]
    expect: [score(seat(1)) == 0, seat 1 loses, seat 2 loses, seat 3 loses]

  - name: After the last card is drawn, everyone has one more turn
    players: 2
    given: {deck: [blue 5], seat 1: {hand: [red 1]}, seat 2: {hand: [red 2, green 4]}}
    moves: [play card 1 of seat 1's hand, play card 2 of seat 2's hand, tell seat 2 about green]
    expect: [score(seat(2)) == 2, seat 1 loses, seat 2 loses]

  - name: The 25th lantern ends the game, and wins for everyone
    options: {goal: 25}
    given:
      red sky: [red 1, red 2, red 3, red 4, red 5]
      yellow sky: [yellow 1, yellow 2, yellow 3, yellow 4, yellow 5]
      green sky: [green 1, green 2, green 3, green 4, green 5]
      blue sky: [blue 1, blue 2, blue 3, blue 4, blue 5]
      white sky: [white 1, white 2, white 3, white 4]
      seat 1: {hand: [white 5]}
    moves: [play card 1 of seat 1's hand]
    expect: [hints == 8, seat 1 wins, seat 2 wins, seat 3 wins]
