gamedef: 1
pack: extra
for: ../tiny.yaml
heroes:
  - name: Bard
    cards:
      - name: &Co Ltd

#> 7:15: error[text-needs-quotes]: YAML takes a first word with `&` for an anchor, so it is not part of the text.
#> hint: "&Co Ltd"
