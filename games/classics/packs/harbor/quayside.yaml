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
          may choose wreck in me.hand asking "Which card do you scrap for 1 coin?":
            scrap(wreck)
            purse += 1

  - name: Shipwrights
    cards:
      - name: Shipwright
        copies: 5
        cost: 4
        text: You may scrap a boat from your hand. If you do, take a Trawler from the market into your hand.
        effect: |
          may choose hull in me.hand where hull.kind == boat asking "Which boat do you scrap for a Trawler?":
            scrap(hull)
            move first(market where it == card("Trawler")) to me.hand

  - name: Dockers
    cards:
      - name: Docker
        copies: 5
        cost: 2
        text: Discard up to two cards, then draw one more than you discarded.
        effect: |
          choose 0..2 cargo in me.hand asking "Which cards do you discard? Two at most.":
            move cargo to me.discards
            draw_cards(count(cargo) + 1)

  - name: Pirates
    cards:
      - name: Pirate
        copies: 5
        cost: 5
        coins: 2
        text: "Raid: with five or more cards in hand, discard one."
        attack: |
          if count(me.hand) >= 5:
            choose loot in me.hand asking "Which card do you lose to the Pirate?":
              move loot to me.discards

  - name: Wreckers
    cards:
      - name: Wrecker
        copies: 5
        cost: 5
        coins: 1
        text: "Raid: gain a Leak."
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

tests:
  - name: A Pilot draws two, and a Fishmonger draws one and pays 1
    pick: [Pilots, Fishmongers]
    given:
      seat 1:
        hand: [Pilot]
        deck: [Ballast, Skiff, Fishmonger, Skiff]
    moves:
      - play Pilot
      - play Fishmonger
      - sail
    expect:
      - purse == 3
      - count(seat(1).deck) == 1

  - name: A Breaker pays only if it scraps
    pick: [Breakers]
    given:
      seat 1:
        hand: [Breaker, Breaker, Leak]
    moves:
      - play Breaker
      - pass
      - expect: purse == 0
      - play Breaker
      - Leak
    expect:
      - purse == 1
      - card("Leak") in scrapyard
      - score(seat(1)) == 0

  - name: A Shipwright's Trawler sails at once
    pick: [Shipwrights]
    given:
      seat 1:
        hand: [Shipwright, Skiff, Ballast]
    moves:
      - play Shipwright
      - refused: Ballast
      - Skiff
      - sail
    expect:
      - purse == 2
      - card("Skiff") in scrapyard

  - name: A Docker draws one more than it discards, even for none
    pick: [Dockers]
    given:
      seat 1:
        hand: [Docker, Docker, Ballast, Leak]
        deck: [Skiff, Skiff, Skiff, Skiff]
    moves:
      - play Docker
      - done
      - expect: count(seat(1).deck) == 3
      - play Docker
      - Ballast
      - Leak
    expect:
      - count(seat(1).discards) == 2
      - count(seat(1).hand where it == card("Skiff")) == 4

  - name: A Pirate makes only full hands discard
    pick: [Pirates]
    given:
      seat 1:
        hand: [Pirate]
      seat 2:
        hand: [Skiff, Skiff, Skiff, Skiff, Ballast]
      seat 3:
        hand: [Skiff, Skiff, Skiff, Skiff]
    moves:
      - play Pirate
      - pass
      - Ballast
      - pass
    expect:
      - purse == 2
      - count(seat(2).hand) == 4
      - count(seat(3).hand) == 4
      - seat 1 to move

  - name: A Lookout guards only its holder, and a player with no guard is still asked
    pick: [Wreckers, Lookouts]
    given:
      seat 1:
        hand: [Wrecker]
      seat 2:
        hand: [Lookout]
      seat 3:
        hand: [Skiff]
    moves:
      - play Wrecker
      - Lookout
      - expect: seat 3 to move
      - pass
    expect:
      - score(seat(2)) == 0
      - count(seat(2).hand) == 2
      - score(seat(3)) == -1

  - name: Each Chandlery pays on its owner's turns only
    pick: [Chandlers]
    given:
      seat 1:
        quay: [Chandlery, Chandlery]
    moves:
      - expect: purse == 2
      - sail
      - end turn
    expect:
      - purse == 0
      - count(seat(1).quay) == 2

  - name: An Inn stays on the quay, and fills only its owner's hand to six
    pick: [Innkeepers]
    given:
      seat 1:
        hand: [Inn, Skiff, Skiff, Skiff, Skiff]
    moves:
      - play Inn
      - sail
      - end turn
      - sail
      - end turn
    expect:
      - count(seat(1).quay) == 1
      - count(seat(1).hand) == 6
      - count(seat(2).hand) == 5
