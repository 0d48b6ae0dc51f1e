gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: mvoe top(deck) to pile

#> 8:17: error[syntax]: `mvoe` is not a statement.
#> hint: Did you mean `move`?
