gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: say “Hello”

#> 8:21: error[syntax]: `“` doesn't belong here.
#> hint: straight quotes
