# A dice game with upgrades for sale. Held out: no setting of any bot was chosen by it.
gamedef: 1
game: gold-pan
players: 2

rules: |
  Two prospectors pan a river for 14 turns each, with two dice to begin with.

  On your turn, **pan** as often as you dare: roll all your dice, and add each 4, 5 or 6 to your haul as 1, 2 or 3 dust. If more
  dice show a 1 than a 4, 5 or 6, the pan tips: you lose the haul, but for what your aprons catch. Or **stop**, and keep it.

  Then spend dust as you like. Tools are limited, and the first to pay has them. A Pan is one more die. An Apron catches
  3 dust of a lost haul. A Sieve adds 1 dust for each 6. A Mule brings 2 dust each turn. Claims and Mines are the points, and
  every 6 dust left at the end is one more.

card:
  cost: {min: 0, max: 40}
  extra_dice: {default: 0}
  catches: {default: 0}
  sifts: {default: 0}
  brings: {default: 0}
  points: {default: 0}
cards:
  - {name: Pan, cost: 9, extra_dice: 1, copies: 6}
  - {name: Apron, cost: 5, catches: 3, copies: 4}
  - {name: Sieve, cost: 8, sifts: 1, copies: 4}
  - {name: Mule, cost: 10, brings: 2, copies: 4}
  - {name: Claim, cost: 10, points: 3, copies: 24}
  - {name: Mine, cost: 28, points: 11, copies: 16}

zones:
  store: {ordered: false}
  camp: {per: player, ordered: false}

variables:
  turns_left: {per: player}
  dust: {per: player}
  haul: {resets: turn}
  is_panning: {type: truth}
  is_shopping: {type: truth}

define:
  dice_of(player): 2 + sum(player.camp.extra_dice)

actions:
  pan:
    do: |
      let balance = 0
      let found = 0
      repeat dice_of(me) times:
        let pips = random(1..6)
        balance += 1 if pips >= 4 else -1 if pips == 1 else 0
        found += max(pips - 3, 0) + (sum(me.camp.sifts) if pips == 6 else 0)
      if balance < 0:
        me.dust += min(haul, sum(me.camp.catches))
        is_panning = false
      else:
        haul += found
  stop:
    require: haul > 0
    do: |
      me.dust += haul
      is_panning = false
  buy:
    choose: {card: store where it.cost <= me.dust}
    do: |
      me.dust -= card.cost
      move card to me.camp
  leave:
    do: is_shopping = false

setup: |
  move cards to store
  for p in players:
    p.turns_left = 14

flow: |
  take turns until sum(players.turns_left) == 0:
    me.dust += sum(me.camp.brings)
    is_panning = true
    while is_panning:
      act pan, stop
    is_shopping = true
    while is_shopping:
      act buy, leave
    me.turns_left -= 1

score: sum(me.camp.points) + me.dust // 6

strategies:
  settler:
    help: Buys no tools. Stops at 12 dust, and saves for Mines.
    score:
      stop: 1 if haul >= 12 else -1
      buy: card.points if card.points > 3 or (card.points and me.turns_left <= 2) else -1
  outfitter:
    help: Buys dice and sieves in the first half, dares more with more dice, and then buys points.
    score:
      stop: 1 if haul >= 6 * dice_of(me) else -1
      buy: |
        if me.turns_left > 7: return 2 if card.extra_dice else 1 if card.sifts and dice_of(me) > 3 else -1
        return card.points if card.points > 3 or (card.points and me.turns_left <= 3) else -1
