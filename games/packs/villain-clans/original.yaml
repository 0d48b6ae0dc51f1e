# Villains of folklore and old books, in the same seven clans as revenge.yaml.
gamedef: 1
pack: original
title: The Original Villains
for: villain-clans

clans:
  - name: Pirates
    cards:
      - number: 1
        name: Long John Silver
        traits: [sails, steals, armed, keeps a pet]
      - number: 2
        name: Captain Flint
        traits: [sails, steals, rich]
      - number: 3
        name: Blind Pew
        traits: [sails, steals]
      - number: 4
        name: Israel Hands
        traits: [sails, armed]
      - number: 5
        name: Billy Bones
        traits: [sails, armed, sings, wears a hat]
      - number: 6
        name: Alwilda
        traits: [woman, sails, royal, disguised]

  - name: Witches
    cards:
      - number: 1
        name: Baba Yaga
        traits: [woman, casts spells, flies, eats people]
      - number: 2
        name: Circe
        traits: [woman, casts spells, sings, poisons, keeps a pet]
      - number: 3
        name: Morgan le Fay
        traits: [woman, casts spells, royal, shapeshifter]
      - number: 4
        name: The Gingerbread Witch
        traits: [woman, eats people, rich]
      - number: 5
        name: Louhi
        traits: [woman, casts spells, flies, shapeshifter, steals]
      - number: 6
        name: Medea
        traits: [woman, casts spells, royal, poisons]

  - name: Monsters
    cards:
      - number: 1
        name: Grendel
        traits: [giant, eats people, swims]
      - number: 2
        name: The Minotaur
        traits: [beast, horned, eats people]
      - number: 3
        name: The Sphinx
        traits: [woman, beast, flies, eats people]
      - number: 4
        name: The Kraken
        traits: [giant, beast, swims]
      - number: 5
        name: Fafnir
        traits: [giant, beast, rich, poisons, shapeshifter]
      - number: 6
        name: Polyphemus
        traits: [giant, eats people, sings]

  - name: Tyrants
    cards:
      - number: 1
        name: The Queen of Hearts
        traits: [woman, royal]
      - number: 2
        name: The Sheriff of Nottingham
        traits: [armed, rich, rides]
      - number: 3
        name: Mordred
        traits: [royal, armed, rides]
      - number: 4
        name: The Snow Queen
        traits: [woman, royal, flies, casts spells]
      - number: 5
        name: Bluebeard
        traits: [bearded, rich, armed]
      - number: 6
        name: Gessler
        traits: [wears a hat, rides]

  - name: Undead
    cards:
      - number: 1
        name: Count Dracula
        traits: [undead, flies, shapeshifter, rich]
      - number: 2
        name: Carmilla
        traits: [woman, undead, shapeshifter]
      - number: 3
        name: The Headless Horseman
        traits: [undead, rides]
      - number: 4
        name: The Flying Dutchman
        traits: [undead, sails]
      - number: 5
        name: La Llorona
        traits: [woman, undead]
      - number: 6
        name: Glam the Draugr
        traits: [undead, giant]

  - name: Mad Scientists
    cards:
      - number: 1
        name: Victor Frankenstein
        traits: [scientist, rich]
      - number: 2
        name: Doctor Moreau
        traits: [scientist, armed]
      - number: 3
        name: The Invisible Man
        traits: [scientist, disguised, steals, wears a hat]
      - number: 4
        name: Doctor Jekyll
        traits: [scientist, shapeshifter, rich]
      - number: 5
        name: Doctor Rappaccini
        traits: [scientist, poisons]
      - number: 6
        name: Robur the Conqueror
        traits: [scientist, flies, bearded]

  - name: Tricksters
    cards:
      - number: 1
        name: Loki
        traits: [shapeshifter, steals, flies]
      - number: 2
        name: Reynard the Fox
        traits: [beast, steals]
      - number: 3
        name: Rumpelstiltskin
        traits: [casts spells, sings]
      - number: 4
        name: The Big Bad Wolf
        traits: [beast, disguised, eats people]
      - number: 5
        name: The Pied Piper
        traits: [casts spells, wears a hat]
      - number: 6
        name: Mephistopheles
        traits: [casts spells, shapeshifter, disguised]

tests:
  - name: The sixth of the Tricksters completes the clan
    players: 2
    given:
      seat 1: {hand: [Loki, Reynard the Fox, Rumpelstiltskin, The Big Bad Wolf, The Pied Piper]}
      seat 2: {hand: [Mephistopheles]}
    moves: [ask seat 2 for Mephistopheles]
    expect: card("Mephistopheles") in seat(1).laid_down
