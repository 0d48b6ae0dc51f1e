gamedef: 1
pack: extra
for: ../tiny.yaml
actions:
  rob:
    offered_with: rest
    choose: {target: opponents}
    require: any(target.hand where it.color == red)
    do: refill

#> 8:14: warning[gives-away]: This rule gives away something about the hidden cards in `hand`.
#> hint: announce
