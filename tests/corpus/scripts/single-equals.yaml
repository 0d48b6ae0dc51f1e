gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if me.coins = 3:
            gain(1)

#> 9:23: error[syntax]: `=` doesn't belong here.
#> hint: `==`
