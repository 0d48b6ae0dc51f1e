gamedef: 1
game: schwimmen
title: Schwimmen
players: {min: 2, max: 8, default: 5}
include: [parts/piquet-deck.yaml, parts/lives.yaml]

rules: |
  Don't be left with the worst hand. A hand of three is worth the total of its best suit, with an ace as 11
  and a court card as 10. Three of a kind are worth 30½, and the higher rank is the better. Three aces
  are fire, and beat even 31.

  Deal three cards each from the 32. The dealer looks, and keeps them or takes three unseen. The three
  that the dealer doesn't take go face up on the table.

  From the dealer's left, take turns to swap one card with the table, swap all three, pass, or knock. When
  everyone has passed in a row, three new cards replace those on the table. After a knock, everyone else
  has one more turn. The deal also ends as soon as anyone holds 31 or fire, or when new cards are due and
  the deck has too few.

  The hands are shown, and all who have the worst lose a life; against fire, everyone else does. After
  three losses you are swimming, and the fourth puts you out. The last player left wins. A deal that would
  put everyone out doesn't count.

options:
  lives: {default: 4, min: 1, max: 20, help: "The deals that a player must lose to be out, swimming included."}

card:
  pips: {by: rank, jack..king: 10, ace: 11}

layout: {hide: [pips]}

zones:
  table: {ordered: false}
  discards: {shown: pile}

variables:
  knocker: {type: player, optional: true}
  passes: {help: Passes in a row.}

shows:
  player: {Hand: first(value(player.hand)) if count(player.hand) == 3 else none}

define:
  # The points, and then what lifts three of a kind above a plain 30.
  value(cards): |
    let rank = first(cards).rank
    if all(cards where it.rank == rank):
      return [32, 0] if rank == ace else [30, position(rank)]
    return [max(sum((cards where it.suit == c.suit).pips) for c in cards), 0]
  must_show(player): value(player.hand) >= [31, 0]

  deal: |
    gather_cards
    knocker = none
    passes = 0
    for p in still_in:
      draw 3 from deck to p.hand

  play_deal: |
    dealer act keep, take_unseen
    draw 3 from deck to table if not table else dealer.hand
    take turns from dealer.next until any(still_in where must_show(it)):
      if me == knocker: break
      act swap, swap_all, pass, knock
      if passes == count(still_in):
        if count(deck) < 3: break
        move table to discards
        draw 3 from deck to table
        passes = 0
    for p in still_in:
      show p.hand to players
      if value(p.hand) == [32, 0]: say "{p} has fire"
      elif top(value(p.hand)): say "{p} has 30½"
      else: say "{p} has {first(value(p.hand))}"
    let best = highest(still_in, value(it.hand))
    let worst = lowest(still_in, value(it.hand))
    if value(best.hand) == [32, 0]:
      lose_a_life(still_in - best)
    else:
      lose_a_life(still_in where value(it.hand) == value(worst.hand))

actions:
  keep: {help: Keep the three cards that you were dealt., do: "return"}
  take_unseen:
    help: Put your cards on the table, and take three from the deck.
    do: move me.hand to table
  swap:
    label: swap {mine} for {theirs}
    help: Swap one card with the table.
    choose: {mine: me.hand, theirs: table}
    ask: {mine: Which of your cards do you give up?, theirs: Which card do you take for it?}
    do: |
      swap mine with theirs
      passes = 0
  swap_all:
    help: Swap your hand for the table's three cards.
    do: |
      let mine = me.hand.cards
      move table to me.hand
      move mine to table
      passes = 0
  pass: {help: Do nothing this turn., do: passes += 1}
  knock:
    help: End the deal, after one more turn for everyone else.
    require: {rule: not knocker, why: "{knocker} has already knocked."}
    do: |
      knocker = me
      passes = 0

setup: deal

flow: |
  play_deal
  while count(still_in) > 1:
    deal
    play_deal

wins: not me.eliminated

strategies:
  greedy:
    help: Makes the swap that gains most, and knocks with 25 or more when nothing gains.
    score:
      keep: first(value(me.hand))
      take_unseen: 16
      swap: 4 * first(value(me.hand - mine + theirs))
      swap_all: 4 * first(value(table))
      pass: 4 * first(value(me.hand)) + 1
      knock: 4 * first(value(me.hand)) + (2 if value(me.hand) >= [25, 0] else 0)
smart: greedy

tests:
  - name: Only one suit counts, and three of a kind lie between 30 and 31
    players: 3
    given:
      seat 1: {hand: [king of clubs, queen of clubs, 10 of clubs]}
      seat 2: {hand: [7 of clubs, 7 of hearts, 7 of spades]}
      seat 3: {hand: [ace of spades, 8 of hearts, 9 of hearts]}
      table: [8 of clubs, 8 of spades, 8 of diamonds]
      discards: [ace of hearts, jack of hearts, 10 of hearts]
    expect:
      - first(value(seat(3).hand)) == 17 and first(value(seat(1).hand)) == 30 and first(value(discards)) == 31
      - value(seat(1).hand) < value(seat(2).hand) and value(seat(2).hand) < value(table)
      - value(table) < value(discards)

  - name: The dealer may put a hand on the table, and take three unseen
    players: 3
    given: &three
      deck: [7 of diamonds, 7 of spades, 9 of diamonds, ace of clubs, ace of diamonds, 8 of spades]
      seat 1: {hand: [king of clubs, queen of clubs, 7 of hearts]}
      seat 2: {hand: [ace of hearts, ace of spades, 8 of hearts]}
      seat 3: {hand: [7 of clubs, 8 of clubs, 9 of hearts]}
    moves: [take unseen]
    expect: [card("7 of clubs") in table, card("ace of clubs") in seat(3).hand, seat 1 to move]

  - name: After a knock the others have one turn each, and the worst hand loses
    players: 3
    given: *three
    moves: [keep, knock, {refused: knock, why: already}, swap all, pass]
    expect: ["players.lives_lost == [0, 1, 0]", dealer == seat(1)]

  - name: 31 ends the deal at once
    players: 3
    given: *three
    moves: [keep, swap 7 of hearts for ace of clubs]
    expect: ["players.lives_lost == [0, 0, 1]", dealer == seat(1)]

  - name: Fire costs everyone else a life
    players: 3
    given: *three
    moves: [keep, pass, swap 8 of hearts for ace of clubs]
    expect: ["players.lives_lost == [1, 0, 1]"]

  - name: A round of passes brings new cards, and ends the deal when there are none
    players: 3
    given: *three
    moves: [keep, pass, pass, pass, {expect: card("9 of diamonds") in table and count(discards) == 3}, pass, pass, pass]
    expect: ["players.lives_lost == [0, 0, 1]"]

  - name: The third loss leaves you swimming, and the fourth puts you out
    players: 3
    given:
      <<: *three
      seat 1: {hand: [7 of hearts, 8 of diamonds, 9 of spades], lives_lost: 2}
      seat 3: {hand: [7 of clubs, 9 of hearts, 7 of spades], lives_lost: 3}
      deck: [ace of clubs, ace of diamonds, 8 of spades]
    moves: [keep, knock, pass, pass]
    expect: ["players.lives_lost == [3, 0, 4]", "still_in.seat == [1, 2]", not seat(3).hand]
