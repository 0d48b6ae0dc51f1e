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
          may choose contraband in me.hand:
            move contraband to me.cove

  - name: Excisemen
    cards:
      - name: Exciseman
        copies: 5
        cost: 4
        coins: 2
        text: "Raid: show your hand, and discard a Skiff if you hold three or more boats."
        raids: true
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
        guards: true
        reaction: |
          may choose wreck in me.hand where wreck.kind == junk:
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
