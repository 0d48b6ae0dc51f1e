gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: move top(deck) to me

#> 8:35: error[wrong-type]: This is a player, where a zone is needed.
