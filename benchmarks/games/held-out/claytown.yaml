# An engine builder with a shared offer. Held out: no setting of any bot was chosen by it.
gamedef: 1
game: claytown
players: 3

rules: |
  Three potters have 24 turns each to become famous. Each starts with 4 coins, and six buildings are on offer.

  On your turn do one thing. **Labour** for 2 coins. **Build** from the offer, which is then refilled. **Work**: dig 1
  clay and whatever your buildings dig, fire 1 clay into a pot and as much more as your buildings fire, and collect your rents.
  **Sell** all your pots for 2 coins each, plus your markup. Or **exhibit** them all for 1 fame each, plus your acclaim.

  At the end add the prestige of your buildings, and 1 fame for every 5 coins.

card:
  cost: {min: 0, max: 20}
  digs: {default: 0}
  fires: {default: 0}
  rent: {default: 0}
  markup: {default: 0}
  acclaim: {default: 0}
  rebate: {default: 0}
  prestige: {default: 0}
cards:
  - {name: Clay Pit, cost: 2, digs: 1, copies: 6}
  - {name: Deep Quarry, cost: 6, digs: 3, copies: 4}
  - {name: Small Kiln, cost: 2, fires: 1, copies: 6}
  - {name: Tunnel Kiln, cost: 6, fires: 3, copies: 4}
  - {name: Workshop, cost: 4, digs: 1, fires: 1, copies: 5}
  - {name: Cottages, cost: 3, rent: 1, prestige: 1, copies: 4}
  - {name: Inn, cost: 7, rent: 3, prestige: 2, copies: 3}
  - {name: Stall, cost: 4, markup: 1, copies: 3}
  - {name: Gallery, cost: 10, acclaim: 1, copies: 3}
  - {name: Brickyard, cost: 4, rebate: 2, copies: 2}
  - {name: Fountain, cost: 5, prestige: 4, copies: 3}
  - {name: Guildhall, cost: 11, prestige: 11, copies: 3}
  - {name: Tiled Dome, cost: 18, prestige: 22, copies: 2}

zones:
  plans: {seen_by: nobody}
  offer: {ordered: false}
  town: {per: player, ordered: false}

variables:
  turns_left: {per: player}
  coins: {per: player}
  clay: {per: player}
  pots: {per: player}
  fame: {per: player}

define:
  price(card): max(1, card.cost - sum(me.town.rebate))

actions:
  labour:
    do: me.coins += 2
  build:
    choose: {card: offer}
    require: price(card) <= me.coins
    do: |
      me.coins -= price(card)
      move card to me.town
      draw 1 from plans to offer
  work:
    do: |
      me.clay += 1 + sum(me.town.digs)
      let fired = min(me.clay, 1 + sum(me.town.fires))
      me.clay -= fired
      me.pots += fired
      me.coins += sum(me.town.rent)
  sell:
    require: me.pots > 0
    do: |
      me.coins += me.pots * (2 + sum(me.town.markup))
      me.pots = 0
  exhibit:
    require: me.pots > 0
    do: |
      me.fame += me.pots * (1 + sum(me.town.acclaim))
      me.pots = 0

setup: |
  move cards to plans
  shuffle plans
  draw 6 from plans to offer
  for p in players:
    p.coins = 4
    p.turns_left = 24

flow: |
  take turns until sum(players.turns_left) == 0:
    act labour, build, work, sell, exhibit
    me.turns_left -= 1

score: me.fame + sum(me.town.prestige) + me.coins // 5

strategies:
  potter:
    help: Keeps its pits and kilns level, sells early, and saves its later pots for one exhibition.
    score:
      build: |
        let made = min(sum(me.town.digs), sum(me.town.fires))
        let gain = min(sum(me.town.digs) + card.digs, sum(me.town.fires) + card.fires) - made
        if card.acclaim and me.turns_left > 1: return 60
        if me.turns_left < 10: return -1
        return 30 + 5 * gain if gain or (card.digs + card.fires and sum(me.town.digs) == sum(me.town.fires)) else -1
      work: 10
      sell: 20 if me.turns_left > 10 and me.pots >= 4 else -1
      exhibit: 100 if me.turns_left == 1 else -1
  landlord:
    help: Builds whatever pays rent, and spends it all on monuments.
    score:
      build: |
        if card.prestige > 10 or (card.prestige > 3 and me.turns_left < 4): return 40 + card.prestige
        return 30 + card.rent if me.turns_left > 10 and (card.rent or card.markup or card.digs * card.fires) else -1
      work: 10
      sell: 20 if me.pots >= 4 or me.turns_left == 2 else -1
      exhibit: 30 if me.turns_left == 1 else -1
