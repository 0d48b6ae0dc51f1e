gamedef: 1
pack: extra
for: ../tini.yaml

#> 3:6: error[unreadable-file]: `../tini.yaml` does not exist.
#> hint: tiny.yaml
