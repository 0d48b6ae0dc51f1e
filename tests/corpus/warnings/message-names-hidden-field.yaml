gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Lute
        effect: |
          if deck:
            let coming = top(deck)
            say "The next card is {coming.color}"

#> 11:36: warning[gives-away]: This message gives away something about the hidden cards in `deck`.
#> hint: show
