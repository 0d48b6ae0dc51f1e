gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          me.coins + 1
          gain(1)

#> 9:11: error[no-effect]: This line works out a value and does nothing with it.
