gamedef: 1
decklist: Swarm
for: duel
cards:
  Scout: 2
  Wolf: 2
  Druid: 2
  Nest: 2
  Captain: 2
  Martyr: 2
  Surge: 2
  Bolt: 2
  Knight: 2
  Ogre: 2
