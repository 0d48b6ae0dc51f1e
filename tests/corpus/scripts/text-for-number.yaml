gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain("three")

#> 8:22: error[wrong-type]: This is text, where a number is needed.
