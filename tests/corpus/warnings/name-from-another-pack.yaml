gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: rest
    do: gain(count(pile where it.name == "Wyvern"))

#> 6:42: warning[unknown-name]: Nothing is called Wyvern.
#> hint: `library`
