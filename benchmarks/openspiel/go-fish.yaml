gamedef: 1
deck: openspiel-go-fish
title: Go Fish, as OpenSpiel plays it
for: ../../games/classics/go-fish.yaml
players: 2
options:
  replace_dealt_books: true
