gamedef: 2
pack: extra
for: ../tiny.yaml

#> 1:10: error[newer-format]: This file is in format 2, and this gamedef reads format 1.
#> hint: Upgrade
