gamedef: 1
pack: extra
for: ../tiny.yaml
actions:
  gamble:
    offered_with: rest
    require: 3 < random(1..6)
    do: gain(1)

#> 7:18: error[impure]: What decides which moves are legal can't use `random`.
