gamedef: 1
game: gin-rummy
title: Gin Rummy
players: 2
include: [parts/standard-deck.yaml]

rules: |
  Each player is dealt ten cards, and one is turned up to start the discard pile. A meld is a set
  (three or four cards of one rank) or a run (three or more in a row in one suit; aces are low). A card
  can be in only one meld. The rest of your hand is deadwood: aces count 1, court cards 10, and the
  others their number.

  The non-dealer may take the first upcard; if not, the dealer may; if neither does, the non-dealer
  draws from the stock. After that, on your turn take the top card of the stock or of the discard pile,
  then discard. You can't discard the card you just took from the discard pile.

  If your discard leaves 10 or less in deadwood you may knock with it, and lay down your melds. Your
  opponent lays down theirs, and may lay off cards that extend yours. With less deadwood than your
  opponent you score the difference. Otherwise you are undercut: they score the difference plus 25.
  Knocking with no deadwood is gin: nothing can be laid off, and you score their deadwood plus 25.
  If a turn ends with two cards in the stock and no knock, nobody scores.

  One deal is played, unless you agree on a target. Then the deal alternates, except after a deal with
  no score, until a player has that many points. Bonuses for the game and for boxes are not counted.

options:
  target:
    default: 0
    min: 0
    max: 500
    help: The points that win a match, usually 100; 0 for a single deal.
  knock_limit:
    default: 10
    min: 0
    max: 100
    help: The most deadwood you may knock with.
  gin_bonus: {default: 25, min: 0, max: 100}
  undercut_bonus: {default: 25, min: 0, max: 100}

zones:
  stock: {seen_by: nobody}
  discards: {help: Only the top card can be taken.}
  hand: {per: player, seen_by: owner, ordered: false}
  spread: {per: player, ordered: false, help: "After a knock, the cards that are in no meld."}
  sets: {per: player, ordered: false}
  runs: {per: player, ordered: false}

variables:
  dealer: {type: player, optional: true}
  taken: {type: card, optional: true, help: The card taken from the discard pile this turn.}
  knocker: {type: player, optional: true}
  laying: {type: truth, shown: false, help: Whether a player is still laying down melds.}
  points: {per: player}

shows:
  player:
    Points: player.points
    Deadwood: worth(player.spread) if knocker and not player.hand else deadwood(player.hand)

define:
  pips(card): 1 if card.rank == ace else position(card.rank) + 1
  worth(cards): sum(min(pips(c), 10) for c in cards)
  of_rank(cards, rank): cards where it.rank == rank
  stretch(cards, low as card, length as number): |
    cards where it.suit == low.suit and pips(it) >= pips(low) and pips(it) < pips(low) + length

  # The least deadwood that these cards can leave. Their lowest card is deadwood, in a set, or starts a run.
  deadwood(cards) as number: |
    if count(cards) < 3:
      return worth(cards)
    let low = lowest(cards, pips(it))
    let least = worth([low]) + deadwood(cards - low)
    let alike = of_rank(cards, low.rank)
    if count(alike) >= 3:
      least = min(least, deadwood(cards - alike))
    if count(alike) == 4:
      for spare in alike - low:
        least = min(least, deadwood(cards - alike + spare))
    let length = 3
    while count(stretch(cards, low, length)) == length:
      least = min(least, deadwood(cards - stretch(cards, low, length)))
      length += 1
    return least

  extends_run(card): any(knocker.runs where it.suit == card.suit and abs(pips(it) - pips(card)) == 1)
  keeps_knock(meld as cards): me != knocker or deadwood(me.spread - meld) <= knock_limit

  deal: |
    knocker = none
    move cards to stock
    shuffle stock
    for p in players:
      draw 10 from stock to p.hand
    draw 1 from stock to discards

  play_deal: |
    dealer.left may act take
    if not taken:
      dealer may act take
    if not taken:
      dealer.left act draw_card
    take turns from highest(players, count(it.hand)):
      if count(me.hand) == 10:
        act draw_card, take
      act discard, knock
      taken = none
      if knocker or count(stock) <= 2:
        return

  lay_down(player): |
    move player.hand to player.spread
    laying = true
    while laying:
      player act meld_set, meld_three, meld_run, lay_off, finish

  settle: |
    let defender = knocker.left
    let lead = worth(defender.spread) - worth(knocker.spread)
    if not knocker.spread:
      say "{knocker} has gin, and scores {lead} plus {gin_bonus}."
      knocker.points += lead + gin_bonus
    elif lead > 0:
      say "{knocker} scores the difference, {lead}."
      knocker.points += lead
    else:
      say "{defender} undercuts, and scores {-lead} plus {undercut_bonus}."
      defender.points += undercut_bonus - lead

actions:
  draw_card:
    label: draw
    help: Take the top card of the stock.
    tap: stock
    do: draw 1 from stock to me.hand
  take:
    label: take {top(discards)}
    help: Take the top card of the discard pile.
    do: |
      taken = top(discards)
      move taken to me.hand
  discard:
    tap: discards
    choose:
      card: me.hand
    ask: {card: Which card do you discard?}
    require:
      - &not-the-card-taken
        rule: card != taken
        why: You can't discard the card you just took.
    do: move card to discards
  knock:
    label: knock with {card}
    help: Discard this card face down, and end the deal.
    choose:
      card: me.hand
    ask: {card: Which card do you discard as you knock?}
    require:
      - *not-the-card-taken
      - rule: deadwood(me.hand - card) <= knock_limit
        why: "That leaves {deadwood(me.hand - card)} in deadwood, and the most allowed is {knock_limit}."
    do: |
      move card to discards face down
      knocker = me

  meld_set:
    label: meld every {rank}
    choose:
      rank: distinct(me.spread.rank) where count(of_rank(me.spread, it)) >= 3
    ask: {rank: Which rank do you meld?}
    require:
      - rule: keeps_knock(of_rank(me.spread, rank))
        why: &too-much That would leave too much deadwood for your knock.
    do: move of_rank(me.spread, rank) to me.sets
  meld_three:
    label: meld every {spare.rank} but the {spare}
    help: Meld three of four of a kind, keeping the fourth for a run.
    choose:
      spare: me.spread where count(of_rank(me.spread, it.rank)) == 4
    ask: {spare: Which of the four do you keep back?}
    require:
      - rule: keeps_knock(of_rank(me.spread, spare.rank) - spare)
        why: *too-much
    do: move of_rank(me.spread, spare.rank) - spare to me.sets
  meld_run:
    label: meld a run of {length} from the {low}
    choose:
      low: me.spread
      length: 3..10 where count(stretch(me.spread, low, it)) == it
    ask: {low: Which card starts the run?, length: How long is the run?}
    require:
      - rule: keeps_knock(stretch(me.spread, low, length))
        why: *too-much
    do: move stretch(me.spread, low, length) to me.runs
  lay_off:
    label: lay off {card}
    help: Add a card to one of the knocker's melds.
    choose:
      card: me.spread where me != knocker
    ask: {card: Which card do you lay off?}
    require:
      - rule: knocker.spread
        why: Nothing can be laid off on gin.
      - rule: extends_run(card) or card.rank in knocker.sets.rank
        why: "The {card} extends none of the knocker's melds."
    do: move card to knocker.runs if extends_run(card) else knocker.sets
  finish:
    help: Count the rest of your cards as deadwood.
    require:
      - rule: me != knocker or worth(me.spread) <= knock_limit
        why: "You knocked, so you must meld until your deadwood is {knock_limit} or less."
    do: |
      laying = false
      say "{me} has {worth(me.spread)} in deadwood."

setup: |
  dealer = seat(2)
  deal

flow: |
  while true:
    play_deal
    if knocker:
      lay_down(knocker)
      lay_down(knocker.left)
      settle
      dealer = dealer.left
    else:
      say "The stock is down to two cards, so nobody scores."
    if max(players.points) >= target:
      end game
    deal

score: me.points

strategies:
  tidy:
    help: Keeps its deadwood low, takes a discard only to meld it, and knocks as soon as it can.
    score:
      take: 1 if deadwood(me.hand + top(discards)) < deadwood(me.hand) else -1
      discard: |
        let near = me.hand where it.rank == card.rank or (it.suit == card.suit and abs(pips(it) - pips(card)) == 1)
        return -deadwood(me.hand - card) - 3 * count(near)
      knock: 200 - deadwood(me.hand - card)
      meld_set: 200 - 2 * deadwood(me.spread - of_rank(me.spread, rank))
      meld_three: 200 - 2 * deadwood(me.spread - of_rank(me.spread, spare.rank) + spare)
      meld_run: 200 - 2 * deadwood(me.spread - stretch(me.spread, low, length))
      lay_off: 1
smart: tidy

tests:
  - name: Ten cards each are dealt, and the non-dealer starts
    expect:
      - count(seat(1).hand) == 10
      - count(seat(2).hand) == 10
      - count(stock) == 31
      - seat 1 to move

  - name: Aces are low, so queen-king-ace is no run
    given:
      seat 1:
        hand: [queen of clubs, king of clubs, ace of clubs, ace of hearts, 2 of hearts,
               3 of hearts]
    expect:
      - deadwood(seat(1).hand) == 21

  - name: A card counts in only one meld, the better one
    given:
      seat 1:
        hand: [7 of clubs, 8 of clubs, 9 of clubs, 9 of hearts, 9 of spades]
    expect:
      - deadwood(seat(1).hand) == 15

  - name: Four of a kind can spare a card for a run
    given:
      seat 1:
        hand: [5 of clubs, 5 of diamonds, 5 of hearts, 5 of spades, 6 of spades,
               7 of spades]
    expect:
      - deadwood(seat(1).hand) == 0

  - name: A long run can spare its end for a set
    given:
      seat 1:
        hand: [4 of hearts, 5 of hearts, 6 of hearts, 7 of hearts, 7 of clubs,
               7 of diamonds, king of spades]
    expect:
      - deadwood(seat(1).hand) == 10

  - name: If both refuse the first upcard, the non-dealer must draw
    given:
      discards: [king of hearts]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 5 of diamonds, king of spades]
      seat 2:
        hand: [4 of clubs, 5 of clubs, 7 of clubs, 9 of spades, 10 of spades,
               jack of spades, 2 of diamonds, 8 of hearts, king of diamonds, 6 of hearts]
    moves:
      - refused: draw
      - pass
      - expect: seat 2 to move
      - pass
      - refused: take king of hearts
      - draw
    expect:
      - count(seat(1).hand) == 11
      - seat 1 to move

  - name: The dealer may take the first upcard, but not discard it
    given:
      discards: [king of hearts]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 5 of diamonds, king of spades]
      seat 2:
        hand: [4 of clubs, 5 of clubs, 7 of clubs, 9 of spades, 10 of spades,
               jack of spades, 2 of diamonds, 8 of hearts, king of diamonds, 6 of hearts]
    moves:
      - pass
      - take king of hearts
      - refused: discard king of hearts
        why: just took
      - discard king of diamonds
    expect:
      - count(seat(2).hand) == 10
      - seat 1 to move

  - name: You may knock with 10 in deadwood, but not 11
    given:
      discards: [7 of spades]
      seat 1:
        hand: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs, 7 of diamonds,
               7 of hearts, 8 of diamonds, 2 of spades, 3 of hearts, 7 of clubs]
    moves:
      - take 7 of spades
      - refused: knock with 2 of spades
        why: That leaves 11
      - knock with 3 of hearts
    expect:
      - knocker == seat(1)

  - name: The knocker scores the difference after the lay-offs
    given: &knock-with-five
      discards: [king of hearts]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 5 of diamonds, king of spades]
      seat 2:
        hand: [4 of clubs, 5 of clubs, 7 of clubs, 9 of spades, 10 of spades,
               jack of spades, 2 of diamonds, 8 of hearts, king of diamonds, 6 of hearts]
    moves:
      - take king of hearts
      - knock with king of spades
      - refused: finish
        why: must meld
      - meld a run of 3 from the ace of clubs
      - meld every 7
      - meld a run of 3 from the jack of hearts
      - finish
      - meld a run of 3 from the 9 of spades
      - refused: lay off 5 of clubs
        why: extends none
      - lay off 4 of clubs
      - lay off 5 of clubs
      - lay off 7 of clubs
      - finish
    expect:
      - score(seat(1)) == (2 + 6 + 8 + 10) - 5
      - score(seat(2)) == 0
      - seat 1 wins

  - name: Equal deadwood is an undercut
    given:
      discards: [king of hearts]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 5 of diamonds, king of spades]
      seat 2:
        hand: [8 of spades, 9 of spades, 10 of spades, jack of spades, 9 of diamonds,
               10 of diamonds, jack of diamonds, queen of diamonds, 2 of diamonds, 3 of hearts]
    moves:
      - take king of hearts
      - knock with king of spades
      - meld a run of 3 from the ace of clubs
      - meld every 7
      - meld a run of 3 from the jack of hearts
      - finish
      - meld a run of 4 from the 8 of spades
      - meld a run of 4 from the 9 of diamonds
      - finish
    expect:
      - score(seat(2)) == 25
      - score(seat(1)) == 0

  - name: An undercut scores the difference plus 25
    given:
      discards: [king of hearts]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 5 of diamonds, king of spades]
      seat 2:
        hand: [8 of spades, 9 of spades, 10 of spades, jack of spades, 9 of diamonds,
               10 of diamonds, jack of diamonds, queen of diamonds, 2 of diamonds, 10 of hearts]
    moves:
      - take king of hearts
      - knock with king of spades
      - meld a run of 3 from the ace of clubs
      - meld every 7
      - meld a run of 3 from the jack of hearts
      - finish
      - meld a run of 4 from the 8 of spades
      - meld a run of 4 from the 9 of diamonds
      - lay off 10 of hearts
      - finish
    expect:
      - score(seat(2)) == (5 - 2) + 25
      - seat 2 wins

  - name: Gin scores 25 more, and allows no lay-offs
    given:
      discards: [king of hearts]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 10 of hearts, king of spades]
      seat 2:
        hand: [4 of clubs, 5 of clubs, 7 of clubs, 9 of spades, 10 of spades,
               jack of spades, 2 of diamonds, 8 of hearts, king of diamonds, 6 of hearts]
    moves:
      - take king of hearts
      - knock with king of spades
      - meld a run of 3 from the ace of clubs
      - meld every 7
      - meld a run of 4 from the 10 of hearts
      - finish
      - meld a run of 3 from the 9 of spades
      - refused: lay off 4 of clubs
        why: gin
      - finish
    expect:
      - score(seat(1)) == (4 + 5 + 7 + 2 + 8 + 10 + 6) + 25

  - name: The knocker can't meld so as to spoil the knock
    given:
      discards: [7 of spades]
      seat 1:
        hand: [5 of clubs, 5 of diamonds, 5 of hearts, 5 of spades, 6 of spades,
               jack of hearts, queen of hearts, king of hearts, ace of diamonds, king of spades]
    moves:
      - take 7 of spades
      - knock with king of spades
      - refused: meld every 5
        why: too much deadwood
      - meld every 5 but the 5 of spades
    expect:
      - count(seat(1).sets) == 3

  - name: Nobody scores when the stock is down to two
    given:
      discards: [king of hearts]
      stock: [2 of spades, 3 of spades, 4 of spades]
      seat 1:
        hand: [ace of clubs, 2 of clubs, 3 of clubs, 7 of diamonds, 7 of hearts,
               7 of spades, jack of hearts, queen of hearts, 5 of diamonds, king of spades]
      seat 2:
        hand: [4 of clubs, 5 of clubs, 7 of clubs, 9 of spades, 10 of spades,
               jack of spades, 2 of diamonds, 8 of hearts, king of diamonds, 6 of hearts]
    moves:
      - pass
      - pass
      - draw
      - discard 4 of spades
    expect:
      - game over
      - sum(players.points) == 0

  - name: A match goes on to the target, with the other dealer
    options: {target: 100}
    given: *knock-with-five
    moves:
      - take king of hearts
      - knock with king of spades
      - meld a run of 3 from the ace of clubs
      - meld every 7
      - meld a run of 3 from the jack of hearts
      - finish
      - meld a run of 3 from the 9 of spades
      - finish
    expect:
      - seat(1).points == 42 - 5
      - count(stock) == 31
      - dealer == seat(1)
      - seat 2 to move
