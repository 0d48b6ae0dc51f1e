# Cards for the phrases of Duel that its own library leaves unused.
gamedef: 1
pack: inventions
for: duel

cards:
  - {name: Ox, kind: creature, tribe: Beast, cost: 3, power: 3, health: 5}
  - {name: Hen, kind: creature, cost: 1, power: 1, health: 2}
  - {name: Pike, kind: weapon, cost: 2, power: 2, health: 3}
  - {name: Ambush, kind: spell, text: "Secret: At the start of your foe's turn, deal 1 damage to the enemy hero."}
  - {name: Tutor, kind: creature, health: 1, text: "Once a turn, when you draw a card, it costs 1 less."}
  - {name: Frenzy, kind: spell, text: "This turn, whenever a friendly creature attacks, give it +1 power."}
  - {name: Fuse, kind: spell, text: "At the end of this turn, deal 1 damage to a creature and freeze it."}
  - {name: Omen, kind: spell, text: "Next turn, gain 2 mana and lose a crystal."}
  - {name: Elder, kind: creature, health: 2, text: "Your other creatures have +1 health.\nThis has +2 power for each Beast."}
  - {name: Tax, kind: spell, text: Enemy spells cost 2 more until your next turn.}
  - {name: Mercenary, kind: creature, cost: 6, health: 1, text: Costs 4 less if your foe has two or more creatures.}
  - {name: Lunge, kind: spell, text: Choose a friendly creature. Deal damage equal to its power to the enemy hero.}
  - {name: Mirror Blow, kind: spell, text: Deal damage to a creature equal to its cost. Restore it to full health.}
  - {name: Tally, kind: spell, text: "Deal damage equal to the number of creatures to the enemy hero. Deal damage equal to your weapon's health to your hero."}
  - {name: Rampage, kind: spell, text: Double a creature's power. Give it Flurry and Immune this turn.}
  - {name: Howl, kind: spell, text: Summon two Wolves and give them +1/+1. Summon a Hen and give it Taunt.}
  - {name: Forge, kind: spell, text: Equip a Pike and give it Drain.}
  - {name: Gift, kind: spell, text: Add two Squirrels to your hand. Your foe gains 3 armor.}
  - {name: Exile, kind: spell, text: Shuffle an enemy creature into its owner's library.}
  - {name: Search, kind: spell, text: Draw a weapon. It costs 1 less.}
  - {name: Bargain, kind: spell, text: "You may discard a spell in your hand. If you do, draw two cards."}
  - {name: Spite, kind: spell, text: "If you have no creatures, your foe destroys a friendly creature with cost 2 or more."}
  - {name: Probe, kind: spell, text: "Deal 1 damage to a creature with 3 or more health. If it survives, gain 1 armor. If it is a Beast, gain 2 armor."}
  - {name: Cull, kind: spell, text: "Destroy all creatures with 2 or less health. If your hero has 10 or less health, gain 5 armor."}
  - {name: Flare, kind: spell, text: Destroy all enemy secrets. Destroy each creature with Stealth.}
  - {name: Lurker, kind: creature, health: 9, text: Stealth.}
  - {name: Thorn, kind: creature, health: 5, text: "Whenever this is attacked, deal 1 damage to the attacker."}
  - {name: Biter, kind: creature, power: 1, health: 5, text: "Whenever this attacks, set the defender's power to 0."}
  - {name: Cat, kind: creature, health: 1, text: "When this dies, return it to your hand."}
  - {name: Sunbather, kind: creature, health: 1, text: "While it is your turn, this has +2 power."}
  - {name: Fence, kind: spell, text: Put a random creature in your foe's grave into your hand. Put a random weapon in your library into your hand.}
  - {name: Pick, kind: spell, text: Put a random card in your foe's hand into your hand.}
  - {name: Ticker, kind: creature, health: 1, text: "At the end of each turn, gain 1 armor."}
  - {name: Spiker, kind: creature, health: 4, text: "Whenever a creature takes damage, deal 1 damage to all creatures."}
  - {name: Slow Poison, kind: spell, text: 'Give an enemy creature "At the end of your turn, destroy this."'}
  - {name: Wither, kind: spell, text: "Give a creature -4/-1, Docile and Venom. If it has Venom, draw a card."}

tests:
  - name: A secret can wait for a time
    given: {seat 1: {hand: [Ambush], crystals: 9}}
    moves: [cast Ambush, end turn]
    expect: [hero_of(me).damage == 1, not players.secrets]

  - name: Once a turn
    given: {seat 1: {hand: [Study], crystals: 9, field: [Tutor], library: [Pike, Hen, Ox]}}
    moves: [cast Study]
    expect: [cost_of(card("Ox")) == 2, cost_of(card("Hen")) == 1]

  - name: A trigger for one turn
    given: {seat 1: {hand: [Frenzy], crystals: 9, field: [Ox]}}
    moves: [cast Frenzy, attack Hero with Ox, end turn, end turn, attack Hero with Ox]
    expect: hero_of(foe).damage == 4 + 4

  - name: What waits can speak of its own target
    given: {seat 1: {hand: [Fuse], crystals: 9}, seat 2: {field: [Ox]}}
    moves: [cast Fuse, end turn, Ox, {refused: attack Hero with Ox, why: frozen}]
    expect: card("Ox").damage == 1

  - name: Next turn
    given: {seat 1: {hand: [Omen], crystals: 9}}
    moves: [cast Omen, end turn, expect: me.mana == 1, end turn]
    expect: [me.mana == 12, me.crystals == 9]

  - name: Two auras
    given: {seat 1: {field: [Elder, Hen, Ox]}, seat 2: {field: [Wolf]}}
    moves: [end turn]
    expect: [health_of(card("Hen")) == 3, health_of(card("Elder")) == 2, power_of(card("Elder")) == 4]

  - name: A cost for a while
    given: {seat 1: {hand: [Tax], crystals: 9}, seat 2: {hand: [Omen]}}
    moves: [cast Tax, end turn, {refused: cast Omen, why: costs 2}, end turn]
    expect: cost_of(card("Omen")) == 0

  - name: A cost on a condition
    given: {seat 1: {hand: [Mercenary, Bolt], crystals: 9}, seat 2: {field: [Ox, Hen]}}
    moves: [expect: cost_of(card("Mercenary")) == 2, cast Bolt, Hen]
    expect: cost_of(card("Mercenary")) == 6

  - name: Amounts
    given: {seat 1: {hand: [Lunge, Tally], crystals: 9, field: [Ox], arms: [Pike]}, seat 2: {field: [Hen]}}
    moves: [cast Lunge, Ox, cast Tally]
    expect: [hero_of(foe).damage == 3 + 2, hero_of(me).damage == 3]

  - name: Healing in time
    given: {seat 1: {hand: [Mirror Blow], crystals: 9}, seat 2: {field: [Ox]}, Ox: {damage: 2}}
    moves: [cast Mirror Blow, Ox]
    expect: [card("Ox") in foe.field, card("Ox").damage == 0]

  - name: Boons in a row
    given: {seat 1: {hand: [Rampage], crystals: 9, field: [Ox]}, seat 2: {field: [Dragon]}}
    moves: [cast Rampage, Ox, attack Dragon with Ox, attack Hero with Ox, end turn]
    expect:
      - card("Ox").damage == 0
      - hero_of(me).damage == 6
      - not has(card("Ox"), Immune)

  - name: It is what was just summoned
    given: {seat 1: {hand: [Howl], crystals: 9}}
    moves: [cast Howl]
    expect:
      - sum(power_of(c) for c in me.field) == 4 + 4 + 1
      - count(me.field where has(it, Taunt)) == 1

  - name: And what was just equipped
    given: {seat 1: {hand: [Forge], crystals: 9}, Hero: {damage: 5}}
    moves: [cast Forge, attack Hero with Hero]
    expect: hero_of(me).damage == 3

  - name: Tokens in a hand
    given: {seat 1: {hand: [Gift], crystals: 9}}
    moves: [cast Gift, cast Squirrel]
    expect: [count(me.hand) == 2, foe.armor == 3]

  - name: Back into the library
    given: {seat 1: {hand: [Exile], crystals: 9}, seat 2: {field: [Ox]}}
    moves: [cast Exile, Ox]
    expect: card("Ox") in foe.library

  - name: A card of one sort
    given: {seat 1: {hand: [Search], crystals: 9, library: [Pike, Hen, Ox]}}
    moves: [cast Search]
    expect: [card("Pike") in me.hand, cost_of(card("Pike")) == 1]

  - name: If you do
    given: {seat 1: {hand: [Bargain, Omen, Hen], crystals: 9, library: [Wolf, Wolf, Ox]}}
    moves: [cast Bargain, refused: Hen, Omen]
    expect: count(me.hand) == 4

  - name: The foe chooses
    given: {seat 1: {hand: [Spite], crystals: 9}, seat 2: {field: [Ox, Hen]}}
    moves: [cast Spite, expect: seat 2 to move, refused: Hen, Ox]
    expect: count(foe.field) == 1

  - name: Conditions on it
    given: {seat 1: {hand: [Probe], crystals: 9}, seat 2: {field: [Ox, Hen]}}
    moves: [cast Probe, refused: Hen, Ox]
    expect: me.armor == 3

  - name: Conditions on health
    given: {seat 1: {hand: [Cull], crystals: 9, field: [Hen]}, seat 2: {field: [Ox]}, Hero: {damage: 10}}
    moves: [cast Cull]
    expect: [count(players.field) == 1, me.armor == 5]

  - name: Secrets can be destroyed
    given: {seat 1: {hand: [Flare], crystals: 9}, seat 2: {field: [Lurker, Ox], secrets: [Ambush]}}
    moves: [cast Flare]
    expect: [not foe.secrets, count(foe.field) == 1]

  - name: The attacker and the defender
    given: {seat 1: {field: [Biter]}, seat 2: {field: [Thorn, Ox]}}
    moves: [attack Thorn with Biter, end turn, end turn, attack Ox with Biter]
    expect: card("Biter").damage == 1

  - name: A death that ends in the hand
    given: {seat 1: {hand: [Bolt], crystals: 9}, seat 2: {field: [Cat]}}
    moves: [cast Bolt, Cat]
    expect: card("Cat") in foe.hand

  - name: An aura on a condition
    given: {seat 1: {field: [Sunbather]}}
    moves: [expect: power_of(card("Sunbather")) == 2, end turn]
    expect: power_of(card("Sunbather")) == 0

  - name: Cards from other places
    given: {seat 1: {hand: [Fence, Pick], crystals: 9, library: [Pike, Wolf]}, seat 2: {grave: [Ox, Bolt], hand: [Hen]}}
    moves: [cast Fence, cast Pick]
    expect: [card("Ox") in me.hand, card("Pike") in me.hand, card("Hen") in me.hand]

  - name: Each turn
    given: {seat 1: {field: [Ticker]}}
    moves: [end turn, end turn]
    expect: me.armor == 2

  - name: A chain of damage ends with the dead
    given: {seat 1: {hand: [Bolt], crystals: 9, field: [Spiker]}, seat 2: {field: [Thorn]}}
    moves: [cast Bolt, Thorn]
    expect: not players.field

  - name: Power stops at 0
    given: {seat 1: {hand: [Wither], crystals: 9}, seat 2: {field: [Ox]}}
    moves: [cast Wither, Ox]
    expect: [power_of(card("Ox")) == 0, health_of(card("Ox")) == 4, count(me.hand) == 2]

  - name: A gift's "your" is its holder's
    given: {seat 1: {hand: [Slow Poison], crystals: 9}, seat 2: {field: [Ox]}}
    moves: [cast Slow Poison, Ox, end turn, attack Hero with Ox, end turn]
    expect: not foe.field
