gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
      - name: lute

#> 8:15: error[duplicate-name]: There is already a card called `lute`, at files/two-cards-one-name.yaml:7:15.
#> hint: copies
