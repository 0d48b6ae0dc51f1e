# Nothing yet.

#> 1:1: error[wrong-kind]: This file does not say what it is.
#> hint: gamedef: 1
