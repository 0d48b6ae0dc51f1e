gamedef: 1
game: bazaar
players: 2
card: {price: {min: 0, max: 9, default: 0}}
cards:
  - {name: Thimble, price: 1}
  - {name: Coupon, abilities: [{modify: price_of, in: stall, to: value - 2}]}
  - {name: Toll, abilities: [{modify: price_of, in: stall, to: value + 3}]}
zones: {shelf: {}, stall: {per: player}}
variables: {coins: {per: player, default: 5}}
define:
  price_of(card) at least 0: card.price
actions:
  buy:
    choose: {card: shelf}
    require: price_of(card) <= me.coins
    do: |
      me.coins -= price_of(card)
      move card to me.stall
setup: move cards to shelf
flow: |
  take turns until not shelf:
    act buy else:
      end game
score: me.coins
tests:
  - name: A discount never pays the buyer
    given: {seat 1: {stall: [Coupon]}}
    moves: [buy Thimble]
    expect: seat(1).coins == 5
  - name: The floor applies after all changes (1 - 2 + 3)
    given: {seat 1: {stall: [Coupon, Toll]}}
    moves: [buy Thimble]
    expect: seat(1).coins == 3
