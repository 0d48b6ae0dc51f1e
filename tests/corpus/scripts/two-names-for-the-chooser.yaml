gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: rest
    do: |
      opponents together choose gift in it.hand: move gift to me.hand
      players together choose bid in 1..2: me.coins += bid + it.coins
      players together choose card in it.hand: me.coins += 1

#> 7:63: error[not-the-chooser]: `me` and `it` are the same player here: each one who chooses.
#> hint: `opponents as it together`
#> 8:44: error[not-the-chooser]: `me` and `it` are the same player here: each one who chooses.
