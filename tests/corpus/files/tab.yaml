gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
	- name: Bard

#> 5:1: error[tab-indent]: YAML does not allow a tab here.
#> hint: spaces
