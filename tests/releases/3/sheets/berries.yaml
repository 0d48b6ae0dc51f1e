gamedef: 1
pack: berries
for: orchard.yaml
cards: {from: berries.ods, columns: {copies: Amount}}
