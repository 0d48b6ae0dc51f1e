gamedef: 1
pack: extra
for: ../tiny.yaml
zones:
  vault: {seen_by: me}

#> 5:20: error[bad-value]: `seen_by` cannot be `me`.
#> hint: owner
