gamedef: 1
pack: pool
for: zoo.yaml
cards: [{name: Cat}, {name: Cow}, {name: Bär}, {name: Owl}]
