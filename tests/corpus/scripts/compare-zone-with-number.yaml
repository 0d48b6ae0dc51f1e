gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if me.hand > 2:
            gain(1)

#> 9:14: error[wrong-type]: This is a zone, where a number is needed.
#> hint: count
