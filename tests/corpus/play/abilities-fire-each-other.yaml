gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Miser
    cards: [{name: Purse}]
    abilities:
      - after: gain
        do: refill
      - after: refill
        do: gain(1)

#> 9:13: error[endless-calls]: `Miser (after gain)` and `Miser (after refill)` set each other off without end.
