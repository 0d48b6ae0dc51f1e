gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          let loot = top(dek)
          move loot to me.hand
          gain(loot.number + 1)

#> 9:26: error[unknown-name]: Nothing here is called `dek`.
#> hint: `deck`
