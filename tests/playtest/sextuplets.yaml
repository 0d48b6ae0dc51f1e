gamedef: 1
pack: sextuplets
for: villains

villains:
  - &first
    name: Una
    hero: Nobody
    cards:
      - name: Meddling
        copies: 2
        effect: flip tops
  - {<<: *first, name: Dua}
  - {<<: *first, name: Tria}
  - {<<: *first, name: Quarta}
  - {<<: *first, name: Quinta}
  - {<<: *first, name: Sexta}
