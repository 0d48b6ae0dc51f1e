gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: Top #ten

#> 7:19: error[text-needs-quotes]: YAML takes `#` for the start of a comment, so `#ten` is lost.
#> hint: "Top #ten"
