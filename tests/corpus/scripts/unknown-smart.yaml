gamedef: 1
game: small
players: 2
cards:
  - {name: Pebble, copies: 4}
flow: say "Hello"
score: 0
smart: serch

#> 8:8: error[unknown-name]: There is no bot called `serch`.
#> hint: `search`
