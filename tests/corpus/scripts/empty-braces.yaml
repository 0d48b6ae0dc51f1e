gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: say "Take {} coins"

#> 8:27: error[syntax]: This brace holds no value.
