gamedef: 1
pack: extra
for: ../tiny.yaml
options:
  tax: {default: false}
abilities:
  - after: rest
    if: tax
    do: me.coins -= 1

#> 9:9: error[number-range]: This variable is set outside its `min` and `max`.
#> hint: --set extra/tax=true
