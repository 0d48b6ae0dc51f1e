gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: move 3 to pile

#> 8:22: error[wrong-type]: This is a number, where a list of cards is needed.
