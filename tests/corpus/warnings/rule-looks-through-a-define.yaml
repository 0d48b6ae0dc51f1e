gamedef: 1
pack: extra
for: ../tiny.yaml
define:
  lucky(card): card.number > 3
actions:
  dig:
    offered_with: rest
    require: deck and lucky(top(deck))
    do: refill

#> 9:14: warning[gives-away]: This rule gives away something about the hidden cards in `deck`.
#> hint: announce
