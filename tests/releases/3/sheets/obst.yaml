gamedef: 1
pack: obst
for: orchard.yaml
cards: obst.csv
