gamedef: 1
game: president
title: President
players: {min: 3, max: 6, default: 4}
include: [parts/standard-deck.yaml]

rules: |
  Get rid of your cards first. The whole deck is dealt out. Suits don't matter; twos are highest, then
  aces, kings and so on down to threes.

  The leader plays one to four cards of one rank. Each player in turn passes, or plays the same number
  of cards of a higher rank. You may pass though you could play, and may play again after passing.
  When everyone else has passed, the cards are cleared and whoever played last leads; if that player
  is out, the lead goes to the next on their left.

  The first player out is President and scores 2 points, and the second is Vice President and scores 1.
  The last one holding cards is the Scum. After the next deal the Scum gives the President their best
  card, the President gives back any card, and the President leads. Seat 1 leads in the first deal.

  The most points after {deals} deals wins.

options:
  deals:
    default: 3
    min: 1
    max: 20
    help: How many deals are played.

zones:
  deck: {seen_by: nobody, when_empty: goes}
  hand: {per: player, seen_by: owner, ordered: false}
  table: {ordered: false, help: The last cards played.}
  discards: {ordered: false, shown: heap}

variables:
  passes_left: {help: How many more passes clear the table.}
  finishers: {type: player, list: true, help: "Who is out, the President first."}
  points: {per: player}

shows:
  player: {Points: player.points}

define:
  height(rank): 14 if rank == 2 else position(rank)
  held(rank): me.hand where it.rank == rank
  still_in: players where it.hand

  deal(first_hand as player): |
    move cards to deck
    shuffle deck
    for p in players:
      draw 52 // count(players) from deck to p.hand
    for p in players_from(first_hand):
      draw 1 from deck to p.hand

  play_deal(leader as player): |
    finishers = []
    take turns from leader until count(still_in) == 1:
      act play, pass
    say "{still_in} is the Scum."
    finishers += still_in
    for p in players:
      p.eliminated = false

  go_out: |
    finishers += me
    me.eliminated = true
    if count(finishers) == 1:
      say "{me} is out, and is President: 2 points."
      me.points += 2
    elif count(finishers) == 2:
      say "{me} is out, and is Vice President: 1 point."
      me.points += 1
    else:
      say "{me} is out."

actions:
  play:
    label: play {amount} x {rank}
    help: Play one or more cards of one rank.
    choose:
      rank: distinct(me.hand.rank)
      amount: 1..count(held(rank))
    ask: {rank: Which rank do you play?, amount: How many cards?}
    require:
      - rule: not table or amount == count(table)
        why: "You must play as many cards as were led: {count(table)}."
      - rule: not table or height(rank) > height(first(table).rank)
        why: "You must play a higher rank than {first(table).rank}."
    do: |
      move table to discards
      move first(held(rank), amount) to table
      passes_left = count(still_in - me)
      if not me.hand:
        go_out
  pass:
    help: Play nothing this turn.
    require:
      - rule: table
        why: You have the lead, so you must play.
    do: |
      passes_left -= 1
      if passes_left == 0:
        say "Everyone has passed, so the table is cleared."
        move table to discards
  give:
    label: give {card}
    help: Give the Scum any card in return for their best.
    choose:
      card: me.hand
    ask: {card: Which card do you give the Scum?}
    do: move card to top(finishers).hand

setup: deal(seat(1))

flow: |
  play_deal(seat(1))
  repeat deals - 1 times:
    let president = first(finishers)
    let scum = top(finishers)
    deal(president)
    say "{scum}, the Scum, gives their best card to {president}, the President."
    move highest(scum.hand, height(it.rank)) to president.hand
    president act give
    play_deal(president)

score: me.points

strategies:
  climber:
    help: Sheds its lowest rank, and keeps sets together.
    score:
      give: -height(card.rank) - 4 * count(held(card.rank))
      play: 20 - height(rank) - (12 if amount < count(held(rank)) else 0)
smart: climber

tests:
  - name: The whole deck is dealt, the odd card to the leader
    players: 3
    expect:
      - count(seat(1).hand) == 18
      - count(seat(2).hand) == 17
      - count(seat(3).hand) == 17

  - name: A pair is beaten only by a higher pair
    players: 3
    given:
      seat 1:
        hand: [7 of clubs, 7 of hearts, 3 of clubs]
      seat 2:
        hand: [7 of spades, 7 of diamonds, 9 of clubs, 9 of hearts, 9 of spades, ace of clubs]
    moves:
      - refused: pass
        why: You have the lead
      - refused: play 3 x 7
      - play 2 x 7
      - refused: play 1 x ace
        why: as many cards
      - refused: play 3 x 9
        why: as many cards
      - refused: play 2 x 7
        why: higher rank
      - play 2 x 9
    expect:
      - count(table where it.rank == 9) == 2
      - count(table) == 2
      - count(seat(2).hand) == 4

  - name: A two beats an ace, and nothing beats a two
    players: 3
    given:
      seat 1:
        hand: [ace of clubs, 3 of clubs]
      seat 2:
        hand: [2 of clubs, 4 of clubs]
      seat 3:
        hand: [ace of hearts, 2 of hearts]
    moves: [play 1 x ace, play 1 x 2]
    refused:
      - move: play 1 x ace
        why: higher rank
      - move: play 1 x 2
        why: higher rank

  - name: You may play after passing, and whoever played last leads
    players: 3
    given:
      seat 1:
        hand: [5 of clubs, 3 of clubs]
      seat 2:
        hand: [king of clubs, 4 of clubs]
      seat 3:
        hand: [8 of clubs, 6 of clubs]
    moves:
      - play 1 x 5
      - pass
      - play 1 x 8
      - pass
      - play 1 x king
      - pass
      - expect: count(table) == 1
      - pass
    expect:
      - not table
      - seat 2 to move

  - name: When the last to play is out, the lead goes to their left
    players: 3
    given: &one-card-each
      seat 1:
        hand: [king of clubs]
      seat 2:
        hand: [4 of clubs]
      seat 3:
        hand: [8 of clubs]
    moves:
      - play 1 x king
      - pass
      - expect: count(table) == 1
      - pass
    expect:
      - not table
      - seat 2 to move

  - name: The President scores 2, the Vice President 1 and the Scum nothing
    players: 3
    options: {deals: 1}
    given: *one-card-each
    moves: [play 1 x king, pass, pass, play 1 x 4]
    expect:
      - score(seat(1)) == 2
      - score(seat(2)) == 1
      - score(seat(3)) == 0
      - seat 1 wins

  - name: After the next deal the President is given the Scum's best card, and owes one back
    given:
      seat 1:
        hand: [3 of clubs, 9 of clubs]
      seat 2:
        hand: [4 of clubs]
      seat 3:
        hand: [5 of clubs]
      seat 4:
        hand: [6 of clubs]
    moves: [play 1 x 3, play 1 x 4, play 1 x 5, play 1 x 6]
    expect:
      - first(finishers) == seat(2) and top(finishers) == seat(1)
      - count(seat(2).hand) == 14
      - count(seat(1).hand) == 12
      - max(height(c.rank) for c in seat(2).hand) >= max(height(c.rank) for c in seat(1).hand)
      - seat 2 to move
    refused: [pass]
