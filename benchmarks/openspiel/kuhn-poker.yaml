gamedef: 1
deck: openspiel-kuhn-poker
title: Kuhn Poker, as OpenSpiel plays it
for: ../../games/classics/kuhn-poker.yaml
