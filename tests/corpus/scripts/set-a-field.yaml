gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: this.number = 4

#> 8:17: error[read-only]: `this.number` can't be changed.
