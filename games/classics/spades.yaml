gamedef: 1
game: spades
title: Spades
players: 4
include: [parts/trick-taking.yaml]

rules: |
  Seats 1 and 3 play against seats 2 and 4, and spades are always trumps.

  Deal thirteen cards each. From the dealer's left, everyone bids a number of tricks, or nil for none at
  all. Partners' bids add up to their contract, which can't be more than thirteen.

  The dealer's left leads. Follow suit if you can. The highest spade takes the trick, or else the highest
  card of the suit led. You may not lead a spade before one has been played, unless you hold nothing else.

  A side scores 10 a trick for a contract that it makes, and loses as much for one that it fails. Each
  trick over is a bag: it scores 1, but every tenth bag costs 100. Nil wins 100, or loses 100 if its
  bidder takes a trick; such tricks are bags, and don't help the contract.

  Once a side has 500 points, or has sunk to -200, the side with more points wins. A tie plays on.

options:
  target: {default: 500, min: 1, help: The points that end the game.}
  one_deal: {default: false, help: Stop after the first deal.}
  nil_helps: {default: false, help: A nil bidder's tricks count towards the contract.}

sides: {north_south: "me.seat in [1, 3]", east_west: "me.seat in [2, 4]"}

variables:
  dealer: {type: player, optional: true}
  bid: {per: player, type: number, optional: true}
  tricks: {per: player, help: Tricks taken this deal.}
  bags: {per: side}
  points: {per: side, shown: false, logged: true}

shows:
  player: {Points: player.points}

define:
  is_trump(card): card.suit == spades
  spades_broken: spades in players.won.suit
  my_side: players where it.side == me.side
  decided: (max(players.points) >= target or min(players.points) <= -200) and seat(1).points != seat(2).points

  deal: |
    dealer = dealer.left if dealer else seat(4)
    leader = dealer.left
    move cards to deck
    shuffle deck
    for p in players:
      draw 13 from deck to p.hand
      p.bid = none
      p.tricks = 0

  play_deal: |
    for p in players_from(leader):
      p act bid, nil
    while leader.hand:
      play_trick
      leader.tricks += 1
    settle(north_south)
    settle(east_west)

  settle(pair as players): |
    let contract = sum(pair.bid)
    let made = sum(p.tricks for p in pair where p.bid > 0 or nil_helps)
    let over = sum(pair.tricks) - min(made, contract)
    let nils = sum(-100 if p.tricks else 100 for p in pair where p.bid == 0)
    let bags = first(pair).bags + over
    let earned = (10 if made >= contract else -10) * contract + over + nils - 100 * (bags // 10)
    say "{pair} bid {contract}, took {sum(pair.tricks)} and score {earned}"
    first(pair).points += earned
    first(pair).bags = bags % 10

actions:
  bid:
    help: Say how many tricks you will take.
    choose: {number: 1..13}
    ask: {number: How many tricks will you take?}
    require: [{rule: number + sum(my_side.bid) <= 13, why: A contract is 13 tricks at most.}]
    do: me.bid = number
  nil: {do: me.bid = 0, help: "Promise to take no trick, for 100 points."}
  play:
    help: Play a card to the trick.
    choose: {card: me.hand}
    ask: {card: Which card do you play?}
    require:
      - {rule: follows_suit(card), why: "You must follow suit: {led} were led."}
      - rule: led != none or not is_trump(card) or spades_broken or all(me.hand where is_trump(it))
        why: Spades can't be led until one has been played.
    do: play_to_trick(card)

setup: deal

flow: |
  play_deal
  while not (one_deal or decided):
    deal
    play_deal

score: me.points

strategies:
  counting:
    help: Bids its aces, kings and long spades; then takes tricks until the contract is safe, and ducks the rest.
    score:
      bid: -abs(number - count(me.hand where it.rank >= king) - max(0, count(me.hand where is_trump(it)) - 2))
      nil: -20
      play: |
        let wants_more = me.bid > 0 and sum(my_side.tricks) < sum(my_side.bid)
        let power = strength(card) + (13 if is_trump(card) else 0)
        if led == none:
          return strength(card) if wants_more else -power
        let best = winning_card
        let beats = card.rank > best.rank if card.suit == best.suit else is_trump(card)
        if wants_more:
          return 100 - power if beats and best.holder.side != me.side else -power
        return -power if beats else 100 + power
smart: counting

tests:
  - name: Partners can't bid more than thirteen between them
    moves:
      - bid 9
      - bid 13
      - {refused: bid 5, why: 13 tricks at most}
      - bid 4
      - refused: bid 1
      - nil
    expect:
      - seat 1 to move

  - name: Spades can't be led until one has been played, and the lowest beats an ace
    given:
      seat 1: {hand: [ace of hearts, ace of spades, 5 of clubs]}
      seat 2: {hand: [2 of spades, 3 of spades, 6 of clubs]}
      seat 3: {hand: [3 of hearts, 4 of spades, 7 of clubs]}
      seat 4: {hand: [4 of hearts, 5 of spades, 8 of clubs]}
    moves:
      - bid 1
      - bid 1
      - bid 1
      - bid 1
      - {refused: play ace of spades, why: can't be led}
      - play ace of hearts
      - play 2 of spades
      - {refused: play 4 of spades, why: follow suit}
      - play 3 of hearts
      - play 4 of hearts
      - play 3 of spades
    expect:
      - seat(2).tricks == 1 and led == spades

  - name: A nil, a contract and a tenth bag; then the deal passes left
    given:
      north_south bags: 9
      seat 1: {hand: [ace of spades, king of spades]}
      seat 2: {hand: [2 of hearts, 2 of clubs]}
      seat 3: {hand: [3 of hearts, 3 of clubs]}
      seat 4: {hand: [4 of hearts, 4 of clubs]}
    moves: [bid 1, bid 1, nil, bid 2,
            play ace of spades, play 2 of hearts, play 3 of hearts, play 4 of hearts,
            play king of spades, play 2 of clubs, play 3 of clubs, play 4 of clubs]
    expect:
      - score(seat(3)) == 10 + 1 + 100 - 100 and seat(3).bags == 0
      - score(seat(2)) == -30 and score(seat(4)) == -30
      - seat 2 to move

  - name: A failed nil's trick is a bag and no help to the contract, and -200 loses
    given:
      north_south points: -91
      seat 1: {hand: [ace of hearts]}
      seat 2: {hand: [2 of hearts]}
      seat 3: {hand: [3 of hearts]}
      seat 4: {hand: [4 of hearts]}
    moves: [nil, bid 1, bid 1, bid 1, play ace of hearts, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect:
      - score(seat(1)) == -91 - 100 - 10 + 1 and seat(1).bags == 1
      - seat 2 wins
      - seat 4 wins

  - name: When both sides pass 500, the higher wins
    given:
      north_south points: 495
      east_west points: 420
      seat 1: {hand: [ace of hearts]}
      seat 2: {hand: [2 of hearts]}
      seat 3: {hand: [3 of hearts]}
      seat 4: {hand: [4 of hearts]}
    moves: [bid 1, nil, nil, nil, play ace of hearts, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect:
      - score(seat(1)) == 605 and score(seat(2)) == 620
      - seat 2 wins

  - name: A tie plays on
    given:
      north_south points: 490
      east_west points: 400
      seat 1: {hand: [ace of hearts]}
      seat 2: {hand: [2 of hearts]}
      seat 3: {hand: [3 of hearts]}
      seat 4: {hand: [4 of hearts]}
    moves: [bid 1, nil, nil, nil, play ace of hearts, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect:
      - score(seat(1)) == 600 and score(seat(2)) == 600
      - seat 2 to move
