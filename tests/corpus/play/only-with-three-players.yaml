gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: gain(6 // (3 - count(players)))

#> 8:22: error[division-by-zero]: This divides by zero.
#> hint: --players 3
