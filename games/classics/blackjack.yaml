gamedef: 1
game: blackjack
title: Blackjack
players: {min: 1, max: 7, default: 4}
include: [parts/standard-deck.yaml]

rules: |
  Get nearer to 21 than the house, without going over. Court cards count 10, and an ace 1 or 11.

  Each round you bet 10 chips and get two cards from a shoe of six decks. So does the house, one of them
  face down. If it shows an ace you may insure for 5, which wins 10 if it has blackjack: 21 in two cards.
  The house looks for blackjack before anyone plays.

  Hit to take a card, until you stand or reach 21. Over 21 you are bust, and lose. With two cards you may
  double your bet and take just one more, or split two of equal value into two hands with a bet each, up
  to four hands. Split aces get one card each, and 21 after a split is not blackjack.

  The house then draws to 16 and stands on any 17. Beat it, or see it bust, and you win your bet; a tie
  costs nothing. Blackjack wins 15. All the cards are shuffled again once half have been dealt.

  After {rounds} rounds, everyone who is ahead has won.

options:
  rounds: {default: 20, min: 1, max: 200, help: How many rounds are dealt.}

card:
  pips: {by: rank, jack..king: 10, ace: 1}

layout: {hide: [pips]}

cards:
  - {name: "{rank} of {suit}", for_each: {suit: clubs..spades, rank: 2..ace}, copies: 6}

zones:
  shoe: {seen_by: nobody}
  discards: {shown: pile}
  house: {keeps_facing: true, shown: spread, lingers: true}
  hand: {per: player, count: 4, shown: spread, lingers: true, help: "Your hand, and those split from it."}

variables:
  held: {type: zone, optional: true, help: The hand that may take a card.}
  doubled: {type: zone, list: true, help: The hands whose bet is doubled.}
  insured: {type: player, list: true}
  chips: {per: player, help: Chips won or lost.}

shows:
  table: {House: total(house)}
  player:
    Chips: player.chips
    Total: total(h) for h in hands(player)

define:
  is_soft(zone): any(zone where it.rank == ace) and sum(zone.pips) <= 11
  total(zone): sum(zone.pips) + (10 if is_soft(zone) else 0)
  is_blackjack(zone): count(zone) == 2 and total(zone) == 21
  upcard: nth(house, 2).pips
  hands(player): player.hand where it
  is_fresh: count(held) == 2
  can_play(player): total(held) < 21 and not (player.hand[2] and first(held).rank == ace)
  winnings(player, zone): |
    let bet = 20 if zone in doubled else 10
    if is_blackjack(zone) and not player.hand[2]:
      return 0 if is_blackjack(house) else 15
    if total(zone) > 21 or is_blackjack(house):
      return -bet
    let lead = 1 if total(house) > 21 else total(zone) - total(house)
    return bet if lead > 0 else -bet if lead < 0 else 0

  refill_shoe: |
    move cards to shoe
    shuffle shoe

  deal: |
    doubled = []
    insured = []
    move house + players.hand.cards to discards
    if count(shoe) < 156:
      refill_shoe
    for p in players:
      draw 2 from shoe to p.hand[1]
    move top(shoe) to house face down
    move top(shoe) to house face up

  peek: |
    for p in players where upcard == 1:
      p may act insure
    return upcard in [1, 10] and announce(first(house).pips == 11 - upcard)

  play_round: |
    if not peek:
      for p in players:
        for h in p.hand:
          held = h if h else none
          if count(h) == 1:
            draw 1 from shoe to h
          while held != none and can_play(p):
            say "{p} has {total(h)}"
            p act hit, stand, double, split
    flip first(house)
    while total(house) < 17:
      move top(shoe) to house face up
    say "The house shows {house}"
    for p in players:
      let gain = sum(winnings(p, h) for h in hands(p)) + (0 if p not in insured else 10 if is_blackjack(house) else -5)
      say "{p} has {total(h) for h in hands(p)} against {total(house)}, and scores {gain}"
      p.chips += gain

actions:
  hit: {do: draw 1 from shoe to held, help: Take a card.}
  stand: {do: held = none, help: Take no more cards.}
  insure: {label: insure (5 chips), do: insured += me, help: "Bet 5, to win 10, that the house has blackjack."}
  double:
    label: double (10 chips)
    help: Double the bet, and take just one more card.
    require: [{rule: is_fresh, why: You can only double on two cards.}]
    do: |
      doubled += held
      draw 1 from shoe to held
      held = none
  split:
    label: split (10 chips)
    help: Play the two cards as two hands, with a bet each.
    require:
      - {rule: is_fresh and first(held).pips == top(held).pips, why: Only two cards of equal value can be split.}
      - {rule: "not me.hand[4]", why: Four hands is the most.}
    do: |
      move top(held) to first(me.hand where not it)
      draw 1 from shoe to held

setup: deal

flow: |
  play_round
  repeat rounds - 1 times:
    deal
    play_round

score: me.chips
wins: me.chips > 0

strategies:
  basic:
    help: The basic strategy for these rules, which counts no cards.
    score:
      insure: -1
      stand: 1
      hit: |
        let t = total(held)
        if is_soft(held):
          return 2 if t <= 17 or (t == 18 and upcard not in 2..8) else 0
        return 2 if t <= 11 or (t == 12 and upcard not in 4..6) or (t <= 16 and upcard not in 2..6) else 0
      double: |
        let t = total(held)
        if is_soft(held):
          return 3 if t in 13..18 and upcard in (5 if t <= 14 else 4 if t <= 16 else 3)..6 else 0
        return 3 if (t == 9 and upcard in 3..6) or (t in 10..11 and upcard in 2..t - 1) else 0
      split: |
        let n = first(held).pips
        if n in [1, 8] or (n == 9 and upcard in 2..9 and upcard != 7):
          return 4
        return 4 if (n in [2, 3, 7] and upcard in 2..7) or (n == 6 and upcard in 2..6) or (n == 4 and upcard in 5..6) else 0
smart: basic

tests:
  - name: Split eights, and double the first
    players: 1
    options: {rounds: 1}
    given:
      house: [9 of clubs face down, 10 of clubs]
      shoe: [9 of hearts, king of hearts, 3 of hearts]
      seat 1: {hand 1: [8 of clubs, 8 of clubs]}
    moves: [split, double, {refused: split, why: equal value}, stand]
    expect:
      - score(seat(1)) == 20 - 10
      - seat 1 wins

  - name: Each player wins, ties or loses alone, and the house stands on a soft 17
    players: 4
    options: {rounds: 1}
    given:
      house: [ace of clubs face down, 6 of clubs]
      shoe: [4 of spades, 10 of spades, 5 of spades, 9 of spades]
      seat 1: {hand 1: [ace of hearts, king of hearts]}
      seat 2: {hand 1: [ace of hearts, 3 of hearts]}
      seat 3: {hand 1: [10 of hearts, 7 of hearts]}
      seat 4: {hand 1: [10 of hearts, 6 of hearts]}
    moves: [hit, {refused: double, why: two cards}, hit, stand, stand, hit]
    expect:
      - players.chips == [15, 10, 0, -10] and count(house) == 2
      - seat 1 wins
      - seat 2 wins

  - name: A bust loses even when the house busts too
    players: 2
    options: {rounds: 1}
    given:
      house: [10 of clubs face down, 6 of clubs]
      shoe: [king of spades, queen of spades]
      seat 1: {hand 1: [10 of hearts, 6 of hearts]}
      seat 2: {hand 1: [10 of hearts, 2 of hearts]}
    moves: [hit, stand]
    expect:
      - players.chips == [-10, 10]

  - name: The house's blackjack ends the round, ties with yours, and pays insurance
    players: 3
    options: {rounds: 1}
    given:
      house: [king of clubs face down, ace of clubs]
      seat 1: {hand 1: [5 of hearts, 6 of hearts]}
      seat 2: {hand 1: [5 of hearts, 6 of hearts]}
      seat 3: {hand 1: [ace of hearts, jack of hearts]}
    moves: [insure, pass, pass]
    expect:
      - game over
      - players.chips == [0, -10, 0]

  - name: Insurance is lost without blackjack; split aces get one card each, and their 21 pays evens
    players: 1
    options: {rounds: 1}
    given:
      house: [7 of clubs face down, ace of clubs]
      shoe: [2 of spades, king of spades]
      seat 1: {hand 1: [ace of hearts, ace of spades]}
    moves: [insure, split]
    expect:
      - game over
      - score(seat(1)) == -5 + 10 - 10

  - name: Tens and court cards split, into four hands at most
    players: 1
    options: {rounds: 1}
    given:
      house: [9 of clubs face down, 9 of clubs]
      shoe: [9 of spades, 9 of spades, 9 of spades, king of spades, queen of spades, jack of spades]
      seat 1: {hand 1: [10 of hearts, king of hearts]}
    moves: [split, split, split, {refused: split, why: Four hands}, stand, stand, stand, stand]
    expect:
      - score(seat(1)) == 40
