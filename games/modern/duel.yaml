gamedef: 1
game: duel
title: Duel
players: 2
library: [packs/duel/core.yaml]

rules: |
  Bring a deck of 20 cards, with at most two of each. Bring the other hero's 20 health down to 0.

  Each turn you gain a crystal, up to 10, and draw a card; with none left, your hero takes 2 damage. Cast
  cards for up to as much mana as you have crystals. Each creature that began the turn in your field may
  attack once. Attacker and target hurt each other by their power, and damage stays. Creatures with taunt
  must be attacked first.

card:
  kind: {one_of: [creature, spell, hero]}
  cost: {min: 0, max: 10, default: 0}
  power: {min: 0, max: 12, default: 0}
  health: {min: 0, max: 20, default: 0}
  taunt: {type: truth}
  effect: {type: script, optional: true}

cards:
  - {name: Hero, kind: hero, health: 20, supply: 2}

groups:
  decks: {each: deck, per: player, lists: [lists/duel/swarm.yaml, lists/duel/fortress.txt]}

checks:
  - for: d in decks
    require: count(d.cards) == 20
    why: "{d} has {count(d.cards)} cards; a deck has 20."
  - for: [d in decks, c in d.cards]
    require: count(d.cards where it.name == c.name) <= 2
    why: "{d} has more than 2 copies of {c}."

zones:
  throne: {per: player}
  library: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  field: {per: player, ordered: false}
  grave: {per: player, shown: pile, holds_tokens: false}

variables:
  crystals: {per: player}
  mana: {per: player}
  damage: {per: card, resets: zone}
  boost: {per: card, resets: [turn, zone], help: Extra power until the turn ends.}
  ready: {per: card, type: truth, resets: [turn, zone]}
  done: {type: truth, resets: turn, shown: false}

shows:
  player: {Health: health_of(top(player.throne))}
  card: {power: power_of(card), health: health_of(card)}

define:
  foe: me.left
  power_of(card): card.power + card.boost
  health_of(card): card.health - card.damage
  is_dead(card): card.damage >= card.health
  dies(card): move card to (card.owner if card.owner else card.holder).grave
  draw_cards(n as number): |
    repeat n times:
      if not me.library:
        top(me.throne).damage += 2
      draw 1 from me.library to me.hand
  settle: |
    while any(players.field where is_dead(it)):
      at once:
        for creature in players.field where is_dead(creature):
          dies(creature)
    if any(players.throne where is_dead(it)):
      end game

actions:
  cast:
    ask: {card: Which card do you cast?}
    choose: {card: me.hand}
    require: {rule: card.cost <= me.mana, why: "{card} costs {card.cost}, and you have {me.mana} mana."}
    do: |
      me.mana -= card.cost
      move card to (me.field if card.kind == creature else me.grave)
      run card.effect
  attack:
    label: attack {target} with {attacker}
    ask: {attacker: Which creature attacks?, target: What does it attack?}
    choose: {attacker: me.field where it.ready, target: foe.field + foe.throne}
    require: {rule: target.taunt or not any(foe.field where it.taunt), why: A guardian is in the way.}
    do: |
      attacker.ready = false
      target.damage += power_of(attacker)
      attacker.damage += power_of(target)
  finish:
    label: end turn
    do: done = true

setup: |
  for p in players:
    create "Hero" in p.throne
    move p.deck.cards to p.library
    shuffle p.library
    draw 2 + p.seat from p.library to p.hand

flow: |
  take turns:
    me.crystals = min(10, me.crystals + 1)
    me.mana = me.crystals
    for creature in me.field:
      creature.ready = true
    draw_cards(1)
    settle
    while not done:
      act cast, attack, finish
      settle

wins: not is_dead(top(me.throne))

tests:
  - name: Mana limits what can be cast, and a new creature must wait
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Scout, Wolf], library: [Ogre]}}
    moves:
      - {refused: cast Wolf, why: costs 2}
      - cast Scout
    refused: [attack Hero with Scout]
    expect: me.mana == 0

  - name: A Wall must be attacked first, hits back, and keeps its damage
    pick: [Swarm, Fortress]
    given: {seat 1: {field: [Scout]}, seat 2: {field: [Wall]}}
    moves:
      - {refused: attack Hero with Scout, why: guardian}
      - attack Wall with Scout
      - end turn
    expect: [card("Scout") in seat(1).grave, first(seat(2).field).damage == 2]

  - name: Surge lasts until the turn ends
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Surge], field: [Wolf]}}
    moves: [cast Surge, Wolf, expect: power_of(first(me.field)) == 6, end turn]
    expect: power_of(first(seat(1).field)) == 3

  - name: Nest brings three Squirrels, which the Captain leads
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Nest], field: [Captain], crystals: 2}}
    moves: [cast Nest]
    expect: [count(me.field) == 4, all(me.field where power_of(it) == 2)]

  - name: The Captain does not arm his hero
    pick: [Swarm, Fortress]
    given: {seat 1: {field: [Captain]}}
    expect: power_of(top(me.throne)) == 0

  - name: Quake kills a Squirrel, which leaves no body, and a Martyr, whose owner draws
    pick: [Fortress, Swarm]
    given: {seat 1: {hand: [Quake], crystals: 3}, seat 2: {hand: [], field: [Squirrel, Martyr]}}
    moves: [cast Quake]
    expect: [not foe.field, count(foe.grave) == 1, count(foe.hand) == 1]

  - name: An empty library hurts, and can lose the game
    pick: [Swarm, Fortress]
    given: {seat 2: {library: []}, Hero: {damage: 18}}
    moves: [end turn]
    expect: [seat 1 wins, seat 2 loses]
