gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if card("Sword") in me.left.hand:
            say "Someone is armed"

#> 9:14: warning[gives-away]: What is said under this condition gives away something about the hidden cards in `hand`.
#> hint: announce
