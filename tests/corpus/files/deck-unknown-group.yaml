gamedef: 1
deck: table
for: ../tiny.yaml
heroes: [Knight, Wich]

#> 4:18: error[unknown-name]: There is no hero called `Wich`.
#> hint: `Witch`
