# Cards worded as a player of such games would, before reading this one's phrases.
gamedef: 1
pack: wilds
for: duel
card:
  tribe: {one_of: [Fey]}
cards: newcomers.csv
phrases:
  - {says: Lifesteal., reminder: Its damage heals your hero., abilities: [{after: hurt, in: field, if: source == this, do: "heal(hero_of(me), n)"}]}
tests:
  - name: Errata, for each creature you control
    given: {seat 1: {hand: [Bolt], field: [Wolf, Ogre, Knight], crystals: 3}}
    moves: [cast Bolt, Wolf]
    expect: hero_of(foe).damage == 2
  - name: Discounts add up, and triggers fire
    given: {seat 1: {hand: [Novice, Preparation, Bolt], field: [Wild Man, Scribbler], crystals: 3}}
    moves: [cast Novice, cast Preparation, expect: cost_of(first(me.hand where it.name == "Bolt")) == 0, cast Bolt, Wild Man]
    expect: [power_of(card("Wild Man")) == 4, count(me.hand) == 2]
  - name: A new keyword
    given: {seat 1: {field: [Leech]}, Hero: {damage: 5}}
    moves: [attack Hero with Leech]
    expect: hero_of(me).damage == 3
  - name: A copy of a new tribe's leader
    given: {seat 1: {hand: [Mirror Mage], field: [Fey Leader], crystals: 6}}
    moves: [cast Mirror Mage, Fey Leader]
    expect: sum(power_of(c) for c in me.field) == 9
  - name: One of two, and a change of sides
    given: {seat 1: {hand: [Druid's Choice, Defector], crystals: 7}, seat 2: {field: [Ogre, Wall]}}
    moves: [cast Druid's Choice, Deal 3 damage to a creature, Ogre, cast Defector, refused: Ogre, Wall]
    expect: [first(foe.field).damage == 3, card("Wall") in me.field]
  - name: One of three, against what the opponent controls
    given: {seat 1: {hand: [Omen], field: [Knight]}, seat 2: {field: [Ogre]}}
    moves: [cast Omen, destroy a creature your opponent controls, refused: Knight, Ogre]
    expect: not foe.field
