gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: show this to seat(3)

#> 8:30: error[no-such-seat]: Nobody has this seat.
#> hint: --players 2
