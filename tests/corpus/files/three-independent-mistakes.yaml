gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        numbr: 3
        color: green
        effect: move top(deck) to pyle

#> 8:9: error[unknown-key]: A card has no key `numbr`.
#> hint: `number`
#> 9:16: error[bad-value]: `color` cannot be `green`.
#> hint: red
#> 10:35: error[unknown-name]: Nothing here is called `pyle`.
#> hint: `pile`
