gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        number: 12

#> 8:17: error[bad-value]: `number` must be at most 9, not 12.
#> hint: 9
