gamedef: 1
pack: extra
for: ../tiny.yaml
zones:
  column: {count: 2}
variables:
  tally: {count: 2}
abilities:
  - after: rest
    do: |
      if column: gain(count(column))
      if any(tally) or column.cards: gain(1)

#> 11:10: error[whole-family]: This asks only whether the family has members, so it is always true.
#> hint: `any(column.cards)`
#> 12:14: error[whole-family]: This asks only whether the family has members, so it is always true.
#> hint: `any(tally where it)`
