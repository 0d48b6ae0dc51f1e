gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: break

#> 8:17: error[misplaced]: `break` is not inside a loop.
#> hint: return
