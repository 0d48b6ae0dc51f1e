gamedef: 1
pack: extra
for: ../tiny.yaml
variables:
  code: {per: player, seen_by: owner, min: 0, max: 3}
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          choose own in 1..3 where own != me.code: me.code = own
          choose guess in 1..3 where guess != me.left.code: gain(guess)

#> 12:18: warning[gives-away]: This list of options gives away something about the secret variable `code`.
#> hint: test afterwards
