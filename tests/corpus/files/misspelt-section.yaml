gamedef: 1
pack: extra
for: ../tiny.yaml
heros:
  - name: Bard
    cards: [{name: Lute}]

#> 4:1: error[unknown-key]: A pack file has no key `heros`.
#> hint: `heroes`
