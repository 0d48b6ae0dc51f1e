# Ten piles for a first game. List any ten, or fix a few with `--pick Forge,Hag`.
gamedef: 1
deck: first-kingdom
for: kingdom
piles: [Pantry, Ditch, Pedlar, Hamlet, Shed, Levy, Mason, Forge, Fair, Quarry]
