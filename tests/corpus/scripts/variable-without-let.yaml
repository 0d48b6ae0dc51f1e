gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          bonus = 2
          gain(bonus)

#> 9:11: error[unknown-name]: There is no variable called `bonus`.
#> hint: `let bonus
