gamedef: 1
pack: extra
for: ../tiny.yaml
zones:
  vault: {seen_by: nobody}

  room: 3
  stow(card): move card to vault
  is_full(zone): count(zone) >= room

#> 8:3: error[missing-key]: `stow(card)` is written like a definition, but stands under `zones`.
#> hint: `define:`
