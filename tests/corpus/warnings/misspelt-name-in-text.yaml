gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(count(pile where it.name == "Swrod"))

#> 8:50: warning[unknown-name]: Nothing in play is called Swrod.
#> hint: `Sword`
