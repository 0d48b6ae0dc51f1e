gamedef: 1
game: duel
title: Duel
players: 2
library: [packs/duel/core.yaml, packs/duel/grimoire.yaml]

rules: |
  Cast creatures, spells and weapons, and bring the other hero's 20 health down to 0.

  Setup
  Bring a deck of 20 cards, with at most two of each, and shuffle it as your library. Put a Hero in front of you, and
  keep the other tokens aside. Seat 1, who starts, draws three cards, and seat 2 draws four.

  Your turn
  Gain a crystal, up to 10, and fill your mana to as much as you have crystals. Draw a card; whenever there is none to
  draw, your hero takes 2 damage. Then cast and attack, in any order. Hands and fields have no limit.

  Casting
  Pay a card's cost in mana. A creature joins your field, a weapon replaces the one that you hold, and a secret waits
  face down. Any other spell does what it says, and goes to your grave. A card never chooses itself, and a part with
  nothing to choose is skipped. A character is a creature or a hero. For a copy, use a slip of paper.

  **Arrival:** Happens when you cast this card.
  **Death:** Happens when this dies or breaks.

  Attacking
  Each creature that began the turn in your field may attack once: an enemy creature, or the enemy hero. So may a hero
  who holds a weapon, with the weapon's power and keywords; the weapon loses 1 health each time. Creatures with Taunt
  must be attacked first. The attacker deals its power as damage, then the target deals its own.

  Damage stays. Armor takes it in place of a hero, and what is Immune takes none. After each move, all creatures and
  weapons with no health left go to their owners' graves together, and tokens go back aside. When several cards act at
  one moment, or are acted on, the one that came into play first goes first.

  The end
  You win when the other hero has no health left. If both fall at once, nobody wins.

card:
  kind: {one_of: [creature, spell, weapon, hero]}
  tribe: {one_of: [Beast, Imp, Newt, Pirate, Wyrm], optional: true}
  cost: {min: 0, max: 10, default: 0, help: The mana that it takes to cast.}
  power: {min: 0, max: 12, default: 0, help: The damage that it deals.}
  health: {min: 0, max: 20, default: 0, help: "The damage that kills it, or a weapon's uses."}
  taunt: {type: truth}
  trait: {one_of: [Taunt, Swift, Flurry, Shield, Stealth, Warded, Venom, Drain, Docile, Immune, Frozen], list: true}
  is_secret: {type: truth}
  rebate: {type: script, gives: number, default: "0", help: What its own text adds to its cost.}
  effect: {type: script, from: text, prose: {not_for: {kind: spell}}}

cards:
  - {name: Hero, kind: hero, health: 20, supply: 2}

groups:
  decks: {each: deck, per: player, lists: [lists/duel/swarm.yaml, lists/duel/fortress.txt]}

checks:
  - for: d in decks
    require: count(d.cards) == 20
    why: "{d} has {count(d.cards)} cards; a deck has 20."
  - for: [d in decks, c in d.cards]
    require: count(d.cards where it.name == c.name) <= 2
    why: "{d} has more than 2 copies of {c}."

zones:
  throne: {per: player}
  arms: {per: player, beside: throne, help: The weapon that your hero holds.}
  secrets: {per: player, seen_by: owner, ordered: false, shown: spread, when_empty: goes}
  library: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  field: {per: player, ordered: false}
  grave: {per: player, shown: pile, holds_tokens: false}

variables:
  crystals: {per: player}
  mana: {per: player}
  armor: {per: player, help: It takes damage in place of your hero.}
  debt: {per: player, help: Mana that you go without in your next turn.}
  casts: {per: player, resets: turn, shown: false, help: The cards that you have finished casting this turn.}
  damage: {per: card, resets: zone}
  boost: {per: card, resets: [turn, zone], help: Extra power until the turn ends.}
  ready: {per: card, type: truth, resets: [turn, zone], help: It began the turn in your field and has not attacked.}
  swings: {per: card, resets: [turn, zone], shown: false, help: Its attacks this turn.}
  doomed: {per: card, type: truth, resets: zone, shown: false, help: It has been destroyed and will die with the rest.}
  countered: {per: card, type: truth, resets: zone, shown: false}
  entered: {per: card, shown: false, tells_apart: false, help: When it came into play.}
  entries: {shown: false}
  attacking: {type: card, optional: true, shown: false}
  defending: {type: card, optional: true, shown: false}
  done: {type: truth, resets: turn, shown: false}

shows:
  player: {Health: health_left(hero_of(player))}
  card:
    cost: cost_of(card) if card in players.hand else card.cost
    power: power_of(card)
    health: health_left(card)
    trait: every(trait) where has(card, it)

layout:
  corner: cost
  subtitle: "{tribe} {kind}"
  stats: [power, health]
  hide: [trait, is_secret]
  color: kind
  colors: {creature: "#3f7a44", spell: "#4a4fa3", weapon: "#9a5b22", hero: "#8c2f39"}
  icons: {spell: spark, weapon: sword, hero: crown, Beast: paw, Imp: flame, Newt: wave, Pirate: anchor, Wyrm: gem}

define:
  foe: me.left
  hero_of(player): top(player.throne)
  owner_of(card): card.owner if card.owner else card.holder
  in_order(cards): sorted(cards, it.entered)

  # What a card is just now. Other cards modify these.
  cost_of(card) at least 0: card.cost + card.rebate
  power_of(card) at least 0: card.power + card.boost
  health_of(card): card.health
  has(card, trait): (trait in card.trait or trait == Taunt and card.taunt) and not card.silenced
  spell_damage(player): 0

  health_left(card): health_of(card) - card.damage
  is_dead(card): card.doomed or health_left(card) <= 0
  is_in_play(card): card in players.field + players.throne + players.arms
  is_dying(card): is_in_play(card) and is_dead(card)
  is_guarding(card): has(card, Taunt) and not has(card, Stealth)
  bonus(source as card): spell_damage(me) if source.kind == spell else 0
  striker(card): top(card.holder.arms) if card.kind == hero else card
  can_attack(card): |
    if card.kind == hero and not me.arms: return false
    if card.swings == 0: return card.ready or card.kind == hero or has(card, Swift)
    return card.ready or card.swings == 1 and has(striker(card), Flurry)
  can_pick(source as card, card): |
    if card == source or is_dying(card): return false
    if card in foe.field and has(card, Stealth): return false
    return not (source.kind == spell and is_in_play(card) and has(card, Warded))

  # Triggers and secrets wait for this. `what` is one of the events at the end of `phrases`.
  happens(what as text, card, cause as card): return

  enter(card): |
    entries += 1
    card.entered = entries
  summon(card): |
    enter(card)
    happens("arrival", card, none)
  hurt(source as card, card, n as number): |
    let earlier = card.damage
    if n > 0 and is_in_play(card): card.damage += n
    if card.damage > earlier:
      if has(source, Venom) and card.kind == creature: card.doomed = true
      if has(source, Drain) and source.holder: heal(hero_of(source.holder), n)
      happens("wound", card, source)
  heal(card, n as number): |
    if n > 0 and card.damage > 0:
      card.damage -= min(n, card.damage)
      happens("healing", card, none)
  destroy(card): |
    if is_in_play(card): card.doomed = true
    elif card.holder: move card to owner_of(card).grave
  dies(card): "if card not in players.hand: move card to owner_of(card).grave"
  breaks(card): |
    happens("breaking", card, none)
    if card in players.arms: move card to owner_of(card).grave
  broken_shield(card): modify has(card, Shield) to false
  out_of_hiding(card): modify has(card, Stealth) to false
  draw_cards(n as number): |
    repeat n times:
      let drawn = top(me.library)
      if drawn:
        move drawn to me.hand
        happens("draw", drawn, none)
      else:
        hero_of(me).damage += 2
  settle: |
    while any(players.field + players.arms where is_dead(it)):
      at once:
        for fallen in in_order(players.field + players.arms where is_dead(it)):
          if fallen.kind == weapon: breaks(fallen)
          else: dies(fallen)
    if any(players.throne where is_dead(it)):
      end game

abilities:
  - {instead_of: damage, if: "change > 0 and has(card, Immune)", do: 'say "{card} is immune."'}
  - instead_of: damage
    if: change > 0 and has(card, Shield)
    do: |
      say "{card} loses its Shield."
      broken_shield(card)
  - instead_of: damage
    if: change > 0 and card.kind == hero and card.holder.armor > 0
    do: |
      let blocked = min(change, card.holder.armor)
      card.holder.armor -= blocked
      proceed with change -= blocked
  - {after: damage, if: change > 0 and health_left(card) + change > 0, do: 'happens("damage", card, none)'}
  - before: dies
    do: |
      card.doomed = false
      happens("death", card, none)
  - {before: [turn, cast, attack, dies], ordered_by: this.entered}
  - {after: [turn, cast, attack, dies, damage, happens], ordered_by: this.entered}
  - {instead_of: [dies, damage], ordered_by: this.entered}

actions:
  cast:
    help: Pay mana for a card in your hand.
    choose: {card: me.hand}
    ask: {card: Which card do you cast?}
    require: {rule: cost_of(card) <= me.mana, why: "{card} costs {cost_of(card)}, and you have {me.mana} mana."}
    do: |
      me.mana -= cost_of(card)
      if card.kind == weapon and me.arms: breaks(top(me.arms))
      move card to (me.field if card.kind == creature else me.arms if card.kind == weapon else me.secrets if card.is_secret else me.grave)
      enter(card)
      happens("casting", card, none)
      if card.countered:
        if card not in players.grave: move card to me.grave
      else:
        run card.effect
        if card in players.field: happens("arrival", card, none)
        if card in players.arms: happens("arming", card, none)
      me.casts += 1
  attack:
    label: attack {target} with {attacker}
    help: Deal damage equal to your attacker's power, and take the target's.
    choose: {attacker: me.field + me.throne where can_attack(it), target: foe.field + foe.throne}
    ask: {attacker: Who attacks?, target: What does it attack?}
    require:
      - {rule: "not has(attacker, Frozen)", why: "{attacker} is frozen."}
      - {rule: "not has(attacker, Docile)", why: "{attacker} is docile."}
      - {rule: "not has(target, Stealth)", why: "{target} has Stealth."}
      - {rule: is_guarding(target) or not any(foe.field where is_guarding(it)), why: A guardian is in the way.}
    do: |
      attacker.ready = false
      attacker.swings += 1
      if has(attacker, Stealth): out_of_hiding(attacker)
      attacking = attacker
      defending = target
      happens("attack", attacker, striker(attacker))
      happens("defence", defending, none)
      if attacker in me.field + me.throne and is_in_play(defending) and not is_dead(attacker) and striker(attacker):
        let blade = striker(attacker)
        hurt(blade, defending, power_of(attacker) + (power_of(blade) if blade != attacker else 0))
        hurt(defending, attacker, power_of(defending))
        if blade != attacker: blade.damage += 1
      attacking = none
      defending = none
  finish:
    label: end turn
    do: done = true

setup: |
  for p in players:
    create "Hero" in p.throne
    move p.deck.cards to p.library
    shuffle p.library
    draw 2 + p.seat from p.library to p.hand

flow: |
  take turns:
    me.crystals = min(10, me.crystals + 1)
    me.mana = max(0, me.crystals - me.debt)
    me.debt = 0
    for creature in me.field:
      creature.ready = true
    happens("dawn", hero_of(me), none)
    draw_cards(1)
    settle
    while not done:
      act cast, attack, finish
      if done: happens("dusk", hero_of(me), none)
      settle

wins: not is_dead(hero_of(me))

phrases:
  # Keywords.
  - {says: Taunt., sets: {taunt: true}, reminder: Enemies must attack this first., not_for: {kind: [spell, weapon, hero]}}
  - {says: Swift., sets: {trait: Swift}, reminder: It can attack at once., not_for: {kind: spell}}
  - {says: Flurry., sets: {trait: Flurry}, reminder: It can attack twice a turn., not_for: {kind: spell}}
  - {says: Shield., sets: {trait: Shield}, reminder: It ignores the first damage that it would take., not_for: {kind: spell}}
  - {says: Stealth., sets: {trait: Stealth}, reminder: "Until it attacks, enemies can't attack or choose it.", not_for: {kind: [spell, weapon]}}
  - {says: Warded., sets: {trait: Warded}, reminder: Spells can't choose it., not_for: {kind: spell}}
  - {says: Venom., sets: {trait: Venom}, reminder: It destroys any creature that it damages.}
  - {says: Drain., sets: {trait: Drain}, reminder: Its damage heals your hero by as much.}
  - {says: Docile., sets: {trait: Docile}, reminder: It can't attack., not_for: {kind: [spell, weapon]}}
  - {says: "Debt {n as number}.", does: me.debt += n, reminder: "You have {n} less mana next turn."}
  - says: "Spell damage +{n as number}."
    not_for: {kind: [spell, hero]}
    reminder: Your spells deal {n} more damage.
    abilities: [{modify: spell_damage, in: [field, arms], if: player == me, to: value + n}]

  # When a card acts.
  - {says: "Arrival: {then as sentences}", does: run then}
  - {says: "Combo: {then as sentences}", does: "if me.casts > 0: run then", reminder: Only if you have cast another card this turn.}
  - says: "Death: {then as sentences}"
    not_for: {kind: [spell, hero]}
    why: 'A spell never dies. Drop `Death:`, or write `Give a creature "Death: ..."`.'
    that: card
    abilities: [{after: [dies, breaks], was_in: [field, arms], if: card == this, do: run then}]
  - says: "(Whenever|When|At) {e as event}, {then as sentences}"
    not_for: {kind: [spell, hero]}
    why: "Write `This turn, whenever ...`, `At the end of this turn, ...` or `Secret: When ...`."
    that: card
    abilities: [{after: happens, in: [field, arms], if: e, do: run then}]
  - says: "Once a turn, when(ever) {e as event}, {then as sentences}"
    not_for: {kind: [spell, hero]}
    why: "Write `This turn, whenever ...` or `Secret: When ...`."
    that: card
    abilities: [{after: happens, in: [field, arms], once: turn, if: e, do: run then}]
  - says: "Secret: (When|At) {e as event}, {then as sentences}"
    not_for: {kind: [creature, weapon, hero]}
    why: "Make it a spell, or drop `Secret:`."
    sets: {is_secret: true}
    reminder: It waits unseen, and works once, in your foe's turn.
    that: card
    abilities:
      - after: happens
        in: secrets
        if: turn != me and e
        do: |
          move this to me.grave
          say "{me} reveals {this}."
          run then
  - says: "This turn, whenever {e as event}, {then as sentences}"
    does: |
      until end of turn: after happens if e:
        that = card
        run then
  - {says: "At the end of this turn, {then as sentences}", does: 'next time: after happens if what == "dusk": run then'}
  - {says: "Next turn, {then as sentences}", does: 'next time: after happens if what == "dawn" and turn == me: run then'}

  # Auras, which hold while their card is in play.
  - says: "{g as crowd} (has|have) {n as change} power."
    not_for: {kind: [spell, hero]}
    why: "Write it as in `Give your creatures +1 power`."
    abilities: [{modify: power_of, in: [field, arms], if: card in g, to: value + n}]
  - says: "{g as crowd} (has|have) {n as change} health."
    not_for: {kind: [spell, hero]}
    why: "Write it as in `Give your creatures +1 health`."
    abilities: [{modify: health_of, in: [field, arms], if: card in g, to: value + n}]
  - says: "{g as crowd} (has|have) {n as change}/{m as change}."
    not_for: {kind: [spell, hero]}
    why: "Write it as in `Give your creatures +1/+1`."
    abilities:
      - {modify: power_of, in: [field, arms], if: card in g, to: value + n}
      - {modify: health_of, in: [field, arms], if: card in g, to: value + m}
  - says: "{g as crowd} (has|have) {n as change} power for each {others as crowd}."
    not_for: {kind: [spell, hero]}
    why: "Write it as in `Give your creatures +1 power for each ...`."
    abilities: [{modify: power_of, in: [field, arms], if: card in g, to: value + n * count(others)}]
  - says: "{g as crowd} (has|have) {k as trait}."
    not_for: {kind: [spell, hero]}
    why: "Write it as in `Give your creatures Taunt`."
    abilities: [{modify: has, in: [field, arms], if: trait == k and card in g, to: true}]

  # Costs.
  - says: "{who as party} {s as sort} cost {n as discount}."
    not_for: {kind: [spell, hero]}
    why: End it with `this turn` or `until your next turn`.
    abilities: [{modify: cost_of, in: [field, arms], if: "card.holder in who and any([card] where s)", to: value + n}]
  - says: "{who as party} {s as sort} cost {n as discount} {d as duration}."
    does: "until d: modify cost_of if card.holder in who and any([card] where s) to value + n"
  - says: "The next {s as sort} you cast this turn costs {n as discount}."
    does: |
      until end of turn or next cast if any([card] where s):
        modify cost_of if card.holder == me and any([card] where s) to value + n
  - {says: "(This) costs {n as discount} for each {g as crowd}.", into: rebate, does: n * count(g)}
  - {says: "(This) costs {n as discount} if {c as condition}.", into: rebate, does: n if c else 0}
  - {says: "(It costs|They cost) {n as discount}.", does: "for held in that: modify cost_of(held) to value + n"}

  # Damage and healing.
  - {says: "Deal(s) {n as number} damage to {t as target}.", does: "hurt(this, t, n + bonus(this))"}
  - says: ["Deal damage equal to {n as amount} to {t as target}.", "Deal damage to {t as target} equal to {n as amount}."]
    does: hurt(this, t, n + bonus(this))
  - says: "Deal {n as number} damage split at random among (all) {g as crowd}."
    does: |
      repeat n + bonus(this) times:
        for struck in [random(g where not is_dying(it))]: hurt(this, struck, 1)
  - {says: "Restore {n as number} health to {t as target}.", does: "heal(t, n)"}
  - {says: "Restore {t as target} to full health.", does: "heal(t, t.damage)"}
  - {says: "(Destroy|Destroys|Discard|Discards) {t as target}.", does: destroy(t)}

  # Changing a card.
  - {says: ["Give {t as target} {b as boon}.", "{t as target} (gain|get)(s) {b as boon}."], if: is_in_play(t), does: run b}
  - says: ["Give {t as target} {b as boon} {d as duration}.", "{t as target} (gain|get)(s) {b as boon} {d as duration}."]
    if: is_in_play(t)
    does: "until d: run b"
  - says: "Freeze {t as target}."
    reminder: It can't attack until the end of its next turn.
    if: is_in_play(t)
    does: "until end of t.holder's next turn: modify has(t, Frozen) to true"
  - says: "Silence {t as target}."
    reminder: It loses its text and all that it was given.
    does: |
      silence t
      t.boost = 0
  - {says: "Set {t as target}('s|'|) power to {n as number}.", does: modify power_of(t) to n}
  - says: "Set {t as target}('s|'|) health to {n as number}."
    does: |
      modify health_of(t) to n
      t.damage = 0
  - {says: "Double {t as target}('s|'|) power.", does: modify power_of(t) to value * 2}
  - says: "Double {t as target}('s|'|) health."
    does: |
      let gain = health_left(t)
      modify health_of(t) to value + gain
  - says: "Swap {t as target}('s|'|) power and health."
    does: |
      let new_power = health_left(t)
      let new_health = power_of(t)
      modify power_of(t) to new_power
      modify health_of(t) to new_health
      t.damage = 0

  # Making and moving cards.
  - says: "Summon(s) {n as number} {c as card}(s)."
    does: |
      create n c in me.field as made
      for each_made in made: summon(each_made)
      that = made
  - says: "Summon(s) a copy of {t as target}."
    if: t.kind == creature
    does: |
      create copy of t in me.field as made
      summon(made)
      that = made
  - says: "Transform {t as target} into a(n) {c as card}."
    if: t in players.field
    does: |
      create 1 c in t.zone as made
      move t to out_of_play
      for each_made in made: enter(each_made)
      that = made
  - says: "Equip(s) a(n) {c as card}."
    does: |
      for old in me.arms: breaks(old)
      create 1 c in me.arms as made
      for each_made in made:
        enter(each_made)
        happens("arming", each_made, none)
      that = made
  - says: "Add(s) {n as number} {c as card}(s) to (your|their) hand."
    does: |
      create n c in me.hand as made
      that = made
  - says: "Add(s) a copy of {t as target} to (your|their) hand."
    if: t.kind != hero
    does: |
      create copy of t in me.hand as made
      that = made
  - {says: "Take control of {t as target}.", if: t in foe.field, does: move t to me.field}
  - says: "Take control of {t as target} this turn."
    if: t in foe.field
    does: |
      move t to me.field
      t.ready = true
      on t, next time: after happens if what == "dusk": move t to foe.field
  - {says: "Return {t as target} to (its owner's hand|their owners' hands).", if: t.holder and t.kind != hero, does: move t to owner_of(t).hand}
  - {says: "(Return|Put) {t as target} (to|into) your hand.", if: t.holder and t.kind != hero, does: move t to me.hand}
  - says: "(Return|Put|Puts) {t as target} (to|into) (your|their) field."
    if: t.holder and t.kind == creature and t not in players.field
    does: |
      move t to me.field
      summon(t)
  - says: "Shuffle {t as target} into its owner's library."
    if: t.holder and t.kind != hero
    does: |
      move t to owner_of(t).library
      shuffle t.zone
  - {says: "Counter it.", does: "for cast_card in that: cast_card.countered = true", reminder: It does nothing.}
  - {says: "{t as target} is attacked instead.", if: attacking and is_in_play(t), does: defending = t}

  # Cards, mana and armor.
  - says: "Draw(s) {n as number} card(s)."
    does: draw_cards(n)
  - says: "Draw(s) a(n) {s as type}."
    does: |
      for found in top(me.library where s, 1):
        move found to me.hand
        happens("draw", found, none)
        that = found
  - says: "Discard(s) {n as number} random card(s)."
    does: "repeat n times: move random(me.hand) to me.grave"
  - {says: "Gain(s) {n as number} armor.", does: me.armor += n}
  - {says: "Gain(s) {n as number} mana.", does: me.mana += n}
  - {says: "Gain(s) {n as number} crystal(s).", does: "me.crystals = min(10, me.crystals + n)"}
  - {says: "Lose(s) {n as number} crystal(s).", does: "me.crystals = max(0, me.crystals - n)"}

  # Joining sentences.
  - {says: "Choose {t as target}."}
  - {says: "{x as sentence} and {y as sentence}.", does: "run x\nrun y"}
  - {says: "{x as sentence} twice.", does: "repeat 2 times: run x"}
  - {says: "{x as sentence} for each {g as crowd}.", does: "repeat count(g) times: run x"}
  - {says: "If {c as condition}, {x as sentence}.", does: "if c: run x"}
  - {says: "If {c as condition}, {x as sentence}. Otherwise, {y as sentence}.", does: "if c: run x\nelse: run y"}
  - {says: "You may {x as sentence}.", does: may run x}
  - {says: "You may {x as sentence}. If you do, {y as sentence}.", does: "if may run x: run y"}
  - {says: "Your (foe|opponent) {x as sentence}.", does: foe run x}
  - {says: "Each player {x as sentence}.", does: "for p in players_from(me): p run x"}
  - says: "Choose one: {a as sentence}(;|,|) or {b as sentence}."
    does: |
      choose one:
        "{a}": run a
        "{b}": run b
  - says: "Choose one: {a as sentence};( or) {b as sentence}; or {c as sentence}."
    does: |
      choose one:
        "{a}": run a
        "{b}": run b
        "{c}": run c

  # Targets: which of a crowd. A card never picks itself.
  - {says: "a(n) {g as crowd}", is: target, from: "g where can_pick(this, it)"}
  - {says: "a(n) (other) random {g as crowd}", is: target, each: "[random(g where it != this and not is_dying(it))]"}
  - {says: "(all|each|the) {g as crowd}", is: target, each: in_order(g)}
  - {says: "your {g as crowd}", is: target, each: in_order(g where it.holder == me)}
  - {says: this, is: target, means: this}
  - {says: [it, its, them, their], is: target, each: that}

  # Crowds: a noun, with any qualities before it and a feature after it.
  - {says: creature(s), is: crowd, means: players.field}
  - {says: "{tribe}(s)", is: crowd, means: players.field where it.tribe == tribe}
  - {says: hero(es), is: crowd, means: players.throne}
  - {says: character(s), is: crowd, means: players.field + players.throne}
  - {says: enem(y|ies), is: crowd, means: foe.field + foe.throne}
  - {says: weapon(s), is: crowd, means: players.arms}
  - {says: secret(s), is: crowd, means: players.secrets}
  - {says: attacker, is: crowd, means: "[attacking]"}
  - {says: defender, is: crowd, means: "[defending]"}
  - {says: this, is: crowd, means: "[this]"}
  - {says: it, is: crowd, means: that}
  - {says: "{s as sort} in {z as place}", is: crowd, means: z where s}
  - {says: "{q as quality} {g as crowd}", is: crowd, means: g where q}
  - {says: "{g as crowd} with {f as feature}", is: crowd, means: g where f}
  - {says: "{g as crowd} {p as holder}", is: crowd, means: g where it.holder == p}
  - {says: "while {q as quality}, this", is: crowd, means: "[this] where q"}
  - {says: "while {c as condition}, {g as crowd}", is: crowd, means: g where c}
  - {says: (your|friendly), is: quality, means: it.holder == me}
  - {says: enemy, is: quality, means: it.holder == foe}
  - {says: other, is: quality, means: it != this}
  - {says: damaged, is: quality, means: it.damage > 0}
  - {says: undamaged, is: quality, means: it.damage == 0}
  - {says: frozen, is: quality, means: "has(it, Frozen)"}
  - {says: "{k as trait}", is: feature, means: "has(it, k)"}
  - {says: "{n as number} or less power", is: feature, means: power_of(it) <= n}
  - {says: "{n as number} or more power", is: feature, means: power_of(it) >= n}
  - {says: "{n as number} or less health", is: feature, means: health_left(it) <= n}
  - {says: "{n as number} or more health", is: feature, means: health_left(it) >= n}
  - {says: "cost {n as number} or less", is: feature, means: it.cost <= n}
  - {says: "cost {n as number} or more", is: feature, means: it.cost >= n}

  # Cards that are not in play.
  - {says: creature(s), is: type, means: it.kind == creature}
  - {says: spell(s), is: type, means: it.kind == spell}
  - {says: weapon(s), is: type, means: it.kind == weapon}
  - {says: secret(s), is: type, means: it.is_secret}
  - {says: "{tribe}(s)", is: type, means: it.tribe == tribe}
  - {says: "{s as type}", is: sort, means: s}
  - {says: card(s), is: sort, means: "true"}
  - {says: (your|their) hand, is: place, means: me.hand}
  - {says: (your|their) library, is: place, means: me.library}
  - {says: (your|their) grave, is: place, means: me.grave}
  - {says: your (foe|opponent)'s hand, is: place, means: foe.hand}
  - {says: your (foe|opponent)'s library, is: place, means: foe.library}
  - {says: your (foe|opponent)'s grave, is: place, means: foe.grave}

  # Boons: what a card can be given. In quotes, "this" is that card.
  - {says: "{n as change} power", is: boon, does: modify power_of(t) to value + n}
  - {says: "{n as change} health", is: boon, does: modify health_of(t) to value + n}
  - {says: "{n as change}/{m as change}", is: boon, does: "modify power_of(t) to value + n\nmodify health_of(t) to value + m"}
  - {says: "{k as trait}", is: boon, does: "modify has(t, k) to true"}
  - {says: ["{one as boon} and {more as boon}", "{one as boon}, {more as boon}"], is: boon, does: "run one\nrun more"}
  - says: '"Death: {then as sentences}(.)"'
    is: boon
    does: |
      before dies(t):
        for this in [t]:
          that = this
          this.holder run then
  - says: '"(Whenever|When|At) {e as event}, {then as sentences}(.)"'
    is: boon
    does: |
      on t: after happens:
        for this in [t]:
          this.holder run:
            if e:
              that = card
              run then

  # Conditions.
  - {says: "{p as holder} a(n) {g as crowd}", is: condition, means: any(g where it.holder == p)}
  - {says: "{p as holder} no {g as crowd}", is: condition, means: not any(g where it.holder == p)}
  - {says: "{p as holder} {n as number} or more {g as crowd}", is: condition, means: count(g where it.holder == p) >= n}
  - {says: "(a|an|the|) {g as crowd} is {q as quality}", is: condition, means: any(g where q)}
  - {says: "(a|an|the|) {g as crowd} is a(n) {s as type}", is: condition, means: any(g where s)}
  - {says: "(a|an|the|) {g as crowd} has {f as feature}", is: condition, means: any(g where f)}
  - {says: that kills it, is: condition, means: any(that where is_dying(it))}
  - {says: it survives, is: condition, means: any(that where not is_dying(it))}
  - {says: it is your turn, is: condition, means: turn == me}

  # Small words.
  - {says: "+{n as number}", is: change, means: n}
  - {says: "-{n as number}", is: change, means: -n}
  - {says: "{n as number} less", is: discount, means: -n}
  - {says: "{n as number} more", is: discount, means: n}
  - {says: this turn, is: duration, means: end of turn}
  - {says: until your next turn, is: duration, means: my next turn}
  - {says: you(r), is: party, means: "[me]"}
  - {says: [your (foe|opponent)('s), enemy], is: party, means: "[foe]"}
  - {says: [all, each, a player], is: party, means: players}
  - {says: you (have|control), is: holder, means: me}
  - {says: your (foe|opponent) (has|controls), is: holder, means: foe}
  - {says: "{whose as target}('s|) power", is: amount, means: power_of(whose)}
  - {says: "{whose as target}('s|) health", is: amount, means: health_left(whose)}
  - {says: "{whose as target}('s|) cost", is: amount, means: whose.cost}
  - {says: "the number of {g as crowd}", is: amount, means: count(g)}
  - {says: your armor, is: amount, means: me.armor}
  - {says: Wolves, is: card, means: card("Wolf")}

  # Events. Afterwards "it" is the card that arrived, died, was hurt or was cast.
  - {says: "(a|an|the|) {g as crowd} arrives", is: event, means: (what == "arrival" or what == "arming") and card in g}
  - {says: "(a|an|the|) {g as crowd} dies", is: event, means: (what == "death" or what == "breaking") and card in g}
  - {says: "(a|an|the|) {g as crowd} attacks", is: event, means: what == "attack" and (card in g or cause in g)}
  - {says: "(a|an|the|) {g as crowd} is attacked", is: event, means: what == "defence" and card in g}
  - {says: "(a|an|the|) {g as crowd} takes damage", is: event, means: what == "damage" and card in g}
  - {says: "(a|an|the|) {g as crowd} is healed", is: event, means: what == "healing" and card in g}
  - says: "(a|an|the|) {g as crowd} damages (a|an|the|) {victims as crowd}"
    is: event
    means: what == "wound" and cause in g and card in victims
  - says: "{who as party} cast(s) a(n) (other) {s as sort}"
    is: event
    means: what == "casting" and turn in who and card != this and any([card] where s)
  - {says: "{who as party} draw(s) a card", is: event, means: what == "draw" and card.holder in who}
  - {says: "the start of {who as party} turn", is: event, means: what == "dawn" and turn in who}
  - {says: "the end of {who as party} turn", is: event, means: what == "dusk" and turn in who}

tests:
  - name: Mana limits what can be cast, and a new creature must wait
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Scout, Wolf], library: [Ogre]}}
    moves:
      - {refused: cast Wolf, why: costs 2}
      - cast Scout
    refused: [attack Hero with Scout]
    expect: me.mana == 0

  - name: A Wall must be attacked first, hits back, and keeps its damage
    pick: [Swarm, Fortress]
    given: {seat 1: {field: [Scout]}, seat 2: {field: [Wall]}}
    moves:
      - {refused: attack Hero with Scout, why: guardian}
      - attack Wall with Scout
      - end turn
    expect: [card("Scout") in seat(1).grave, first(seat(2).field).damage == 2]

  - name: Surge lasts until the turn ends
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Surge], field: [Wolf]}}
    moves: [cast Surge, Wolf, expect: power_of(first(me.field)) == 6, end turn]
    expect: power_of(first(seat(1).field)) == 3

  - name: Nest brings three Squirrels, which the Captain leads
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Nest], field: [Captain], crystals: 2}}
    moves: [cast Nest]
    expect: [count(me.field) == 4, all(me.field where power_of(it) == 2)]

  - name: The Captain does not arm his hero
    pick: [Swarm, Fortress]
    given: {seat 1: {field: [Captain]}}
    expect: power_of(top(me.throne)) == 0

  - name: Quake kills a Squirrel, which leaves no body, and a Martyr, whose owner draws
    pick: [Fortress, Swarm]
    given: {seat 1: {hand: [Quake], crystals: 3}, seat 2: {hand: [], field: [Squirrel, Martyr]}}
    moves: [cast Quake]
    expect: [not foe.field, count(foe.grave) == 1, count(foe.hand) == 1]

  - name: An empty library hurts, and can lose the game
    pick: [Swarm, Fortress]
    given: {seat 2: {library: []}, Hero: {damage: 18}}
    moves: [end turn]
    expect: [seat 1 wins, seat 2 loses]

  - name: A Shield takes one blow, and armor takes what it can
    given: {seat 1: {field: [Wolf, Knight, Ogre]}, seat 2: {field: [Tin Squire], armor: 3}}
    moves: [attack Tin Squire with Wolf, attack Tin Squire with Knight, attack Hero with Ogre]
    expect: [not foe.field, foe.armor == 0, hero_of(foe).damage == 1]

  - name: Stealth ends with an attack
    given: {seat 1: {field: [Alley Cat]}, seat 2: {field: [Ogre]}}
    moves: [attack Hero with Alley Cat, end turn, attack Alley Cat with Ogre]
    expect: card("Alley Cat") in foe.grave

  - name: What is Immune takes no damage
    given: {seat 1: {hand: [Charmed Life], field: [Scout]}, seat 2: {field: [Wall]}}
    moves: [cast Charmed Life, Scout, attack Wall with Scout]
    expect: [card("Scout") in me.field, not foe.field]
