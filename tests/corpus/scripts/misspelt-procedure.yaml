gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gian(2)

#> 8:17: error[unknown-name]: There is no function called `gian`.
#> hint: Did you mean `gain`?
