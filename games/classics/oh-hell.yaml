gamedef: 1
game: oh-hell
title: Oh Hell
players: {min: 3, max: 7, default: 4}
include: [parts/trick-taking.yaml]

rules: |
  Say exactly how many tricks you will take.

  The first deal is ten cards each (eight for six players, seven for seven). Each deal has one card fewer,
  down to one, and then one more, back up to the first size. The next card of the deck is turned up, and
  its suit is trumps. The deal passes to the left.

  From the dealer's left, everyone bids a number of tricks. The dealer bids last, and may not make the bids
  add up to the number of tricks, so someone must fail.

  The dealer's left leads. Follow suit if you can. The highest trump takes the trick, or else the highest
  card of the suit led, and its player leads next.

  Score 1 for each trick, and 10 more for taking exactly what you bid. The highest total wins.

options:
  deals:
    one_of: [down_and_up, down, one_at_random]
    default: down_and_up
    help: The sizes of the hands. One deal at random may be of any size that leaves a card for trumps.
  hook:
    default: true
    help: The dealer may not make the bids add up to the number of tricks.
  bonus:
    default: 10
    min: 0
    help: Points for an exact bid.

zones:
  turned_up: {help: The card that sets trumps.}

variables:
  dealer: {type: player, optional: true}
  hand_size: {help: How many cards each player was dealt.}
  trump: {type: suit, optional: true}
  bid: {per: player, type: number, optional: true}
  tricks: {per: player, help: Tricks taken this deal.}
  points: {per: player}

shows:
  player: {Points: player.points}

define:
  is_trump(card): card.suit == trump
  power(card): strength(card) + (13 if is_trump(card) else 0)
  most_cards: 51 // count(players)
  first_size: min(10, most_cards)

  deal(size as number): |
    hand_size = size
    move cards to deck
    shuffle deck
    for p in players:
      draw hand_size from deck to p.hand
      p.bid = none
      p.tricks = 0
    draw 1 from deck to turned_up
    trump = top(turned_up).suit
    say "{dealer} deals {hand_size} each, and {trump} are trumps"

  play_deal: |
    leader = dealer.left
    for p in players_from(leader):
      p act bid
    while leader.hand:
      play_trick
      leader.tricks += 1
    for p in players:
      let earned = p.tricks + (bonus if p.tricks == p.bid else 0)
      say "{p} bid {p.bid}, took {p.tricks} and scores {earned}"
      p.points += earned

  next_deal(size as number): |
    dealer = dealer.left
    deal(size)
    play_deal

actions:
  bid:
    help: Say how many tricks you will take.
    choose:
      number: 0..hand_size
    ask: {number: How many tricks will you take?}
    require:
      - rule: not hook or me != dealer or number + sum(opponents.bid) != hand_size
        why: "The dealer may not make the bids add up to {hand_size}."
    do: me.bid = number

setup: |
  dealer = random(players)
  deal(random(1..most_cards) if deals == one_at_random else first_size)

flow: |
  play_deal
  if deals != one_at_random:
    while hand_size > 1:
      next_deal(hand_size - 1)
  if deals == down_and_up:
    while hand_size < first_size:
      next_deal(hand_size + 1)

score: me.points

strategies:
  counting:
    help: Bids its aces, kings and good trumps; then wins tricks until it has enough, and ducks the rest.
    score:
      bid: -abs(number - count(me.hand where it.rank >= (7 if is_trump(it) else king)))
      play: |
        let wants_more = me.tricks != me.bid
        if led == none:
          return power(card) if wants_more else -power(card)
        let beats = card.suit in [led, trump] and power(card) > power(winning_card)
        if wants_more:
          return 100 + power(card) if beats else -power(card)
        return -power(card) if beats else 100 + power(card)
smart: counting

tests:
  - name: The dealer may not make the bids add up
    players: 3
    given: {dealer: seat 3, hand_size: 10}
    moves:
      - refused: bid 11
      - bid 4
      - bid 5
      - {refused: bid 1, why: add up to 10}
      - bid 2
    expect:
      - seat 1 to move

  - name: Without the hook the bids may add up
    players: 3
    options: {hook: false}
    given: {dealer: seat 3}
    moves: [bid 4, bid 5, bid 1]
    expect:
      - sum(players.bid) == hand_size

  - name: A low trump beats an ace, and an exact bid earns 10
    players: 3
    options: {deals: one_at_random}
    given:
      dealer: seat 3
      hand_size: 2
      trump: spades
      seat 1: {hand: [ace of hearts, 5 of clubs]}
      seat 2: {hand: [3 of hearts, ace of spades]}
      seat 3: {hand: [2 of spades, 9 of clubs]}
    moves:
      - bid 0
      - bid 1
      - bid 2
      - play ace of hearts
      - {refused: play ace of spades, why: follow suit}
      - play 3 of hearts
      - play 2 of spades
      - expect: seat 3 to move
      - play 9 of clubs
      - play 5 of clubs
      - play ace of spades
    expect:
      - score(seat(1)) == 10 and score(seat(2)) == 11 and score(seat(3)) == 1
      - seat 2 wins

  - name: After the one-card deal the hands grow, and the deal passes left
    players: 3
    given:
      dealer: seat 3
      hand_size: 1
      trump: spades
      seat 1: {hand: [2 of hearts]}
      seat 2: {hand: [ace of clubs]}
      seat 3: {hand: [ace of diamonds]}
    moves: [bid 1, bid 1, bid 1, play 2 of hearts, play ace of clubs, play ace of diamonds]
    expect:
      - seat(1).points == 11
      - dealer == seat(1) and count(seat(1).hand) == 2
      - seat 2 to move
