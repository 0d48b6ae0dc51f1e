gamedef: 1
game: rounds
players: 2
flow: |
  take turns for 10 rounds:
    say "Hello."
score: 0

#> 5:14: error[syntax]: `for` doesn't belong here.
#> hint: take turns until turns == 10 * count(players)
