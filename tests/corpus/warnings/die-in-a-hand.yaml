gamedef: 1
pack: extra
for: ../tiny.yaml
cards: [{name: Coin, faces: [heads, tails]}]
abilities:
  - after: rest
    do: roll me.hand

#> 7:14: warning[gives-away]: Everyone is told what a die shows, wherever it lies.
