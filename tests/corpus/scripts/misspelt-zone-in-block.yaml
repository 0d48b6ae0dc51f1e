gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          for p in opponents:
            if p.hand:
              move top(p.hnad) to pile

#> 11:26: error[unknown-name]: A player has no `hnad`.
#> hint: Did you mean `hand`?
