gamedef: 1
game: cribbage
title: Cribbage
players: 2
include: [parts/ace-low.yaml]

rules: |
  This is the six-card game for two. Aces are low and count 1; court cards count 10. The first to peg
  {target} points wins at once, even in the middle of a deal. The deal alternates.

  Deal six cards each. Both players lay two away in the crib, which belongs to the dealer. Then the
  starter is turned up; if it is a jack, the dealer pegs 2 "for his heels".

  The play: starting with the non-dealer, take turns to play a card, keeping a running total that may not
  pass 31. Peg 2 for making it 15; 2, 6 or 12 for the second, third or fourth card in a row of one rank;
  and 1 a card if the last three or more make a run, in any order. If you can't play, say "go", and your
  opponent plays on while they can. The last card pegs 1, or 2 if it makes 31. The total then starts
  again from nothing, with the other player.

  The show: the non-dealer's hand, the dealer's hand and the crib are counted in that order, each with
  the starter. Every combination that adds up to 15 pegs 2, every pair 2, and every run of three or more
  1 a card. Four cards of one suit peg 4 in a hand but nothing in the crib; with the starter, they peg 5
  in either. The jack of the starter's suit pegs 1 "for his nob".

options:
  target: {default: 121, min: 1, max: 1000, help: The points that win; 61 is once round the board.}

zones:
  deck: {seen_by: nobody}
  starter: {help: Counts with both hands and the crib.}
  crib: {seen_by: nobody, ordered: false, when_empty: goes, help: The dealer's second hand.}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, shown: spread, lingers: true}

variables:
  dealer: {type: player, optional: true}
  series: {type: card, list: true, help: The cards played since the total was last 0.}
  total: {help: What the series adds up to.}
  points: {per: player}

shows:
  player: {Points: player.points}

define:
  alike(cards): min(cards.rank) == max(cards.rank)
  is_run(cards): |
    position(max(cards.rank)) - position(min(cards.rank)) + 1 == count(cards) and count(distinct(cards.rank)) == count(cards)

  fifteens(cards): 2 * count(subsets(cards) where sum(it.pips) == 15)
  pairs(cards): 2 * count(subsets(cards, 2) where alike(it))
  runs(cards): |
    let lengths = count(s) for s in subsets(cards, 3..5) where is_run(s)
    return sum(lengths where it == max(lengths))

  peg(player, holes as number, reason as text): |
    if holes:
      say "{player} pegs {holes} for {reason}"
      player.points = min(player.points + holes, target)
      if player.points == target:
        end game

  can_play(player): announce(any(player.hand where it.pips <= 31 - total))

  deal: |
    move cards to deck
    shuffle deck
    for p in players:
      draw 6 from deck to p.hand

  the_play: |
    take turns from dealer.left until not players.hand:
      act play
      if not can_play(me.left):
        if me.left.hand and total < 31:
          say "{me.left} says go"
        while can_play(me):
          act play
        peg(me, 2 if total == 31 else 1, "thirty-one" if total == 31 else "the last card")
        series = []
        total = 0
        next_turn = me.left if me.left.hand else me

  count_up(player, four as zone): |
    say "{player} counts {four.cards}, with the {top(starter)}"
    let five = four + starter
    peg(player, fifteens(five), "fifteens")
    peg(player, pairs(five), "pairs")
    peg(player, runs(five), "runs")
    if count(distinct(four.suit)) == 1:
      peg(player, 5 if top(starter).suit in four.suit else 0 if four == crib else 4, "a flush")
    peg(player, count(four where it.rank == jack and it.suit == top(starter).suit), "his nob")

actions:
  play:
    help: Add a card to the running total.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    require:
      - rule: total + card.pips <= 31
        why: "The total is {total}, and may not pass 31."
    do: |
      move card to me.played
      series += card
      total += card.pips
      peg(me, 2 if total == 15 else 0, "fifteen")
      peg(me, max(n * (n - 1) for n in 1..count(series) where alike(top(series, n))), "pairs")
      peg(me, max(n if n >= 3 and is_run(top(series, n)) else 0 for n in 1..count(series)), "a run")

setup: |
  dealer = random(players)
  deal

flow: |
  while true:
    players together choose 2 discards in it.hand asking "Which two cards go to the crib of {dealer}?":
      move discards to crib
    draw 1 from deck to starter
    peg(dealer, 2 if top(starter).rank == jack else 0, "his heels")
    the_play
    for p in players_from(dealer.left):
      count_up(p, p.played)
    show crib to players
    count_up(dealer, crib)
    dealer = dealer.left
    deal

score: me.points

strategies:
  counting:
    help: Keeps the cards that count the most, pegs what it can, and avoids leaving a total of 5 or 21.
    score:
      discards: |
        let kept = me.hand - discards
        return fifteens(kept) + pairs(kept) + runs(kept)
      play: |
        let reached = total + card.pips
        let pegs = reached in [15, 31] or card.rank in top(series, 1).rank or (count(series) >= 2 and is_run(top(series, 2) + card))
        return card.pips + (20 if pegs else -20 if reached in [5, 21] else 0)
smart: counting

tests:
  - name: The best hand counts 29, and a whole deal is pegged
    given:
      dealer: seat 2
      deck: [5 of spades]
      seat 1: {hand: [5 of clubs, 5 of diamonds, 5 of hearts, jack of spades, 2 of clubs, 9 of clubs]}
      seat 2: {hand: [4 of clubs, 6 of diamonds, king of hearts, ace of spades, 2 of hearts, 9 of hearts]}
    moves:
      - 2 of clubs
      - 9 of clubs
      - 2 of hearts
      - 9 of hearts
      - play 5 of clubs
      - play 4 of clubs
      - play jack of spades
      - play 6 of diamonds
      - play 5 of hearts
      - {refused: play king of hearts, why: may not pass 31}
      - play ace of spades
      - expect: seat(2).points == 2 and total == 0
      - play 5 of diamonds
      - play king of hearts
    expect:
      - seat(1).points == 29
      # Thirty-one, fifteen and the last card; three fifteens and a run in hand; two pairs in the crib.
      - seat(2).points == (2 + 2 + 1) + (6 + 3) + 4
      - dealer == seat(1) and count(seat(1).hand) == 6

  - name: A run pegs in any order, and after a go the other player plays on
    given:
      dealer: seat 2
      deck: [king of spades]
      seat 1: {hand: [9 of clubs, 8 of hearts, 10 of hearts, queen of hearts, king of clubs, king of hearts]}
      seat 2: {hand: [7 of diamonds, 2 of clubs, 2 of spades, 9 of spades, queen of clubs, queen of spades]}
    moves:
      - king of clubs
      - king of hearts
      - queen of clubs
      - queen of spades
      - play 9 of clubs
      - play 7 of diamonds
      - play 8 of hearts
      - expect: seat(1).points == 3
      - play 2 of clubs
      - play 2 of spades
    expect:
      - seat(2).points == 2 + 1
      - total == 0
      - seat 1 to move

  - name: Three of a rank peg 6, and four 12
    given: &threes
      dealer: seat 2
      deck: [jack of spades]
      seat 1: {hand: [3 of clubs, 3 of hearts, 10 of hearts, queen of hearts, king of clubs, king of hearts]}
      seat 2: {hand: [3 of diamonds, 3 of spades, 2 of spades, 9 of spades, queen of clubs, queen of spades]}
    moves:
      - king of clubs
      - king of hearts
      - queen of clubs
      - queen of spades
      - play 3 of clubs
      - play 3 of diamonds
      - play 3 of hearts
      - play 3 of spades
    expect:
      - seat(1).points == 6
      - seat(2).points == 2 + 2 + 12

  - name: His heels can win the game before a card is played
    options: {target: 2}
    given: *threes
    moves: [king of clubs, king of hearts, queen of clubs, queen of spades]
    expect:
      - seat 2 wins

  - name: Only the longest runs count, once for each way to make them
    given:
      seat 1: {hand: [4 of clubs, 4 of hearts, 5 of clubs, 6 of clubs, 7 of spades]}
      seat 2: {hand: [queen of clubs, king of clubs, ace of clubs, 2 of hearts, 9 of spades]}
    expect:
      - runs(seat(1).hand) == 8
      - runs(seat(2).hand) == 0

  - name: Four of a suit peg in a hand, but not in the crib
    given: &flushes
      dealer: seat 2
      deck: [king of spades]
      seat 1: {hand: [2 of hearts, 4 of hearts, 6 of hearts, 8 of hearts, 2 of clubs, 4 of clubs]}
      seat 2: {hand: [10 of diamonds, queen of diamonds, 8 of spades, 4 of spades, 6 of clubs, 8 of clubs]}
    moves: &even-cards
      - 2 of clubs
      - 4 of clubs
      - 6 of clubs
      - 8 of clubs
      - play 2 of hearts
      - play 10 of diamonds
      - play 8 of hearts
      - play queen of diamonds
      - play 4 of hearts
      - play 8 of spades
      - play 6 of hearts
      - play 4 of spades
    expect:
      - seat(1).points == 4
      - seat(2).points == 1 + 1

  - name: Five of a suit peg in the crib
    given: {<<: *flushes, deck: [king of clubs]}
    moves: *even-cards
    expect:
      - seat(2).points == 1 + 1 + 5

  - name: The non-dealer counts first, and so wins a close finish
    options: {target: 4}
    given: {<<: *flushes, deck: [king of clubs]}
    moves: *even-cards
    expect:
      - seat 1 wins
      - score(seat(2)) == 2
