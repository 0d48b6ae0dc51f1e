# What a designer asked of Belfry before it had phrases. Each wish takes one line or one sentence.
gamedef: 1
pack: wishes
for: belfry

card:
  faction: {one_of: [Storm]}
  gust: {default: 0}

phrases:
  - {says: "Gust {n as number}.", sets: {gust: n}, does: coins += n, reminder: "Gain {n} :coin:."}

cards:
  - {name: Kite, faction: Storm, type: Crew, copies: 2, text: "**Gust 2.**<br>**Ally:** +7 :sword:."}
  - {name: Haggler, type: Crew, text: The next card you buy this turn costs 2 less.}
  - {name: Mirror, type: Crew, text: Copy a crew you have.}
  - {name: Gong, type: Relic, text: "Once a turn, when you play a card, +1 :sword:."}
  - {name: Omen, type: Crew, text: "At the start of your next turn, +2 :sword:."}
  - {name: Sower, type: Crew, copies: 2, text: Make two Shoots.}
  - {name: Shoot, type: Relic, supply: 3}
  - {name: Ash Brute, replace: true, faction: Ember, type: Crew, cost: 3, might: 1}
  - name: Charm
    type: Relic
    abilities: [{instead_of: health, in: relics, if: player == me and change < 0, do: proceed with change += 1}]

tests:
  - name: A keyword is declared once, with a new column and a new faction, and text is what a card does
    given: {seat 1: {hand: [Kite, Kite]}}
    moves: [play Kite, play Kite]
    expect: [coins == 2 * 2, might == 2 * 7, card("Kite").gust == 2]
  - name: An ability from a sheet
    given: {seat 1: {relics: [Toll Bridge]}}
    expect: price(card("Red Dragon")) == 7
  - name: The next card you buy costs less
    given: {seat 1: {hand: [Haggler]}, market: [Tinker]}
    moves: [play Haggler, buy Tinker]
    expect: [coins == 0, price(card("Red Dragon")) == 8]
  - name: If you would lose health, from a pack
    given: {seat 1: {hand: [Red Dragon]}, seat 2: {relics: [Charm], health: 20}}
    moves: [play Red Dragon, end turn]
    expect: seat(2).health == 20 - 7
  - name: A copy has the faction and the abilities
    given: {seat 1: {hand: [Kite, Mirror]}}
    moves: [play Kite, play Mirror, Kite]
    expect: [coins == 2 * 2, might == 2 * 7]
  - name: Once a turn
    given: {seat 1: {hand: [Penny, Penny], relics: [Gong], deck: [Penny, Penny, Penny, Penny, Penny]}}
    moves: [play Penny, play Penny, expect: might == 1, end turn, end turn, play Penny]
    expect: might == 1
  - name: At the start of your next turn
    given: {seat 1: {hand: [Omen]}}
    moves: [play Omen, expect: might == 0, end turn, expect: might == 0, end turn]
    expect: might == 2
  - name: Tokens come while they last, and are put away
    given: {seat 1: {hand: [Sower, Sower]}}
    moves: [play Sower, play Sower, expect: count(me.relics) == 3, end turn, break Shoot]
    expect: [count(foe.relics) == 2, card("Shoot") not in foe.discards]
  - name: A starting deck of 7 Pennies
    expect: count(me.deck + me.hand where it == card("Penny")) == 7
  - name: Errata
    expect: all(cards where it.name != "Ash Brute" or it.might == 1)
