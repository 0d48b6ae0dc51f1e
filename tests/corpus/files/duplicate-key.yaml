gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        number: 1
        number: 2

#> 9:9: error[duplicate-key]: `number` is given twice; it is already on line 8.
