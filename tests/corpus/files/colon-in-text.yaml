gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        text: Attack: each player

#> 8:21: error[text-needs-quotes]: YAML takes this `:` for the start of another value.
#> hint: "Attack: each player"
