gamedef: 1
part: four-suits

# The French suits, for a game that declares its own `rank` and `cards`.

card:
  suit: {one_of: [clubs, diamonds, hearts, spades]}

display:
  sort: [suit, rank]
  colors: {diamonds: red, hearts: red}
  symbols: {clubs: ♣, diamonds: ♦, hearts: ♥, spades: ♠}
