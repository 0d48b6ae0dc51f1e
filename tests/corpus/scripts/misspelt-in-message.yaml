gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: say "{me} has {cont(me.hand)} cards"

#> 8:32: error[unknown-name]: There is no function called `cont`.
#> hint: Did you mean `count`?
