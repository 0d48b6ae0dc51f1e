gamedef: 1
pack: tokens
for: arena.yaml
cards:
  - {name: Hero, kind: hero, health: 20, supply: 2}
  - {name: Wolf, kind: creature, tribe: Beast, power: 1, health: 1, supply: 8}
