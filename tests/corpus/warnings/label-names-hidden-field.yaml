gamedef: 1
pack: extra
for: ../tiny.yaml
actions:
  bury:
    offered_with: rest
    label: bury a {card.color} card
    choose: {card: me.hand}
    do: |
      refill
      move card under me.left.hand

#> 7:20: warning[gives-away]: This message gives away something about the hidden cards in `hand`.
#> hint: Name the card itself
