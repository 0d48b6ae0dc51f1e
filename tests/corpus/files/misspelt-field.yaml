gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        numbr: 3

#> 8:9: error[unknown-key]: A card has no key `numbr`.
#> hint: `number`
