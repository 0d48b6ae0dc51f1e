gamedef: 1
pack: extra
for: ../tiny.yaml
define:
  jackpot: gain(9)

#> 5:3: warning[unused]: The `define` `jackpot` is never used.
