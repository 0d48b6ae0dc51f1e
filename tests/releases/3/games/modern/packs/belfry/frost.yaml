gamedef: 1
pack: frost
title: Frost
for: belfry

card:
  faction: {one_of: [Frost]}
cards: frost.csv

phrases:
  - says: "Chill {n as number}."
    does: "at start of foe's next turn: coins -= n"
    reminder: "Your foe has {n} less :coin: next turn."

layout:
  colors: {Frost: "#4a9db5"}
  icons: {Frost: star}

tests:
  - name: Chill takes coins from the foe's next turn, and from no other
    given: {seat 1: {hand: [Snow Hare, Winter Witch]}, seat 2: {hand: [Ferry Hand, Pearl Diver]}}
    moves:
      - play Snow Hare
      - play Winter Witch
      - end turn
      - play Ferry Hand
      - expect: coins == 2 - 3
      - end turn
      - expect: coins == 0
      - end turn
    expect: coins == 0

  - name: Frost is a faction of its own
    given: {seat 1: {hand: [Ice Archer, Ferry Hand, Glacier]}}
    moves: [play Ice Archer, play Ferry Hand, expect: might == 3, play Glacier]
    expect: might == 3 + 2

  - name: A Haggler's discount is for one card
    given: {seat 1: {hand: [Haggler]}, market: [Chart Maker, Cinder Imp]}
    moves: [play Haggler, expect: price(card("Cinder Imp")) == 0, buy Chart Maker]
    expect: [coins == 0, price(card("Cinder Imp")) == 1]

  - name: A discount that is not used ends with the turn
    given: {seat 1: {hand: [Haggler]}}
    moves: [play Haggler, end turn, end turn]
    expect: price(card("Red Dragon")) == 8

  - name: The Harbour Master does one thing of three
    given: {seat 1: {hand: [Harbour Master], health: 10}}
    moves: [play Harbour Master, +4 heart]
    expect: [me.health == 14, coins == 0, not me.hand]

  - name: A Phoenix Nest and a Bell Ringer soften one blow together
    given: {seat 1: {hand: [Red Dragon]}, seat 2: {hand: [Bell Ringer], relics: [Phoenix Nest], health: 20}}
    moves: [play Red Dragon, end turn, Bell Ringer]
    expect: [seat(2).health == 20 - (8 - 1 - 4), card("Bell Ringer") in seat(2).discards]

  - name: A softened blow never heals
    given: {seat 1: {hand: [Clapper]}, seat 2: {hand: [Bell Ringer], health: 20}}
    moves: [play Clapper, end turn, Bell Ringer]
    expect: seat(2).health == 20

  - name: Saplings guard, and leave nothing when they are broken
    given: {seat 1: {hand: [Sower]}, seat 2: {hand: [Clapper]}}
    moves: [play Sower, end turn, play Clapper, break Sapling]
    expect: [count(foe.relics) == 1, guarded, card("Sapling") not in foe.discards + foe.deck]

  - name: A copy has its model's faction and Ally, and is gone when the turn ends
    given: {seat 1: {hand: [Cinder Imp, Mirror Smith]}}
    moves: [play Cinder Imp, play Mirror Smith, Cinder Imp, expect: might == 2 * (2 + 2), end turn]
    expect: count(foe.deck + foe.hand + foe.discards where it == card("Cinder Imp")) == 1

  - name: A copy of a Haggler haggles again, and a Mirror Smith can't be copied
    given: {seat 1: {hand: [Haggler, Mirror Smith]}}
    moves: [play Haggler, play Mirror Smith, refused: Mirror Smith, Haggler]
    expect: price(card("Red Dragon")) == 8 - 2 - 2
