gamedef: 1
deck: openspiel-oh-hell
title: Oh Hell, as OpenSpiel plays it
for: ../../games/classics/oh-hell.yaml
players: 3
options:
  deals: one_at_random
