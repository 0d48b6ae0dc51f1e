gamedef: 1
deck: table
for: ../tiny.yaml
players: 7

#> 4:10: error[bad-value]: This game cannot be played by 7.
#> hint: 2 to 3
