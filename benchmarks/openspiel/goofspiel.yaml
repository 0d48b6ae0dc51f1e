gamedef: 1
deck: openspiel-goofspiel
title: Goofspiel, as OpenSpiel plays it
for: ../../games/classics/goofspiel.yaml
players: 2
