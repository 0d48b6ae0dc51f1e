gamedef: 1
pack: extra
for: ../tiny.yaml
cards:
  - name: "Coin {number}"
    for_each: {number: 1..5000000}

#> 6:24: error[file-limit]: A range may have 1024 values.
