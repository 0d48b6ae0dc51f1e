gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: rest
    do: |
      choose 0..2 pair in me.hand where count(distinct(pair.color)) == 1: move pair to pile

#> 7:7: error[partial-choice]: This `where` tests only what is in `pair` so far, which at first is nothing.
#> hint: `choose pair in subsets(me.hand, 0..2) where count(distinct(pair.color)) == 1:`
