gamedef: 1
game: who-am-i
title: Who am I?
players: {min: 2, max: 10, default: 4}
content_from: villain-clans

rules: |
  Everyone wears one villain on their forehead, where all the others can see it. Be the first to name
  yours.

  Setup
  Any Villain Clans pack or deck will do. Shuffle it and deal one card each, face down. Hold yours to your
  forehead without looking, and put the rest away unseen. Anyone may read the list of the cards at any
  time. Seat 1 starts, and play goes to the left.

  Your turn
  Ask a yes-or-no question about your own card: whether it is of some clan, is some number, is above some
  number, or lists some trait. The others answer truly. After a yes you ask again, up to three questions
  in a row. A no ends your turn.

  The end
  A guess at your name counts as a question. A right one wins the game, and a wrong one only ends your
  turn.

# To be read from across the table.
layout:
  design: art
  subtitle: clan
  footer: Who am I?

checks:
  - require: count(cards) >= count(players)
    why: "{count(players)} players need a card each; this deck has {count(cards)}."

zones:
  stock:
    seen_by: nobody
    help: The villains that nobody is.
  forehead:
    per: player
    seen_by: others
    help: The card that everyone sees but you.

variables:
  questions_left:
    default: 3
    max: 3
    resets: turn
    shown: false
    help: How many more questions this turn allows.
  named_it:
    per: player
    type: truth
    shown: false

shows:
  table: {Questions left: questions_left if not any(players where it.named_it) else none}

define:
  myself: top(me.forehead)

  answer(yes as truth): |
    if yes:
      say "Yes."
      questions_left -= 1
    else:
      say "No."
      questions_left = 0

  # For bots: the best question halves the suspects, but leans to a yes while that would keep the turn.
  best_odds: 62 if questions_left > 1 else 50
  worth_asking(odds as number): min(100 * odds // best_odds, 100 * (100 - odds) // (100 - best_odds))

actions:
  ask_clan:
    label: am I one of the {clan}
    help: Ask whether you belong to a clan.
    choose:
      clan: clans
    ask: {clan: Which clan do you ask about?}
    do: answer(announce(myself.clan == clan))
  ask_number:
    label: is my number {n}
    help: Ask about one number.
    choose:
      n: 1..6
    ask: {n: Which number do you ask about?}
    do: answer(announce(myself.number == n))
  ask_above:
    label: is my number above {n}
    help: Ask about all the higher numbers at once.
    choose:
      n: 1..5
    ask: {n: Above which number?}
    do: answer(announce(myself.number > n))
  ask_trait:
    label: do I have the trait {trait}
    help: Ask about any trait that a card of this deck lists.
    choose:
      trait: distinct(cards.traits)
    ask: {trait: Which trait do you ask about?}
    do: answer(announce(trait in myself.traits))
  guess:
    label: am I {card}
    help: Name your card. If you are right, you win.
    choose:
      card: cards
    ask: {card: Who do you think you are?}
    do: |
      me.named_it = announce(card in me.forehead)
      answer(me.named_it)
      if me.named_it:
        say "{me} is {card}, and wins!"
        end game

setup: |
  move cards to stock
  shuffle stock
  for p in players:
    draw 1 from stock to p.forehead

flow: |
  take turns:
    while questions_left > 0:
      act ask_clan, ask_number, ask_above, ask_trait, guess

score: |
  if me.named_it:
    say "named their card first"
    return 1
  return 0

strategies:
  detective:
    help: Asks what best halves the suspects, and guesses when few are left.
    score:
      ask_clan: worth_asking(chance(myself.clan == clan))
      ask_number: worth_asking(chance(myself.number == n))
      ask_above: worth_asking(chance(myself.number > n))
      ask_trait: worth_asking(chance(trait in myself.traits))
      guess: chance(card in me.forehead) * (2 if questions_left > 1 else 4)
smart: detective

tests:
  - name: Everyone is dealt one card
    players: 10
    expect:
      - all(players where count(it.forehead) == 1)
      - count(stock) == 32

  - name: A yes lets you ask again, up to three questions in a row
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - am I one of the Pirates
      - is my number 2
      - expect: seat 1 to move
      - do I have the trait sails
    expect:
      - seat 2 to move

  - name: A no about your clan ends the turn
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - am I one of the Witches
    expect:
      - seat 2 to move

  - name: A no about your number ends the turn
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - is my number 3
    expect:
      - seat 2 to move

  - name: A 2 is above 1, but not above 2
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - is my number above 1
      - expect: seat 1 to move
      - is my number above 2
    expect:
      - seat 2 to move

  - name: A no about a trait ends the turn
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - do I have the trait flies
    expect:
      - seat 2 to move

  - name: A wrong guess ends the turn, but not the game
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - am I Shanty Sam
    expect:
      - seat 2 to move
      - score(seat(1)) == 0

  - name: A guess counts as a question, so it can't follow three others
    given:
      seat 1: {forehead: [Cutlass Kate]}
      seat 2: {forehead: [Hexabella]}
    moves:
      - am I one of the Pirates
      - is my number 2
      - do I have the trait armed
      - am I Cutlass Kate
    expect:
      - seat 3 to move
      - score(seat(1)) == 0

  - name: The first to name their card wins, and scores 1
    given:
      seat 1: {forehead: [Cutlass Kate]}
    moves:
      - is my number 2
      - am I Cutlass Kate
    expect:
      - seat 1 wins
      - seat 2 loses
      - score(seat(1)) == 1
