gamedef: 1
game: evil-plans
title: Evil Plans
players: {min: 2, max: 4, default: 4}
packs:
  - packs/evil-plans/town.yaml
  - packs/evil-plans/baroness-gilt.yaml
  - packs/evil-plans/doctor-voltaic.yaml
  - packs/evil-plans/bone-regent.yaml
  - packs/evil-plans/mother-briar.yaml
library:
  - packs/evil-plans/high-tide.yaml

rules: |
  You are a villain with three Evil Plans and {rounds} rounds to carry them out. The most Victory Points
  wins.

  Setup
  Lay out the Locations as the town. On each put one of the town's Heroes, at random, to guard it.

  Each player takes a villain, and lays its three Plans face up. Shuffle its Minions, Relics, Plots and
  Tricks as your Villain deck, and draw four. Shuffle its Heroes, Items and Effects as your Fate deck,
  which your rivals play against you. Each deck has its own discards: shuffle them in when the Villain
  deck runs out, or the Fate deck can't turn up two cards.

  Seat 1 starts with no gold, and each later seat with {seat_gold} more than the one before. Everyone
  starts on guard. Seat 1 goes first, and play goes to the left.

  Your turn
  Collect 2 gold, and stop being on guard. Take three actions, alike or not, and then draw up to four
  cards.
  - Plunder: take 2 gold.
  - Play: pay for a card. Minions and Relics stay in your lair; a Plot happens once.
  - Use ability: do what your villain's own card says, once a turn.
  - Challenge: fight a Hero for the Location it guards. Your might is your Minions' strength; pay 1 gold
    for each point it falls short of the Hero's. The Hero is discarded, you lose your weakest Minion, and
    you take the Location, whose text now holds for you.
  - Tip off: tell the Heroes about a rival who is not on guard, for 1 gold in reward. Turn up two cards of
    that rival's Fate deck, play one and discard the other. That rival is then on guard.
  - Recover: take one setback off a foiled Plan. With the last, its Hero is discarded.
  - Smash: pay the cost of an Item that troubles you, and discard it.
  - Complete: pay for a Plan that is not foiled, and whose goal you meet. It is yours for good, and
    unlocks its ability.
  - Regroup: take 1 gold, and swap your hand for a new one.

  Fate
  When a Fate card is picked against you, you may cancel it by paying for a Trick from your hand.
  Otherwise do what it says. Heroes and Items trouble you while they stay; an Effect happens once.

  The rival who plays a Hero chooses what it does. It seizes one of your Locations, and guards it in town
  for anyone to challenge. Or it foils a Plan that is neither completed nor foiled, which gets one
  setback, or two if the Hero's printed strength is 5 or more. With nothing to seize or foil, it is
  discarded.

  The end
  After {rounds} rounds, score your completed Plans' points, 1 for each Hero you have defeated and 1 for
  each Location you control. With two players, add the first number of your villain's handicap. With
  three, add the second, and 1 more for seats 1 and 3. The most wins, and a tie is shared.

options:
  rounds:
    default: 7
    min: 1
    max: 20
    help: How many turns each villain gets.
  seat_gold:
    default: 2
    min: 0
    max: 4
    help: The gold that each seat starts with, over the seat before it.

card:
  kind:
    one_of: [minion, relic, plot, trick, plan, hero, item, effect, location]
    help: Minions, Relics, Plots and Tricks make the Villain deck; Heroes, Items and Effects the Fate deck.
  cost:
    min: 0
    max: 30
    optional: true
    help: The gold it takes to play the card, complete the Plan or smash the Item.
  strength:
    min: 0
    max: 9
    optional: true
    help: Of a Minion or a Hero.
  points:
    min: 0
    max: 20
    optional: true
    help: A Plan's Victory Points.
  goal:
    type: script
    gives: truth
    optional: true
    help: What must be true to complete the Plan.
  does:
    type: script
    optional: true
    help: What happens when the card is played. On a Fate card, `me` is its victim.

groups:
  villains:
    each: villain
    per: player
    fields:
      handicap:
        type: number
        list: true
        help: Victory Points added with two players, and with three.
      ability:
        type: script
        help: What the action "use ability" does.
      ability_name:
        default: once a turn
        help: What that action's button calls it.
    back: "{villain}"
    cards:
      - name: Henchman
        kind: minion
        copies: 3
        cost: 1
        strength: 2

display:
  sort: [kind, cost]
  colors:
    minion: red
    relic: orange
    plot: purple
    trick: magenta
    plan: yellow
    hero: cyan
    item: blue
    effect: blue
    location: green

layout:
  design: rules
  corner: cost
  stats: [strength, points]
  hide: [villain.ability_name]
  icons:
    minion: mask
    relic: gem
    plot: scroll
    trick: eye
    plan: crown
    hero: shield
    item: key
    effect: bolt
    location: tower
    Baroness Gilt: coin
    Doctor Voltaic: flask
    The Bone Regent: skull
    Mother Briar: leaf
    Captain Undertow: wave
    Evil Plans: tower

checks:
  - for: villain in villains
    require: count(villain.cards where it.kind == plan) == 3
    why: "{villain} needs exactly three Plans."
  - for: villain in villains
    require: count(villain_cards(villain)) >= 10
    why: "{villain} has {count(villain_cards(villain))} cards in the Villain deck, which needs at least 10."
  - for: [villain in villains, "sort in [hero, item, effect]"]
    require: sort in villain.cards.kind
    why: "The Fate deck of {villain} has no {sort}."
  - for: card in cards where card.kind in [minion, relic, plot, trick, plan, item]
    require: card.cost != none
    why: "{card} needs a cost, even if it is 0."
  - for: card in cards where card.kind in [minion, hero]
    require: card.strength != none
    why: "{card} needs a strength."
  - for: card in cards where card.kind == plan
    require: card.points != none
    why: "{card} needs points."
  - require: count(town_heroes) >= count(cards where it.kind == location)
    why: Every Location needs a Hero to guard it. Add one that belongs to no villain.

zones:
  town:
    ordered: false
    help: The Locations that Heroes hold.
  watch:
    ordered: false
    under: town
    when_empty: goes
    help: The town's own Heroes.
  omens:
    ordered: false
    when_empty: goes
    help: The Fate cards just turned up.
  deck:
    per: player
    seen_by: nobody
    help: Your Villain deck.
  hand:
    per: player
    seen_by: owner
    ordered: false
  lair:
    per: player
    ordered: false
    help: Your Minions and Relics.
  domain:
    per: player
    ordered: false
    help: The Locations you control.
  plans:
    per: player
    ordered: false
    help: Your Evil Plans still to complete.
  triumphs:
    per: player
    ordered: false
    help: Your completed Plans, whose abilities you now have.
  troubles:
    per: player
    ordered: false
    help: The Heroes and Items played against you.
  discards:
    per: player
    ordered: false
    shown: heap
    when_empty: goes
  fate:
    per: player
    seen_by: nobody
    help: Your Fate deck, which rivals play against you.
  past:
    per: player
    ordered: false
    shown: heap
    when_empty: goes
    help: Your used Fate cards.

variables:
  round:
    default: 1
    shown: false
    help: The round being played.
  actions_left:
    help: Of this turn's three.
  gold:
    per: player
    help: It is kept from turn to turn.
  victories:
    per: player
    help: How many Heroes you have defeated.
  used_ability:
    per: player
    type: truth
    help: Whether you have used it this turn.
  on_guard:
    per: player
    type: truth
    help: Somebody has tipped off the Heroes about you since your last turn.
  counters:
    per: card
    shown: false
    help: Charges, thorns and the like. The cards say what they do.
  setbacks:
    per: card
    help: The steps of recovery that a foiled Plan still needs.
  post:
    per: card
    type: card
    optional: true
    shown: false
    help: The Location that a Hero guards, or the Plan it foils.

shows:
  table:
    Round: min(round, rounds)
    Last round: rounds
  player:
    Victory Points: score(player)
    Might: max(0, might(player))
    Handicap: handicap(player) if handicap(player) != 0 else none
  card:
    cost: to_pay(me, card) if card in me.hand else none
    guards: card.post if card in players.troubles and card.post in town else none
    foils: card.post if card.post in players.plans else none
    thorny: card.counters > 0 and card.kind == location
    charges: card.counters if card.counters > 0 and card.kind == relic else none
    dents: card.counters if card.counters > 0 and card.kind == minion else none
    progress: card.counters if card.counters > 0 and card.kind == plan else none
    counters: card.counters if card.counters > 0 and card.kind not in [location, relic, minion, plan] else none

define:
  # Who and what
  villain_cards(villain): villain.cards where it.kind in [minion, relic, plot, trick]
  town_heroes: cards where it.kind == hero and it.villain == none
  minions(player): player.lair where it.kind == minion
  relics(player): player.lair where it.kind == relic
  guards: (watch + players.troubles) where it.post in town
  handicap(player): nth(player.villain.handicap + [0, 0, 0], count(players) - 1)

  # Numbers that cards can modify
  income(player): 2
  loot(player): 2
  hand_size(player): 4
  price(player, card): card.cost
  might(player): sum(minions(player).strength)
  defence(hero as card): hero.strength

  # The same, never below nothing
  to_pay(player, card): max(0, price(player, card))
  bribe(hero as card): max(0, defence(hero) - max(0, might(me)))
  ready_tricks(player): player.hand where it.kind == trick and player.gold >= to_pay(player, it)

  # Events that cards can act before, after or instead of
  start_turn(player): |
    player.gold += max(0, income(player))
    player.used_ability = false
    player.on_guard = false

  draw_cards(player, amount as number): |
    repeat amount times:
      if not player.deck:
        move player.discards to player.deck
        shuffle player.deck
      draw 1 from player.deck to player.hand

  lose_gold(player, amount as number): |
    let lost = min(amount, player.gold)
    if lost > 0:
      player.gold -= lost
      say "{player} loses {lost} gold."

  lose_minion(player, minion as card): |
    say "{player} loses {minion}."
    discard(minion)

  defeat(player, hero as card): |
    say "{player} defeats {hero} and takes {hero.post}."
    move hero.post to player.domain
    player.victories += 1
    discard(hero)

  seize(player, location as card, hero as card): |
    say "{hero} seizes {location} from {player}."
    move location to town
    move hero to player.troubles
    hero.post = location

  foil(player, plan as card, hero as card): |
    say "{hero} foils {plan}!"
    plan.setbacks = 2 if hero.strength >= 5 else 1
    move hero to player.troubles
    hero.post = plan

  suffer(player, card): |
    if card.kind == hero:
      choose target in player.domain + player.plans where target.setbacks == 0 asking "What does {card} seize or foil?":
        if target.kind == location:
          seize(player, target, card)
        else:
          foil(player, target, card)
    elif card.kind == item:
      move card to player.troubles
    player run card.does

  # Housekeeping
  lose_weakest_minion(player): |
    if minions(player):
      lose_minion(player, lowest(minions(player), it.strength))

  discard(card): |
    card.counters = 0
    card.post = none
    if card.owner == none:
      move card to out_of_play
    elif card.kind in [hero, item, effect]:
      move card to card.owner.past
    else:
      move card to card.owner.discards

  # For bots: the gold to keep for the cheapest Plan that lacks only gold, and whether a move dips into it.
  ripe_plans: me.plans where it.goal()
  savings: min(ripe_plans.cost) if ripe_plans else 0
  thrift(amount as number): 25 if amount > 0 and savings > 0 and me.gold + 4 >= savings else 0

actions:
  plunder:
    label: plunder (+{max(0, loot(me))} gold)
    help: Take 2 gold.
    do: me.gold += max(0, loot(me))

  play:
    label: play {card} ({to_pay(me, card)} gold)
    help: Pay for a Minion, a Relic or a Plot.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    require:
      - rule: card.kind != trick
        why: A Trick can only answer a Fate card.
      - rule: me.gold >= to_pay(me, card)
        why: "{card} costs {to_pay(me, card)} gold, and you have {me.gold}."
    do: |
      me.gold -= to_pay(me, card)
      move card to (me.discards if card.kind == plot else me.lair)
      run card.does

  use_ability:
    label: use ability ({me.villain.ability_name})
    help: Do what your villain does best, once a turn.
    require:
      - rule: not me.used_ability
        why: You have used your ability this turn.
    do: |
      me.used_ability = true
      run me.villain.ability

  challenge:
    label: challenge {hero} for {hero.post} ({bribe(hero)} gold)
    help: Take a Location from its Hero. Gold makes up for might, and you lose your weakest Minion.
    choose:
      hero: guards
    ask: {hero: Which Hero do you challenge?}
    require:
      - rule: me.gold >= bribe(hero)
        why: "Your might is {might(me)} against {defence(hero)}, and you lack the gold to make it up."
    do: |
      me.gold -= min(me.gold, bribe(hero))
      defeat(me, hero)
      lose_weakest_minion(me)

  tip_off:
    label: tip off about {rival}
    help: Take 1 gold, turn up two of a rival's Fate cards, and play one against them.
    choose:
      rival: opponents
    ask: {rival: About which rival do you tip off the Heroes?}
    require:
      - rule: not rival.on_guard
        why: "{rival} is on guard until their next turn."
    do: |
      me.gold += 1
      rival.on_guard = true
      if count(rival.fate) < 2:
        move rival.past to rival.fate
        shuffle rival.fate
      draw 2 from rival.fate to omens
      choose omen in omens asking "Which Fate card do you play against {rival}?":
        rival may choose answer in ready_tricks(rival) asking "Do you pay for a Trick to cancel {omen}?":
          rival.gold -= to_pay(rival, answer)
          move answer to rival.discards
          say "{rival} cancels {omen} with {answer}."
          rival run answer.does
        else:
          suffer(rival, omen)
      move omens to rival.past

  recover:
    help: Take one setback off a foiled Plan. With the last, its Hero leaves.
    choose:
      plan: me.plans where it.setbacks > 0
    ask: {plan: Which Plan do you recover?}
    do: |
      plan.setbacks -= 1
      if plan.setbacks == 0:
        say "{plan} is under way again."
        for hero in me.troubles where hero.post == plan:
          discard(hero)

  smash:
    label: smash {item} ({item.cost} gold)
    help: Pay to be rid of an Item.
    choose:
      item: me.troubles where it.kind == item
    ask: {item: Which Item do you smash?}
    require:
      - rule: me.gold >= item.cost
        why: "Smashing {item} costs {item.cost} gold."
    do: |
      me.gold -= item.cost
      discard(item)

  complete:
    label: complete {plan} ({plan.cost} gold)
    help: Pay for a Plan whose goal you meet. It scores, and unlocks its ability.
    choose:
      plan: me.plans
    ask: {plan: Which Plan do you complete?}
    require:
      - rule: plan.setbacks == 0
        why: "{plan} is foiled. Recover it first."
      - rule: plan.goal()
        why: "You don't meet the goal of {plan}."
      - rule: me.gold >= plan.cost
        why: "{plan} costs {plan.cost} gold, and you have {me.gold}."
    do: |
      me.gold -= plan.cost
      move plan to me.triumphs
      say "{me} completes {plan}, for {plan.points} Victory Points!"

  regroup:
    help: Take 1 gold, discard your hand and draw a new one.
    do: |
      me.gold += 1
      move me.hand to me.discards
      draw_cards(me, hand_size(me))

setup: |
  for place in cards where place.kind == location:
    let guard = random(town_heroes - watch)
    move place to town
    move guard to watch
    guard.post = place
  for p in players:
    move p.villain.cards where it.kind == plan to p.plans
    move p.villain.cards where it.kind in [hero, item, effect] to p.fate
    move villain_cards(p.villain) to p.deck
    shuffle p.fate
    shuffle p.deck
    draw_cards(p, hand_size(p))
    p.gold = seat_gold * (p.seat - 1)
    p.on_guard = true

flow: |
  take turns until round > rounds:
    start_turn(me)
    actions_left = 3
    while actions_left > 0:
      act plunder, play, use_ability, challenge, tip_off, recover, smash, complete, regroup
      actions_left -= 1
    draw_cards(me, hand_size(me) - count(me.hand))
    if me.seat == count(players):
      round += 1

score: |
  let completed_plans = sum(me.triumphs.points)
  let heroes_defeated = me.victories
  let locations = count(me.domain)
  let odd_seat = 1 if count(players) == 3 and me.seat != 2 else 0
  let small_table = handicap(me)
  return completed_plans + heroes_defeated + locations + odd_seat + small_table

strategies:
  schemer:
    help: Completes what it can, saves for a Plan within reach, takes cheap Locations and hinders the leader.
    score:
      complete: 200 + plan.points
      recover: 100 + plan.points if plan.goal() else 32
      challenge: 85 - 8 * bribe(hero) - thrift(bribe(hero)) + (60 if round == rounds and not ripe_plans else 0)
      use_ability: 62
      play: 60 + card.cost - thrift(to_pay(me, card)) - (25 if round == rounds else 0)
      smash: 50 - thrift(item.cost) - 3 * round
      tip_off: 44 + score(rival) // 2 + count(rival.domain)
      plunder: 55 if me.gold < savings else 40 - me.gold
      regroup: 41 if all(me.hand where it.kind == trick) and count(me.hand) > 1 else 0
      omen: 2 if omen.kind == hero else 1
      answer: 1
      target: 6 if target.kind == location else target.points
smart: schemer

tests:
  - name: Every Location starts with one Hero, and later seats with a head start
    expect:
      - count(town) == 6 and count(distinct(guards.post)) == 6
      - all(players where count(it.hand) == 4 and count(it.plans) == 3 and count(it.fate) == 8)
      - seat(2).gold == 2 and seat(4).gold == 6
      - all(players where score(it) == 0)

  - name: Two players start with their first handicap
    players: 2
    pick: [Mother Briar, Doctor Voltaic]
    expect:
      - score(seat(1)) == -3 and score(seat(2)) == 3

  - name: Three players start with their second handicap, and seats 1 and 3 with a point
    players: 3
    pick: [The Bone Regent, Mother Briar, Doctor Voltaic]
    expect:
      - score(seat(1)) == -2 + 1 and score(seat(2)) == -1 and score(seat(3)) == 1 + 1

  - name: A turn is 2 gold, three actions and drawing up to four
    given:
      seat 1: {hand: [Henchman]}
    moves:
      - plunder
      - play Henchman
      - expect: seat 1 to move
      - plunder
    expect:
      - seat(1).gold == 5
      - might(seat(1)) == 2
      - count(seat(1).hand) == 4
      - seat 2 to move

  - name: Cards must be paid for, a Trick can't be played, and the ability works once a turn
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {hand: [Hired Duellist, Hush Money]}
    moves:
      - refused: play Hired Duellist
        why: costs 3 gold
      - refused: play Hush Money
        why: only answer
      - use ability
      - refused: use ability
        why: this turn

  - name: Regrouping swaps the hand, and discards are reshuffled when the deck runs out
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {hand: [Hush Money, Foreclose], deck: [Henchman]}
    moves:
      - regroup
    expect:
      - count(seat(1).hand) == 3
      - seat(1).gold == 3

  - name: A challenge pays for missing might, scores, and costs the weakest Minion
    players: 2
    pick: [The Bone Regent, Doctor Voltaic]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {lair: [Henchman, Barrow Knight], gold: 0}
    moves:
      - expect: bribe(card("The Gatekeeper")) == 0
      - challenge The Gatekeeper for The Mint
    expect:
      - score(seat(1)) == 2 + handicap(seat(1))
      - might(seat(1)) == 3
      - seat(1).gold == 2

  - name: Without the might or the gold there is no challenge
    players: 2
    pick: [The Bone Regent, Doctor Voltaic]
    given:
      town: [The Mint]
      watch: [The Gatekeeper]
      The Gatekeeper: {post: The Mint}
      seat 1: {gold: 2}
    moves:
      - refused: challenge The Gatekeeper for The Mint
        why: lack the gold
      - plunder
      - challenge The Gatekeeper for The Mint
    expect:
      - seat(1).gold == 1

  - name: Nobody can be tipped off about while on guard
    players: 3
    pick: [Baroness Gilt, Doctor Voltaic, The Bone Regent]
    given:
      seat 2:
        fate: [Short Circuit, Lightning Rod]
        hand: []
        on_guard: false
    moves:
      - refused: tip off about seat 3
        why: on guard
      - tip off about seat 2
      - Short Circuit
      - pass
      - refused: tip off about seat 2
        why: on guard
    expect:
      - seat(1).gold == 3
      - count(seat(2).past) == 2

  - name: A Hero seizes a Location, which anyone may then challenge for
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      watch: []
      seat 1: {gold: 2}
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
      - expect: not seat(2).domain
      - challenge The Safety Inspector for The Mint
    expect:
      - card("The Mint") in seat(1).domain
      - not seat(2).troubles

  - name: A Plan foiled by a strong Hero takes two actions to recover
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 2:
        fate: [The Honest Clerk]
        hand: []
        on_guard: false
        lair: [Golden Goose]
        gold: 20
    moves:
      - tip off about seat 2
      - The Honest Clerk
      - pass
      - Corner the Market
      - plunder
      - plunder
      - recover Corner the Market
      - refused: complete Corner the Market
        why: foiled
      - recover Corner the Market
      - complete Corner the Market
    expect:
      - not seat(2).troubles
      - score(seat(2)) == card("Corner the Market").points + handicap(seat(2))

  - name: A Plan foiled by a weak Hero takes one action to recover
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 2:
        fate: [Robin of the Rooftops]
        hand: []
        on_guard: false
    moves:
      - tip off about seat 2
      - Robin of the Rooftops
      - pass
      - Corner the Market
      - plunder
      - plunder
      - recover Corner the Market
    expect:
      - not seat(2).troubles

  - name: A Hero with nothing to seize or foil is discarded, but its text still happens
    players: 2
    pick: [Doctor Voltaic, Baroness Gilt]
    given:
      seat 2:
        fate: [Robin of the Rooftops]
        hand: []
        on_guard: false
        plans: []
        gold: 5
    moves:
      - tip off about seat 2
      - Robin of the Rooftops
      - pass
    expect:
      - count(seat(2).past) == 1
      - seat(2).gold == 3

  - name: A Trick cancels a Fate card, at its cost
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 2:
        fate: [Lightning Rod]
        hand: [Electric Fence]
        on_guard: false
        gold: 1
    moves:
      - tip off about seat 2
      - Lightning Rod
      - Electric Fence
    expect:
      - not seat(2).troubles
      - seat(2).gold == 0
      - seat 1 to move

  - name: An Item stays until it is smashed
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 2:
        fate: [Lightning Rod]
        hand: []
        on_guard: false
        gold: 0
    moves:
      - tip off about seat 2
      - Lightning Rod
      - pass
      - plunder
      - plunder
      - smash Lightning Rod
    expect:
      - not seat(2).troubles
      - seat(2).gold == 0

  - name: Used Fate cards are shuffled back when fewer than two are left
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 2:
        fate: [Lightning Rod]
        hand: []
        on_guard: false
        past: [Short Circuit]
    moves:
      - tip off about seat 2
    expect:
      - count(omens) == 2

  - name: A Plan needs its goal and its gold
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      seat 1: {lair: [Golden Goose]}
    moves:
      - refused: complete Gild the Moon
        why: goal
      - refused: complete Corner the Market
        why: costs

  - name: The most Victory Points wins after the last round
    players: 2
    pick: [Baroness Gilt, Doctor Voltaic]
    given:
      round: 7
      seat 2: {victories: 1}
    moves:
      - plunder
      - plunder
      - plunder
      - plunder
      - plunder
      - plunder
    expect:
      - seat 2 wins
      - seat 1 loses
