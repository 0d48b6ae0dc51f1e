gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if pile
            gain(1)

#> 9:17: error[syntax]: This line stops too soon.
#> hint: `:`
