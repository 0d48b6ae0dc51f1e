# A witch, who overgrows the town and turns it against her rivals.
# Plans come first, then the Villain deck, then the Fate deck.
gamedef: 1
pack: mother-briar
for: evil-plans

define:
  overgrown: cards where it.kind == location and it.counters > 0

  grow_thorns: |
    choose site in cards where site.kind == location and site.counters == 0 asking "Where do the thorns grow?":
      site.counters = 1
      say "Thorns grow over {site}."

villains:
  - name: Mother Briar
    text: >-
      Entangle: gain 1 gold, and grow thorns over a Location.
      A Hero who guards a thorny Location has 3 less strength against you.
    handicap: [-3, -1]
    ability_name: Entangle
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
        points: 3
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
        cost: 3
        points: 4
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
        cost: 4
        points: 8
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
              may choose crow in [this] asking "Do you discard it to take up to 3 gold from {actor}?":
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

tests:
  - name: Thorns weaken a Location's Hero, and Cold Iron strengthens it
    players: 2
    pick: [Mother Briar, Baroness Gilt]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {troubles: [Cold Iron], lair: [Black Cauldron]}
    moves:
      - expect: defence(card("The Gatekeeper")) == 7
      - use ability
      - The Mint
    expect:
      - defence(card("The Gatekeeper")) == 4
      - seat(1).gold == 4

  - name: Thorns are no help to her rivals
    players: 2
    pick: [Baroness Gilt, Mother Briar]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      The Mint: {counters: 1}
    expect:
      - defence(card("The Gatekeeper")) == 5

  - name: Sow Discord counts her tip-offs, then rewards them
    players: 2
    pick: [Mother Briar, Baroness Gilt]
    given:
      seat 2:
        fate: [The True Ledger]
        hand: []
        on_guard: false
      Sow Discord: {counters: 1}
      seat 1: {gold: 20}
    moves:
      - refused: complete Sow Discord
        why: goal
      - tip off about seat 2
      - The True Ledger
      - pass
      - complete Sow Discord
    expect:
      - count(seat(1).triumphs) == 1

  - name: Once Sow Discord is complete, a tip-off brings 3 gold
    players: 2
    pick: [Mother Briar, Baroness Gilt]
    given:
      seat 2:
        fate: [The True Ledger]
        hand: []
        on_guard: false
      seat 1: {triumphs: [Sow Discord]}
    moves:
      - tip off about seat 2
      - The True Ledger
      - pass
    expect:
      - seat(1).gold == 5

  - name: The Hundred-Year Sleep needs five thorny Locations
    players: 2
    pick: [Mother Briar, Baroness Gilt]
    given:
      seat 1: {hand: [Creeping Roots], gold: 20}
      seat 2: {domain: [The Mint], gold: 5}
      The Mint: {counters: 1}
      The Armoury: {counters: 1}
      The Library: {counters: 1}
      The Catacombs: {counters: 1}
    moves:
      - refused: complete The Hundred-Year Sleep
        why: goal
      - play Creeping Roots
      - The Palace
      - complete The Hundred-Year Sleep
      - use ability
      - The Night Market
    expect:
      - seat(2).gold == 5 - 1 + income(seat(2))

  - name: Swallow the Town needs two thorny Locations of her own
    players: 2
    pick: [Mother Briar, Doctor Voltaic]
    given:
      seat 1: {domain: [The Mint, The Palace], gold: 20}
      The Mint: {counters: 1}
    moves:
      - refused: complete Swallow the Town
        why: goal
      - use ability
      - The Palace
      - complete Swallow the Town
    expect:
      - count(seat(1).triumphs) == 1

  - name: After Swallow the Town no Hero seizes her Locations, though the Woodcutter still cuts
    players: 2
    pick: [Baroness Gilt, Mother Briar]
    given:
      seat 2:
        fate: [The Woodcutter]
        hand: []
        on_guard: false
        domain: [The Mint]
        triumphs: [Swallow the Town]
      The Mint: {counters: 1}
    moves:
      - tip off about seat 2
      - The Woodcutter
      - pass
      - The Mint
    expect:
      - count(seat(2).domain) == 1
      - not overgrown

  - name: The Tattling Crow answers a rival's Plan
    players: 2
    pick: [Baroness Gilt, Mother Briar]
    given:
      seat 1: {lair: [Golden Goose], gold: 20}
      seat 2: {lair: [Tattling Crow], gold: 0}
    moves:
      - complete Corner the Market
      - expect: seat 2 to move
      - Tattling Crow
    expect:
      - seat(2).gold == 3
      - not seat(2).lair

  - name: First Frost takes gold and a Minion, and The Youngest Sister a card from her hand
    players: 2
    pick: [Baroness Gilt, Mother Briar]
    given:
      seat 2:
        fate: [First Frost]
        hand: []
        on_guard: false
        lair: [Henchman, Bramble Bear]
        troubles: [The Youngest Sister]
        gold: 3
    moves:
      - tip off about seat 2
      - First Frost
      - pass
    expect:
      - seat(2).gold == 1
      - might(seat(2)) == 4
      - hand_size(seat(2)) == 3
