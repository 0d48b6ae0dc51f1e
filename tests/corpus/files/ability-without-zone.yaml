gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        abilities:
          - after: play
            do: gain(1)

#> 9:13: error[bad-ability]: A card's ability must say where it works.
#> hint: `in:`
