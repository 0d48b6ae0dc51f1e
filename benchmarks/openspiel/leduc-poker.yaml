gamedef: 1
deck: openspiel-leduc-poker
title: Leduc Poker, as OpenSpiel plays it
for: ../../games/classics/leduc-poker.yaml
