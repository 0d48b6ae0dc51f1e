gamedef: 1
pack: extra
for: ../tiny.yaml
tests:
  - name: Nobody starts rich
    expect: seat(1).coin == 0

#> 6:21: error[unknown-name]: A player has no `coin`.
#> hint: `coins`
