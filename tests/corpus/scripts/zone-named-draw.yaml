gamedef: 1
pack: extra
for: ../tiny.yaml
zones:
  draw: {}

#> 5:3: error[reserved-word]: `draw` is a word of the language.
