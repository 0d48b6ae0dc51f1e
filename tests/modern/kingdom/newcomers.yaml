# Cards worded as a player of such games would, before reading this one's phrases.
gamedef: 1
pack: roads
for: kingdom
card:
  types: {one_of: [Duration]}
piles: {from: newcomers.csv, columns: {pile: Name, name: Name}}
tests:
  - name: A discount for the turn
    pick: [Ferryman, Forge]
    given: {seat 1: {hand: [Ferryman, Ferryman]}}
    moves: [play Ferryman]
    expect: price(card("Bronze")) == 2
  - name: Caravanserai stays in play
    pick: [Caravanserai]
    given: {seat 1: {hand: [Caravanserai], deck: [Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin]}}
    moves: [play Caravanserai, end turn, expect: count(seat(1).played) == 1, end turn]
    expect: count(me.hand) + count(me.played) == 7
  - name: A copy of what was revealed
    pick: [Counterfeiter]
    given: {seat 1: {hand: [Counterfeiter, Amber]}}
    moves: [play Counterfeiter, Amber]
    expect: card("Amber") in me.discards
  - name: No copy of nothing
    pick: [Counterfeiter]
    given: {seat 1: {hand: [Counterfeiter, Amber]}}
    moves: [play Counterfeiter, pass]
    expect: not me.discards
  - name: What is gained may go on the deck
    pick: [Tollhouse]
    given: {seat 1: {hand: [Tollhouse, Amber]}}
    moves: [play Tollhouse, buy Bronze, put it on your deck]
    expect: card("Bronze") in seat(1).hand
  - name: An Attack that lasts
    pick: [Bog Hag]
    given: {seat 1: {hand: [Bog Hag]}}
    moves: [play Bog Hag, end turn, buy Tin]
    expect: card("Blight") in seat(2).discards
  - name: A Ditch stops an Attack that lasts
    pick: [Bog Hag, Ditch]
    given: {seat 1: {hand: [Bog Hag]}, seat 2: {hand: [Ditch]}}
    moves: [play Bog Hag, Ditch, end turn, go shopping, buy Tin]
    expect: card("Blight") not in seat(2).discards
  - name: Errata from the same sheet
    pick: [Forge, Reeve]
    given: {seat 1: {hand: [Reeve, Forge, Croft], deck: [Croft, Croft, Croft]}}
    moves: [play Reeve, trash 2 cards from your hand, Forge, Croft]
    expect: count(me.hand) == 2
  - name: When you gain this
    pick: [Wayside Inn]
    given: {seat 1: {hand: [Amber, Amber]}}
    moves: [buy Wayside Inn]
    expect: card("Bronze") in seat(1).discards
  - name: A card stays for one turn more, and no longer
    pick: [Caravanserai]
    given: {seat 1: {hand: [Caravanserai], deck: [Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin]}}
    moves: [play Caravanserai, end turn, end turn, end turn]
    expect: [not seat(1).played, card("Caravanserai") in seat(1).discards]
  - name: An Attack that lasts ends as its player's turn starts
    pick: [Bog Hag]
    given: {seat 1: {hand: [Bog Hag]}}
    moves: [play Bog Hag, buy Tin, buy Tin, buy Tin, buy Tin]
    expect: [score(seat(1)) == count(seat(1).hand + seat(1).deck + seat(1).discards where it.name == "Croft"), score(seat(2)) == 3 - 1]
  - name: Only the third Action pays
    pick: [Plotter, Wayside Inn]
    given: {seat 1: {hand: [Wayside Inn, Plotter, Plotter], deck: [Croft, Croft]}}
    moves: [play Wayside Inn, play Plotter, expect: count(me.hand) == 1, play Plotter]
    expect: [count(me.deck) == 1, actions_left == 1, coins == 4]
  - name: Points for Actions
    pick: [Vineyard, Reeve]
    given: {seat 1: {hand: [Vineyard, Reeve, Reeve, Reeve, Reeve], deck: []}}
    expect: score(me) == 1
  - name: Once a turn, and a discount while in play
    pick: [Tollhouse, Highway]
    given: {seat 1: {hand: [Highway, Tollhouse, Amber, Amber], deck: []}}
    moves: [play Highway, play Tollhouse, buy Bronze, put it on your deck, buy Croft]
    expect: [coins == 6 - 2 - 1, top(me.deck) == card("Bronze"), card("Croft") in me.discards]
  - name: For each Action played
    pick: [Wayside Inn, Tally]
    given: {seat 1: {hand: [Wayside Inn, Tally]}}
    moves: [play Wayside Inn, play Tally]
    expect: coins == 2
