gamedef: 1
game: rummy
title: Rummy
players: {min: 2, max: 6}
include: [parts/ace-low.yaml]

rules: |
  Be the first to get rid of your cards. Two players are dealt ten each, three or four players seven,
  and five or six players six. One card is turned up to start the discard pile.

  On your turn, take the top card of the stock or of the discard pile. You may then lay down any number
  of melds: three or four cards of one rank, or three or more in a row in one suit, with aces low. You may
  also lay off cards that extend any meld on the table. End by discarding, if you have a card left. A card
  that you took from the discard pile can't go straight back, unless it is your last.

  Whoever goes out scores the cards in the other hands: 1 for an ace, 10 for a court card, and the rest
  their number. Going out in one turn, having laid nothing down before, is "rummy" and scores double.

  To draw from an empty stock, turn the discard pile over without shuffling. If the stock runs out a third
  time, nobody scores. One deal is played, unless you agree on a target. Then the deal passes to the left
  until a player has that many points.

options:
  target: {default: 0, min: 0, max: 500, help: "The points that win a match, usually 100; 0 for a single deal."}

zones:
  stock: {seen_by: nobody}
  discards: {shown: pile, help: Only the top card can be taken.}
  meld: {count: 17, ordered: false, when_empty: goes}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  dealer: {type: player, optional: true}
  turnovers: {help: How often the discard pile has become the stock.}
  taken: {type: card, optional: true, resets: turn, help: The card taken from the discard pile this turn.}
  discarded: {type: truth, resets: turn, shown: false}
  opened: {per: player, type: truth, help: Whether they have melded or laid off in this deal.}
  points: {per: player}

shows:
  player: {Points: player.points}

define:
  span(cards): position(max(cards.rank)) - position(min(cards.rank)) + 1
  is_meld(cards): span(cards) == 1 or (span(cards) == count(cards) and count(distinct(cards.suit)) == 1)
  related(card): me.hand where it.rank == card.rank or (it.suit == card.suit and span([it, card]) <= 3)

  deal: |
    move cards to stock
    shuffle stock
    turnovers = 0
    for p in players:
      draw 10 if count(players) == 2 else 7 if count(players) <= 4 else 6 from stock to p.hand
      p.opened = false
    draw 1 from stock to discards

  play_deal: |
    take turns from dealer.left until not all(players where it.hand) or (not stock and turnovers == 2):
      let is_rummy = not me.opened
      act draw_card, take
      while me.hand and not discarded:
        act lay_down, lay_off, discard
      if not me.hand:
        show players.hand to players
        let gain = sum(players.hand.pips) * (2 if is_rummy else 1)
        say "{me} goes {'rummy' if is_rummy else 'out'}, and scores {gain}"
        me.points += gain

actions:
  draw_card:
    label: draw
    help: Take the top card of the stock.
    tap: stock
    do: |
      if not stock:
        draw count(discards) from discards to stock
        turnovers += 1
      draw 1 from stock to me.hand
  take:
    label: take {top(discards)}
    help: Take the top card of the discard pile.
    do: |
      taken = top(discards)
      move taken to me.hand
  lay_down:
    label: meld
    help: Lay down a set or a run.
    choose:
      melded: subsets(me.hand where count(related(it)) >= 3, 3..11)
    ask: {melded: Which cards do you meld?}
    require:
      - rule: is_meld(melded)
        why: A meld is three or more cards of one rank, or in a row in one suit.
    do: |
      move melded to first(meld where not it)
      me.opened = true
  lay_off:
    label: lay off {card} on {name(pile)}
    help: Add a card to a meld on the table.
    choose:
      pile: meld where it
      card: me.hand
    ask: {pile: On which meld?, card: Which card do you lay off?}
    require:
      - rule: is_meld(pile + card)
        why: "The {card} doesn't extend that meld."
    do: |
      move card to pile
      me.opened = true
  discard:
    help: End your turn.
    tap: discards
    choose:
      card: me.hand
    ask: {card: Which card do you discard?}
    require:
      - rule: card != taken or count(me.hand) == 1
        why: You can't discard the card you just took.
    do: |
      move card to discards
      discarded = true

setup: |
  dealer = seat(count(players))
  deal

flow: |
  play_deal
  while max(players.points) < target:
    dealer = dealer.left
    deal
    play_deal

score: me.points

strategies:
  eager:
    help: Melds and lays off at once, takes a discard only to use it, and throws its loneliest high card.
    score:
      take: |
        let card = top(discards)
        let fits = any(is_meld(pile + card) for pile in meld where pile)
        return 1 if fits or any(subsets(related(card), 2) where is_meld(it + card)) else -1
      lay_down: 100
      melded: 1
      lay_off: 90
      discard: card.pips - 10 * count(related(card))
smart: eager

tests:
  - name: Two players are dealt ten cards each
    expect: [count(seat(2).hand) == 10, count(stock) == 31, seat 1 to move]

  - name: Four players are dealt seven
    players: 4
    expect: count(players.hand) == 4 * 7

  - name: Five players are dealt six
    players: 5
    expect: count(players.hand) == 5 * 6

  - name: A long run is one meld, and going rummy scores double
    given:
      discards: [5 of clubs]
      seat 1: {hand: [ace of clubs, 2 of clubs, 3 of clubs, 4 of clubs, 9 of hearts]}
      seat 2: {hand: [king of clubs, ace of hearts]}
    moves: [take 5 of clubs, meld, ace of clubs, 2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs, discard 9 of hearts]
    expect:
      - count(meld[1]) == 5
      - score(seat(1)) == 2 * (10 + 1)
      - seat 1 wins

  - name: Each meld has its own place, and takes only cards that extend it
    given:
      discards: [9 of spades]
      meld 1: [6 of hearts, 7 of hearts, 8 of hearts]
      seat 1: {hand: [9 of clubs, 9 of diamonds, 9 of hearts, 10 of hearts, 5 of spades], opened: true}
      seat 2: {hand: [queen of clubs, 4 of hearts]}
    moves:
      - take 9 of spades
      - meld
      - 9 of clubs
      - 9 of diamonds
      - 9 of spades
      - done
      - {refused: lay off 10 of hearts on meld 1, why: doesn't extend}
      - {refused: lay off 5 of spades on meld 1, why: doesn't extend}
      - {refused: lay off 10 of hearts on meld 2, why: doesn't extend}
      - lay off 9 of hearts on meld 1
      - lay off 10 of hearts on meld 1
      - discard 5 of spades
    expect:
      - count(meld[1]) == 5 and count(meld[2]) == 3
      - score(seat(1)) == 10 + 4

  - name: Aces are low, a run has no gaps, and the card taken can't go back
    given:
      discards: [ace of clubs]
      seat 1: {hand: [queen of clubs, king of clubs, 4 of hearts, 6 of hearts, 8 of hearts, 7 of spades]}
    moves: [take ace of clubs]
    refused:
      - meld
      - {move: discard ace of clubs, why: just took}

  - name: The discard pile is turned over without shuffling, and the third empty stock ends the deal
    given:
      turnovers: 1
      stock: []
      discards: [2 of clubs, 9 of spades]
      seat 1: {hand: [king of hearts]}
      seat 2: {hand: [queen of spades]}
    moves: [draw, discard 2 of clubs, draw, discard 9 of spades]
    expect:
      - game over
      - sum(players.points) == 0

  - name: Going out needs no discard, and a match goes on with the next dealer
    players: 3
    options: {target: 100}
    given:
      discards: [7 of spades]
      seat 1: {hand: [7 of clubs, 7 of hearts], opened: true}
      seat 2: {hand: [jack of spades]}
      seat 3: {hand: [3 of spades]}
    moves: [take 7 of spades, meld, 7 of clubs, 7 of hearts, 7 of spades]
    expect:
      - seat(1).points == 10 + 3
      - not meld.cards
      - seat 2 to move
