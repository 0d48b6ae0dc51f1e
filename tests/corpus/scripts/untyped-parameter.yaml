gamedef: 1
pack: extra
for: ../tiny.yaml
define:
  pay(n): me.coins -= n

#> 5:7: error[missing-type]: What sort of value is `n`?
#> hint: n as number
