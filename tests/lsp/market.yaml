gamedef: 1
game: market
players: 2
options:
  bonus: {min: 0, max: 3, default: 1, help: Extra gold each turn.}
card:
  suit: {one_of: [sun, moon, dark star], default: sun, help: The sign in the corner.}
  cost: {min: 0, max: 9, default: 1}
  guard: {default: false}
  effect: {type: script, from: text, optional: true}
cards:
  - {name: Copper Coin, copies: 10, text: Gain 1 gold.}
  - {name: "Smith's Anvil", copies: 2, text: Guard.}
zones:
  deck: {seen_by: nobody, help: "What *is* left, <b>face down</b>: [see](http://example.com)"}
  hand: {per: player, seen_by: owner}
  field: {per: player}
variables:
  gold: {per: player, default: 0, help: What a player can spend.}
  round: {default: 0}
define:
  price(card): card.cost
  pay(amount as number): me.gold -= amount
phrases:
  - {says: "Gain {n as number} gold.", does: me.gold += n}
  - {says: "Destroy {t as target}.", does: move t to deck}
  - {says: "(Pay|Spend) ${n as number}.", does: pay(n)}
  - {says: Guard., sets: {guard: true}, reminder: Foes must break this first.}
  - {says: a card in your field, is: target, from: me.field}
actions:
  play:
    help: Lay a card in your field.
    choose: {card: me.hand}
    do: |
      pay(price(card))
      move card to me.field
      run card.effect
setup: |
  move cards to deck
  for p in players:
    draw 3 from deck to p.hand
flow: |
  take turns until round == 4:
    round += 1
    me.gold += bonus
    may act play
score: me.gold + count(me.field where it.guard and it.suit == sun)
