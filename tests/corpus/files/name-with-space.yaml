gamedef: 1
pack: extra
for: ../tiny.yaml
zones:
  draw pile: {}

#> 5:3: error[bad-name]: `draw pile` cannot be used as a name in scripts.
#> hint: draw_pile
