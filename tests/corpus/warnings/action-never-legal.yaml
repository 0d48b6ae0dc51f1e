gamedef: 1
pack: extra
for: ../tiny.yaml
actions:
  retire:
    offered_with: rest
    require: me.coins > 99
    do: end game

#> 5:3: warning[never-playable]: `retire` was never a legal move, in N trial games or in any test.
