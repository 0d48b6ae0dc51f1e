gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: me.coins -= 5

#> 8:17: error[number-range]: This variable is set outside its `min` and `max`.
