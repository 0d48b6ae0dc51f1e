gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: >
          gain(count(pile where
          it.colr == red))

#> 10:14: error[unknown-name]: A card has no `colr`.
#> hint: Did you mean `color`?
