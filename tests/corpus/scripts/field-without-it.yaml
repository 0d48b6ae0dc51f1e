gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(count(pile where number > 2))

#> 8:39: error[unknown-name]: Nothing here is called `number`.
#> hint: `it.number`
