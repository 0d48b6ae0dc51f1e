gamedef: 1
game: agram
title: Agram
players: {min: 2, max: 5, default: 3}
include: [parts/four-suits.yaml, parts/trick-play.yaml]

rules: |
  Take the last trick. The others count for nothing.

  This game from Niger has 35 cards: the 3s to the 10s, and above them every ace but the ace of spades.
  Deal six each. The rest are not used.

  Seat 1 leads. Follow suit if you can; otherwise play any card. There are no trumps: the highest card of
  the suit led takes the trick, and its player leads next. Whoever takes the sixth trick wins.

card:
  rank: {one_of: [3..10, ace]}

cards:
  - {name: "{rank} of {suit}", for_each: {suit: clubs..hearts, rank: 3..ace}}
  - {name: "{rank} of {suit}", for_each: {suit: [spades], rank: 3..10}}

shows:
  table: {Tricks left: max(count(p.hand) for p in players)}

setup: |
  move cards to deck
  shuffle deck
  for p in players:
    draw 6 from deck to p.hand
  leader = seat(1)

flow: |
  while leader.hand:
    play_trick

wins: me == leader

strategies:
  patient:
    help: Spends its low cards first, and fights for the lead in the last two tricks.
    score:
      play: |
        let takes = led == none or (card.suit == led and card.rank > winning_card.rank)
        if count(me.hand) == 2 and takes:
          return 20 + strength(card)
        return -strength(card)
smart: patient

tests:
  - name: There are 35 cards, and six each
    players: 5
    expect:
      - count(cards) == 35 and count(deck) == 5
      - count(cards where it.rank == ace) == 3 and max((cards where it.suit == spades).rank) == 10

  - name: Suit must be followed, and an ace of another suit takes nothing
    given:
      seat 1: {hand: [4 of spades, 3 of clubs]}
      seat 2: {hand: [3 of spades, ace of clubs]}
      seat 3: {hand: [ace of hearts, 4 of clubs]}
    moves: [play 4 of spades, {refused: play ace of clubs, why: follow suit}, play 3 of spades, play ace of hearts]
    expect: [count(seat(1).won) == 3, seat 1 to move]

  - name: Only the last trick counts, and an ace beats a 10
    players: 2
    given:
      seat 1: {hand: [10 of spades, 9 of spades, 10 of clubs]}
      seat 2: {hand: [3 of spades, 4 of spades, ace of clubs]}
    moves: [play 10 of spades, play 3 of spades, play 9 of spades, play 4 of spades, play 10 of clubs, play ace of clubs]
    expect: [seat 2 wins, seat 1 loses]
