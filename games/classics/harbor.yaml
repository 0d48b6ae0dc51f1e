gamedef: 1
game: harbor
title: Harbor
players: {min: 2, max: 4, default: 3}
packs: [packs/harbor/quayside.yaml]
library: [packs/harbor/smugglers.yaml]

rules: |
  Build the most famous port on the coast. Everyone starts with a deck of six Skiffs and two Ballast,
  and a hand of five. The market sells Trawlers, Warehouses and Lighthouses, and the cards of six
  trades drawn for this game.

  On your turn, first play any crew and buildings from your hand, one at a time, and do what they say.
  Then sail: every boat in your hand brings in its coins. Buy as many cards as you can pay for; they go
  to your discard pile. Unspent coins are lost. Finally discard your hand and the boats and crew you
  played, and draw five cards. Buildings stay on your quay for the rest of the game. Whenever you must
  draw from an empty deck, shuffle your discard pile to make a new one.

  Some crew raid each of your opponents, starting on your left. A raided player may show one guard
  from their hand: the raid misses them, and the guard's own reaction happens. A scrapped card is
  out of the game.

  The season lasts {rounds} rounds, or ends with the round in which the last Lighthouse is sold. The
  most fame, on all the cards you own, wins.

options:
  rounds:
    default: 15
    min: 1
    max: 50
    help: The length of the season.

card:
  kind: {one_of: [boat, crew, building, deed, junk], default: crew}
  cost: {min: 0, max: 12, optional: true, help: Without one it is not for sale.}
  coins: {min: 0, max: 9, default: 0, help: What it brings in when it is played or sails.}
  fame: {min: -9, max: 9, default: 0}
  effect: {type: script, optional: true, help: What happens when it is played.}
  attack: {type: script, optional: true, help: What each raided opponent does.}
  reaction: {type: script, optional: true, help: Makes it a guard. What its holder does on showing it.}

cards:
  - name: Skiff
    kind: boat
    coins: 1
    copies: 24
  - name: Trawler
    kind: boat
    cost: 3
    coins: 2
    copies: 12
  - name: Warehouse
    kind: deed
    cost: 4
    fame: 2
    copies: 10
  - name: Lighthouse
    kind: deed
    cost: 8
    fame: 6
    copies: 6
  - name: Ballast
    kind: junk
    copies: 8
  - name: Leak
    kind: junk
    fame: -1
    copies: 10

groups:
  trades:
    each: trade
    draw: 6

checks:
  - for: trade in trades
    require: count(trade.cards) == 5
    why: "{trade} needs exactly five cards."
  - for: trade in trades
    require: all(trade.cards where it.cost != none)
    why: "Every card of {trade} needs a cost."

zones:
  market: {ordered: false}
  reef: {ordered: false, help: The Leaks that nobody has sprung yet.}
  scrapyard: {ordered: false, shown: heap, when_empty: goes}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, ordered: false}
  quay: {per: player, ordered: false, help: Buildings.}
  discards: {per: player, ordered: false, shown: heap, when_empty: goes}

variables:
  round: {default: 1}
  purse: {help: The coins left to spend this turn.}
  phase: {one_of: [working, buying, resting], default: working, shown: false}

shows:
  table: {Round: round, Last round: rounds, Purse: purse}

define:
  hand_size(player): 5
  price(card): card.cost
  owned(player): cards where it.holder == player
  draw_cards(amount as number): |
    repeat amount times:
      if not me.deck:
        move me.discards to me.deck
        shuffle me.deck
      draw 1 from me.deck to me.hand
  gain(card): move card to me.discards
  scrap(card): move card to scrapyard
  raid(raider as card, victim as player): |
    victim may choose guard in victim.hand where guard.reaction asking "Do you show a guard against the {raider}?":
      show guard to players
      say "{victim} fends off the {raider} with a {guard}."
      victim run guard.reaction
      return
    say "The {raider} raids {victim}."
    victim run raider.attack
  begin_turn: |
    purse = 0
    phase = working
  end_turn: |
    move me.played to me.discards
    move me.hand to me.discards
    draw_cards(hand_size(me))

actions:
  play:
    help: Play a crew card or a building.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    require:
      - rule: card.kind != boat
        why: Boats bring in their coins together, when you sail.
      - rule: card.kind in [crew, building]
        why: Only crew and buildings can be played.
    do: |
      move card to me.quay if card.kind == building else me.played
      purse += card.coins
      run card.effect
      if card.attack:
        for victim in opponents:
          raid(card, victim)
  sail:
    help: Stop playing cards, collect your boats' coins and go to market.
    do: |
      let boats = me.hand where it.kind == boat
      move boats to me.played
      purse += sum(boats.coins)
      phase = buying
      say "{me} has {purse} to spend."
  buy:
    label: buy {card} for {price(card)}
    help: Put a card from the market on your discard pile.
    choose:
      card: market
    ask: {card: Which card do you buy?}
    require:
      - rule: price(card) <= purse
        why: "A {card} costs {price(card)}, and you have {purse}."
    do: |
      purse -= price(card)
      gain(card)
  rest:
    label: end turn
    help: Discard, and draw a new hand.
    do: phase = resting

setup: |
  move cards where it.cost != none to market
  move cards where it == card("Leak") to reef
  for p in players:
    move first(out_of_play where it == card("Skiff"), 6) to p.deck
    move first(out_of_play where it == card("Ballast"), 2) to p.deck
    shuffle p.deck
    draw hand_size(p) from p.deck to p.hand

flow: |
  take turns:
    begin_turn
    while phase == working:
      act play, sail
    while phase == buying:
      act buy, rest
    end_turn
    if me == top(players):
      if round == rounds or card("Lighthouse") not in market:
        end game
      round += 1

score: |
  let famous = owned(me) where it.fame != 0
  say "Fame from {famous}"
  return sum(famous.fame)

strategies:
  merchant:
    help: Plays every card, buys the dearest it can, and turns to fame late in the season.
    score:
      play: 1
      guard: 1
      buy: |
        if rounds - round < 3:
          return 10 * card.fame
        if card.kind == deed:
          return 3 * card.fame - 6
        return card.cost + 2 * card.coins - 4
smart: merchant

display:
  sort: [kind, cost]
  colors: {boat: yellow, crew: cyan, building: blue, deed: green, junk: gray}

tests:
  - name: Everyone starts with six Skiffs and two Ballast, and six trades are for sale
    players: 4
    expect:
      - all(players where count(it.hand) == 5 and count(it.deck) == 3)
      - count(owned(seat(4)) where it == card("Skiff")) == 6
      - count(trades) == 6
      - count(market) == 12 + 10 + 6 + 6 * 5

  - name: Boats pay for as many cards as they can
    given:
      seat 1:
        hand: [Trawler, Trawler, Trawler, Skiff, Ballast]
    moves:
      - refused: play Ballast
        why: Only crew and buildings
      - refused: play Skiff
        why: when you sail
      - sail
      - refused: buy Lighthouse for 8
        why: costs 8, and you have 7
      - buy Warehouse for 4
      - buy Trawler for 3
    expect:
      - purse == 0
      - count(seat(1).discards) == 2
      - score(seat(1)) == 2

  - name: Unspent coins are lost, and an empty deck is made again from the discards
    given:
      seat 1:
        hand: [Skiff, Skiff, Ballast]
        deck: [Warehouse]
        discards: [Leak, Leak, Leak]
    moves:
      - sail
      - end turn
    expect:
      - purse == 0
      - count(seat(1).hand) == 5
      - card("Warehouse") in seat(1).hand
      - count(seat(1).deck) == 2
      - seat 2 to move

  - name: The round is finished after the last Lighthouse is sold
    players: 2
    given:
      market: [Lighthouse]
      seat 1:
        hand: [Trawler, Trawler, Trawler, Trawler]
    moves:
      - sail
      - buy Lighthouse for 8
      - end turn
      - expect: seat 2 to move
      - sail
      - end turn
    expect:
      - score(seat(1)) == 6
      - seat 1 wins

  - name: The season ends after fifteen rounds, and Leaks cost fame
    players: 2
    given:
      round: 15
      seat 1:
        discards: [Warehouse, Leak, Leak, Leak]
    moves:
      - sail
      - end turn
      - sail
      - end turn
    expect:
      - score(seat(1)) == -1
      - seat 2 wins
