gamedef: 1
deck: six-alike
for: villains
packs: [sextuplets.yaml]
without: [classic]
