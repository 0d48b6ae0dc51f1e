# A game of creatures and spells whose cards are a sheet of text: triggers, targets, auras and keywords.
gamedef: 1
game: arena
players: 2

card:
  kind: {one_of: [creature, spell, hero]}
  tribe: {one_of: [Beast, Golem], optional: true}
  power: {default: 0}
  health: {default: 0}
  guard: {type: truth}
  swift: {type: truth}
  echo: {default: 0}
  effect: {type: script, from: text}
  has_targets: {from: targets, gives: truth}

cards: arena.csv
packs: [arena-tokens.yaml]

zones:
  throne: {per: player}
  library: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  field: {per: player, ordered: false}
  grave: {per: player}

variables:
  damage: {per: card}
  frozen: {per: card, type: truth}
  might: {per: player}
  turns: {}

define:
  foe: me.left
  power_of(card): card.power
  hurt(card, n as number): card.damage += n
  draw_cards(n as number): draw n from me.library to me.hand
  dies(card): move card to card.holder.grave
  settle: "for c in players.field where c.damage >= c.health: dies(c)"

phrases:
  - {says: "Deal {n as number} damage to {victim as target}.", does: "hurt(victim, n)"}
  - {says: "Freeze {victim as target}.", does: victim.frozen = true}
  - {says: "Destroy {victim as target}.", does: dies(victim)}
  - {says: "Give {friend as target} {b as boon}.", does: run b}
  - {says: "Give {friend as target} {b as boon} {d as duration}.", does: "until d: run b"}
  - {says: "+{n as number} :sword:", is: boon, does: modify power_of(friend) to value + n}
  - {says: '"Death: {then as sentences}(.)"', is: boon, does: "before dies(friend): run then"}
  - {says: this turn, is: duration, means: end of turn}
  - {says: until your next turn, is: duration, means: my next turn}
  - {says: "Next turn, {then as sentences}", does: "at start of my next turn: run then"}
  - {says: "Draw {n as number} card(s).", does: draw_cards(n)}
  - {says: "Summon {n as number} {c as card}(s).", does: create n c in me.field}
  - {says: "If {c as condition}, {x as sentence}.", does: "if c: run x"}
  - says: "{x as sentence} and {y as sentence}."
    does: |
      run x
      run y
  - says: "Choose one — {a as sentence}; or {b as sentence}."
    does: |
      choose one:
        "{a}": run a
        "{b}": run b

  - {says: Guard., sets: {guard: true}, reminder: Foes must attack this first.}
  - {says: Swift., sets: {swift: true}}
  - {says: "Echo {n as number}.", sets: {echo: n}, reminder: "Next turn, gain {n} power."}
  - {says: "Arrival: {then as sentences}", does: run then}
  - {says: "Death: {then as sentences}", abilities: [{after: dies, was_in: field, if: card == this, do: run then}]}
  - says: "At the end of your turn, {then as sentences}"
    abilities: [{after: turn, in: field, if: actor == me, do: run then}]
  - says: "Whenever {t as target} takes damage, {then as sentences}"
    that: card
    abilities: [{after: hurt, in: field, once: turn, if: card in t, do: run then}]
  - says: "{g as crowd} have +{n as number} :sword:."
    abilities: [{modify: power_of, in: field, if: card in g, to: value + n}]

  - {says: "a(n) {g as crowd}", is: target, from: g}
  - {says: "a random {g as crowd}", is: target, each: "[random(g)]"}
  - {says: "(all|each) {g as crowd}", is: target, each: g}
  - {says: this, is: target, means: this}
  - {says: the enemy hero, is: target, means: top(foe.throne)}
  - {says: [it, them], is: target, each: that}
  - {says: creature(s), is: crowd, means: players.field}
  - {says: "{tribe}(s)", is: crowd, means: players.field where it.tribe == tribe}
  - {says: "enemy {g as crowd}", is: crowd, means: g where it.holder != me}
  - {says: "(your|friendly) {g as crowd}", is: crowd, means: g where it.holder == me}
  - {says: "other {g as crowd}", is: crowd, means: g - this}
  - {says: "{g as crowd} with {n as number} or less :sword:", is: crowd, means: g where power_of(it) <= n}
  - {says: "you have a(n) {g as crowd}", is: condition, means: any(g where it.holder == me)}
  - {says: that kills it, is: condition, means: any(that where it.damage >= it.health)}
  - {says: Wolves, is: card, means: card("Wolf")}

actions:
  cast:
    choose: {card: me.hand}
    require: {rule: card.kind == creature or card.has_targets, why: It has no target.}
    do: |
      move card to (me.field if card.kind == creature else me.grave)
      run card.effect
      settle

setup: |
  for p in players: create "Hero" in p.throne
  move cards to seat(1).library
  shuffle seat(1).library
  draw count(cards) // 2 from seat(1).library to seat(2).library
flow: |
  take turns until turns == 16:
    turns += 1
    draw_cards(1)
    may act cast
    me.might += sum(power_of(c) for c in me.field)
score: me.might - top(me.throne).damage

tests:
  - name: A spell needs a target, and a creature doesn't
    given: {seat 1: {hand: [Frost, Archer]}}
    moves: [{refused: cast Frost, why: no target}, cast Archer]
    expect: count(seat(1).field) == 1
  - name: It is the last target, and what comes between happens once
    given: {seat 1: {hand: [Frost], library: [Wall, Wall, Wall]}, seat 2: {field: [Ogre, Bear]}}
    moves: [cast Frost, Ogre]
    expect: [card("Ogre").frozen, not card("Bear").frozen, card("Ogre").damage == 1, count(seat(1).hand) == 2]
  - name: Them is every target, and what comes between happens once
    given: {seat 1: {hand: [Sleet], field: [Wall], library: [Wall, Wall, Archer]}, seat 2: {field: [Ogre, Bear]}}
    moves: [cast Sleet]
    expect: [all(seat(2).field where it.frozen), not any(seat(1).field where it.frozen), count(seat(1).hand) == 2]
  - name: A condition on the target
    given: {seat 1: {hand: [Coil], library: [Wall, Wall]}, seat 2: {field: [Archer]}}
    moves: [cast Coil, Archer]
    expect: count(seat(1).hand) == 2
  - name: Three triggers on one card
    given: {seat 1: {hand: [Herald], library: [Wall, Wall, Wall]}, seat 2: {hand: [Smite]}}
    moves:
      - cast Herald
      - expect: [count(seat(1).hand) == 2, top(seat(2).throne).damage == 1]
      - cast Smite
      - Herald
    expect: count(seat(1).field where it.name == "Wolf") == 2
  - name: An aura, and a noun with words on both sides
    given: {seat 1: {hand: [Smite], field: [Alpha, Bear]}, seat 2: {field: [Wolf, Ogre]}}
    moves:
      - expect: [power_of(card("Bear")) == 5, power_of(card("Alpha")) == 2, power_of(card("Ogre")) == 6]
      - cast Smite
      - refused: Ogre
      - refused: Alpha
      - Wolf
    expect: count(seat(2).field) == 1
  - name: It is what the trigger is about
    given: {seat 1: {hand: [Archer], field: [Witch]}, seat 2: {field: [Ogre]}}
    moves: [cast Archer, Ogre]
    expect: card("Ogre").frozen
  - name: Choose one, in the card's own words
    given: {seat 1: {hand: [Fork]}, seat 2: {field: [Ogre]}}
    moves: [cast Fork, deal 3 damage to a creature, Ogre]
    expect: [card("Ogre").damage == 3, not seat(1).field]
  - name: Verbs, targets and durations go together
    given: {seat 1: {hand: [Rally], field: [Bear]}, seat 2: {hand: [Wall]}}
    moves:
      - cast Rally
      - Bear
      - expect: [seat(1).might == 3 + 1 + 2 + 4, power_of(card("Bear")) == 3 + 2 + 4]
      - pass
    expect: [power_of(card("Bear")) == 3 + 4, top(seat(2).throne).damage == 1]
  - name: An ability that is given
    given: {seat 1: {hand: [Spirit], field: [Archer]}, seat 2: {hand: [Smite]}}
    moves: [cast Spirit, Archer, cast Smite, Archer]
    expect: [count(seat(1).field) == 1, card("Wolf") in seat(1).field]
  - name: Nothing to take at random
    given: {seat 1: {hand: [Spark]}}
    moves: [cast Spark]
    expect: top(seat(2).throne).damage == 1
