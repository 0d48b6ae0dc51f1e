gamedef: 1
pack: extra
for: ../tiny.yaml
heroes: heroes.csv

#> 4:9: error[unreadable-file]: `heroes.csv` does not exist.
