gamedef: 1
pack: extra
for: ../tiny.yaml
strategies:
  Learned: {score: {rest: 1}}
  smart: {score: {rest: 1}}

#> 5:3: error[reserved-word]: `Learned` is a player that every game has, so a strategy can't take its name.
#> hint: `my_Learned`
#> 6:3: error[reserved-word]: `smart` is a player that every game has, so a strategy can't take its name.
#> hint: `smart: my_smart`
