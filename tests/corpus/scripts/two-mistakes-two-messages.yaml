gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          move top(dek) to pile
          gain(me.hand)

#> 9:20: error[unknown-name]: Nothing here is called `dek`.
#> hint: `deck`
#> 10:16: error[wrong-type]: This is a zone, where a number is needed.
#> hint: count
