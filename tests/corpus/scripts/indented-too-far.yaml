gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          gain(1)
            gain(2)

#> 10:13: error[syntax]: This line is indented too far.
