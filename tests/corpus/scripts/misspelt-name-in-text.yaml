gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(count(pile where it.name == "Swrod"))

#> 8:50: error[unknown-name]: Nothing is called Swrod.
#> hint: `Sword`
