gamedef: 1
pack: extra
for: ../tiny.yaml
cards: [{name: Rat, copies: 4}, {name: Cat}]
variables: {bites: {per: card}}
define:
  spare(token as card): count(deck where it == token)
  called(card): count(deck where it.name == card.name)
abilities:
  - after: rest
    do: |
      if spare(card("Rat")): move card("Rat") to pile
      card("Rat").bites = count(me.hand - card("Rat"))
      if called(card("Rat")) and top(deck) in [card("Rat"), card("Cat")]: move [card("Cat"), card("Rat", 2)] to pile
      choose pet in [card("Rat"), card("Cat")]: gain(1 if pet == card("Rat") else called(pet))

#> 12:16: error[one-copy]: This card has several copies. Which is meant?
#> hint: `card("Rat", 1)`
#> 12:35: error[one-copy]: This card has several copies. Which is meant?
#> hint: `first(ZONE where it == card("Rat"))`
#> 13:7: error[one-copy]: This card has several copies. Which is meant?
#> 13:43: error[one-copy]: This card has several copies. Which is meant?
