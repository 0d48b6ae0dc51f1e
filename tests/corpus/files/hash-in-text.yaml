gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        text: Draw #2

#> 8:20: error[text-needs-quotes]: YAML takes `#` for the start of a comment, so `#2` is lost.
#> hint: "Draw #2"
