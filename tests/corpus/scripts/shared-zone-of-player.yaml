gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: move top(deck) to me.pile

#> 8:38: error[unknown-name]: A player has no `pile`.
#> hint: shared
