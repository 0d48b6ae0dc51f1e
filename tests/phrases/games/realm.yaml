# A deck-builder whose cards are text alone: choices, conditions, other players and "it".
gamedef: 1
game: realm
players: {min: 2, max: 3}

card:
  type: {one_of: [Action, Treasure, Victory]}
  cost: {default: 0}
  shield: {type: truth}
  effect: {type: script, from: text}
  worth: {gives: number, default: 0}

zones:
  supply: {ordered: false}
  trash: {}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player}
  discards: {per: player}

variables:
  coins: {resets: turn}
  actions_left: {default: 1, resets: turn}
  done: {type: truth, resets: turn}
  turns: {}

define:
  owned: me.deck + me.hand + me.played + me.discards
  draw_cards(n as number): draw n from me.deck to me.hand
  resolve(card): run card.effect

phrases:
  - {says: "+{n as number} Card(s).", does: draw_cards(n)}
  - {says: "+{n as number} Action(s).", does: actions_left += n}
  - {says: "+${n as number}.", does: coins += n}
  - {says: "Draw(s) {n as number} card(s).", does: draw_cards(n)}
  - {says: "Trash {junk as target}.", does: move junk to trash}
  - {says: "Discard(s) {junk as target}.", does: move junk to me.discards}
  - {says: "Gain(s) {prize as goods}.", does: move prize to me.discards}
  - {says: "Gain(s) {prize as goods} to (your|their) {z as place}.", does: move prize to z}
  - {says: "Put(s) {pick as target} onto (your|their) deck.", does: move pick to me.deck}
  - says: "Play {pick as target} twice."
    does: |
      move pick to me.played
      repeat 2 times: resolve(pick)
  - says: Discard any number of cards, then draw that many.
    does: |
      choose 0..count(me.hand) junk in me.hand:
        move junk to me.discards
        draw_cards(count(junk))
  - says: "Discard(s) down to {n as number} cards in hand."
    if: count(me.hand) > n
    does: "choose (count(me.hand) - n) junk in me.hand: move junk to me.discards"
  - {says: Discard the top card of your deck., that: "top(me.deck, 1)", does: draw 1 from me.deck to me.discards}

  - {says: "You may {x as sentence}.", does: may run x}
  - {says: "You may {x as sentence}. If you do, {y as sentence}.", does: "if may run x: run y"}
  - {says: "If it's a(n) {type}, {x as sentence}.", does: "if any(that where it.type == type): run x"}
  - {says: "Each other player {x as sentence}.", does: "for p in opponents: p run x"}
  - says: "Attack: each other player {x as sentence}."
    does: "for p in opponents where not any(p.hand where it.shield): p run x"
  - {says: "{x as sentence} for each {g as pile}.", does: "repeat count(g) times: run x"}
  - says: "{x as sentence}(,) (and|then) {y as sentence}."
    does: |
      run x
      run y
  - {says: Shield., sets: {shield: true}, reminder: Attacks pass you by while this is in your hand.}
  - {says: "Worth {n as number} VP.", into: worth, does: n}
  - {says: "Worth 1 VP per {n as number} cards you have.", into: worth, does: count(owned) // n}

  - {says: "a(n) {g as pile}", is: target, from: g}
  - {says: it, is: target, each: that}
  - {says: "{test as filter} from (your|their) {z as place}", is: pile, means: z where test}
  - {says: "a(n) {test as filter}", is: goods, from: supply where test}
  - {says: card, is: filter, means: "true"}
  - {says: "{type}( card)", is: filter, means: it.type == type}
  - {says: "{c as card}", is: filter, means: it == c}
  - {says: "{f as filter} costing up to ${n as number}", is: filter, means: f and it.cost <= n}
  - {says: "{n as number} more than it", is: number, means: sum(that.cost) + n}
  - {says: hand, is: place, means: me.hand}
  - {says: deck, is: place, means: me.deck}
  - {says: discard pile, is: place, means: me.discards}

cards:
  - {name: Hamlet, type: Action, cost: 3, text: "+1 Card\n+2 Actions"}
  - {name: Forge, type: Action, cost: 4, text: +3 Cards.}
  - {name: Ditch, type: Action, cost: 2, text: "+2 Cards.\nShield."}
  - {name: Pantry, type: Action, cost: 2, text: "+1 Action. Discard any number of cards, then draw that many."}
  - {name: Shed, type: Action, cost: 3, text: Gain a card costing up to $4.}
  - {name: Mason, type: Action, cost: 4, text: Trash a card from your hand. Gain a card costing up to $2 more than it.}
  - {name: Usurer, type: Action, cost: 4, text: "You may trash a Tin from your hand. If you do, +$3."}
  - name: Quarry
    type: Action
    cost: 5
    text: |
      You may trash a Treasure from your hand. If you do,
      gain a Treasure costing up to $3 more than it to your hand.
  - {name: Levy, type: Action, cost: 4, text: "+$2. Attack: each other player discards down to 3 cards in hand."}
  - {name: Hag, type: Action, cost: 5, text: "+2 Cards. Attack: each other player gains a Blight."}
  - {name: Moot, type: Action, cost: 5, text: +4 Cards. Each other player draws a card.}
  - {name: Regent, type: Action, cost: 4, text: You may play an Action card from your hand twice.}
  - {name: Omen, type: Action, cost: 3, text: You may put a card from your discard pile onto your deck.}
  - {name: Serf, type: Action, cost: 3, text: "Discard the top card of your deck. If it’s an Action, you may put it onto your deck."}
  - {name: Wright, type: Action, cost: 6, text: "Gain a card costing up to $5 to your hand, then put a card from your hand onto your deck."}
  - {name: Tithe, type: Action, cost: 4, text: +$1 for each Victory card from your hand.}
  - {name: Orchard, type: Victory, cost: 4, text: Worth 1 VP per 3 cards you have.}
  - {name: Croft, type: Victory, cost: 2, copies: 6, text: Worth 1 VP.}
  - {name: Blight, type: Victory, copies: 4}
  - {name: Tin, type: Treasure, copies: 12, text: +$1}
  - {name: Bronze, type: Treasure, cost: 3, copies: 4, text: +$2}
  - {name: Amber, type: Treasure, cost: 6, copies: 4, text: +$3}

actions:
  play:
    choose: {card: me.hand}
    require: card.type == Treasure or (card.type == Action and actions_left > 0)
    do: |
      if card.type == Action: actions_left -= 1
      move card to me.played
      resolve(card)
  buy:
    choose: {card: supply where it.cost <= coins}
    do: |
      move card to me.discards
      done = true
  finish: {do: done = true}

setup: |
  move cards to supply
  for p in players: move first(supply where it == card("Tin"), 3) to p.deck
flow: |
  take turns until turns == 12:
    turns += 1
    while not done: act play, buy, finish
    move me.played + me.discards to me.deck
    shuffle me.deck
    draw_cards(3)
score: sum(owned.worth)

tests:
  - name: Lines without full stops
    given: {seat 1: {hand: [Hamlet]}}
    moves: [play Hamlet]
    expect: [count(me.hand) == 1, actions_left == 2]
  - name: A limit on cost
    given: {seat 1: {hand: [Shed]}}
    moves: [play Shed, refused: Hag, Mason]
    expect: card("Mason") in me.discards
  - name: It is the card that was trashed
    given: {seat 1: {hand: [Mason, Croft, Tin]}}
    moves: [play Mason, Croft, refused: Hag, Forge]
    expect: [card("Forge") in me.discards, card("Croft") in trash]
  - name: If you do
    given: {seat 1: {hand: [Usurer, Tin]}}
    moves: [play Usurer, Tin]
    expect: coins == 3
  - name: If you don't
    given: {seat 1: {hand: [Usurer, Tin]}}
    moves: [play Usurer, pass]
    expect: [coins == 0, not trash]
  - name: It, across "If you do"
    given: {seat 1: {hand: [Quarry, Bronze]}}
    moves: [play Quarry, Bronze, refused: Hag, Amber]
    expect: card("Amber") in me.hand
  - name: The others choose for themselves, unless shielded
    players: 3
    given: {seat 1: {hand: [Levy]}, seat 2: {hand: [Ditch, Tin, Tin, Tin]}, seat 3: {hand: [Croft, Tin, Tin, Tin]}}
    moves: [play Levy, Croft]
    expect: [count(seat(2).hand) == 4, card("Croft") in seat(3).discards, coins == 2]
  - name: A define sees the other player as me
    given: {seat 1: {hand: [Moot]}}
    moves: [play Moot]
    expect: [count(me.hand) == 3, count(seat(2).hand) == 1]
  - name: Twice
    given: {seat 1: {hand: [Regent, Hamlet]}}
    moves: [play Regent, Hamlet]
    expect: actions_left == 4
  - name: It is what a phrase says
    given: {seat 1: {hand: [Serf], deck: [Tin, Forge]}}
    moves: [play Serf, put it onto your deck]
    expect: top(me.deck) == card("Forge")
  - name: Two sentences joined, of which the second sees what the first did
    given: {seat 1: {hand: [Amber, Wright]}}
    moves: [play Amber, play Wright, Hag, Hag]
    expect: [coins == 3, top(me.deck) == card("Hag")]
  - name: For each, and a script that gives a value
    given: {seat 1: {hand: [Tithe, Croft, Orchard], deck: [Tin, Tin, Tin]}}
    moves: [play Tithe]
    expect: [coins == 2, score(me) == 3]
