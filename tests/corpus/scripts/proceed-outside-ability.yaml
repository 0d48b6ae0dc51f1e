gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: proceed

#> 8:17: error[misplaced]: There is nothing to `proceed` with here.
#> hint: instead_of
