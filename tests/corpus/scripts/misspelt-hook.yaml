gamedef: 1
pack: extra
for: ../tiny.yaml
abilities:
  - after: refil
    do: gain(1)

#> 5:12: error[unknown-name]: There is no action, `define` or variable called `refil`.
#> hint: `refill`
