gamedef: 1
pack: extra
for: ../tiny.yaml
strategies:
  greedy:
    score:
      play: card.number - top(pile).number

#> 7:27: error[no-value]: This is `none` here, but a value is needed.
#> hint: --seats greedy
