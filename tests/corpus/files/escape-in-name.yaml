gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        text: "\e[31mRed"

#> 8:16: error[control-character]: There is an invisible control character here (U+001B).
