gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          choose loot in me.left.hand where loot.color == red:
            move loot to me.hand

#> 9:18: warning[gives-away]: This list of options gives away something about the hidden cards in `hand`.
#> hint: show
