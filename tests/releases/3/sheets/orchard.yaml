gamedef: 1
game: orchard
players: 2
card:
  cost: {type: number}
  season: {optional: true}
  effect: {type: script, from: text}
variables: {gold: {per: player}}
phrases:
  - {says: "Gain {n as number} gold.", does: me.gold += n}
  - {says: "Each foe loses {n as number} gold.", does: "for p in opponents: p.gold -= n"}
cards: {from: trees.xlsx, headings: season}
packs: [berries.yaml, obst.yaml, pests.yaml]
actions:
  harvest:
    do: |
      for card in cards:
        run card.effect
flow: seat(1) act harvest
score: me.gold
