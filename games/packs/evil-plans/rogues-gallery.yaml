# The four villains of the base game. Each lists its Plans, then its Villain deck, then its Fate deck.
gamedef: 1
pack: rogues-gallery
title: The Rogues' Gallery
for: evil-plans

define:
  charges(player): sum(relics(player).counters)
  thorns: sum(guards.counters)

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

  - name: The Bone Regent
    text: "Raise the Dead: return the strongest Minion in your discards to your lair. With none there, gain 2 gold."
    ability: |
      let fallen = me.discards where it.kind == minion
      if fallen:
        move highest(fallen, it.strength) to me.lair
      else:
        me.gold += 2
    cards:
      - name: Empty the Barrows
        kind: plan
        cost: 4
        points: 4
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
        points: 4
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
        points: 6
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

  - name: Mother Briar
    text: >-
      Entangle: gain 1 gold, and put a thorn on every Hero who guards a Location.
      Each thorn takes 1 from a Hero's strength when you challenge it.
    ability: |
      me.gold += 1
      for hero in guards:
        hero.counters += 1
    abilities:
      - modify: defence
        if: actor == me
        to: value - hero.counters
    cards:
      - name: Sow Discord
        kind: plan
        cost: 3
        points: 4
        text: "Goal: tip off the Heroes twice while this Plan isn't foiled. Unlocks: a tip-off brings 2 more gold."
        goal: this.counters >= 2
        abilities:
          - after: tip_off
            in: plans
            if: actor == me and this.setbacks == 0
            do: this.counters += 1
          - after: tip_off
            in: triumphs
            if: actor == me
            do: me.gold += 2
      - name: The Hundred-Year Sleep
        kind: plan
        cost: 4
        points: 5
        text: "Goal: Heroes carry 5 thorns in all. Unlocks: Entangle puts on two thorns."
        goal: thorns >= 5
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: |
              for hero in guards:
                hero.counters += 1
      - name: Swallow the Town
        kind: plan
        cost: 5
        points: 7
        text: "Goal: control three Locations. Unlocks: a Hero who would seize one of yours is discarded instead."
        goal: count(me.domain) >= 3
        abilities:
          - instead_of: seize
            in: triumphs
            if: player == me
            do: |
              say "{hero} can't get through the briars."
              discard(hero)

      - name: Tattling Crow
        kind: minion
        copies: 2
        cost: 1
        strength: 1
        text: When a rival completes a Plan, you may discard this to take up to 3 gold from them.
        abilities:
          - after: complete
            in: lair
            if: actor != me
            do: |
              may choose crow in [this]:
                discard(crow)
                me.gold += min(3, actor.gold)
                lose_gold(actor, 3)
      - name: Bramble Bear
        kind: minion
        copies: 2
        cost: 3
        strength: 4
      - name: Black Cauldron
        kind: relic
        cost: 1
        text: Entangle brings 1 more gold.
        abilities:
          - after: use_ability
            in: lair
            if: actor == me
            do: me.gold += 1
      - name: Poisoned Apple
        kind: plot
        copies: 2
        cost: 0
        text: Gain 1 gold, and put two thorns on a Hero who guards a Location.
        does: |
          me.gold += 1
          choose sleeper in guards:
            sleeper.counters += 2
      - name: Wrong Path
        kind: trick
        copies: 2
        cost: 1
        text: Cancel a Fate card.

      - name: The Woodcutter
        kind: hero
        copies: 2
        strength: 5
        text: Every Hero sheds a thorn.
        does: |
          for hero in guards where hero.counters > 0:
            hero.counters -= 1
      - name: The Youngest Sister
        kind: hero
        copies: 2
        strength: 3
        text: Mother Briar's hand is one card smaller.
        abilities:
          - modify: hand_size
            in: troubles
            if: player == me
            to: value - 1
      - name: Cold Iron
        kind: item
        copies: 2
        cost: 2
        text: Heroes have 2 more strength against Mother Briar.
        abilities:
          - modify: defence
            in: troubles
            if: actor == me
            to: value + 2
      - name: First Frost
        kind: effect
        copies: 2
        text: Mother Briar loses 2 gold and her weakest Minion.
        does: |
          lose_gold(me, 2)
          lose_weakest_minion(me)
