# Each card can be played in one way, or in none.
gamedef: 1
game: bazaar
players: 2

card:
  kind: {one_of: [building, reaction, find, keepsake, forgery], default: building}
  cost: {default: 0}
  effect: {type: script, optional: true}

cards:
  - {name: Hut, copies: 4}
  - {name: Palace, cost: 25, copies: 2}
  - {name: Moon, cost: 99, copies: 2}
  - {name: Forgery, kind: forgery, copies: 2}
  - name: Wrecker
    copies: 2
    effect: |
      me.gold += 1
      choose ruin in me.left.town: move ruin to bin
  - {name: Farm, copies: 2, effect: create "Goat" in me.town}
  - {name: Guard, kind: reaction, copies: 2, effect: me.gold += 1}
  - {name: Alibi, kind: reaction, copies: 2}
  - name: Heirloom
    kind: keepsake
    copies: 2
    abilities: [{modify: score, in: hand, if: actor == me, to: value + 3}]
  - {name: Windfall, kind: find, effect: 'say "A windfall!"'}
  - {name: Pebble, kind: find, copies: 5}
  - {name: Jewel, cost: 3}
  - {name: Goat, supply: 2}
  - {name: Ghost}

zones:
  deck: {seen_by: nobody}
  mine: {seen_by: nobody}
  stall: {}
  bin: {}
  hand: {per: player, seen_by: owner, ordered: false}
  town: {per: player}

variables:
  gold: {per: player}
  turns: {}

actions:
  play:
    choose: {card: me.hand}
    require:
      - {rule: card.cost <= me.gold, why: "{card} costs {card.cost}, and you have {me.gold}."}
      - {rule: card.kind != forgery, why: Nobody takes a forgery.}
      - {rule: card.kind == building, why: Only buildings are played.}
    do: |
      me.gold -= card.cost
      move card to me.town
      run card.effect
  drop: {choose: {card: me.hand}, do: move card to bin}
  buy: {choose: {card: stall}, require: [me.gold >= 4], do: move card to me.hand}
  milk: {choose: {card: me.town where it.name == "Goat"}, do: me.gold += 1}
  feast: {do: me.gold = 0}
  work: {do: me.gold += 1}
  rob:
    do: |
      me.left may choose answer in me.left.hand where answer.kind == reaction:
        move answer to bin
        me.left run answer.effect
  dig:
    require: [mine]
    do: |
      let found = top(mine)
      move found to bin
      run found.effect

setup: |
  move cards where it.kind == find to mine
  move 1 "Jewel" to stall
  move cards where it in out_of_play and it.name not in ["Ghost", "Goat"] to deck
  shuffle deck
  shuffle mine
  for p in players: draw 5 from deck to p.hand

flow: |
  take turns until turns == 70:
    turns += 1
    act play, drop, buy, milk, feast, work, rob, dig

score: me.gold
