gamedef: 1
pack: extra
for: ../tiny.yaml
cards:
  - {name: red 1, color: red, number: 2}

#> 5:12: warning[same-name]: Another card called `red 1` is in play, at tiny.yaml:13:11.
#> hint: `replace: true`
