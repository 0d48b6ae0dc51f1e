gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(count(pile)

#> 8:32: error[syntax]: This line stops too soon.
#> hint: bracket
