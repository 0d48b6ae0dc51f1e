gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(top(pile).number)

#> 8:22: error[no-value]: This is `none` here, but a value is needed.
#> hint: --pick Bard
