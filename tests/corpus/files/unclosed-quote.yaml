gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        text: "Sing a song
        number: 1

#> 8:15: error[yaml-syntax]: This quote is never closed.
