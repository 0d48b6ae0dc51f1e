# An inventor, who builds Relics and charges them up.
# Plans come first, then the Villain deck, then the Fate deck.
gamedef: 1
pack: doctor-voltaic
for: evil-plans

define:
  charges(player): sum(relics(player).counters)

villains:
  - name: Doctor Voltaic
    text: "Throw the Switch: gain 1 gold, and put a charge on each of your Relics."
    handicap: [3, 1]
    ability_name: Throw the Switch
    ability: |
      me.gold += 1
      for machine in relics(me):
        machine.counters += 1
    cards:
      - name: Bottle the Storm
        kind: plan
        cost: 3
        points: 6
        text: "Goal: have 3 charges. Unlocks: Throw the Switch adds another charge to each Relic."
        goal: charges(me) >= 3
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: |
              for machine in relics(me):
                machine.counters += 1
      - name: March of Brass
        kind: plan
        cost: 6
        points: 6
        text: "Goal: have two Minions and two Relics. Unlocks: each Relic gives 1 might."
        goal: count(minions(me)) >= 2 and count(relics(me)) >= 2
        abilities:
          - modify: might
            in: triumphs
            if: player == me
            to: value + count(relics(me))
      - name: Stop the Sun
        kind: plan
        cost: 8
        points: 6
        text: "Goal: have 10 charges. Unlocks: each Location you control is worth 2 more Victory Points."
        goal: charges(me) >= 10
        abilities:
          - modify: score
            in: triumphs
            if: actor == me
            to: value + 2 * count(me.domain)

      - name: Brass Golem
        kind: minion
        copies: 2
        cost: 3
        strength: 3
        text: The first time you would lose it, put a dent on it instead.
        abilities:
          - instead_of: lose_minion
            in: lair
            if: minion.counters == 0 and minion == this
            do: |
              this.counters = 1
              say "{this} is only dented."
      - name: Lightning Coil
        kind: relic
        copies: 2
        cost: 1
        text: Gives 1 might for every two charges on it.
        abilities:
          - modify: might
            in: lair
            if: player == me
            to: value + this.counters // 2
      - name: Dynamo
        kind: relic
        copies: 2
        cost: 2
        text: While it has two charges or more, collect 1 more gold each turn.
        abilities:
          - modify: income
            in: lair
            if: player == me and this.counters >= 2
            to: value + 1
      - name: Eureka
        kind: plot
        cost: 0
        text: Gain 2 gold and draw two cards.
        does: |
          me.gold += 2
          draw_cards(me, 2)
      - name: Electric Fence
        kind: trick
        copies: 2
        cost: 1
        text: Cancel a Fate card.

      - name: The Runaway Assistant
        kind: hero
        copies: 2
        strength: 4
        text: The Doctor's cards cost 1 more.
        abilities:
          - modify: price
            in: troubles
            if: player == me
            to: value + 1
      - name: The Safety Inspector
        kind: hero
        copies: 2
        strength: 5
      - name: Lightning Rod
        kind: item
        copies: 2
        cost: 2
        text: At the start of the Doctor's turn, his most charged Relic loses a charge.
        abilities:
          - after: start_turn
            in: troubles
            if: player == me and charges(me) > 0
            do: highest(relics(me), it.counters).counters -= 1
      - name: Short Circuit
        kind: effect
        copies: 2
        text: Each of the Doctor's Relics loses a charge.
        does: |
          for machine in relics(me) where machine.counters > 0:
            machine.counters -= 1

tests:
  - name: Throw the Switch charges each Relic, and charges power the Coil and the Dynamo
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 1: {lair: [Lightning Coil, Dynamo]}
      Lightning Coil: {counters: 1}
      Dynamo: {counters: 1}
    moves:
      - expect: might(seat(1)) == 0 and income(seat(1)) == 2
      - use ability
    expect:
      - might(seat(1)) == 1 and income(seat(1)) == 3
      - seat(1).gold == 3

  - name: Bottle the Storm needs 3 charges
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 1: {lair: [Dynamo], gold: 20}
      Dynamo: {counters: 2}
    moves:
      - refused: complete Bottle the Storm
        why: goal
      - use ability
      - complete Bottle the Storm
    expect:
      - count(seat(1).triumphs) == 1

  - name: March of Brass needs two Minions and two Relics, and arms the Relics
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 1: {lair: [Dynamo, Dynamo, Henchman], hand: [Henchman], gold: 20}
    moves:
      - refused: complete March of Brass
        why: goal
      - play Henchman
      - complete March of Brass
    expect:
      - might(seat(1)) == 6

  - name: Stop the Sun needs 10 charges and makes Locations score, and Bottle the Storm doubles the ability
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 1: {lair: [Dynamo], triumphs: [Bottle the Storm], domain: [The Mint], gold: 20}
      Dynamo: {counters: 8}
    moves:
      - refused: complete Stop the Sun
        why: goal
      - use ability
      - complete Stop the Sun
    expect:
      - charges(seat(1)) == 10
      - score(seat(1)) == sum(seat(1).triumphs.points) + 3 + handicap(seat(1))

  - name: The Brass Golem survives one challenge
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {lair: [Brass Golem], gold: 9}
    moves:
      - challenge The Gatekeeper for The Mint
    expect:
      - count(seat(1).lair) == 1 and top(seat(1).lair).counters == 1

  - name: A dented Brass Golem is lost, and its dent is forgotten
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {lair: [Brass Golem], gold: 9}
      Brass Golem: {counters: 1}
    moves:
      - challenge The Gatekeeper for The Mint
    expect:
      - not seat(1).lair
      - top(seat(1).discards).counters == 0

  - name: Eureka brings gold and cards, for 1 more while the Assistant is at large
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 1: {hand: [Eureka], troubles: [The Runaway Assistant]}
    moves:
      - play Eureka
    expect:
      - seat(1).gold == 3
      - count(seat(1).hand) == 2

  - name: Short Circuit drains every Relic, and the Lightning Rod the fullest
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 2:
        fate: [Short Circuit]
        hand: []
        on_guard: false
        lair: [Dynamo, Lightning Coil]
        troubles: [Lightning Rod]
      Dynamo: {counters: 4}
      Lightning Coil: {counters: 2}
    moves:
      - tip off about seat 2
      - Short Circuit
      - pass
      - expect: charges(seat(2)) == 4
      - plunder
      - plunder
    expect:
      - charges(seat(2)) == 3 and max(seat(2).lair.counters) == 2
