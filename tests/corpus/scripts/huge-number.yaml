gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(99999999999)

#> 8:22: error[number-range]: This number is too large.
