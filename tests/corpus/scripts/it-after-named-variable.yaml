gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          for p in players where it.hand:
            p.coins = 0

#> 9:34: error[unknown-name]: Nothing here is called `it`.
#> hint: use that name
