gamedef: 1
pack: extra
for: ../tiny.yaml
actions:
  peek:
    offered_with: rest
    require:
      - rule: pile
        why: "The pile shows {top(pile).number}."
    do: refill

#> 9:31: error[no-value]: This is `none` here, but a value is needed.
#> hint: asked why
