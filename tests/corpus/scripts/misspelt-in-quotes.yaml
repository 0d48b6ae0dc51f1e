gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: "say \"Now {me.coin}\""

#> 8:32: error[unknown-name]: A player has no `coin`.
#> hint: Did you mean `coins`?
