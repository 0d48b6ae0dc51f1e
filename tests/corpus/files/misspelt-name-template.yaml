gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        text: "Worth {numbr} coins."

#> 8:23: error[unknown-name]: This card has no `numbr` to show.
#> hint: `number`
