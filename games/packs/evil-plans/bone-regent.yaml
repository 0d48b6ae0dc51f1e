# A necromancer, whose Minions keep coming back.
# Plans come first, then the Villain deck, then the Fate deck.
gamedef: 1
pack: bone-regent
for: evil-plans

villains:
  - name: The Bone Regent
    text: "Raise the Dead: return the strongest Minion in your discards to your lair. With none there, gain 2 gold."
    handicap: [-1, -2]
    ability_name: Raise the Dead
    ability: |
      let fallen = me.discards where it.kind == minion
      if fallen:
        move highest(fallen, it.strength) to me.lair
      else:
        me.gold += 2
    cards:
      - name: Empty the Barrows
        kind: plan
        cost: 2
        points: 9
        text: "Goal: have four Minions. Unlocks: Raise the Dead also brings 1 gold."
        goal: count(minions(me)) >= 4
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: me.gold += 1
      - name: Throne of Skulls
        kind: plan
        cost: 5
        points: 6
        text: "Goal: have defeated three Heroes. Unlocks: each Minion gives 1 more might."
        goal: me.victories >= 3
        abilities:
          - modify: might
            in: triumphs
            if: player == me
            to: value + count(minions(me))
      - name: The Endless Night
        kind: plan
        cost: 7
        points: 8
        text: "Goal: have 14 might. Unlocks: you never lose a Minion."
        goal: might(me) >= 14
        abilities:
          - instead_of: lose_minion
            in: triumphs
            if: player == me
            do: say "{minion} will not lie down."

      - name: Rattling Footman
        kind: minion
        copies: 2
        cost: 1
        strength: 1
        text: When you lose it, gain 1 gold.
        abilities:
          - before: lose_minion
            in: lair
            if: minion == this
            do: me.gold += 1
      - name: Barrow Knight
        kind: minion
        copies: 2
        cost: 3
        strength: 3
      - name: Iron Crown
        kind: relic
        cost: 2
        text: Gain 2 gold whenever you defeat a Hero.
        abilities:
          - after: defeat
            in: lair
            if: player == me
            do: me.gold += 2
      - name: Rob the Graves
        kind: plot
        copies: 2
        cost: 0
        text: Gain 3 gold, and discard the top card of your Villain deck.
        does: |
          me.gold += 3
          draw 1 from me.deck to me.discards
      - name: Play Dead
        kind: trick
        copies: 2
        cost: 1
        text: Cancel a Fate card.

      - name: The Gravedigger's Daughter
        kind: hero
        copies: 2
        strength: 4
        text: The Regent loses his weakest Minion.
        does: lose_weakest_minion(me)
      - name: Brother Daybreak
        kind: hero
        copies: 2
        strength: 6
      - name: The Silver Bell
        kind: item
        copies: 2
        cost: 2
        text: The Regent has 3 less might.
        abilities:
          - modify: might
            in: troubles
            if: player == me
            to: value - 3
      - name: Cockcrow
        kind: effect
        copies: 2
        text: The Regent loses his strongest Minion.
        does: |
          if minions(me):
            lose_minion(me, highest(minions(me), it.strength))

tests:
  - name: Raise the Dead returns the strongest fallen Minion
    players: 2
    pick: [The Bone Regent, Baroness Gilt]
    given:
      seat 1: {discards: [Henchman, Barrow Knight]}
    moves:
      - use ability
    expect:
      - might(seat(1)) == 3
      - seat(1).gold == 2

  - name: With nobody to raise he gains 2 gold, and 1 more after Empty the Barrows
    players: 2
    pick: [The Bone Regent, Baroness Gilt]
    given:
      seat 1: {triumphs: [Empty the Barrows]}
    moves:
      - use ability
    expect:
      - seat(1).gold == 5

  - name: Empty the Barrows needs four Minions
    players: 2
    pick: [The Bone Regent, Doctor Voltaic]
    given:
      seat 1: {lair: [Henchman, Henchman, Henchman], hand: [Barrow Knight], gold: 20}
    moves:
      - refused: complete Empty the Barrows
        why: goal
      - play Barrow Knight
      - complete Empty the Barrows
    expect:
      - count(seat(1).triumphs) == 1

  - name: Throne of Skulls needs three victories, and strengthens each Minion
    players: 2
    pick: [The Bone Regent, Doctor Voltaic]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {lair: [Henchman, Barrow Knight], victories: 2, gold: 20}
    moves:
      - refused: complete Throne of Skulls
        why: goal
      - challenge The Gatekeeper for The Mint
      - complete Throne of Skulls
    expect:
      - might(seat(1)) == 4

  - name: The Endless Night needs 14 might, and keeps his Minions
    players: 2
    pick: [The Bone Regent, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1:
        lair: [Henchman, Henchman, Henchman, Barrow Knight, Barrow Knight, Rattling Footman]
        hand: [Rattling Footman]
        gold: 20
    moves:
      - refused: complete The Endless Night
        why: goal
      - play Rattling Footman
      - complete The Endless Night
      - challenge The Gatekeeper for The Mint
    expect:
      - might(seat(1)) == 14

  - name: The Iron Crown and a lost Footman pay for a victory
    players: 2
    pick: [The Bone Regent, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {lair: [Iron Crown, Rattling Footman, Barrow Knight, Henchman]}
    moves:
      - challenge The Gatekeeper for The Mint
    expect:
      - seat(1).gold == 5

  - name: Rob the Graves brings gold and feeds the discards
    players: 2
    pick: [The Bone Regent, Baroness Gilt]
    given:
      seat 1: {hand: [Rob the Graves], deck: [Henchman]}
    moves:
      - play Rob the Graves
    expect:
      - seat(1).gold == 5
      - count(seat(1).discards) == 2

  - name: The Gravedigger's Daughter takes his weakest Minion
    players: 2
    pick: [Baroness Gilt, The Bone Regent]
    given:
      seat 2:
        fate: [The Gravedigger's Daughter]
        hand: []
        on_guard: false
        lair: [Henchman, Barrow Knight]
    moves:
      - tip off about seat 2
      - The Gravedigger's Daughter
      - pass
      - Throne of Skulls
    expect:
      - might(seat(2)) == 3

  - name: Cockcrow takes his strongest Minion, and The Silver Bell 3 might
    players: 2
    pick: [Baroness Gilt, The Bone Regent]
    given:
      seat 2:
        fate: [Cockcrow]
        hand: []
        on_guard: false
        lair: [Henchman, Henchman, Barrow Knight]
        troubles: [The Silver Bell]
    moves:
      - tip off about seat 2
      - Cockcrow
      - pass
    expect:
      - might(seat(2)) == 1
