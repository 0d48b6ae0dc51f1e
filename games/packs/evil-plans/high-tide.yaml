# An expansion: a fifth villain, who brings a zone and an action of her own.
gamedef: 1
pack: high-tide
title: High Tide
for: evil-plans

zones:
  hold:
    per: player
    seen_by: owner
    ordered: false
    help: Captain Undertow's cargo.

actions:
  fence:
    label: fence cargo (+4 gold)
    help: Discard a random card of your cargo for 4 gold.
    offered_with: plunder
    require:
      - rule: me.hold
        why: You have no cargo.
    do: |
      draw 1 from me.hold to me.discards
      me.gold += 4

villains:
  - name: Captain Undertow
    text: >-
      Smuggle: gain 1 gold, and stow a card from your hand as cargo.
      As an action, you may fence a random card of your cargo for 4 gold.
    handicap: [2, 2]
    ability_name: Smuggle
    ability: |
      me.gold += 1
      choose cargo in me.hand asking "Which card do you stow as cargo?":
        move cargo to me.hold
    cards:
      - name: Run the Blockade
        kind: plan
        cost: 3
        points: 3
        text: "Goal: have 2 cargo. Unlocks: Smuggle brings 1 more gold."
        goal: count(me.hold) >= 2
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: me.gold += 1
      - name: Sack the Harbour
        kind: plan
        cost: 5
        points: 5
        text: "Goal: have defeated two Heroes, and have two Minions. Unlocks: each cargo gives 1 might."
        goal: me.victories >= 2 and count(minions(me)) >= 2
        abilities:
          - modify: might
            in: triumphs
            if: player == me
            to: value + count(me.hold)
      - name: Drown the Coast
        kind: plan
        cost: 7
        points: 6
        text: "Goal: have 4 cargo and a Location. Unlocks: every 2 cargo are a Victory Point."
        goal: count(me.hold) >= 4 and any(me.domain)
        abilities:
          - modify: score
            in: triumphs
            if: actor == me
            to: value + count(me.hold) // 2

      - name: Wrecker
        kind: minion
        copies: 2
        cost: 2
        strength: 2
        text: Gain 1 gold whenever a Hero seizes a rival's Location.
        abilities:
          - after: seize
            in: lair
            if: player != me
            do: me.gold += 1
      - name: First Mate Moray
        kind: minion
        copies: 2
        cost: 3
        strength: 4
      - name: False Bottom
        kind: relic
        cost: 1
        text: Whenever you would lose gold, lose 2 less.
        abilities:
          - instead_of: lose_gold
            in: lair
            if: player == me
            do: |
              amount = max(0, amount - 2)
              proceed
      - name: Moonless Night
        kind: plot
        copies: 2
        cost: 1
        text: Stow the top card of your Villain deck as cargo.
        does: draw 1 from me.deck to me.hold
      - name: False Colours
        kind: trick
        copies: 2
        cost: 1
        text: Cancel a Fate card.

      - name: The Customs Officer
        kind: hero
        copies: 2
        strength: 4
        text: The Captain discards a random card of her cargo.
        does: draw 1 from me.hold to me.discards
      - name: The Lighthouse Keeper
        kind: hero
        copies: 2
        strength: 5
      - name: Harbour Chain
        kind: item
        copies: 2
        cost: 2
        text: The Captain collects 1 less gold each turn.
        abilities:
          - modify: income
            in: troubles
            if: player == me
            to: value - 1
      - name: Mutiny
        kind: effect
        copies: 2
        text: The Captain loses 3 gold.
        does: lose_gold(me, 3)

tests:
  - name: Smuggle stows a card, which can be fenced
    players: 2
    pick: [Captain Undertow, Baroness Gilt]
    given:
      seat 1: {hand: [Henchman]}
    moves:
      - refused: fence cargo
        why: no cargo
      - use ability
      - Henchman
      - fence cargo
    expect:
      - seat(1).gold == 7
      - not seat(1).hold

  - name: Run the Blockade needs 2 cargo, and Moonless Night stows one
    players: 2
    pick: [Captain Undertow, Baroness Gilt]
    given:
      seat 1: {hold: [Henchman], hand: [Moonless Night], gold: 20}
    moves:
      - refused: complete Run the Blockade
        why: goal
      - play Moonless Night
      - complete Run the Blockade
    expect:
      - count(seat(1).triumphs) == 1

  - name: After Run the Blockade, Smuggle brings 2 gold
    players: 2
    pick: [Captain Undertow, Baroness Gilt]
    given:
      seat 1: {triumphs: [Run the Blockade], hand: []}
    moves:
      - use ability
    expect:
      - seat(1).gold == 4

  - name: Sack the Harbour needs two victories and two Minions, and arms her cargo
    players: 2
    pick: [Captain Undertow, Doctor Voltaic]
    given:
      seat 1: {lair: [Wrecker], hand: [Wrecker], hold: [Henchman], victories: 2, gold: 20}
    moves:
      - refused: complete Sack the Harbour
        why: goal
      - play Wrecker
      - complete Sack the Harbour
    expect:
      - might(seat(1)) == 5

  - name: Drown the Coast needs 4 cargo and a Location, and makes cargo score
    players: 2
    pick: [Captain Undertow, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {hold: [Henchman, Henchman, Wrecker, Wrecker], gold: 20}
    moves:
      - refused: complete Drown the Coast
        why: goal
      - challenge The Gatekeeper for The Mint
      - complete Drown the Coast
    expect:
      - score(seat(1)) == card("Drown the Coast").points + 4 + handicap(seat(1))

  - name: The Wrecker profits when a rival loses a Location
    players: 2
    pick: [Captain Undertow, Doctor Voltaic]
    given:
      seat 1: {lair: [Wrecker]}
      seat 2:
        fate: [The Safety Inspector]
        hand: []
        on_guard: false
        domain: [The Mint]
    moves:
      - tip off about seat 2
      - The Safety Inspector
      - pass
      - The Mint
    expect:
      - seat(1).gold == 4

  - name: The False Bottom saves 2 gold from a Mutiny
    players: 2
    pick: [Baroness Gilt, Captain Undertow]
    given:
      seat 2:
        fate: [Mutiny]
        hand: []
        on_guard: false
        lair: [False Bottom]
        gold: 5
    moves:
      - tip off about seat 2
      - Mutiny
      - pass
    expect:
      - seat(2).gold == 4

  - name: The Customs Officer takes cargo, and the Harbour Chain income
    players: 2
    pick: [Baroness Gilt, Captain Undertow]
    given:
      seat 2:
        fate: [The Customs Officer]
        hand: []
        on_guard: false
        hold: [Henchman, Wrecker]
        troubles: [Harbour Chain]
    moves:
      - tip off about seat 2
      - The Customs Officer
      - pass
      - Run the Blockade
    expect:
      - count(seat(2).hold) == 1
      - income(seat(2)) == 1
