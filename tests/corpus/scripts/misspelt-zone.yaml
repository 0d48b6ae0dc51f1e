gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: move top(deck) to pyle

#> 8:35: error[unknown-name]: Nothing here is called `pyle`.
#> hint: Did you mean `pile`?
