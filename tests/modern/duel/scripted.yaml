# A pack as it was written before Duel had phrases. Its text is for people, and its names are some that Duel has taken since.
gamedef: 1
pack: scripted
for: duel

zones:
  secrets: {per: player, seen_by: owner}
  weapon: {per: player}
variables:
  armor: {per: player}
  frozen: {per: card, type: truth}
  shield: {per: card, type: truth}
  Stealth: {per: card, type: truth}
  entered: {per: card}
  tribe: {per: card}
  Beast: {per: player}
define:
  heal(n as number): top(me.throne).damage = max(0, top(me.throne).damage - n)
  hurt(card): card.damage += 2
  health_of(card): card.health - card.damage
  summon: create "Squirrel" in me.field
actions:
  destroy:
    offered_with: cast
    choose: {card: me.field where it.name == "Keg"}
    do: dies(card)
abilities:
  - {after: cast, if: card.name == "Scribe", do: draw_cards(1)}

cards:
  - {name: Bear, kind: creature, cost: 2, power: 2, health: 3, text: It sleeps all winter.}
  - {name: Sentry, kind: creature, cost: 2, power: 1, health: 5, taunt: true, text: Taunt.}
  - {name: Scribe, kind: creature, cost: 1, health: 1, text: Draw a card.}
  - {name: Keg, kind: creature, health: 1, text: "Draw a card. But only when it blows up.",
     abilities: [{before: dies, in: field, if: card == this, do: draw_cards(1)}]}
  - {name: Meteor, kind: spell, text: Deal 2 damage to your foe., effect: hurt(top(foe.throne))}
  - {name: Hare, kind: creature, power: 1, health: 1, text: It can attack at once., effect: this.ready = true}
  - name: Charm
    kind: spell
    text: A little of everything.
    effect: |
      heal(2)
      summon
      me.armor += 1
      me.Beast += 1
      move this to me.secrets
      for c in me.field:
        c.frozen = true
        c.shield = true
        c.Stealth = true
        c.entered += 1
        c.tribe = health_of(c)
      move top(me.library) to me.weapon
  - {name: Troll, kind: creature, power: 1, health: 1, text: It gets up again.,
     abilities: [{instead_of: dies, in: field, if: card == this, do: this.damage = 0}]}

tests:
  - name: Text that a pack's own rules carry out is not done twice
    given: {seat 1: {hand: [Scribe, Keg]}}
    moves: [cast Scribe, expect: count(me.hand) == 3, cast Keg, expect: count(me.hand) == 2, destroy Keg]
    expect: count(me.hand) == 3
  - name: A pack's own names and cards hide the game's
    given: {seat 1: {hand: [Meteor, Charm, Hare]}}
    moves: [cast Meteor, cast Hare, cast Charm, attack Hero with Hare]
    expect: [top(foe.throne).damage == 3, me.armor == 1, count(me.secrets) == 1, all(me.field where it.frozen)]
  - name: The taunt field guards
    given: {seat 1: {field: [Bear]}, seat 2: {field: [Sentry]}}
    refused: [{move: attack Hero with Bear, why: guardian}]
  - name: Copies that came at different times are one choice
    given: {seat 1: {hand: [Nest, Surge], crystals: 3}}
    moves: [cast Nest, cast Surge, Squirrel]
    expect: sum(me.field.boost) == 3
  - name: A death can still be replaced
    given: {seat 1: {hand: [Bolt], crystals: 3}, seat 2: {field: [Troll]}}
    moves: [cast Bolt, Troll]
    expect: card("Troll") in foe.field
