gamedef: 1
pack: extra

#> 1:1: error[missing-key]: This pack does not say which game it is for.
#> hint: `for:`
