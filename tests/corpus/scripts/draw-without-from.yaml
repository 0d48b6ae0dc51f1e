gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: draw 1 to me.hand

#> 8:24: error[syntax]: `to` doesn't belong here.
#> hint: draw NUMBER from ZONE to ZONE
