gamedef: 1
pack: extra
for: ../tiny.yaml
cards:
  - {name: Late Fee, Esq.}

#> 5:12: error[text-needs-quotes]: Inside `{ }` a comma ends the text, so only `Late Fee` is left of it.
#> hint: "Late Fee, Esq."
