# Cards that use the phrases which no card of the game does.
gamedef: 1
pack: inventions
for: belfry
cards: inventions.csv

tests:
  - name: A price in bolts
    given: {seat 1: {hand: [Dynamo, Dynamo], relics: [Lightning Rod]}}
    moves: [play Dynamo, pay 1 bolt, expect: coins == 3, play Dynamo]
    expect: [coins == 3, bolts == 0]
  - name: For free
    given: {seat 1: {hand: [Press Gang]}, market: [Tinker, Leviathan]}
    moves: [play Press Gang, refused: Leviathan, Tinker]
    expect: [card("Tinker") in me.hand, count(market) == 5]
  - name: That many
    given: {seat 1: {hand: [Sifter, Penny, Penny, Penny], deck: [Clapper, Clapper, Clapper]}}
    moves: [play Sifter, Penny, Penny]
    expect: [count(me.hand) == 3, sum(me.hand.might) == 2]
  - name: All, at random, and the foe's loss
    given: {seat 1: {hand: [Vandal]}, seat 2: {hand: [Penny], relics: [Sea Wall, Briar Hedge, Brazier], health: 9}}
    moves: [play Vandal]
    expect: [count(foe.relics) == 1, not foe.hand, foe.health == 7]
  - name: Conditions
    given: {seat 1: {hand: [Zealot, Cinder Imp], health: 10}, seat 2: {relics: [Brazier]}}
    moves: [play Cinder Imp, play Zealot]
    expect: [me.health == 15, coins == 1, might == 2 + 2 + 3]
  - name: Defense and taxes
    given: {seat 2: {relics: [Bastion, Brazier]}}
    expect: [defense_of(card("Bastion")) == 3, sum(defense_of(c) for c in foe.relics) == 3 + 4 + 1, price(card("Red Dragon")) == 9]
  - name: What the foe does, and the start of a turn
    given: {seat 1: {hand: [Penny]}, seat 2: {relics: [Spy Glass], health: 9}, market: [Herb Wife]}
    moves: [play Penny, buy Herb Wife, expect: foe.health == 10, end turn]
    expect: [coins == 2]
  - name: When you buy this
    given: {seat 1: {hand: [Penny]}, market: [Courier]}
    moves: [play Penny, buy Courier]
    expect: [top(me.deck) == card("Courier")]
  - name: This turn
    given: {seat 1: {hand: [Bugler, Ferry Hand, Herb Wife, Penny]}}
    moves: [play Bugler, play Ferry Hand, play Herb Wife, play Penny]
    expect: [might == 2, bolts == 1]
  - name: Whenever you heal
    given: {seat 1: {hand: [Herb Wife], relics: [Chapel]}}
    moves: [play Herb Wife]
    expect: [might == 1]
  - name: The player orders two cards that answer
    given: {seat 1: {hand: [Cog Hound], relics: [Foundry, Salvager]}}
    moves: [play Cog Hound, melt Cog Hound, Salvager]
    expect: [card("Cog Hound") in me.discards, might == 2 + 2]
  - name: For each, and one of two
    given: {seat 1: {hand: [Cinder Imp, Broker], discards: [Penny, Penny]}}
    moves: [play Cinder Imp, play Broker, +1 coin for each Penny in your discard pile]
    expect: [coins == 2]
