gamedef: 1
pack: extra
for: tinny

#> 3:6: error[unknown-name]: No game called `tinny` was found.
#> hint: Did you mean `tiny`?
