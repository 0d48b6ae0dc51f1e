gamedef: 1
game: workshop
players: {min: 2, max: 3, default: 2}

options:
  wage: {default: 1, min: 0, max: 5}

card:
  effect: {type: script, optional: true}

cards:
  - {name: Bribe, effect: me.gold += 3}
  - {name: Toll, effect: "for p in opponents: p.gold -= 2"}
  - {name: Study, effect: draw 2 from deck to me.hand}
  - {name: Haggle, effect: "until end of my next turn: modify fee to value - 1"}
  - {name: Anvil, copies: 2, effect: move this to me.bench}
  - {name: Hammer, effect: "choose c in me.bench: c.dents += 2"}
  - {name: Mould, effect: "choose c in me.bench: create copy of c in me.bench"}
  - {name: Gamble, effect: me.gold += random(1..1000)}
  - {name: Stir, effect: "shuffle deck\ndraw 1 from deck to me.hand"}
  - {name: Demand, effect: "me.left choose c in me.left.hand: move c to discards"}
  - {name: "no", effect: me.gold += 1}
  - {name: "Tick: \"tock\" #1 🎲", effect: me.gold += 1}
  - {name: "{Bob's}, [own]", effect: me.gold += 1}
  - {name: "It's \"so\"", effect: me.gold += 1}
  - {name: Scrap, copies: 4}
  - {name: Rag, copies: 4}
  - {name: Nail, copies: 4}

zones:
  deck: {seen_by: nobody}
  discards: {}
  hand: {per: player, seen_by: owner, ordered: false}
  bench: {per: player}

variables:
  gold: {per: player}
  dents: {per: card}
  rounds: {}
  favours: {shown: false}

define:
  fee: 2

actions:
  play:
    choose: {card: me.hand}
    do: |
      me.gold -= fee
      move card to discards
      run card.effect
  rest: {do: me.gold += wage}

setup: |
  move cards where it.effect to seat(1).hand
  move cards where not it.effect to deck
  shuffle deck
  for p in players where p.seat > 1: draw 3 from deck to p.hand

flow: |
  take turns until rounds == 12:
    if me.seat == 1: rounds += 1
    act play, rest

score: me.gold
