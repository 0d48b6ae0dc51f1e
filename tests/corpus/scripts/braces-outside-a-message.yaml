gamedef: 1
pack: extra
for: ../tiny.yaml
define:
  spoken(n as number): '"{n}" if n > 1 else "{T} {{n}}"'
abilities:
  - after: rest
    do: |
      let words = "{me.coins} coins and {count(pile)} cards"
      say "{spoken(3)} for {me}: {words}"

#> 5:26: error[plain-braces]: Braces are filled in only in a `say`, a `why` or a `label`.
#> hint: say "{n}"
#> 9:20: error[plain-braces]: Braces are filled in only in a `say`, a `why` or a `label`.
#> 9:41: error[plain-braces]: Braces are filled in only in a `say`, a `why` or a `label`.
