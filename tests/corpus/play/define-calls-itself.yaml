gamedef: 1
pack: extra
for: ../tiny.yaml
define:
  worth(n as number) as number: worth(n + 1) - 1
abilities:
  - after: rest
    do: gain(worth(1))

#> 5:3: error[endless-calls]: `worth` calls itself without end.
