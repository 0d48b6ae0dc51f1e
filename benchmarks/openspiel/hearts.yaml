gamedef: 1
deck: openspiel-hearts
title: Hearts, as OpenSpiel plays it
for: ../../games/classics/hearts.yaml
options:
  play_to: 1
  passing: at_random
