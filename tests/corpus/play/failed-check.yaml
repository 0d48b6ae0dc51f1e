gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - {name: Lute, copies: 3}

#> 5:11: error[failed-check]: Bard has 3 cards; the most is 2.
#> hint: tiny.yaml
