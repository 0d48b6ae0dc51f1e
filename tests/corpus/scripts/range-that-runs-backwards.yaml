gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: rest
    do: |
      gain(sum(14..2) + sum(1..count(pile)))
      choose 3..1 some in me.hand: gain(count(subsets(some, 2..-1)))

#> 7:16: error[empty-range]: This range holds nothing.
#> hint: `sorted(2..14, -it)`
#> 8:14: error[empty-range]: This range holds nothing.
#> hint: `1..3`
#> 8:61: error[empty-range]: This range holds nothing.
