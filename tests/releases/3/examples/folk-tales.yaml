gamedef: 1
pack: folk-tales
for: villains

options:
  reach: {default: 6, min: 1, max: 6}

villains:
  - name: Baba Yaga
    hero: Vasilisa
    cards:
      - name: Chicken Legs
        copies: 2
        text: Take every number up to {reach} that shows on an opponent's pile.
        effect: |
          for card in showing where card.holder != me and card.number <= reach:
            move card to me.pile

tests:
  - name: Chicken Legs takes a 4 and leaves a 5
    players: 3
    pick: [Baba Yaga, Scar, Ursula]
    options: {reach: 4}
    given:
      seat 1: {hand: [Chicken Legs], pile: [green 1]}
      seat 2: {pile: [red 4]}
      seat 3: {pile: [red 5]}
    moves:
      - cast Chicken Legs
    expect:
      - score(seat(1)) == 1 + 4
      - score(seat(2)) == 0
      - score(seat(3)) == 5
