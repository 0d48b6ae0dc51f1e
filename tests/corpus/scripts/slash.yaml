gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(me.coins / 2)

#> 8:31: error[syntax]: `/` doesn't belong here.
#> hint: `//`
