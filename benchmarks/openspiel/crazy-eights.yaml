gamedef: 1
deck: openspiel-crazy-eights
title: Crazy Eights, as OpenSpiel plays it
for: ../../games/classics/crazy-eights.yaml
players: 5
options:
  draw_limit: 5
  free_passing: true
