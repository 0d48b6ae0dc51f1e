gamedef: 1
pack: extra
for: ../tiny.yaml
zones:
  vault: {}

#> 5:3: warning[unused]: The zone `vault` is never used.
