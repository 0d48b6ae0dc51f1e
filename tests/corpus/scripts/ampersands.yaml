gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if pile && deck:
            gain(1)

#> 9:19: error[syntax]: `&` doesn't belong here.
#> hint: `and`
