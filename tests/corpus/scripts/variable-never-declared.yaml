gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          me.fame += 1
          if me.fame > 3:
            gain(me.fame)

#> 9:14: error[unknown-name]: A player has no `fame`.
#> hint: also on lines 10, 11.
