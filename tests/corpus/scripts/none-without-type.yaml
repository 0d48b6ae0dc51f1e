gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          let best = none
          gain(1)

#> 9:15: error[missing-type]: What will `best` hold?
#> hint: as card
