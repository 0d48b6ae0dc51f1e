gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect:
          gain(1)
          move top(deck) to pile

#> 9:11: error[script-needs-bar]: `effect` has several lines, so it needs a `|`.
#> hint: Write `effect: |`
