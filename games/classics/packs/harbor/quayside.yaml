gamedef: 1
pack: quayside
title: Quayside
for: harbor

trades:
  - name: Pilots
    cards:
      - name: Pilot
        copies: 5
        cost: 4
        text: Draw two cards.
        effect: draw_cards(2)

  - name: Fishmongers
    cards:
      - name: Fishmonger
        copies: 5
        cost: 4
        coins: 1
        text: Draw a card.
        effect: draw_cards(1)

  - name: Breakers
    cards:
      - name: Breaker
        copies: 5
        cost: 2
        text: You may scrap a card from your hand. If you do, take 1 coin.
        effect: |
          may choose wreck in me.hand:
            scrap(wreck)
            purse += 1

  - name: Shipwrights
    cards:
      - name: Shipwright
        copies: 5
        cost: 4
        text: You may scrap a boat from your hand. If you do, take a Trawler from the market into your hand.
        effect: |
          may choose hull in me.hand where hull.kind == boat:
            scrap(hull)
            move first(market where it == card("Trawler")) to me.hand

  - name: Dockers
    cards:
      - name: Docker
        copies: 5
        cost: 2
        text: Discard up to two cards, then draw one more than you discarded.
        effect: |
          choose 0..2 cargo in me.hand:
            move cargo to me.discards
            draw_cards(count(cargo) + 1)

  - name: Pirates
    cards:
      - name: Pirate
        copies: 5
        cost: 5
        coins: 2
        text: "Raid: with five or more cards in hand, discard one."
        raids: true
        attack: |
          if count(me.hand) >= 5:
            choose loot in me.hand:
              move loot to me.discards

  - name: Wreckers
    cards:
      - name: Wrecker
        copies: 5
        cost: 5
        coins: 1
        text: "Raid: gain a Leak."
        raids: true
        attack: |
          if reef:
            gain(first(reef))

  - name: Lookouts
    cards:
      - name: Lookout
        copies: 5
        cost: 2
        coins: 1
        text: "Guard: draw a card."
        guards: true
        reaction: draw_cards(1)

  - name: Chandlers
    cards:
      - name: Chandlery
        copies: 5
        kind: building
        cost: 5
        fame: 1
        abilities:
          - text: Start each of your turns with 1 coin more.
            after: begin_turn
            in: quay
            if: actor == me
            do: purse += 1

  - name: Innkeepers
    cards:
      - name: Inn
        copies: 5
        kind: building
        cost: 6
        fame: 1
        abilities:
          - text: Draw one card more at the end of your turn.
            modify: hand_size
            in: quay
            if: player == me
            to: value + 1
