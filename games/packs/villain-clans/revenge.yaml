# The default deck: 42 new villains, in the same seven clans as original.yaml.
gamedef: 1
pack: revenge
title: Revenge of the Villains
for: villain-clans

clans:
  - name: Pirates
    cards:
      - number: 1
        name: Captain Barnacle
        traits: [sails, bearded, wears a hat]
      - number: 2
        name: Cutlass Kate
        traits: [woman, sails, armed]
      - number: 3
        name: Shanty Sam
        traits: [sails, sings]
      - number: 4
        name: Doubloon Dolores
        traits: [woman, sails, rich, steals]
      - number: 5
        name: Bosun Sharkfin
        traits: [sails, beast, swims]
      - number: 6
        name: Admiral Albatross
        traits: [sails, beast, flies, wears a hat]

  - name: Witches
    cards:
      - number: 1
        name: Granny Nettle
        traits: [woman, casts spells, poisons]
      - number: 2
        name: Broomstick Bess
        traits: [woman, casts spells, flies, wears a hat]
      - number: 3
        name: The Bog Sister
        traits: [woman, casts spells, swims]
      - number: 4
        name: Old Tom Toadflax
        traits: [casts spells, bearded, keeps a pet]
      - number: 5
        name: Hexabella
        traits: [woman, casts spells, royal]
      - number: 6
        name: Mother Manyfaces
        traits: [woman, casts spells, shapeshifter]

  - name: Monsters
    cards:
      - number: 1
        name: Gnashgullet
        traits: [giant, eats people]
      - number: 2
        name: The Millpond Thing
        traits: [beast, swims]
      - number: 3
        name: Thunderhoof
        traits: [giant, beast, horned]
      - number: 4
        name: Lullaby Bat
        traits: [beast, flies, sings]
      - number: 5
        name: The Wardrobe Lurker
        traits: [shapeshifter, eats people]
      - number: 6
        name: Queen Scorpia
        traits: [woman, beast, royal, poisons]

  - name: Tyrants
    cards:
      - number: 1
        name: King Grabbald
        traits: [royal, rich, steals]
      - number: 2
        name: Empress Frostine
        traits: [woman, royal, rides]
      - number: 3
        name: General Ironwhiskers
        traits: [armed, bearded, rides]
      - number: 4
        name: Prince Tantrum
        traits: [royal, keeps a pet]
      - number: 5
        name: Duchess Hemlock
        traits: [woman, rich, poisons]
      - number: 6
        name: Baron Stovepipe
        traits: [rich, wears a hat]

  - name: Undead
    cards:
      - number: 1
        name: Count Pallor
        traits: [undead, flies, rich]
      - number: 2
        name: The Wailing Bride
        traits: [woman, undead, sings]
      - number: 3
        name: Sir Rattlebones
        traits: [undead, armed, rides]
      - number: 4
        name: Pharaoh Dustankh
        traits: [undead, royal]
      - number: 5
        name: Drowned Ned
        traits: [undead, swims]
      - number: 6
        name: The Hungry Lodger
        traits: [undead, eats people, disguised]

  - name: Mad Scientists
    cards:
      - number: 1
        name: Professor Fulmen
        traits: [scientist, bearded]
      - number: 2
        name: Doctor Belladonna
        traits: [woman, scientist, poisons]
      - number: 3
        name: Madame Zeppelina
        traits: [woman, scientist, flies]
      - number: 4
        name: The Rat Whisperer
        traits: [scientist, keeps a pet]
      - number: 5
        name: Doctor Gigantus
        traits: [scientist, giant]
      - number: 6
        name: The Brain in the Jar
        traits: [scientist, undead]

  - name: Tricksters
    cards:
      - number: 1
        name: Jack Falsebeard
        traits: [disguised, bearded, steals]
      - number: 2
        name: Miss Magpie
        traits: [woman, beast, flies, steals]
      - number: 3
        name: The Mirror Twin
        traits: [shapeshifter]
      - number: 4
        name: Hornswoggle
        traits: [horned, casts spells]
      - number: 5
        name: The Counterfeit King
        traits: [disguised, rich]
      - number: 6
        name: Top Hat Tobias
        traits: [wears a hat, casts spells, keeps a pet]

tests:
  - name: The sixth of the Tyrants completes the clan
    players: 2
    given:
      seat 1: {hand: [King Grabbald, Empress Frostine, General Ironwhiskers, Prince Tantrum, Duchess Hemlock]}
      seat 2: {hand: [Baron Stovepipe]}
    moves: [ask seat 2 for Baron Stovepipe]
    expect: card("Baron Stovepipe") in seat(1).laid_down
