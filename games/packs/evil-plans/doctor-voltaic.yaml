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
    ability: |
      me.gold += 1
      for machine in relics(me):
        machine.counters += 1
    cards:
      - name: Bottle the Storm
        kind: plan
        cost: 3
        points: 4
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
        cost: 4
        points: 5
        text: "Goal: have two Minions and two Relics. Unlocks: each Relic gives 1 might."
        goal: count(minions(me)) >= 2 and count(relics(me)) >= 2
        abilities:
          - modify: might
            in: triumphs
            if: player == me
            to: value + count(relics(me))
      - name: Stop the Sun
        kind: plan
        cost: 6
        points: 7
        text: "Goal: have 10 charges. Unlocks: you may use your ability any number of times a turn."
        goal: charges(me) >= 10
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: me.used_ability = false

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
