gamedef: 1
pack: weapons
for: duel
cards:
  - name: Bell Mace
    kind: weapon
    power: 1
    health: 1
    text: |
      Whenever this arrives, gain 1 armor.
      Whenever this attacks, gain 2 armor.
      Whenever this dies, gain 4 armor.
  - {name: Sheath, kind: weapon, power: 1, health: 1, text: "Whenever this dies, equip a Bell Mace."}
  - {name: Armorer, kind: spell, text: Equip a Bell Mace.}
  - {name: Sexton, kind: creature, health: 1, text: "Whenever a creature arrives, gain 1 crystal.<br>Whenever a creature dies, gain 1 crystal."}
tests:
  - name: A weapon arrives, attacks and dies, and is no creature
    given: {seat 1: {hand: [Bell Mace], field: [Sexton], crystals: 0}}
    moves: [cast Bell Mace, expect: me.armor == 1, attack Hero with Hero]
    expect: [me.armor == 1 + 2 + 4, me.crystals == 1]
  - name: So does one that is equipped
    given: {seat 1: {hand: [Armorer]}}
    moves: [cast Armorer]
    expect: me.armor == 1
  - name: A dying weapon can make way for another
    given: {seat 1: {hand: [Sheath]}}
    moves: [cast Sheath, attack Hero with Hero]
    expect: [count(me.arms) == 1, me.armor == 1, card("Sheath") in me.grave]
