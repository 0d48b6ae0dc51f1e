# A miser, who buys her way to her Plans.
# Plans come first, then the Villain deck, then the Fate deck.
gamedef: 1
pack: baroness-gilt
for: evil-plans

villains:
  - name: Baroness Gilt
    text: "Usury: gain 2 gold, and the richest of your rivals pays you 1 more."
    ability: |
      let debtor = highest(opponents, it.gold)
      me.gold += 2 + min(1, debtor.gold)
      lose_gold(debtor, 1)
    cards:
      - name: Corner the Market
        kind: plan
        cost: 9
        points: 4
        text: "Goal: have a Relic. Unlocks: plunder brings 1 more gold."
        goal: any(relics(me))
        abilities:
          - modify: loot
            in: triumphs
            if: player == me
            to: value + 1
      - name: Buy the Council
        kind: plan
        cost: 7
        points: 5
        text: "Goal: control two Locations. Unlocks: Usury brings 2 more gold."
        goal: count(me.domain) >= 2
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: me.gold += 2
      - name: Gild the Moon
        kind: plan
        cost: 14
        points: 7
        text: "Goal: have completed another Plan. Unlocks: every 3 gold you keep is a Victory Point."
        goal: any(me.triumphs)
        abilities:
          - modify: score
            in: triumphs
            if: actor == me
            to: value + me.gold // 3

      - name: Toll Collector
        kind: minion
        copies: 2
        cost: 2
        strength: 2
        text: Gain 1 gold whenever a rival challenges a Hero.
        abilities:
          - after: challenge
            in: lair
            if: actor != me
            do: me.gold += 1
      - name: Hired Duellist
        kind: minion
        cost: 3
        strength: 4
      - name: Golden Goose
        kind: relic
        copies: 2
        cost: 2
        text: Collect 1 more gold each turn.
        abilities:
          - modify: income
            in: lair
            if: player == me
            to: value + 1
      - name: Foreclose
        kind: plot
        copies: 2
        cost: 0
        text: Gain 2 gold, and 1 for each Location you control.
        does: me.gold += 2 + count(me.domain)
      - name: Hush Money
        kind: trick
        copies: 2
        cost: 2
        text: Cancel a Fate card, and draw a card.
        does: draw_cards(me, 1)

      - name: Robin of the Rooftops
        kind: hero
        copies: 2
        strength: 4
        text: The Baroness loses 2 gold.
        does: lose_gold(me, 2)
      - name: The Honest Clerk
        kind: hero
        copies: 2
        strength: 5
        text: The Baroness collects 1 less gold each turn.
        abilities:
          - modify: income
            in: troubles
            if: player == me
            to: value - 1
      - name: The True Ledger
        kind: item
        copies: 2
        cost: 2
        text: Plunder brings the Baroness 1 less gold.
        abilities:
          - modify: loot
            in: troubles
            if: player == me
            to: value - 1
      - name: Run on the Bank
        kind: effect
        copies: 2
        text: The Baroness loses half her gold, rounded down.
        does: lose_gold(me, me.gold // 2)
