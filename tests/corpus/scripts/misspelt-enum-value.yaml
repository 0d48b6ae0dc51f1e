gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(count(pile where it.color == green))

#> 8:51: error[unknown-name]: Nothing here is called `green`.
#> hint: red, blue
