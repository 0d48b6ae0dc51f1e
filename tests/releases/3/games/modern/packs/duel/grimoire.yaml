gamedef: 1
pack: grimoire
for: duel
title: The Grimoire

cards: grimoire.csv

tests:
  - name: A Shield takes one blow, however great
    given: {seat 1: {hand: [Meteor, Whirling Blades], crystals: 9}, seat 2: {field: [Tin Squire]}}
    moves: [cast Meteor, Tin Squire, expect: count(foe.field) == 1, cast Whirling Blades]
    expect: not foe.field

  - name: A Shield that was lost can be given again
    given: {seat 1: {hand: [Whirling Blades, Oath Keeper, Meteor], crystals: 9, field: [Sun Paladin]}}
    moves: [cast Whirling Blades, cast Oath Keeper, Sun Paladin, cast Meteor, Sun Paladin]
    expect: [card("Sun Paladin") in me.field, card("Sun Paladin").damage == 0]

  - name: Silence takes Taunt and Shield
    given: {seat 1: {hand: [Barn Owl], crystals: 9, field: [Knight]}, seat 2: {field: [Sun Paladin]}}
    moves: [{refused: attack Hero with Knight, why: guardian}, cast Barn Owl, Sun Paladin, attack Hero with Knight]
    expect: not has(card("Sun Paladin"), Shield)

  - name: Silence takes gifts, auras and Death
    given:
      seat 1: {hand: [Royal Favour, Great Hush, Bolt], crystals: 9}
      seat 2: {field: [Patchwork Man, High Marshal]}
    moves:
      - cast Royal Favour
      - Patchwork Man
      - expect: power_of(card("Patchwork Man")) == 2 + 4 + 1
      - cast Great Hush
      - expect: power_of(card("Patchwork Man")) == 2
      - cast Bolt
      - Patchwork Man
    expect: count(foe.field) == 1

  - name: A silenced creature is no longer Docile
    given: {seat 1: {hand: [Barn Owl], crystals: 9, field: [Stone Watcher]}}
    moves:
      - {refused: attack Hero with Stone Watcher, why: docile}
      - cast Barn Owl
      - Stone Watcher
      - attack Hero with Stone Watcher
    expect: hero_of(foe).damage == 4

  - name: Stealth lasts until it attacks
    given: {seat 1: {hand: [Bolt, Bolt], crystals: 9, field: [Knight]}, seat 2: {field: [Reed Tiger]}}
    moves:
      - {refused: attack Reed Tiger with Knight, why: Stealth}
      - cast Bolt
      - refused: Reed Tiger
      - Hero seat 2
      - end turn
      - attack Hero with Reed Tiger
      - end turn
      - cast Bolt
      - Reed Tiger
    expect: card("Reed Tiger").damage == 3

  - name: Stealth doesn't stop what chooses nothing
    given: {seat 1: {hand: [Whirling Blades], crystals: 9}, seat 2: {field: [Alley Cat]}}
    moves: [cast Whirling Blades]
    expect: not foe.field

  - name: Warded stops a spell, and not an Arrival
    given: {seat 1: {hand: [Bolt, Hedge Slinger], crystals: 9}, seat 2: {field: [Glass Drake]}}
    moves: [cast Bolt, refused: Glass Drake, Hero seat 2, cast Hedge Slinger, refused: Hedge Slinger, Glass Drake]
    expect: card("Glass Drake").damage == 1

  - name: Swift attacks at once, and once
    given: {seat 1: {hand: [Wolf Rider, Mud Skipper], crystals: 9}}
    moves:
      - cast Wolf Rider
      - attack Hero with Wolf Rider
      - refused: attack Hero with Wolf Rider
      - cast Mud Skipper
      - attack Hero with Mud Skipper
    expect: hero_of(foe).damage == 3 + 2

  - name: Flurry attacks twice
    given: {seat 1: {field: [Storm Harpy]}}
    moves: [attack Hero with Storm Harpy, attack Hero with Storm Harpy, refused: attack Hero with Storm Harpy]
    expect: hero_of(foe).damage == 8

  - name: Venom kills a creature, and not a hero
    given: {seat 1: {field: [Hooded Adder]}, seat 2: {field: [Dragon]}}
    moves: [attack Hero with Hooded Adder, end turn, attack Hooded Adder with Dragon]
    expect: [not players.field, hero_of(seat(2)).damage == 2]

  - name: Venom doesn't pass a Shield
    given: {seat 1: {field: [Hooded Adder]}, seat 2: {field: [Sun Paladin]}}
    moves: [attack Sun Paladin with Hooded Adder]
    expect: count(foe.field) == 1

  - name: Drain heals, up to full health
    given: {seat 1: {field: [Leech Bat]}, Hero: {damage: 2}}
    moves: [attack Hero with Leech Bat]
    expect: [hero_of(me).damage == 0, hero_of(foe).damage == 5]

  - name: Spell damage adds to spells only
    given: {seat 1: {hand: [Bolt, Sparks, Hedge Slinger], crystals: 9, field: [Chalk Adept, Sky Drake]}}
    moves: [cast Bolt, Hero seat 2, cast Sparks, cast Hedge Slinger, Hero seat 2]
    expect: hero_of(foe).damage == 5 + 5 + 1

  - name: Debt is paid for one turn
    given: {seat 1: {hand: [Forked Bolt], crystals: 9}}
    moves: [cast Forked Bolt, Hero seat 2, end turn, end turn, expect: me.mana == 9, end turn, end turn]
    expect: me.mana == 10

  - name: Combo needs an earlier card
    given: {seat 1: {hand: [Gang Leader, Parting Knife], crystals: 9}}
    moves: [cast Gang Leader, expect: count(me.field) == 1, cast Parting Knife, Hero seat 2]
    expect: [count(me.hand) == 1 + 1, hero_of(foe).damage == 1]

  - name: A Gang Leader who comes second brings a Thug
    given: {seat 1: {hand: [Gang Leader, Second Wind], crystals: 9}}
    moves: [cast Second Wind, cast Gang Leader]
    expect: [card("Thug") in me.field, me.mana == 10 + 1 - 2]

  - name: Plague Rat and Patchwork Man leave something behind
    given:
      seat 1: {hand: [Firestorm], crystals: 9}
      seat 2: {field: [Plague Rat, Patchwork Man, Old Mane]}
      Old Mane: {damage: 1}
    moves: [cast Firestorm]
    expect: [hero_of(me).damage == 2, count(foe.field) == 1 + 2, sum(foe.field.power) == 2 + 2 + 2]

  - name: One death leads to another
    given: {seat 1: {hand: [Meteor], crystals: 9, field: [Scout]}, seat 2: {field: [Bloated Horror, Plague Rat]}}
    moves: [cast Meteor, Bloated Horror]
    expect: [not players.field, hero_of(me).damage == 2 + 2, hero_of(foe).damage == 2]

  - name: Those that die together see each other die
    given:
      seat 1: {hand: [Firestorm], crystals: 9, field: [Grave Glutton]}
      seat 2: {field: [Cult Mother, Tin Squire, Alley Cat, Gate Hound], hand: []}
    moves: [cast Firestorm]
    expect: [count(foe.hand) == 2, power_of(card("Grave Glutton")) == 2 + 3]

  - name: The Bone Picker feeds on its own side's Beasts
    given:
      seat 1: {hand: [Whirling Blades], crystals: 9, field: [Bone Picker, Alley Cat, Scout]}
      seat 2: {field: [Squirrel]}
    moves: [cast Whirling Blades]
    expect: [power_of(card("Bone Picker")) == 4, health_left(card("Bone Picker")) == 2]

  - name: The Banshee Queen steals as she dies
    given: {seat 1: {hand: [Meteor], crystals: 9, field: [Knight]}, seat 2: {field: [Banshee Queen]}}
    moves: [cast Meteor, Banshee Queen]
    expect: [not me.field, card("Knight") in foe.field]

  - name: The Dawn Champion leaves a sword
    given: {seat 1: {hand: [Whirling Blades, Meteor], crystals: 9, field: [Dawn Champion]}}
    moves: [cast Whirling Blades, cast Meteor, Dawn Champion, attack Hero with Hero]
    expect: hero_of(foe).damage == 5

  - name: The Sergeant's gift lasts a turn, and the Maid's for good
    given: {seat 1: {hand: [Drill Sergeant, Banner Maid], crystals: 9, field: [Gate Hound]}}
    moves:
      - cast Drill Sergeant
      - Gate Hound
      - cast Banner Maid
      - Gate Hound
      - expect: power_of(card("Gate Hound")) == 4
      - end turn
    expect: [power_of(card("Gate Hound")) == 2, health_of(card("Gate Hound")) == 4]

  - name: Imps have their price
    given: {seat 1: {hand: [Cinder Imp, Pit Fiend, Scout, Wolf], crystals: 9}}
    moves: [cast Cinder Imp, cast Pit Fiend]
    expect: [hero_of(me).damage == 3, count(me.hand) == 1, count(me.grave) == 2]

  - name: The Eel and the Lecturer see your spells only
    given: {seat 1: {hand: [Study, Scout], crystals: 9, field: [Ink Eel, Lecturer]}, seat 2: {hand: [Second Wind]}}
    moves: [cast Study, cast Scout, end turn, cast Second Wind]
    expect: [power_of(card("Ink Eel")) == 2, count(foe.field where it.name == "Pupil") == 1]

  - name: The Crier greets each Newt, and the Chief leads them
    given: {seat 1: {hand: [Pond Crier, Reed Hunter, Bog Chief], crystals: 9}}
    moves: [cast Pond Crier, cast Reed Hunter, cast Bog Chief]
    expect: [power_of(card("Pond Crier")) == 1 + 3 + 2, power_of(card("Bog Chief")) == 3]

  - name: The Deckhand is Swift with a weapon
    given: {seat 1: {hand: [Deckhand, Cudgel], crystals: 9, field: [First Mate]}}
    moves: [cast Deckhand, refused: attack Hero with Deckhand, cast Cudgel, attack Hero with Deckhand]
    expect: hero_of(foe).damage == 3

  - name: A creature dies when the aura that kept it alive is gone
    given: {seat 1: {hand: [Whirling Blades, Bolt], crystals: 9}, seat 2: {field: [First Mate, Deckhand]}}
    moves: [cast Whirling Blades, expect: count(foe.field) == 2, cast Bolt, First Mate]
    expect: not foe.field

  - name: The Nurse draws only for real healing
    given:
      seat 1: {hand: [Field Surgeon, Holy Fire], crystals: 9, field: [Night Nurse, Gate Hound]}
      seat 2: {field: [Scout]}
      Night Nurse: {damage: 2}
    moves: [cast Field Surgeon, Night Nurse, cast Holy Fire]
    expect: [count(me.hand) == 1 + 1, not foe.field, hero_of(foe).damage == 2]

  - name: The Spy and the Bow gain by a secret, which the Witch makes free
    given: {seat 1: {hand: [Trapper's Bow, Veiled Witch, Study, Snare, Tripwire], crystals: 9, field: [Keyhole Spy]}}
    moves:
      - cast Trapper's Bow
      - cast Veiled Witch
      - expect: cost_of(card("Study")) == 3
      - cast Snare
      - expect: me.mana == 4
      - cast Tripwire
    expect: [me.mana == 2, power_of(card("Keyhole Spy")) == 3, health_left(top(me.arms)) == 5]

  - name: The Slug breaks a weapon, whose Death is heard
    given: {seat 1: {hand: [Rust Slug], crystals: 9, field: [Scout]}, seat 2: {arms: [Reaper's Scythe]}}
    moves: [cast Rust Slug]
    expect: [not foe.arms, count(me.field) == 1, card("Rust Slug").damage == 1]

  - name: The Knife Thrower throws for tokens too
    given: {seat 1: {hand: [Knife Thrower, Nest], crystals: 9}}
    moves: [cast Knife Thrower, cast Nest]
    expect: hero_of(foe).damage == 3

  - name: The Brawler rages while damaged
    given: {seat 1: {hand: [Whirling Blades, Field Surgeon], crystals: 9, field: [Pit Brawler]}}
    moves: [cast Whirling Blades, expect: power_of(card("Pit Brawler")) == 5, cast Field Surgeon, Pit Brawler]
    expect: power_of(card("Pit Brawler")) == 2

  - name: Discounts and tolls add up, and stop at 0
    given:
      seat 1: {hand: [Second Wind, Bolt, Wolf, Tide Colossus], crystals: 9, field: [Errand Mage]}
      seat 2: {field: [Toll Wraith]}
    moves: [cast Second Wind, expect: me.mana == 11, cast Bolt, Hero seat 2, cast Wolf, expect: me.mana == 11 - 1 - 3]
    expect: cost_of(card("Tide Colossus")) == 10 + 1 - 3

  - name: The Ferryman may take a friend back
    given: {seat 1: {hand: [Ferryman], crystals: 9, field: [Gate Hound]}, Gate Hound: {damage: 2}}
    moves: [cast Ferryman, Gate Hound]
    expect: [card("Gate Hound") in me.hand, card("Gate Hound").damage == 0]

  - name: Or leave it
    given: {seat 1: {hand: [Ferryman], crystals: 9, field: [Gate Hound]}}
    moves: [cast Ferryman, pass]
    expect: count(me.field) == 2

  - name: The Monkey spares only itself
    given: {seat 1: {hand: [Powder Monkey], crystals: 9}}
    moves: [cast Powder Monkey]
    expect: [sum(players.throne.damage) == 3, card("Powder Monkey").damage == 0]

  - name: Damage arms the Anvil Wife's hero and teaches the Scholar
    given:
      seat 1: {hand: [Whirling Blades, Shield Bash], crystals: 9, field: [Anvil Wife, Sore Scholar]}
      seat 2: {field: [Dragon]}
    moves: [cast Whirling Blades, cast Shield Bash, Dragon]
    expect: [me.armor == 2, count(me.hand) == 1 + 1, first(foe.field).damage == 1 + 2]

  - name: Armor goes first
    given: {seat 1: {hand: [Hunker Down, Meteor], crystals: 9}}
    moves: [cast Hunker Down, cast Meteor, Hero seat 1]
    expect: [me.armor == 0, hero_of(me).damage == 1, count(me.hand) == 2]

  - name: The Prophet is right a turn later
    given: {seat 1: {hand: [Doom Prophet], crystals: 9, field: [Knight]}, seat 2: {field: [Sun Paladin]}}
    moves: [cast Doom Prophet, end turn, expect: count(players.field) == 3, end turn]
    expect: not players.field

  - name: The Chemist swaps what a creature has left
    given: {seat 1: {hand: [Topsy Chemist], crystals: 9}, seat 2: {field: [Anvil Wife]}, Anvil Wife: {damage: 1}}
    moves: [cast Topsy Chemist, Anvil Wife]
    expect: [power_of(card("Anvil Wife")) == 3, health_left(card("Anvil Wife")) == 1]

  - name: The Tamer bleeds for each Gremlin
    given: {seat 1: {field: [Imp Tamer]}}
    moves: [end turn, end turn]
    expect: [card("Imp Tamer").damage == 1, count(me.field) == 2]

  - name: The Seer is generous
    given: {seat 1: {hand: [Tide Seer], crystals: 9}, seat 2: {hand: []}}
    moves: [cast Tide Seer]
    expect: [count(me.hand) == 3, count(foe.hand) == 2]

  - name: The Rime Spirit freezes for one turn
    given: {seat 1: {field: [Rime Spirit]}, seat 2: {field: [Ogre]}}
    moves:
      - attack Ogre with Rime Spirit
      - end turn
      - {refused: attack Hero with Ogre, why: frozen}
      - end turn
      - end turn
      - attack Hero with Ogre
    expect: hero_of(seat(1)).damage == 4

  - name: The Kennel Master trains only Beasts
    given: {seat 1: {hand: [Kennel Master], crystals: 9, field: [Alley Cat, Knight]}}
    moves: [cast Kennel Master, refused: Knight, Alley Cat]
    expect:
      - power_of(card("Alley Cat")) == 4
      - has(card("Alley Cat"), Taunt)

  - name: The Dusk Drake counts your hand
    given: {seat 1: {hand: [Dusk Drake, Scout, Wolf], crystals: 9}}
    moves: [cast Dusk Drake]
    expect: health_of(card("Dusk Drake")) == 1 + 3

  - name: Jack sharpens a weapon, which wears out
    given: {seat 1: {hand: [War Axe, Cutlass Jack], crystals: 9}, seat 2: {field: [Gate Hound]}}
    moves:
      - cast War Axe
      - cast Cutlass Jack
      - attack Gate Hound with Hero
      - refused: attack Hero with Hero
      - end turn
      - end turn
      - attack Hero with Hero
      - end turn
      - end turn
      - attack Hero with Hero
    expect: [hero_of(me).damage == 1, hero_of(foe).damage == 8, not me.arms]

  - name: A weapon replaces another, and doesn't strike back
    given: {seat 1: {hand: [Cudgel, War Axe], crystals: 9}, seat 2: {field: [Knight]}}
    moves: [cast Cudgel, cast War Axe, end turn, attack Hero with Knight]
    expect: [card("Cudgel") in foe.grave, first(me.field).damage == 0]

  - name: A hero with no weapon can't attack
    moves: [refused: attack Hero with Hero]
    expect: hero_of(foe).damage == 0

  - name: A weapon's Venom is the hero's
    given: {seat 1: {hand: [Tainted Dirk], crystals: 9}, seat 2: {field: [Dragon]}}
    moves: [cast Tainted Dirk, attack Dragon with Hero]
    expect: [not foe.field, hero_of(me).damage == 8]

  - name: So is its Flurry
    given: {seat 1: {hand: [Thunder Maul], crystals: 9}}
    moves: [cast Thunder Maul, attack Hero with Hero, attack Hero with Hero, refused: attack Hero with Hero]
    expect: [hero_of(foe).damage == 4, me.debt == 2]

  - name: The Silver Sword heals
    given: {seat 1: {hand: [Silver Sword], crystals: 9}, Hero: {damage: 5}}
    moves: [cast Silver Sword, attack Hero with Hero]
    expect: [hero_of(me).damage == 3, hero_of(foe).damage == 9]

  - name: The Warden does one thing or the other
    given: {seat 1: {hand: [Grove Warden], crystals: 9}, seat 2: {field: [Gate Hound]}}
    moves: [cast Grove Warden, silence a creature, Gate Hound]
    expect:
      - not has(card("Gate Hound"), Taunt)
      - card("Gate Hound").damage == 0

  - name: The Giant Killer and the Trampler go by power
    given: {seat 1: {hand: [Giant Killer, Trampler], crystals: 9}, seat 2: {field: [Dragon, Knight, Gate Hound]}}
    moves: [cast Giant Killer, refused: Knight, Dragon, cast Trampler]
    expect: [count(foe.field) == 1, card("Knight") in foe.field]

  - name: A copy has its model's text and none of its damage
    given: {seat 1: {hand: [Changeling], crystals: 9}, seat 2: {field: [High Marshal]}, High Marshal: {damage: 3}}
    moves: [cast Changeling, High Marshal]
    expect: [power_of(card("Changeling")) == 2, sum(me.field.damage) == 0]

  - name: The Bull makes Beasts Swift
    given: {seat 1: {hand: [Wolf, Scout], crystals: 9, field: [Stampede Bull]}}
    moves: [cast Wolf, cast Scout, refused: attack Hero with Scout, attack Hero with Wolf]
    expect: hero_of(foe).damage == 3

  - name: A stolen creature must wait
    given: {seat 1: {hand: [Shadow Abbess], crystals: 9}, seat 2: {field: [Gate Hound, Knight]}}
    moves: [cast Shadow Abbess, refused: Knight, Gate Hound, refused: attack Hero with Gate Hound]
    expect: card("Gate Hound") in me.field

  - name: And it keeps its gifts
    given: {seat 1: {hand: [Blessed Mail, Turncoat], crystals: 9}, seat 2: {field: [Gate Hound]}}
    moves: [cast Blessed Mail, Gate Hound, cast Turncoat, Gate Hound]
    expect: [health_of(first(me.field)) == 5, count(me.hand) == 2]

  - name: A borrowed creature attacks, and goes home
    given: {seat 1: {hand: [Borrowed Will], crystals: 9}, seat 2: {field: [Knight]}}
    moves: [cast Borrowed Will, Knight, attack Hero with Knight, end turn]
    expect: [hero_of(seat(2)).damage == 3, card("Knight") in seat(2).field]

  - name: The Tyrant strikes at dusk, and can win there
    given: {seat 1: {field: [Ember Tyrant]}, Hero: {damage: 13}}
    moves: [end turn]
    expect: seat 1 wins

  - name: The World Eater leaves only itself
    given: {seat 1: {hand: [World Eater, Scout], crystals: 9, field: [Knight]}, seat 2: {field: [Sun Paladin]}}
    moves: [cast World Eater]
    expect: [count(players.field) == 1, not me.hand]

  - name: A Sucker Punch is for the unhurt, and a Finishing Blow for the hurt
    given:
      seat 1: {hand: [Sucker Punch, Finishing Blow], crystals: 9}
      seat 2: {field: [Dragon, Golem, Knight]}
      Knight: {damage: 1}
    moves: [cast Sucker Punch, refused: Knight, Dragon, cast Finishing Blow, refused: Golem, Dragon]
    expect: count(foe.field) == 2

  - name: What slips away comes back cheaper, once
    given: {seat 1: {hand: [Slip Away, Ferryman], crystals: 9, field: [Reed Tiger]}}
    moves: [cast Slip Away, Reed Tiger, cast Reed Tiger, expect: me.mana == 7, cast Ferryman, Reed Tiger]
    expect: cost_of(card("Reed Tiger")) == 5

  - name: Sparks are not wasted on the dead
    given: {seat 1: {hand: [Sparks], crystals: 9}, seat 2: {field: [Scout, Squirrel]}}
    moves: [cast Sparks]
    expect: hero_of(foe).damage == 1 + count(foe.field)

  - name: A Last Gasp draws if it kills
    given: {seat 1: {hand: [Last Gasp], crystals: 9}, seat 2: {field: [Scout]}}
    moves: [cast Last Gasp, Scout]
    expect: count(me.hand) == 2

  - name: And not if it doesn't
    given: {seat 1: {hand: [Last Gasp], crystals: 9}, seat 2: {field: [Knight]}}
    moves: [cast Last Gasp, Knight]
    expect: count(me.hand) == 1

  - name: An Icicle shatters what a Frost Dart froze
    given: {seat 1: {hand: [Frost Dart, Icicle], crystals: 9}, seat 2: {field: [Dragon]}}
    moves: [cast Frost Dart, Dragon, cast Icicle, Dragon]
    expect: first(foe.field).damage == 2 + 4

  - name: Otherwise it freezes, even a hero
    given: {seat 1: {hand: [Icicle], crystals: 9}, seat 2: {arms: [Cudgel]}}
    moves: [cast Icicle, Hero seat 2, end turn, {refused: attack Hero with Hero, why: frozen}]
    expect: hero_of(me).damage == 0

  - name: A Cold Snap freezes the one side
    given: {seat 1: {hand: [Cold Snap], crystals: 9, field: [Scout]}, seat 2: {field: [Knight, Reed Tiger]}}
    moves: [cast Cold Snap]
    expect:
      - all(foe.field where has(it, Frozen))
      - not has(first(me.field), Frozen)

  - name: An aura counts on top of Humble Pie
    given: {seat 1: {hand: [Humble Pie], crystals: 9}, seat 2: {field: [Dragon, High Marshal]}}
    moves: [cast Humble Pie, Dragon]
    expect: sum(power_of(c) for c in foe.field) == 1 + 1 + 6

  - name: A Charmed Life is short
    given: {seat 1: {hand: [Charmed Life], crystals: 9, field: [Alley Cat]}, seat 2: {field: [Dragon]}}
    moves: [cast Charmed Life, Alley Cat, attack Dragon with Alley Cat, end turn, attack Alley Cat with Dragon]
    expect: [not seat(1).field, first(seat(2).field).damage == 4 + 2]

  - name: Mad Strength lasts one turn
    given: {seat 1: {hand: [Mad Strength], crystals: 9, field: [Knight]}}
    moves: [cast Mad Strength, Knight, attack Hero with Knight, end turn]
    expect: [hero_of(seat(2)).damage == 7, not players.field]

  - name: A Trapdoor sends a creature to its owner
    given: {seat 1: {hand: [Trapdoor], crystals: 9}, seat 2: {field: [Gate Hound]}}
    moves: [cast Trapdoor, Gate Hound]
    expect: card("Gate Hound") in foe.hand

  - name: Deep Roots give a crystal, and no mana yet
    given: {seat 1: {hand: [Deep Roots], crystals: 1}}
    moves: [cast Deep Roots]
    expect: [me.crystals == 3, me.mana == 0]

  - name: A Second Life is its holder's, and comes once
    given: {seat 1: {hand: [Second Life, Bolt, Bolt], crystals: 9}, seat 2: {field: [Gate Hound]}}
    moves: [cast Second Life, Gate Hound, cast Bolt, Gate Hound, expect: count(foe.field) == 1, cast Bolt, Gate Hound]
    expect: not players.field

  - name: A Giant's Heart doubles what is left, and Levelling undoes it
    given:
      seat 1: {hand: [Giant's Heart, Levelling], crystals: 9, field: [Anvil Wife]}
      seat 2: {field: [Dragon]}
      Anvil Wife: {damage: 1}
    moves: [cast Giant's Heart, Anvil Wife, expect: health_left(card("Anvil Wife")) == 6, cast Levelling]
    expect: all(players.field where health_left(it) == 1)

  - name: Stolen Thoughts leave the library whole
    given: {seat 1: {hand: [Stolen Thoughts], crystals: 9}, seat 2: {library: [Meteor]}}
    moves: [cast Stolen Thoughts]
    expect: [count(me.hand where it.name == "Meteor") == 2, count(foe.library) == 1]

  - name: Sic 'Em bites harder with a Beast
    given: {seat 1: {hand: [Sic 'Em], crystals: 9, field: [Alley Cat]}}
    moves: [cast Sic 'Em, Hero seat 2]
    expect: hero_of(foe).damage == 5

  - name: But not with the foe's
    given: {seat 1: {hand: [Sic 'Em], crystals: 9}, seat 2: {field: [Gate Hound]}}
    moves: [cast Sic 'Em, Hero seat 2]
    expect: hero_of(foe).damage == 3

  - name: War Drums stir the pack that was loosed
    given: {seat 1: {hand: [Loose the Pack, War Drums], crystals: 9}, seat 2: {field: [Knight, Scout]}}
    moves: [cast Loose the Pack, cast War Drums, "attack Hero with Whelp #1"]
    expect: [count(me.field) == 2, hero_of(foe).damage == 3]

  - name: A Lamb is on its model's side, and the model doesn't die
    given: {seat 1: {hand: [Sheepish Curse], crystals: 9, field: [Grave Glutton]}, seat 2: {field: [Old Mane]}}
    moves: [cast Sheepish Curse, Old Mane]
    expect: [count(foe.field) == 1, card("Lamb") in foe.field, power_of(card("Grave Glutton")) == 2]

  - name: The fallen rise without their Arrival
    given: {seat 1: {hand: [Raise the Fallen], crystals: 9, grave: [Cinder Imp, Bolt]}}
    moves: [cast Raise the Fallen]
    expect: [card("Cinder Imp") in me.field, hero_of(me).damage == 0]

  - name: A Tripwire stops the attacker that it kills
    given: {seat 1: {field: [Wolf, Knight]}, seat 2: {secrets: [Tripwire]}}
    moves: [attack Hero with Wolf]
    expect: [hero_of(foe).damage == 0, hero_of(me).damage == 2, count(me.field) == 1, not foe.secrets]

  - name: A Snare sends the attacker back, dearer
    given: {seat 1: {field: [Reed Tiger]}, seat 2: {secrets: [Snare]}}
    moves: [attack Hero with Reed Tiger]
    expect: [hero_of(foe).damage == 0, card("Reed Tiger") in me.hand, cost_of(card("Reed Tiger")) == 7]

  - name: A Null Rune counters one spell
    given: {seat 1: {hand: [Scout, Study, Bolt], crystals: 9}, seat 2: {secrets: [Null Rune]}}
    moves: [cast Scout, cast Study, cast Bolt, Hero seat 2]
    expect: [count(me.hand) == 1, hero_of(foe).damage == 3, me.mana == 4]

  - name: And a secret
    given: {seat 1: {hand: [Snare], crystals: 9}, seat 2: {secrets: [Null Rune]}}
    moves: [cast Snare]
    expect: [not players.secrets, card("Snare") in me.grave]

  - name: Secrets go off in the order in which they were cast
    given: {seat 1: {hand: [Crossbow Trap, Looking Glass, Scout], crystals: 9}, seat 2: {hand: [Old Mane], crystals: 9}}
    moves: [cast Crossbow Trap, cast Looking Glass, cast Scout, expect: count(me.secrets) == 2, end turn, cast Old Mane]
    expect: [top(foe.grave).name == "Looking Glass", sum(me.field.damage) == 4, count(foe.field) == 2]

  - name: An Ice Wall rises before the blow
    given: {seat 1: {field: [Knight]}, seat 2: {secrets: [Ice Wall]}}
    moves: [attack Hero with Knight]
    expect: [foe.armor == 7 - 3, hero_of(foe).damage == 0]

  - name: A Bodyguard takes the blow
    given: {seat 1: {field: [Knight]}, seat 2: {secrets: [Bodyguard]}}
    moves: [attack Hero with Knight]
    expect: [hero_of(foe).damage == 0, first(me.field).damage == 2, not foe.field]

  - name: A Viper Pit guards creatures only
    given: {seat 1: {field: [Knight, Ogre]}, seat 2: {field: [Scout], secrets: [Viper Pit]}}
    moves: [attack Hero with Knight, expect: count(foe.field) == 1, attack Scout with Ogre]
    expect: count(foe.field) == 3
