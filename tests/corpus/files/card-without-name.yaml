gamedef: 1
pack: extra
for: ../tiny.yaml
cards:
  - number: 3

#> 5:5: error[missing-key]: A card needs `name`.
