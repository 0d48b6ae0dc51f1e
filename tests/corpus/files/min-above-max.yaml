gamedef: 1
game: small
players: {min: 4, max: 2}
flow: say "Hello"
score: 0

#> 3:16: error[bad-value]: `min` is above `max`.
#> hint: Swap
