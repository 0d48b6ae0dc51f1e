gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: act paly

#> 8:21: error[unknown-name]: There is no action called `paly`.
#> hint: Did you mean `play`?
