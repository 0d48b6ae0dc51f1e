gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(1, 2)

#> 8:17: error[wrong-arguments]: `gain` takes one value.
#> hint: gain(amount)
