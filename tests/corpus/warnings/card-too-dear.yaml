gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Harp
        effect: gain(1)
abilities:
  - modify: cost
    if: card == card("Harp")
    to: 100

#> 7:15: warning[never-playable]: `Harp` could never be played, in N trial games or in any test.
#> hint: `play`
