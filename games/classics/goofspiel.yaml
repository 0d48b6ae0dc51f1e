gamedef: 1
game: goofspiel
title: Goofspiel
players: {min: 2, max: 3}
include: [parts/standard-deck.yaml]

rules: |
  Win prizes by sealed bids.

  The diamonds are shuffled to be the prizes, and each player takes all of another suit. Cards are worth
  1 for the ace up to 13 for the king.

  Turn up a prize. Everyone picks a card in secret, and the bids are shown together. The highest bid takes
  the prize; if the highest bids tie, nobody does. Each card is bid only once, so the last round plays
  itself.

  Score the value of your prizes. The highest total wins.

options:
  ties:
    one_of: [discard, carry_over]
    default: discard
    help: Whether a tied prize is thrown away, or goes to the winner of the next round.

card:
  value: {by: rank, ace: 1, jack: 11, queen: 12, king: 13, help: What it is worth as a bid or a prize.}

layout: {hide: [value]}

zones:
  prize_deck: {seen_by: nobody}
  table: {ordered: false, lingers: true}
  hand: {per: player, seen_by: owner, ordered: false, sort: [value]}
  sealed_bid: {per: player, seen_by: owner, ordered: false, lingers: true, help: The bid that is not yet shown.}
  old_bids: {per: player, help: The bids that have been shown.}
  winnings: {per: player, ordered: false, sort: [value]}
  discard_pile: {ordered: false, when_empty: goes}

define:
  worth(card): card.value
  suit_of(player): nth([clubs, spades, hearts], player.seat)
  last_bid(player): worth(top(player.old_bids))

  award_prize: |
    let best = highest(players, last_bid(it))
    if count(players where last_bid(it) == last_bid(best)) == 1:
      say "{best} wins the {table}"
      move table to best.winnings
    else:
      say "The bids tie at {last_bid(best)}"
      if ties == discard:
        move table to discard_pile

setup: |
  move cards where it.suit == diamonds to prize_deck
  shuffle prize_deck
  for p in players:
    move cards where it.suit == suit_of(p) to p.hand

flow: |
  while prize_deck:
    draw 1 from prize_deck to table
    for p in players:
      if count(p.hand) == 1:
        move p.hand to p.sealed_bid
      else:
        p secretly choose bid in p.hand asking "What do you bid for the {table}?":
          move bid to p.sealed_bid
    for p in players:
      move p.sealed_bid to p.old_bids
      say "{p} bids {last_bid(p)}"
    award_prize

score: sum(worth(c) for c in me.winnings)

tests:
  - name: The higher bid wins, aces are low, and the last round plays itself
    given:
      prize_deck: [4 of diamonds, king of diamonds]
      seat 1: {hand: [ace of clubs, 9 of clubs]}
      seat 2: {hand: [2 of spades, 3 of spades]}
    moves: [ace of clubs, 2 of spades]
    expect:
      - score(seat(1)) == 4 and score(seat(2)) == 13
      - seat 2 wins

  - name: A tied prize is thrown away
    given:
      prize_deck: [ace of diamonds, king of diamonds]
    moves: [5 of clubs, 5 of spades, 9 of clubs, 2 of spades]
    expect:
      - score(seat(1)) == 1 and score(seat(2)) == 0

  - name: A tied prize can be carried over instead
    options: {ties: carry_over}
    given:
      prize_deck: [ace of diamonds, king of diamonds]
    moves: [5 of clubs, 5 of spades, 9 of clubs, 2 of spades]
    expect:
      - score(seat(1)) == 14

  - name: A tie below the highest bid does not matter
    players: 3
    given:
      prize_deck: [6 of diamonds]
    moves: [5 of clubs, 5 of spades, 6 of hearts]
    expect:
      - score(seat(3)) == 6
