gamedef: 1
pack: core
for: duel

cards:
  - {name: Scout, kind: creature, cost: 1, power: 2, health: 1}
  - {name: Wolf, kind: creature, tribe: Beast, cost: 2, power: 3, health: 2}
  - {name: Wall, kind: creature, cost: 2, power: 1, health: 4, text: "**Taunt.**"}
  - {name: Knight, kind: creature, cost: 3, power: 3, health: 4}
  - {name: Ogre, kind: creature, cost: 4, power: 4, health: 5}
  - {name: Golem, kind: creature, cost: 5, power: 4, health: 6, text: "**Taunt.**"}
  - {name: Dragon, kind: creature, tribe: Wyrm, cost: 7, power: 8, health: 8}
  - {name: Squirrel, kind: creature, tribe: Beast, power: 1, health: 1, supply: 16}
  - {name: Druid, kind: creature, cost: 3, power: 2, health: 2, text: "**Arrival:** Summon a Squirrel."}
  - {name: Captain, kind: creature, cost: 3, power: 2, health: 2, text: Your other creatures have +1 power.}
  - {name: Martyr, kind: creature, cost: 2, power: 2, health: 1, text: "**Death:** Draw a card."}

  - {name: Nest, kind: spell, cost: 3, text: Summon three Squirrels.}
  - {name: Study, kind: spell, cost: 3, text: Draw two cards.}
  - {name: Bolt, kind: spell, cost: 2, text: Deal 3 damage to a character.}
  - {name: Quake, kind: spell, cost: 4, text: Deal 2 damage to all enemy creatures.}
  - name: Surge
    kind: spell
    cost: 1
    text: One of your creatures has +3 power this turn.
    effect: |
      choose target in me.field:
        target.boost += 3
