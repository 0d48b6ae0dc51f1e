gamedef: 1
pack: classic
for: villains

villains:
  - name: Maleficent
    hero: Aurora
    cards:
      - name: Powerful Curse
        copies: 2
        text: The highest numbers showing on the piles, yours too, are discarded.
        effect: |
          move showing where it.number == max(showing.number) to spent

  - name: Jafar
    hero: Aladdin
    cards:
      - name: Hypnotize
        copies: 2
        text: Take the top card of an opponent's pile into your hand.
        effect: |
          choose victim in opponents where victim.pile:
            move top(victim.pile) to me.hand

  - name: Captain Hook
    hero: Peter Pan
    cards:
      - name: Meddling
        copies: 2
        text: Turn over the top card of every pile.
        effect: flip tops

  - name: Scar
    hero: Simba
    cards:
      - name: No Escape
        copies: 2
        text: Each opponent lays out a random card from their hand, and must use it next.
        effect: |
          for p in opponents:
            move random(p.hand) to p.forced

  - name: Ursula
    hero: Ariel
    cards:
      - name: Whirlpool
        copies: 2
        text: Every pile passes its top card to the left, or to the right.
        effect: |
          choose way in ["left", "right"]:
            for card in tops:
              let giver = card.holder
              move card to (giver.left if way == "left" else giver.right).pile

  - name: Cruella de Vil
    hero: Pongo
    cards:
      - name: Swipe
        copies: 2
        text: Swap the top card of your pile with the top card of an opponent's.
        effect: |
          if me.pile:
            choose victim in opponents where victim.pile:
              swap top(me.pile) with top(victim.pile)
