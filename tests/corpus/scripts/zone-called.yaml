gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: shuffle deck()

#> 8:25: error[not-callable]: `deck` is not a function.
#> hint: brackets
