gamedef: 1
pack: pests
for: orchard.yaml
cards: pests.json
