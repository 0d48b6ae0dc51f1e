# Cards worded as a player of such games would, before reading this one's phrases.
gamedef: 1
pack: dusk
for: belfry
card:
  faction: {one_of: [Dusk]}
cards: newcomers.csv
phrases:
  - says: "Surge {n as number}."
    reminder: When you buy this, gain {n} might.
    abilities: [{after: buy, if: card == this, do: might += n}]
tests:
  - name: A new keyword, and a discount on one card
    given: {seat 1: {hand: [Haggler, Penny]}, market: [Undertow, Rally]}
    moves: [play Haggler, play Penny, buy Undertow]
    expect: [might == 2, price(card("Rally")) == 3]
  - name: A copy counts for its faction
    given: {seat 1: {hand: [Mimic, Dusk Trader, Rally]}}
    moves: [play Dusk Trader, play Mimic, Dusk Trader, play Rally]
    expect: [coins == 4, might == 4]
  - name: Errata
    given: {seat 1: {hand: [Ash Brute]}}
    moves: [play Ash Brute, end turn, end turn]
    expect: coins == 2
  - name: A relic of an earlier turn was not played in this one
    given: {seat 1: {hand: [Mimic, Brazier], relics: [Toll Gate]}}
    moves: [play Brazier, play Mimic, refused: Toll Gate, Brazier]
    expect: might == 2 + 2
  - name: One of two, once a turn, and the top of the deck
    given: {seat 1: {hand: [Crossroads, Courier], relics: [Toll Gate]}, market: [Ferry Hand, Cinder Imp]}
    moves: [play Crossroads, gain 3 coins, play Courier, buy Ferry Hand, buy Cinder Imp]
    expect: [might == 2, top(me.deck) == card("Ferry Hand"), card("Cinder Imp") in me.discards]
  - name: The opponent discards
    given: {seat 1: {hand: [Cutpurse]}, seat 2: {hand: [Penny, Clapper]}}
    moves: [play Cutpurse, Penny, melt Cutpurse]
    expect: [count(foe.hand) == 1, might == 3]
