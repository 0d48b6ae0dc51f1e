gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - modify: play
    to: value + 1

#> 5:13: error[wrong-hook]: `play` gives no value to modify.
#> hint: after
