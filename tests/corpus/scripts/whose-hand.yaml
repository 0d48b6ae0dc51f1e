gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: draw 1 from deck to hand

#> 8:37: error[whose]: Each player has their own `hand`.
#> hint: `me.hand`
