gamedef: 1
deck: table
for: ../tiny.yaml
players: 3
without: [Thief]

#> 4:10: error[too-few-groups]: 3 players each need their own hero, but only 2 are in play.
