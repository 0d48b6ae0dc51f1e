gamedef: 1
pack: extra
for: ../tiny.yaml
cards: [{name: Coin, faces: [heads, tails]}]
actions:
  pray:
    offered_with: rest
    choose: {wish: '["rain", "sun"]'}
    do: |
      if wish != "snow": gain(1)
abilities:
  - {after: pray, if: 'wish in ["Rain", "sunn"]', do: gain(1)}
  - after: rest
    do: |
      if card("Coin").face == "haeds" or "Coinn" in me.hand.name: gain(1)
      choose 2 modes in ["gain 3 coins", "draw", "wait"]:
        for mode in modes where mode == "gain 3 coin": gain(3)

#> 10:18: error[unknown-name]: `snow` is not among the texts chosen from.
#> hint: The choices are: rain, sun.
#> 12:41: error[unknown-name]: `sunn` is not among the texts chosen from.
#> 15:31: error[unknown-name]: No die has the face haeds.
#> hint: Did you mean `heads`?
#> 15:42: error[unknown-name]: Nothing is called Coinn.
#> 17:41: error[unknown-name]: `gain 3 coin` is not among the texts chosen from.
#> hint: Did you mean `gain 3 coins`?
