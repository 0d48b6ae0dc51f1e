gamedef: 1
game: zoo
players: 2
library: [pool.yaml]
groups:
  decks: {each: deck, per: player, lists: [pets.txt, farm.txt]}
zones: {hand: {per: player, seen_by: owner}}
checks:
  - {for: d in decks, require: count(d.cards) == 2, why: A deck has two cards.}
setup: |
  for p in players: move p.deck.cards to p.hand
flow: |
  for p in players:
    p choose card in p.hand:
      say "done"
score: 0
