gamedef: 1
pack: extra
for: ../tiny.yaml
cards: [{name: Coin, faces: [heads, tails]}]
zones:
  column: {count: 2}
abilities:
  - after: rest
    do: |
      if column: gain(1)
      if card("Coin").face == "haeds": gain(1)
      roll me.hand

#> 10:10: warning[whole-family]: This asks only whether the family has members.
#> hint: `column.cards`
#> 11:31: warning[unknown-name]: No die has the face haeds.
#> 12:12: warning[gives-away]: Everyone is told what a die shows, wherever it lies.
