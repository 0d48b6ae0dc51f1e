gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - modify: score
    to: value + top(deck).number

#> 6:17: error[no-value]: This is `none` here, but a value is needed.
