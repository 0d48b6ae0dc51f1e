gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        abilities:
          - after: rest
            in: deck
            do: gain(1)

#> 11:17: warning[never-run]: The ability `Lute (after rest)` never fired, in N trial games or in any test.
#> hint: `in`
