# Cards that use the phrases which no card of the game does.
gamedef: 1
pack: inventions
for: kingdom
piles: {from: inventions.csv, columns: {pile: Name, name: Name}}

tests:
  - name: Discounts stop at 0, and end with the turn
    pick: [Causeway]
    given: {seat 1: {hand: [Causeway]}}
    moves: [play Causeway, expect: price(card("Tin")) == 0, buy Croft, end turn]
    expect: [price(card("Croft")) == 2]
  - name: With a Treasure that has text, the player chooses their order
    pick: [Mint]
    given: {seat 1: {hand: [Mint, Tin, Tin]}}
    moves: [play Tin, play Mint, expect: coins == 3, play Tin]
    expect: [coins == 4]
  - name: No Treasure follows a purchase
    pick: [Mint, Causeway]
    given: {seat 1: {hand: [Causeway, Mint]}}
    moves: [play Causeway, buy Tin, refused: play Mint]
    expect: [coins == 1]
  - name: Next turn
    pick: [Caravan]
    given: {seat 1: {hand: [Caravan], deck: [Croft, Croft, Croft, Croft, Croft, Croft]}}
    moves: [play Caravan, end turn, end turn]
    expect: [count(me.hand) == 6, coins == 1]
  - name: What must be done is done as far as it can be
    pick: [Reeve]
    given: {seat 1: {hand: [Reeve, Croft]}}
    moves: [play Reeve, trash 2 cards from your hand, Croft]
    expect: [count(trash) == 1]
  - name: One of two
    pick: [Page]
    given: {seat 1: {hand: [Page]}}
    moves: [play Page, +1 Buy]
    expect: [buys_left == 2, actions_left == 0]
  - name: Points
    pick: [Duke, Keep]
    given: {seat 1: {hand: [Duke, Keep, Manor, Manor], deck: []}}
    expect: [score(me) == 2 + 2 + 6]
  - name: A price is paid in full
    pick: [Mill]
    given: {seat 1: {hand: [Mill, Croft, Croft]}}
    moves: [play Mill, Croft, Croft]
    expect: [coins == 2]
  - name: Or not at all
    pick: [Mill]
    given: {seat 1: {hand: [Mill, Croft]}}
    moves: [play Mill, refused: Croft, done]
    expect: [coins == 0, count(me.hand) == 1]
  - name: While in play
    pick: [Hoard, Causeway]
    given: {seat 1: {hand: [Causeway, Hoard]}}
    moves: [play Causeway, buy Croft]
    expect: [card("Amber") in me.discards]
  - name: When you gain this
    pick: [Cache, Feast]
    given: {seat 1: {hand: [Feast]}}
    moves: [play Feast, refused: Manor, refused: Bronze, Cache]
    expect: [count(me.discards) == 3, card("Feast") in trash]
  - name: What is left over goes back
    pick: [Envoy]
    given: {seat 1: {hand: [Envoy], deck: [Amber, Tin, Croft]}}
    moves: [play Envoy, Tin]
    expect: [card("Croft") in me.hand, card("Tin") in me.discards, top(me.deck) == card("Amber")]
  - name: Three times
    pick: [Crown, Revel, Page]
    given: {seat 1: {hand: [Crown, Revel, Page]}}
    moves: [play Crown, refused: Page, Revel]
    expect: [coins == 6]
  - name: Per card discarded, and when you discard this
    pick: [Vault, Tunnel]
    given: {seat 1: {hand: [Vault, Croft, Tunnel]}}
    moves: [play Vault, Croft, Tunnel]
    expect: [coins == 2, card("Amber") in me.discards]
  - name: From the trash
    pick: [Digger]
    given: {trash: [Manor], seat 1: {hand: [Digger], deck: [Croft, Croft]}}
    moves: [play Digger, Manor]
    expect: [card("Manor") in me.hand, count(me.hand) == 2]
  - name: A copy of it, and another Reaction
    pick: [Legate, Beggar]
    given: {seat 1: {hand: [Legate, Croft]}, seat 2: {hand: [Beggar]}}
    moves: [play Legate, Beggar, Croft]
    expect: [card("Croft") in seat(2).discards, card("Bronze") in seat(2).discards, not me.hand]
  - name: Conditions
    pick: [Shanty, Hamlet]
    given: {seat 1: {hand: [Hamlet, Shanty], deck: [Croft, Croft, Croft]}}
    moves: [play Hamlet, play Shanty]
    expect: [count(me.hand) == 3, coins == 1, buys_left == 1]
  - name: It, in what lasts
    pick: [Tariff]
    given: {seat 1: {hand: [Tariff]}}
    moves: [play Tariff, buy Blight]
    expect: [top(me.deck) == card("Blight")]
