gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        color: bleu

#> 8:16: error[bad-value]: `color` cannot be `bleu`.
#> hint: `blue`
