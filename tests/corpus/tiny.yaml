# The sound game that this folder's faulty packs and decks are for.
gamedef: 1
game: tiny
players: {min: 2, max: 3}
max_decisions: 200

card:
  color: {one_of: [red, blue], optional: true}
  number: {min: 0, max: 9, default: 0}
  effect: {type: script, optional: true}

cards:
  - name: "{color} {number}"
    for_each: {color: [red, blue], number: 1..6}

groups:
  heroes: {each: hero, per: player}

heroes:
  - {name: Knight, cards: [{name: Sword}]}
  - {name: Witch, cards: [{name: Broom}]}
  - {name: Thief, cards: [{name: Mask}]}

checks:
  - for: hero in heroes
    require: count(hero.cards) <= 2
    why: "{hero} has {count(hero.cards)} cards; the most is 2."

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pile: {}

variables:
  coins: {per: player, min: 0, max: 99}

define:
  hand_size(player): 2
  cost(card): 0
  gain(amount as number): me.coins = min(me.coins + amount, 99)
  refill: draw 1 from deck to me.hand

actions:
  play:
    choose:
      card: me.hand
    require:
      - rule: cost(card) <= me.coins
        why: "{card} costs {cost(card)}."
    do: |
      run card.effect
      move card to pile
      gain(card.number)
  rest:
    do: refill

setup: |
  move cards where it.hero == none to deck
  shuffle deck
  for p in players:
    move p.hero.cards to p.hand
    draw hand_size(p) from deck to p.hand

flow: |
  take turns until not deck:
    act play, rest

score: me.coins
