gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: rest
    do: announce(count(me.hand where it.color == red) == 2)

#> 6:9: error[teaches-nothing]: Bots can learn nothing from this.
#> hint: `count(me.hand where it.color == red) == 2`
