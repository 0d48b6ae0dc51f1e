# An expansion of three clans, kept in a spreadsheet.
gamedef: 1
pack: bad-company
title: Bad Company
for: villain-clans
clans: bad-company.csv

tests:
  - name: The sixth of the Automatons completes the clan
    players: 2
    given:
      seat 1: {hand: [The Brass Butler, Clockwork Countess, Steam Colossus, Tin Vulture, The Diving Bell]}
      seat 2: {hand: [Professor Cog]}
    moves: [ask seat 2 for Professor Cog]
    expect: card("Professor Cog") in seat(1).laid_down
