gamedef: 1
deck: table
for: ../tiny.yaml
options: {fast: true}

#> 4:11: error[unknown-name]: There is no option `fast`.
#> hint: no options
