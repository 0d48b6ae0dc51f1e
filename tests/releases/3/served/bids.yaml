gamedef: 1
game: bids
players: 3
cards: [{name: Coin, copies: 6}, {name: Gem, copies: 3}]
card: {worth: {type: number, default: 1}}
zones:
  bag: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  bid: {per: player, seen_by: owner}
setup: |
  move cards to bag
  shuffle bag
  for p in players:
    draw 3 from bag to p.hand
flow: |
  for p in players:
    p secretly choose card in p.hand:
      move card to p.bid
score: count(me.bid where it.name == "Gem")
