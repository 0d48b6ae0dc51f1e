gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        copies: two

#> 8:17: error[bad-value]: `copies` must be a whole number, not `two`.
