gamedef: 1
pack: smugglers
title: Smugglers
for: harbor

zones:
  cove: {per: player, seen_by: owner, ordered: false, help: Cards that your Smugglers have hidden.}

actions:
  fetch:
    label: fetch {card}
    help: Take a card from your cove into your hand.
    offered_with: play
    choose:
      card: me.cove
    ask: {card: Which card do you fetch from your cove?}
    do: move card to me.hand

trades:
  - name: Smugglers
    cards:
      - name: Smuggler
        copies: 5
        cost: 3
        coins: 1
        text: You may hide a card from your hand in your cove. Before you sail, on any turn, you may fetch it.
        effect: |
          may choose contraband in me.hand asking "Which card do you hide in your cove?":
            move contraband to me.cove

  - name: Excisemen
    cards:
      - name: Exciseman
        copies: 5
        cost: 4
        coins: 2
        text: "Raid: show your hand, and discard a Skiff if you hold three or more boats."
        attack: |
          show me.hand to players
          if count(me.hand where it.kind == boat) >= 3:
            move first(me.hand where it == card("Skiff")) to me.discards

  - name: Ferrymen
    cards:
      - name: Ferry
        copies: 5
        kind: boat
        cost: 4
        coins: 2
        text: "Guard: you may scrap a junk card from your hand."
        reaction: |
          may choose wreck in me.hand where wreck.kind == junk asking "Which junk do you scrap?":
            scrap(wreck)

  - name: Fences
    cards:
      - name: Black Market
        copies: 5
        kind: building
        cost: 4
        abilities:
          - text: Deeds cost you 1 less, but never less than 1.
            modify: price
            in: quay
            if: actor == me and card.kind == deed
            to: max(1, value - 1)

  - name: Caulkers
    cards:
      - name: Dry Dock
        copies: 5
        kind: building
        cost: 3
        fame: 1
        abilities:
          - text: When you would gain a Leak, scrap it instead.
            instead_of: gain
            in: quay
            if: actor == me and card == card("Leak")
            do: scrap(card)

  - name: Mapmakers
    cards:
      - name: Chart Room
        copies: 5
        kind: building
        cost: 5
        abilities:
          - text: Worth 1 fame for each building on your quay.
            modify: score
            in: quay
            if: actor == me
            to: value + count(me.quay)

tests:
  - name: A hidden card waits in the cove for a later turn
    players: 2
    pick: [Smugglers]
    given:
      seat 1:
        hand: [Smuggler, Trawler]
    moves:
      - play Smuggler
      - Trawler
      - sail
      - expect: purse == 1
      - end turn
      - sail
      - end turn
      - fetch Trawler
    expect:
      - card("Trawler") in seat(1).hand
      - not seat(1).cove

  - name: A card in the cove still counts for fame
    given:
      seat 1:
        cove: [Warehouse]
    expect:
      - score(seat(1)) == 2

  - name: An Exciseman takes a Skiff from a fleet of three
    pick: [Excisemen]
    given:
      seat 1:
        hand: [Exciseman]
      seat 2:
        hand: [Skiff, Trawler, Trawler]
      seat 3:
        hand: [Skiff, Skiff, Ballast]
    moves:
      - play Exciseman
      - pass
      - pass
    expect:
      - card("Skiff") in seat(2).discards
      - count(seat(2).hand) == 2
      - count(seat(3).hand) == 3

  - name: A Ferry stops a raid, scraps junk and still sails
    players: 2
    pick: [Ferrymen, Wreckers]
    given:
      seat 1:
        hand: [Wrecker]
      seat 2:
        hand: [Ferry, Ballast, Skiff]
    moves:
      - play Wrecker
      - Ferry
      - refused: Skiff
      - Ballast
      - sail
      - end turn
      - sail
    expect:
      - score(seat(2)) == 0
      - card("Ballast") in scrapyard
      - purse == 3

  - name: Black Markets cheapen deeds, for their owner only
    pick: [Fences]
    given:
      seat 1:
        quay: [Black Market, Black Market]
        hand: [Trawler]
      seat 2:
        hand: [Trawler]
    moves:
      - sail
      - refused: buy Trawler for 3
        why: costs 3
      - buy Warehouse for 2
      - end turn
      - sail
      - refused: buy Warehouse for 4
        why: costs 4
    expect:
      - score(seat(1)) == 2

  - name: A Dry Dock scraps its owner's Leak
    pick: [Caulkers, Wreckers]
    given:
      seat 1:
        hand: [Wrecker]
      seat 2:
        quay: [Dry Dock]
    moves:
      - play Wrecker
      - pass
      - pass
    expect:
      - card("Leak") in scrapyard
      - not seat(2).discards
      - card("Leak") in seat(3).discards

  - name: Each Chart Room counts every building
    pick: [Mapmakers, Fences]
    given:
      seat 1:
        quay: [Chart Room, Chart Room, Black Market]
    expect:
      - score(seat(1)) == 2 * 3
      - score(seat(2)) == 0
