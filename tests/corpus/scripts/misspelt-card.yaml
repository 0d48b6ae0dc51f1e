gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: move card("Swrod") to pile

#> 8:27: error[unknown-name]: No card is called Swrod.
#> hint: Did you mean `Sword`?
