gamedef: 1
pack: extra
for: ../tiny.yaml
actions:
  beg:
    do: gain(1)

#> 5:3: warning[unused]: The action `beg` is never used.
#> hint: offered_with
