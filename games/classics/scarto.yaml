gamedef: 1
game: scarto
title: Scarto
players: 3
include: [parts/trick-play.yaml]

rules: |
  This is Piedmont's tarot game for three. Play goes to the left here; in Piedmont it goes to the right.

  The 78 cards are four suits and 22 tarots, of which all but the Fool are trumps. A suit runs king, queen,
  knight, jack, and then 10 down to 1 in swords and batons, but 1 down to 10 in cups and coins. The best
  trump is the Angel, number 20; then come 21, and 19 down to the Bagatto, number 1.

  Deal 25 each. The dealer takes the last three too, and discards three in secret: never a king, the Angel
  or the Bagatto, and the Fool only from a hand with no trump. They count as a trick for the dealer.

  The dealer's left leads. Follow suit if you can, or else play a trump if you have one. The highest trump
  takes the trick, or else the highest card of the suit led. The Fool may be played in place of any card.
  It never takes the trick, and goes to your own pile. If it is led, the next card sets the suit.

  Count 1 for each trick; 4 for each king, the Angel, the Bagatto and the Fool; 3 for a queen, 2 for a
  knight and 1 for a jack. That makes 78, as counting the cards in threes does. Score what you have above
  or below 26. After everyone has dealt, the highest total wins.

options:
  deals: {default: 3, min: 1, max: 30, help: How many deals are played.}

card:
  suit: {one_of: [swords, batons, cups, coins, tarots]}
  rank: {one_of: [fool, bagatto, 1..19, 21, angel, jack, knight, queen, king]}
  value: {by: rank, fool: 4, bagatto: 4, angel: 4, king: 4, queen: 3, knight: 2, jack: 1, default: 0}

cards:
  - {name: "{rank} of {suit}", for_each: {suit: swords..coins, rank: [1..10, jack..king]}}
  - {name: "{rank} of {suit}", for_each: {suit: [tarots], rank: [fool, bagatto, 2..19, 21, angel]}}

display:
  sort: [suit, rank]
  colors: {swords: blue, batons: green, cups: red, coins: yellow, tarots: purple}
  symbols: {swords: swords, batons: batons, cups: cups, coins: coins, tarots: tarots}

zones:
  won: {per: player, shown: pile, help: The cards of the tricks taken.}
  discards: {per: player, seen_by: owner, ordered: false, help: "The dealer's three cards: the scarto."}

variables:
  dealer: {type: player, optional: true}
  tricks: {per: player, help: Tricks taken this deal.}
  points: {per: player}

shows:
  player: {Points: player.points}

define:
  is_fool(card): card.rank == fool
  suit_of(card): none if is_fool(card) else card.suit
  is_trump(card): suit_of(card) == tarots
  strength(card): -position(card.rank) if card.suit in [cups, coins] and card.rank <= 10 else position(card.rank)

  deal: |
    dealer = dealer.left if dealer else seat(3)
    leader = dealer.left
    move cards to deck
    shuffle deck
    for p in players:
      draw 28 if p == dealer else 25 from deck to p.hand
      p.tricks = 0

  play_deal: |
    repeat 3 times:
      dealer act discard
    dealer.tricks += 1
    while leader.hand:
      play_trick
      leader.tricks += 1
    move dealer.discards to dealer.won
    for p in players:
      let taken = p.tricks + sum(p.won.value)
      say "{p} counts {taken}, and scores {taken - 26}"
      p.points += taken - 26

actions:
  discard:
    help: Put a card aside. It counts for you.
    choose: {card: me.hand}
    ask: {card: Which card do you put aside?}
    require:
      - rule: card.value < 4 or is_fool(card)
        why: The kings, the Angel and the Bagatto can't be discarded.
      - rule: not is_fool(card) or not any(me.hand + me.discards where is_trump(it))
        why: The Fool can be discarded only from a hand with no trump.
    do: move card to me.discards
  play:
    help: Play a card to the trick.
    choose: {card: me.hand}
    ask: {card: Which card do you play?}
    require:
      - rule: is_fool(card) or follows_suit(card)
        why: "You must follow suit: {led} were led."
      - rule: led == none or is_fool(card) or card.suit in [led, tarots] or not any(me.hand where is_trump(it))
        why: "With no {led}, you must play a trump."
    do: |
      if is_fool(card):
        move card to me.won
      else:
        play_to_trick(card)
        if led != tarots and card.suit not in [led, tarots]:
          if not announce(any(me.hand where is_trump(it))): say "{me} has no trumps"

setup: deal

flow: |
  play_deal
  repeat deals - 1 times:
    deal
    play_deal

score: me.points

strategies:
  thrifty:
    help: Discards from short suits, cashes its kings, wins with its dearest safe card, and loses with its cheapest.
    score:
      discard: -100 if is_trump(card) or is_fool(card) else card.value - count(me.hand where it.suit == card.suit)
      play: |
        if is_fool(card):
          return -5
        if led == none:
          return 50 if card.rank == king else -10 * card.value - (20 if is_trump(card) else 0)
        let beats = strength(card) > strength(winning_card) if card.suit == winning_card.suit else is_trump(card)
        if beats and (me.left == leader or card.rank == king or card.suit != led):
          return 50 + (-10 if card.rank == angel else 10 * card.value) - strength(card)
        return -10 * card.value - strength(card) // 8
smart: thrifty

tests:
  - name: The dealer has 28 of the 78 cards, which with 26 tricks count 78
    expect:
      - count(cards) == 78 and count(cards where is_trump(it)) == 21 and sum(cards.value) + 26 == 78
      - count(seat(1).hand) == 25 and count(seat(3).hand) == 28
      - seat 3 to move

  - name: The best cards can't be discarded, nor the Fool from a hand that had a trump
    given:
      seat 3: {hand: [king of cups, fool of tarots, 5 of tarots, queen of cups, 2 of cups]}
    moves:
      - {refused: discard king of cups, why: can't be discarded}
      - discard 5 of tarots
      - {refused: discard fool of tarots, why: no trump}
      - discard queen of cups

  - name: Nor can the Angel or the Bagatto, but the 21 can
    given:
      seat 3: {hand: [angel of tarots, bagatto of tarots, 21 of tarots, 2 of cups, 3 of cups]}
    moves: [{refused: discard angel of tarots}, {refused: discard bagatto of tarots}, discard 21 of tarots]

  - name: With no trump, the Fool may be discarded
    given:
      seat 3: {hand: [fool of tarots, 2 of cups, 3 of cups]}
    moves: [discard fool of tarots]

  - name: Low cups beat high ones, high swords beat low ones, and a jack beats both
    given:
      seat 1: {hand: [10 of cups, 1 of swords, 1 of coins, 1 of batons]}
      seat 2: {hand: [1 of cups, 2 of swords, jack of coins, 2 of batons]}
      seat 3: {hand: [2 of cups, 10 of swords, 10 of coins, 3 of batons, 7 of batons, 8 of batons, 9 of batons]}
    moves: [discard 7 of batons, discard 8 of batons, discard 9 of batons,
            play 10 of cups, play 1 of cups, play 2 of cups, {expect: seat 2 to move},
            play 2 of swords, play 10 of swords, play 1 of swords, {expect: seat 3 to move},
            play 10 of coins, play 1 of coins, play jack of coins]
    expect: [seat 2 to move]

  - name: Without the suit you must trump, though not overtrump, and the Angel beats the 21
    given:
      seat 1: {hand: [king of cups, 21 of tarots, 1 of swords]}
      seat 2: {hand: [5 of tarots, 6 of tarots, 2 of swords]}
      seat 3: {hand: [bagatto of tarots, angel of tarots, 3 of swords, 7 of batons, 8 of batons, 9 of batons]}
    moves: [discard 7 of batons, discard 8 of batons, discard 9 of batons,
            play king of cups, {refused: play 2 of swords, why: must play a trump}, play 5 of tarots, play bagatto of tarots,
            play 6 of tarots, play angel of tarots, play 21 of tarots]
    expect: [sum(seat(2).won.value) == 8, seat 3 to move]

  - name: The Fool excuses you from following, stays yours, and the discards count
    options: {deals: 1}
    given:
      seat 1: {hand: [king of cups, queen of cups]}
      seat 2: {hand: [fool of tarots, jack of cups]}
      seat 3: {hand: [2 of cups, 3 of cups, knight of batons, 8 of batons, 9 of batons]}
    moves: [discard knight of batons, discard 8 of batons, discard 9 of batons,
            play king of cups, play fool of tarots, play 2 of cups, play queen of cups, play jack of cups, play 3 of cups]
    expect: ["players.points == [2 + 4 + 3 + 1 - 26, 4 - 26, 1 + 2 - 26]", seat 1 wins]

  - name: When the Fool is led, the next card sets the suit
    given:
      seat 1: {hand: [fool of tarots, 1 of swords]}
      seat 2: {hand: [10 of cups, 2 of swords]}
      seat 3: {hand: [9 of cups, angel of tarots, 7 of batons, 8 of batons, 9 of batons]}
    moves: [discard 7 of batons, discard 8 of batons, discard 9 of batons,
            play fool of tarots, play 10 of cups, {refused: play angel of tarots, why: follow suit}, play 9 of cups]
    expect: [card("fool of tarots") in seat(1).won, count(seat(3).won) == 2, seat 3 to move]
