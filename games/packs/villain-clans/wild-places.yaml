# An expansion: three clans from the folklore of water, mountain and moor.
gamedef: 1
pack: wild-places
title: Wild Places
for: villain-clans

clans:
  - name: Water Spirits
    cards:
      - number: 1
        name: The Lorelei
        traits: [woman, sings]
      - number: 2
        name: The Kelpie
        traits: [beast, swims, shapeshifter, eats people]
      - number: 3
        name: Jenny Greenteeth
        traits: [woman, swims]
      - number: 4
        name: The Vodyanoy
        traits: [swims, bearded]
      - number: 5
        name: The Kappa
        traits: [beast, swims]
      - number: 6
        name: Scylla
        traits: [woman, beast, giant, eats people]

  - name: Giants
    cards:
      - number: 1
        name: Blunderbore
        traits: [giant, eats people]
      - number: 2
        name: Thrym
        traits: [giant, royal, steals, rich]
      - number: 3
        name: Cormoran
        traits: [giant, steals]
      - number: 4
        name: Surtr
        traits: [giant, armed]
      - number: 5
        name: Geryon
        traits: [giant, armed, keeps a pet]
      - number: 6
        name: Thiazi
        traits: [giant, shapeshifter, flies, steals]

  - name: Goblins
    cards:
      - number: 1
        name: Redcap
        traits: [wears a hat, armed]
      - number: 2
        name: The Erlking
        traits: [royal, steals]
      - number: 3
        name: Krampus
        traits: [horned, beast]
      - number: 4
        name: The Pooka
        traits: [shapeshifter, beast]
      - number: 5
        name: Alberich
        traits: [rich, casts spells, bearded]
      - number: 6
        name: The Tengu
        traits: [flies, armed, shapeshifter]

tests:
  - name: The sixth of the Giants completes the clan
    players: 2
    given:
      seat 1: {hand: [Blunderbore, Thrym, Cormoran, Surtr, Geryon]}
      seat 2: {hand: [Thiazi]}
    moves: [ask seat 2 for Thiazi]
    expect: card("Thiazi") in seat(1).laid_down
