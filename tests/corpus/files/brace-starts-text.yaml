gamedef: 1
pack: extra
for: ../tiny.yaml
checks:
  - for: c in cards
    require: c.number < 9
    why: {c} is too high

#> 7:10: error[text-needs-quotes]: Text that starts with `{` needs quotes, because YAML gives it a meaning.
#> hint: "{c} is too high"
