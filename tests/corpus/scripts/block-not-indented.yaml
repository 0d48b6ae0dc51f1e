gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if pile:
          gain(2)

#> 10:11: error[syntax]: An indented block is missing.
