gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: hand_size
    do: gain(1)

#> 5:12: error[wrong-hook]: `hand_size` works out a value, so nothing happens around it.
#> hint: modify
