gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          while count(me.hand) < 20:
            refill

#> 9:11: error[endless-loop]: The rules take more than 1,000,000 steps here without anyone getting to decide.
