gamedef: 1
game: scopa
title: Scopa
players: 2

rules: |
  This is the game for two, with the 40 Italian cards. An ace is worth 1, a jack 8, a knight 9 and a king 10.

  Deal four cards to the table, dealing again if three or more are kings, and three to each player. The
  non-dealer starts. Whenever both hands are empty, deal three more each, until the deck is used up.

  On your turn, play a card. It captures one table card of the same value or, only if there is none,
  several that add up to its value. A card that can capture must; any other stays on the table. Clearing
  the table is a scopa and scores 1, except with the last card of the deal. Whoever captured last takes
  what is left on the table at the end.

  Then score 1 each for the most cards, the most coins, the 7 of coins (the settebello) and the better
  primiera; a tie scores nothing. For the primiera, add up your best card of each suit, counting a 7 as 21,
  a 6 as 18, an ace as 16, a 2 to 5 as 12 to 15, and a court card as 10. You need all four suits.

  The deal alternates. After a deal, a player who has {target} points or more and is ahead wins.

options:
  target: {default: 11, min: 1, max: 100, help: The points that win the game.}

card:
  suit: {one_of: [coins, cups, swords, clubs]}
  rank: {one_of: [ace, 2..7, jack, knight, king]}
  value: {by: rank, ace: 1, jack: 8, knight: 9, king: 10}
  prime: {by: rank, 7: 21, 6: 18, ace: 16, 5: 15, 4: 14, 3: 13, 2: 12, jack..king: 10}

layout: {hide: [prime]}

cards:
  - name: "{rank} of {suit}"
    for_each: {suit: [coins, cups, swords, clubs], rank: ace..king}

display:
  sort: [rank, suit]
  colors: {coins: yellow, cups: red, swords: blue, clubs: green}

zones:
  deck: {seen_by: nobody}
  table: {ordered: false}
  hand: {per: player, seen_by: owner, ordered: false}
  won: {per: player, shown: pile, help: The cards captured in this deal.}

variables:
  dealer: {type: player, optional: true}
  last_taker: {type: player, optional: true, help: Who captured last.}
  points: {per: player}

shows:
  player: {Points: player.points}

define:
  within_reach(card): |
    let matches = (table - card) where it.value == card.value
    return matches if matches else (table where it.value < card.value)
  of_suit(player, suit): player.won where it.suit == suit
  primiera(player): |
    sum(max(of_suit(player, s).prime) for s in every(suit)) if count(distinct(player.won.suit)) == 4 else 0

  award(player, earned as truth, reason as text): |
    if earned:
      say "{player} scores 1 for {reason}"
      player.points += 1

  deal: |
    move cards to deck
    shuffle deck
    while count(top(deck, 4) where it.rank == king) >= 3:
      shuffle deck
    draw 4 from deck to table
    deal_hands

  deal_hands: |
    for p in players:
      draw 3 from deck to p.hand

  play_deal: |
    take turns from dealer.left until not players.hand:
      act play
      if not players.hand:
        deal_hands
    move table to last_taker.won
    for p in players:
      award(p, count(p.won) > count(p.left.won), "the most cards")
      award(p, count(of_suit(p, coins)) > count(of_suit(p.left, coins)), "the most coins")
      award(p, card("7 of coins") in p.won, "the settebello")
      award(p, primiera(p) > primiera(p.left), "the primiera")

actions:
  play:
    help: Play a card, and capture with it if it can.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    do: |
      move card to table
      choose capture in subsets(within_reach(card)) where sum(capture.value) == card.value asking "What does the {card} capture?":
        move capture + card to me.won
        last_taker = me
        award(me, not table and (deck or players.hand), "a scopa")

setup: |
  dealer = random(players)
  deal

flow: |
  play_deal
  while max(players.points) < target or seat(1).points == seat(2).points:
    dealer = dealer.left
    deal
    play_deal

score: me.points

strategies:
  grasping:
    help: Captures when it can, prefers coins and sevens, and avoids leaving a table that one card could clear.
    score:
      play: |
        let worth = card.prime + (10 if card.suit == coins else 0)
        if sum(table.value) == card.value:
          return 100
        if any(subsets(within_reach(card)) where sum(it.value) == card.value):
          return worth
        return -worth - (30 if sum(table.value) + card.value <= 10 else 0)
      capture: capture.prime + (10 if capture.suit == coins else 0)
smart: grasping

tests:
  - name: Four cards are dealt to the table, and three each
    expect:
      - count(table) == 4 and count(deck) == 30
      - turn == dealer.left

  - name: A sum must be completed
    given:
      dealer: seat 2
      table: [ace of cups, 2 of cups, 4 of cups, 5 of cups]
      seat 1: {hand: [7 of coins, 3 of coins, 5 of coins]}
    moves: [play 7 of coins, ace of cups, {refused: 5 of cups}, 2 of cups, 4 of cups]
    expect:
      - count(seat(1).won) == 4 and count(table) == 1 and seat(1).points == 0

  - name: A single card must be taken before a sum, and only one of two
    given:
      dealer: seat 2
      table: [5 of cups, 3 of cups, jack of cups, jack of swords]
      seat 1: {hand: [jack of coins, 3 of coins]}
    moves: [play jack of coins, {refused: 5 of cups}, jack of swords]
    expect:
      - count(seat(1).won) == 2 and card("jack of cups") in table
      - seat 2 to move

  - name: A card that captures nothing stays, and clearing the table scores 1
    given:
      dealer: seat 2
      table: [6 of cups]
      seat 1: {hand: [4 of coins]}
      seat 2: {hand: [king of clubs]}
    moves: [play 4 of coins, {expect: count(table) == 2}, play king of clubs, 4 of coins, 6 of cups]
    expect:
      - seat(2).points == 1
      - all(players where count(it.hand) == 3)

  - name: The last card makes no scopa, and a tie for cards or coins scores nothing
    options: {target: 2}
    given:
      dealer: seat 2
      deck: []
      table: [2 of cups]
      seat 1: {hand: [3 of cups], won: [7 of coins, ace of cups, ace of swords, ace of clubs, king of cups]}
      seat 2: {hand: [5 of coins], won: [6 of swords, 6 of clubs]}
    moves: [play 3 of cups, play 5 of coins, 2 of cups, 3 of cups]
    expect:
      - primiera(seat(1)) == 21 + 16 + 16 + 16 and primiera(seat(2)) == 15 + 13 + 18 + 18
      - score(seat(1)) == 2 and score(seat(2)) == 0
      - seat 1 wins

  - name: The last to capture takes the rest, and three sevens lose the primiera to four suits
    options: {target: 2}
    given: &last-cards
      dealer: seat 2
      deck: []
      table: [king of cups, 2 of coins]
      seat 1: {hand: [king of swords], won: [king of clubs, king of coins]}
      seat 2: {hand: [3 of clubs], won: [7 of coins, 7 of cups, 7 of swords]}
    moves: [play king of swords, king of cups, play 3 of clubs]
    expect:
      - count(seat(1).won) == 6
      - score(seat(1)) == 3 and score(seat(2)) == 1
      - seat 1 wins

  - name: With equal scores past 11 there is another deal
    given:
      <<: *last-cards
      seat 1: {hand: [king of swords], won: [king of clubs, king of coins], points: 8}
      seat 2: {hand: [3 of clubs], won: [7 of coins, 7 of cups, 7 of swords], points: 10}
    moves: [play king of swords, king of cups, play 3 of clubs]
    expect:
      - all(players where it.points == 11)
      - seat 2 to move
