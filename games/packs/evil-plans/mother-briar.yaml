# A witch, who overgrows the town and turns it against her rivals.
# Plans come first, then the Villain deck, then the Fate deck.
gamedef: 1
pack: mother-briar
for: evil-plans

define:
  overgrown: cards where it.kind == location and it.counters > 0

  grow_thorns: |
    choose site in cards where site.kind == location and site.counters == 0:
      site.counters = 1
      say "Thorns grow over {site}."

villains:
  - name: Mother Briar
    text: >-
      Entangle: gain 1 gold, and grow thorns over a Location.
      A Hero who guards a thorny Location has 3 less strength against you.
    ability: |
      me.gold += 1
      grow_thorns
    abilities:
      - modify: defence
        if: actor == me and hero.post in overgrown
        to: value - 3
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
        text: "Goal: five Locations are thorny. Unlocks: Entangle takes 1 gold from each rival with a Location."
        goal: count(overgrown) >= 5
        abilities:
          - after: use_ability
            in: triumphs
            if: actor == me
            do: |
              for rival in opponents where rival.domain and rival.gold > 0:
                lose_gold(rival, 1)
                me.gold += 1
      - name: Swallow the Town
        kind: plan
        cost: 5
        points: 7
        text: "Goal: control two thorny Locations. Unlocks: a Hero who would seize one of yours is discarded instead."
        goal: count(me.domain where it in overgrown) >= 2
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
      - name: Creeping Roots
        kind: plot
        copies: 2
        cost: 0
        text: Gain 1 gold, and grow thorns over a Location.
        does: |
          me.gold += 1
          grow_thorns
      - name: Wrong Path
        kind: trick
        copies: 2
        cost: 1
        text: Cancel a Fate card.

      - name: The Woodcutter
        kind: hero
        copies: 2
        strength: 5
        text: He clears the thorns from a random Location.
        does: |
          if overgrown:
            let cleared = random(overgrown)
            cleared.counters = 0
            say "{this} clears {cleared}."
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
