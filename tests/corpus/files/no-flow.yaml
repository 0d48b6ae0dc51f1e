gamedef: 1
game: small
players: 2
score: 0

#> 1:1: error[missing-key]: A game file needs `flow`.
