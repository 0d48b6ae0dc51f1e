gamedef: 1
pack: extra
for: ../tiny.yaml
define:
  bonus(card): |
    if card.number > 3:
      return 2

#> 6:5: error[missing-return]: `bonus` can end without giving a value.
#> hint: return
