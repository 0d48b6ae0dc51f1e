# A miser, who buys her way to her Plans.
# Plans come first, then the Villain deck, then the Fate deck.
gamedef: 1
pack: baroness-gilt
for: evil-plans

villains:
  - name: Baroness Gilt
    text: "Usury: gain 2 gold, and the richest of your rivals pays you 1 more."
    handicap: [1, 0]
    ability_name: Usury
    ability: |
      let debtor = highest(opponents, it.gold)
      me.gold += 2 + min(1, debtor.gold)
      lose_gold(debtor, 1)
    cards:
      - name: Corner the Market
        kind: plan
        cost: 10
        points: 5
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
        points: 4
        text: "Goal: control two Locations. Unlocks: Usury brings 2 more gold."
        goal: count(me.domain) >= 2
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: me.gold += 2
      - name: Gild the Moon
        kind: plan
        cost: 15
        points: 6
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

tests:
  - name: Usury takes from the richest rival
    players: 3
    pick: [Baroness Gilt, Doctor Voltaic, The Bone Regent]
    moves:
      - use ability
    expect:
      - seat(1).gold == 5
      - seat(2).gold == 2 and seat(3).gold == 3

  - name: Corner the Market needs a Relic, and improves plunder
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {hand: [Golden Goose], gold: 20}
    moves:
      - refused: complete Corner the Market
        why: goal
      - play Golden Goose
      - complete Corner the Market
    expect:
      - loot(seat(1)) == 3
      - income(seat(1)) == 3

  - name: Buy the Council needs two Locations
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {domain: [The Library], gold: 20}
    moves:
      - refused: complete Buy the Council
        why: goal
      - challenge The Gatekeeper for The Mint
      - complete Buy the Council
    expect:
      - count(seat(1).triumphs) == 1

  - name: Buy the Council improves Usury
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {triumphs: [Buy the Council]}
    moves:
      - use ability
    expect:
      - seat(1).gold == 7

  - name: Gild the Moon needs another Plan, and makes gold score
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {lair: [Golden Goose], gold: 30}
    moves:
      - refused: complete Gild the Moon
        why: goal
      - complete Corner the Market
      - complete Gild the Moon
    expect:
      - seat(1).gold >= 3
      - score(seat(1)) == sum(seat(1).triumphs.points) + seat(1).gold // 3 + handicap(seat(1))

  - name: Each Toll Collector is paid when a rival challenges
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {gold: 9}
      seat 2: {lair: [Toll Collector, Toll Collector], gold: 0}
    moves:
      - challenge The Gatekeeper for The Mint
    expect:
      - seat(2).gold == 2

  - name: Foreclose counts Locations
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {hand: [Foreclose], domain: [The Library]}
    moves:
      - play Foreclose
    expect:
      - seat(1).gold == 5

  - name: Hush Money draws a card
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 2:
        fate: [Run on the Bank]
        hand: [Hush Money]
        on_guard: false
        gold: 6
    moves:
      - tip off about seat 2
      - Run on the Bank
      - Hush Money
    expect:
      - seat(2).gold == 4
      - count(seat(2).hand) == 1

  - name: Run on the Bank takes half her gold
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 2:
        fate: [Run on the Bank]
        hand: []
        on_guard: false
        gold: 7
    moves:
      - tip off about seat 2
      - Run on the Bank
      - pass
    expect:
      - seat(2).gold == 4

  - name: The Honest Clerk and The True Ledger each cost her a gold
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {troubles: [The Honest Clerk, The True Ledger]}
    moves:
      - plunder
    expect:
      - seat(1).gold == 2
