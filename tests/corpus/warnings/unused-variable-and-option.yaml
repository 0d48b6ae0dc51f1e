gamedef: 1
pack: extra
for: ../tiny.yaml
options:
  fee: {default: 1}
variables:
  debt: {per: player}

#> 5:3: warning[unused]: The option `fee` is never used.
#> 7:3: warning[unused]: The variable `debt` is never used.
