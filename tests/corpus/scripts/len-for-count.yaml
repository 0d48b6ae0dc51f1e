gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(len(pile))

#> 8:22: error[unknown-name]: There is no function called `len`.
#> hint: `count`
