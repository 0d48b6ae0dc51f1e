gamedef: 1
game: kingdom
title: Kingdom
players: {min: 2, max: 4}

rules: |
  Build a deck, and own the most points when the game ends.

  Setup
  Each player shuffles 7 Tins and 3 Crofts as their deck, and draws five cards. Lay out the supply, face up:
  - The other Tins, and all the Bronzes and Ambers.
  - Crofts, Manors and Shires: 8 of each with two players, and 12 with more.
  - Blights: 10 with two players, 20 with three and 30 with four.
  - Ten of the other piles, drawn at random. A pile of Victory cards has as many as the Shires.

  Seat 1 starts, and play goes to the left.

  Your turn
  You have one Action and one Buy, and cards may give you more. First play Action cards, each of which uses an Action.
  Then play your Treasures, and spend their coins: each Buy takes one card from the supply, for its cost. Whatever you
  buy or gain goes to your discard pile, which is open to all. Last, discard your hand and all that you played, and
  draw five cards. Any Actions, Buys and coins that are left are lost.

  Whenever you need a card from an empty deck, shuffle your discards to make a new one.

  Playing a card
  Do as much of a card as you can, from the top down. "+1 Card" means that you draw one. A card that you gain comes
  from the supply. One that you trash or discard comes from your hand, unless it says otherwise, and a trashed card is
  out of the game. One that does something in your next turn, or until then, stays in play for that turn.

  The end
  The game ends after a turn in which the Shires run out, or a third pile does. Add up the points of all your cards.
  Of players with equal points, one who has had fewer turns wins; if those are equal too, they share the win.

card:
  types: {one_of: [Action, Treasure, Victory, Curse, Attack, Reaction], list: true}
  cost: {min: 0, max: 12}
  coins: {default: 0, help: What it gives when it is played.}
  points: {default: 0, help: What it is worth at the end.}
  effect: {type: script, from: text}
  bonus: {gives: number, default: 0, help: The points that its text is worth.}

cards:
  - {name: Tin, types: Treasure, cost: 0, coins: 1, copies: 60}
  - {name: Bronze, types: Treasure, cost: 3, coins: 2, copies: 40}
  - {name: Amber, types: Treasure, cost: 6, coins: 3, copies: 30}
  - {name: Croft, types: Victory, cost: 2, points: 1, copies: 24}
  - {name: Manor, types: Victory, cost: 5, points: 3, copies: 12}
  - {name: Shire, types: Victory, cost: 8, points: 6, copies: 12}
  - {name: Blight, types: Curse, cost: 0, points: -1, copies: 30}

groups:
  piles: {each: pile, draw: 10}
piles: {from: sheets/kingdom.csv, columns: {pile: Name, name: Name}}

checks:
  - for: c in cards where c.effect
    require: any(c.types where it not in [Victory, Curse, Attack, Reaction])
    why: "{c} can never be played, so its text does nothing. Make it an Action too, or write `When you gain this, ...`."

zones:
  supply: {ordered: false}
  trash: {ordered: false, shown: pile}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  aside: {per: player, seen_by: owner, ordered: false, shown: spread, when_empty: goes, help: Cards off the top of the deck.}
  played: {per: player, shown: spread, place: middle, when_empty: goes}
  discards: {per: player, shown: pile, beside: deck}

variables:
  actions_left: {default: 1, resets: turn, shown: false}
  buys_left: {default: 1, resets: turn, shown: false}
  actions_played: {resets: turn, shown: false}
  coins: {resets: turn, shown: false}
  phase: {one_of: [acting, spending, buying], default: acting, resets: turn, shown: false}
  piles_at_start: {shown: false}
  turns: {per: player, shown: false, help: They break a tie.}
  is_safe: {per: player, type: truth, shown: false, help: Whether the Attack that is being played passes them by.}

shows:
  table: {Actions: actions_left, Buys: buys_left, Coins: coins, Empty piles: empty_piles}
  player: {Turns: player.turns}
  card: {cost: price(card)}

define:
  owned: me.deck + me.hand + me.aside + me.played + me.discards
  playable: me.hand where (phase == acting and Action in it.types) or (phase == spending and Treasure in it.types)
  price(card) at least 0: card.cost
  stays_in_play(card): "false"
  left_of(card): count(supply where it.name == card.name)
  empty_piles: piles_at_start - count(distinct(supply.name))
  pile_size(card): |
    if Curse in card.types: return 10 * (count(players) - 1)
    if Victory in card.types: return 8 if count(players) == 2 else 12
    return 60
  standing(player): "[score(player), -player.turns]"

  reshuffle: |
    move me.discards to me.deck
    shuffle me.deck
  lift(n as number, place as zone): |
    let short = n - count(me.deck)
    draw n from me.deck to place
    if short > 0 and me.discards:
      reshuffle
      draw short from me.deck to place
  draw_cards(n as number): lift(max(0, n), me.hand)
  gain_card(card, place as zone): move card to place
  trash_card(card): move card to trash
  discard_card(card): move card to me.discards
  put_back: |
    while count(distinct(me.aside.name)) > 1:
      secretly choose under in me.aside asking "Put which back first? The last will be on top.":
        move under to me.deck
    move me.aside to me.deck
  play_card(card): |
    coins += card.coins
    if Action in card.types: actions_played += 1
    run card.effect
    if Attack in card.types:
      for p in opponents: p.is_safe = false
  put_in_play(card): |
    move card to me.played
    play_card(card)

  # For the bot: what a card is good for in a hand, and how much it wants another.
  gives_actions(card): '"+1 Action" in card.text or "+2 Actions" in card.text'
  use_of(card): card.cost if Action in card.types else 3 * card.coins
  is_junk(card): Curse in card.types or (card.cost <= 2 and Action not in card.types and left_of(card("Shire")) > 4 and sum(owned.coins) > 6)
  wish(card): |
    let shires = left_of(card("Shire"))
    if card.points >= 6: return 100
    if card.points >= 3: return 80 if shires <= 4 else 40 if shires <= 5 else -1
    if Victory in card.types: return 30 + card.cost if shires <= 2 else -2
    if Action not in card.types: return 10 * card.cost - 1 + card.points
    if gives_actions(card): return 9 * card.cost if card.cost >= 5 else 1
    let is_crowded = 11 * count(owned where Action in it.types and not gives_actions(it)) > count(owned)
    let is_strong = Attack in card.types or "+3 Cards" in card.text or "+4 Cards" in card.text
    return 11 * card.cost if is_strong and not is_crowded else -1

actions:
  play:
    help: Play an Action card, which uses an Action; or, once you are shopping, a Treasure.
    ask: {card: "Which card do you play?"}
    choose: {card: playable}
    do: |
      if phase == acting: actions_left -= 1
      put_in_play(card)
      for p in players where p.aside:
        p run: put_back
  shop:
    label: go shopping
    help: Play no more Actions.
    do: phase = spending
  buy:
    label: buy {card} for {price(card)}
    help: Spend a Buy and coins to put a card of the supply on your discard pile.
    ask: {card: "Which card do you buy?"}
    choose: {card: supply}
    require: {rule: price(card) <= coins, why: "{card} costs {price(card)}, and you have {coins}."}
    do: |
      coins -= price(card)
      buys_left -= 1
      phase = buying
      gain_card(card, me.discards)
  end_turn:
    help: Discard your hand and what you played, and draw five cards.
    do: buys_left = 0

setup: |
  for p in players:
    move 7 "Tin" to p.deck
    move 3 "Croft" to p.deck
    shuffle p.deck
    draw 5 from p.deck to p.hand
  let box = cards where it in out_of_play
  for title in distinct(box.name):
    let stack = box where it.name == title
    move first(stack, pile_size(first(stack))) to supply
    piles_at_start += 1

flow: |
  take turns until card("Shire") not in supply or empty_piles >= 3:
    me.turns += 1
    while phase == acting and actions_left > 0 and playable:
      act play, shop

    phase = spending
    let treasures = playable
    if not any(treasures where it.effect):
      move treasures to me.played
      for treasure in treasures: play_card(treasure)
    while buys_left > 0:
      act play, buy, end_turn

    move me.aside + me.hand + (me.played where not stays_in_play(it)) to me.discards
    draw_cards(5)

score: sum(c.points + c.bonus for c in owned)
wins: all(players where standing(it) <= standing(me))

phrases:
  # What a card gives.
  - {says: ["+{n as number} Card(s).", "Draw(s) {n as number} card(s)."], does: draw_cards(n)}
  - {says: "+{n as number} Action(s).", does: actions_left += n}
  - {says: "+{n as number} Buy(s).", does: buys_left += n}
  - {says: ["+{n as number} coin(s).", "+${n as number}."], does: coins += n}
  - {says: "Worth {n as number} point(s).", into: bonus, does: n}
  - says: "Worth {n as number} point(s) for each {test as filter} you (own|have)."
    into: bonus
    does: n * count(owned where test)
  - says: "Worth {n as number} point(s) for every {lot as number} {test as filter} you (own|have)."
    into: bonus
    does: n * (count(owned where test) // lot)

  # What is done to cards.
  - {says: "Gain(s) {prize as goods}.", asking: "Gain which card?", does: "gain_card(prize, me.discards)"}
  - {says: "Gain(s) {prize as goods} (to|into|onto|on|on top of) {z as place}.", asking: "Gain which card?", does: "gain_card(prize, z)"}
  - {says: "Trash(es) {junk as target}.", asking: "Trash which card?", does: trash_card(junk)}
  - {says: "Discard(s) {spare as target}.", asking: "Discard which card?", does: discard_card(spare)}
  - {says: "Put(s) {pick as target} (into|onto|on|on top of) {z as place}.", asking: "Put which card in {z}?", does: move pick to z}
  - says: "Put(s) {pick as target} (into|onto|on|on top of) {z as place}, showing it."
    asking: Put which card in {z}?
    does: |
      show pick to players
      move pick to z
  - {says: "Return(s) {junk as target} to the supply.", asking: "Return which card?", does: move junk to supply}
  - {says: "Reveal(s) {proof as target}.", asking: "Reveal which card?", does: show proof to players}
  - {says: "Reveal(s) (your|their) hand.", that: me.hand, does: show me.hand to players}
  - {says: "Play {star as target}.", asking: "Play which card?", does: put_in_play(star)}
  - says: "Play {star as target} {n as times}."
    asking: Play which card {n}?
    does: |
      move star to me.played
      repeat n times: play_card(star)
  - says: "Discard(s) down to {n as number} card(s)( in hand)."
    if: count(me.hand) > n
    does: |
      choose (count(me.hand) - n) spare in me.hand asking "Discard down to {n} cards.":
        for c in spare: discard_card(c)
  - {says: "Draw(s) until (you|they) (have|hold) {n as number} cards( in hand).", does: draw_cards(n - count(me.hand))}
  - says: "Draw until you (have|hold) {n as number} cards, setting aside any {test as filter} you like."
    does: |
      let skipped as cards = []
      while count(me.hand) < n and (me.deck or me.discards):
        lift(1, me.aside)
        let drawn = first(me.aside - skipped)
        if any([drawn] where test):
          may secretly choose extra in [drawn] asking "Set this aside, or pass to keep it?":
            skipped += extra
        if drawn not in skipped: move drawn to me.hand
      that = skipped

  # The top of the deck. Cards that are left over go back there.
  - says: "Look(s) at {n as depth}."
    does: |
      lift(n, me.aside)
      that = me.aside
  - says: "Reveal(s) {n as depth}."
    does: |
      lift(n, me.aside)
      show me.aside to players
      that = me.aside
  - says: "Discard(s) {n as depth}."
    does: |
      lift(n, me.aside)
      that = me.aside
      for c in me.aside: discard_card(c)
  - {says: "Put(s) (the rest|them) back( in any order).", does: put_back}
  - {says: "the top card of (your|their) deck", is: depth, means: 1}
  - {says: "the top {n as number} cards of (your|their) deck", is: depth, means: n}

  # Sentences made of sentences.
  - {says: "You may {x as sentence}.", does: may run x}
  - {says: "You may {x as sentence}. If you do, {y as sentence}.", does: "if may run x: run y"}
  - {says: "If {fact as condition}, {x as sentence}.", does: "if fact: run x"}
  - {says: "{x as sentence} (for each|per) {n as tally}.", does: "repeat n times: run x"}
  - {says: "Each other player {x as sentence}.", does: "for p in opponents where not p.is_safe: p run x"}
  - says: "{x as sentence}(,) (and|then) {y as sentence}."
    does: |
      run x
      run y
  - says: "{x as sentence}, or else {y as sentence}."
    does: |
      let could = false
      if run x: could = true
      if not could: run y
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

  # What lasts, waits or answers.
  - says: "This turn, {test as filter} cost {n as sum} less."
    does: "until end of turn: modify price if any([card] where test) to value - n"
  - says: "The next time you {e as deed} a(n) {test as filter} this turn, {x as sentence}."
    does: |
      until end of turn, next time:
        after e if actor == me and any([card] where test):
          that = [card]
          run x
  - says: "Whenever you {e as deed} a(n) {test as filter} this turn, {x as sentence}."
    does: |
      until end of turn:
        after e if actor == me and any([card] where test):
          that = [card]
          run x
  - says: "At the start of your next turn, {x as sentence}."
    does: |
      until my next turn: modify stays_in_play(this) to true
      at start of my next turn: run x
  - says: "Until your next turn, when(ever) another player {e as deed} a(n) {test as filter}, they {x as sentence}."
    does: |
      until my next turn: modify stays_in_play(this) to true
      for p in opponents where not p.is_safe:
        until my next turn:
          after e if actor == p and any([card] where test):
            that = [card]
            p run x
  - says: "While this is in play, {test as filter} cost {n as sum} less."
    not_for: {types: [Victory, Curse, Attack, Reaction]}
    abilities: [{modify: price, in: played, if: "turn == me and any([card] where test)", to: value - n}]
  - says: "When you {e as deed} this, {then as sentences}"
    that: "[this]"
    abilities: [{after: e, if: card == this, do: "actor run then"}]
  - says: "While this is in play, when(ever) you {e as deed} a(n) {test as filter}, {then as sentences}"
    not_for: {types: [Victory, Curse, Attack, Reaction]}
    that: "[card]"
    abilities: [{after: e, was_in: played, if: "actor == me and card != this and any([card] where test)", do: run then}]
  - says: "(While this is in play, |)once a turn, when you {e as deed} a(n) {test as filter}, {then as sentences}"
    not_for: {types: [Victory, Curse, Attack, Reaction]}
    that: "[card]"
    abilities: [{after: e, was_in: played, once: turn, if: "actor == me and card != this and any([card] where test)", do: run then}]
  - says: "When another player plays a(n) {test as filter}, you may reveal this from your hand to {x as sentence}."
    abilities:
      - before: play_card
        in: hand
        if: actor != me and not me.is_safe and any([card] where test)
        do: |
          may choose answer in [this] asking "Reveal this against {card}?":
            show answer to players
            run x
  - {says: Be unharmed by it., does: me.is_safe = true}
  - {says: play(s), is: deed, means: play_card}
  - {says: buy(s), is: deed, means: buy}
  - {says: gain(s), is: deed, means: gain_card}
  - {says: trash(es), is: deed, means: trash_card}
  - {says: discard(s), is: deed, means: discard_card}

  # Which cards: "up to 2" + "Treasures" + "costing up to 3" + "from your discard pile".
  - {says: "{n as number} {g as lot}", is: target, from: g, count: n}
  - {says: "up to {n as number} {g as lot}", is: target, from: g, count: 0..n}
  - {says: "any number of {g as lot}", is: target, from: g, count: 0..count(g)}
  - {says: any number of them, is: target, from: me.aside, count: 0..count(me.aside)}
  - {says: "{n as number} of them", is: target, from: me.aside, count: n}
  - {says: "(all|the) {g as lot}", is: target, each: g}
  - {says: the rest, is: target, each: me.aside}
  - {says: this, is: target, each: "[this] where it in owned"}
  - {says: [it, them], is: target, each: that}
  - {says: "{test as filter}", is: lot, means: me.hand where test}
  - {says: "{test as filter} (from|in) {z as place}", is: lot, means: z where test}
  - {says: "a(n) {test as sort}", is: goods, from: supply where test}
  - {says: "{n as number} {c as card}(s)", is: goods, each: "first(supply where it == c, n)"}
  - {says: "a copy of {model as pronoun}", is: goods, each: "first(supply where it.name in model.name, 1)"}
  - {says: it, is: pronoun, means: that}
  - {says: "{test as sort}", is: filter, means: test}
  - {says: "{c as card}(s)", is: filter, means: it == c}
  - {says: card(s), is: sort, means: "true"}
  - {says: "{t as types}(s| card| cards|)", is: sort, means: t in it.types}
  - {says: "non-{t as types} card(s)", is: sort, means: t not in it.types}
  - {says: "{test as sort} other than {c as card}", is: sort, means: test and it != c}
  - {says: "{test as sort} costing up to {n as sum}", is: sort, means: test and price(it) <= n}
  - {says: "{test as sort} costing at least {n as sum}", is: sort, means: test and price(it) >= n}
  - {says: "{test as sort} costing exactly {n as sum}", is: sort, means: test and price(it) == n}
  - {says: (your|their) hand, is: place, means: me.hand}
  - {says: (your|their) deck, is: place, means: me.deck}
  - {says: (your|their) discard pile, is: place, means: me.discards}
  - {says: play, is: place, means: me.played}
  - {says: the trash, is: place, means: trash}
  - {says: among them, is: place, means: me.aside}

  # How many, and whether.
  - {says: ["{n as number}( coin| coins|)", "${n as number}"], is: sum, means: n}
  - {says: "{n as sum} more than it", is: sum, means: n + sum(price(c) for c in that) if that else -1}
  - {says: that many, is: number, means: count(that)}
  - {says: twice, is: times, means: 2}
  - {says: "{n as number} times", is: times, means: n}
  - {says: "{test as filter} in {z as place}", is: tally, means: count(z where test)}
  - {says: [card discarded, card trashed, of them], is: tally, means: count(that)}
  - {says: "Action you('ve| have|) played this turn", is: tally, means: actions_played}
  - {says: empty pile, is: tally, means: empty_piles}
  - {says: other player, is: tally, means: count(opponents)}
  - {says: "it('s| is) a(n) {test as filter}", is: condition, means: any(that where test)}
  - {says: "you have {n as number}( or more) {test as filter} in {z as place}", is: condition, means: count(z where test) >= n}
  - {says: "you have no {test as filter} in {z as place}", is: condition, means: not any(z where test)}
  - {says: "you('ve| have|) played {n as number} or more Actions this turn", is: condition, means: actions_played >= n}
  - {says: a pile is empty, is: condition, means: empty_piles > 0}

display:
  sort: [cost]
  colors: {Treasure: yellow, Victory: green, Curse: purple, Attack: red, Reaction: blue}

layout:
  design: rules
  corner: cost
  subtitle: "{types}"
  stats: [coins, points]
  footer: Kingdom
  color: "#6b5b45"
  icons: {coins: coin, points: crown, Victory: crown, Curse: skull, Reaction: shield}

strategies:
  money:
    help: Buys a Shire with 8 coins, Amber with 6 and Bronze with 3, and nothing else.
    score:
      buy: card.cost if card in [card("Shire"), card("Amber"), card("Bronze")] else -1
  forge:
    help: Like money, but buys a Forge whenever it has exactly 4 coins.
    score:
      play: 20
      buy: |
        if card.name == "Forge" and coins == 4: return 4
        return card.cost if card in [card("Shire"), card("Amber"), card("Bronze")] else -1
  steward:
    help: Buys Treasures and a few of the best Actions, and turns to points as the Shires run low.
    score:
      play: 200 + card.cost + (20 if gives_actions(card) else 0)
      buy: wish(card)
      prize: wish(prize)
      star: 1 + star.cost
      answer: 1
      extra: 1 if actions_left == 0 else -1
      junk: 5 - 2 * junk.coins if is_junk(junk) else -use_of(junk) - junk.points
      spare: 2 - use_of(spare)
      pick: use_of(pick) - 3 if pick in me.discards else pick.cost if Action in pick.types else -use_of(pick)
      under: -use_of(under)
smart: steward

# A test's `pick` puts those piles among the ten.
tests:
  - name: Two players have 8 of each Victory card and 10 Blights
    pick: [Orchard, Forge]
    expect:
      - count(distinct(supply.name)) == 7 + 10
      - left_of(card("Croft")) == 8 and left_of(card("Shire")) == 8 and left_of(card("Orchard")) == 8
      - left_of(card("Blight")) == 10 and left_of(card("Forge")) == 10 and left_of(card("Tin")) == 60 - 14
      - count(owned) == 10 and score(me) == 3

  - name: Four players have 12 and 30
    players: 4
    expect: [left_of(card("Croft")) == 12, left_of(card("Shire")) == 12, left_of(card("Blight")) == 30]

  - name: A turn has one Action and one Buy, and ends with a new hand
    pick: [Forge]
    given: {seat 1: {hand: [Forge, Forge, Bronze], deck: [Tin, Croft, Amber], discards: [Manor]}}
    moves:
      - play Forge
      - refused: play Forge
      - {refused: buy Shire, why: "costs 8, and you have 6"}
      - buy Bronze
    expect: [seat 2 to move, count(seat(1).hand) == 5, count(seat(1).deck) == 3, not seat(1).discards]

  - name: The game ends with the Shires, and a tie goes to whoever had fewer turns
    given:
      piles_at_start: 1
      supply: [Shire]
      seat 1: {hand: [Amber, Amber, Amber], deck: []}
      seat 2: {hand: [Shire], deck: []}
    moves: [buy Shire]
    expect: [score(seat(1)) == 6, score(seat(2)) == 6, seat 2 wins, seat 1 loses]

  - name: The game ends with a third pile
    given:
      piles_at_start: 4
      supply: [Shire, Blight]
    moves: [expect: empty_piles == 2, buy Blight]
    expect: game over

  - name: Cards, Actions, Buys and coins add up
    pick: [Hamlet, Revel, College, Fair, Moot]
    given:
      seat 1: {hand: [Hamlet, Revel, College, Fair, Moot], deck: [Croft, Croft, Croft, Croft, Croft, Croft, Croft, Croft, Croft]}
    moves: [play Hamlet, play Revel, play College, play Fair, play Moot]
    expect:
      - count(me.hand) == 1 + 2 + 1 + 4 and count(me.left.hand) == 6
      - actions_left == 1 - 5 + 2 + 2 + 1 + 1 and buys_left == 4 and coins == 3

  - name: A Pantry discards first, so a reshuffle brings those cards back
    pick: [Pantry]
    given: {seat 1: {hand: [Pantry, Croft, Manor, Tin], deck: []}}
    moves: [play Pantry, Croft, Manor, done]
    expect: [count(me.hand) == 2, not me.discards, actions_left == 1]

  - name: A Shrine trashes four at most
    pick: [Shrine]
    given: {seat 1: {hand: [Shrine, Croft, Croft, Tin, Tin, Tin]}}
    moves: [play Shrine, Croft, Croft, Tin, Tin]
    expect: [count(trash) == 4, coins == 1]

  - name: A Ditch that is shown stops one Attack, for its holder alone
    players: 3
    pick: [Hag, Ditch, Hamlet]
    given:
      seat 1: {hand: [Hamlet, Hag, Hag]}
      seat 2: {hand: [Ditch]}
    moves: [play Hamlet, play Hag, Ditch, play Hag, pass]
    expect: [count(seat(2).discards) == 1, count(seat(3).discards) == 2, score(seat(3)) == 3 - 2]

  - name: The last Blight goes to the left
    players: 3
    pick: [Hag]
    given:
      piles_at_start: 2
      supply: [Shire, Blight]
      seat 1: {hand: [Hag]}
    moves: [play Hag]
    expect: [card("Blight") in seat(2).discards, not seat(3).discards]

  - name: A Crier fetches a discard
    pick: [Crier]
    given: {seat 1: {hand: [Crier], discards: [Amber, Croft]}}
    moves: [play Crier, Amber]
    expect: [top(me.deck) == card("Amber"), count(me.discards) == 1]

  - name: Each Pedlar pays for the first Bronze only
    pick: [Pedlar]
    given: {seat 1: {hand: [Pedlar, Pedlar, Tin, Bronze, Bronze], deck: [Croft, Croft]}}
    moves: [play Pedlar, play Pedlar]
    expect: [coins == 5 + 2]

  - name: A Yeoman plays the Action that it turns up, even after a reshuffle
    pick: [Yeoman, Revel]
    given: {seat 1: {hand: [Yeoman], deck: [], discards: [Revel]}}
    moves: [play Yeoman, play it]
    expect: [coins == 2 + 2, actions_left == 2, count(me.played) == 2]

  - name: A Yeoman discards anything else
    pick: [Yeoman]
    given: {seat 1: {hand: [Yeoman], deck: [Amber]}}
    moves: [play Yeoman]
    expect: [coins == 2, card("Amber") in me.discards]

  - name: A Shed gains up to 4
    pick: [Shed, Forge]
    given: {seat 1: {hand: [Shed]}}
    moves: [play Shed, refused: Manor, Forge]
    expect: [card("Forge") in me.discards]

  - name: A Bailiff sends back a Victory card, of those who have one
    players: 3
    pick: [Bailiff]
    given:
      seat 1: {hand: [Bailiff]}
      seat 2: {hand: [Manor, Croft, Tin]}
      seat 3: {hand: [Tin, Blight]}
    moves: [play Bailiff, refused: Tin, Manor]
    expect:
      - top(seat(1).deck) == card("Bronze") and top(seat(2).deck) == card("Manor")
      - count(seat(3).hand) == 2

  - name: Orchards round down
    pick: [Orchard]
    given:
      seat 1: {hand: [Orchard, Orchard], deck: [Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin]}
      seat 2: {hand: [Orchard], deck: [Tin, Tin, Tin, Tin, Tin, Tin, Tin, Tin]}
    expect: [score(seat(1)) == 2, score(seat(2)) == 0]

  - name: A Levy leaves three cards
    players: 3
    pick: [Levy]
    given:
      seat 1: {hand: [Levy]}
      seat 2: {hand: [Croft, Croft, Tin, Tin, Tin]}
      seat 3: {hand: [Tin, Tin, Tin]}
    moves: [play Levy, Croft, Croft]
    expect: [count(seat(2).hand) == 3, count(seat(3).hand) == 3, coins == 2]

  - name: A Usurer pays only for a Tin
    pick: [Usurer, Hamlet]
    given: {seat 1: {hand: [Hamlet, Usurer, Usurer, Tin], deck: [Croft]}}
    moves: [play Hamlet, play Usurer, refused: Croft, Tin, play Usurer, pass]
    expect: [coins == 3, count(trash) == 1]

  - name: A Trapper discards for each empty pile
    pick: [Trapper]
    given:
      piles_at_start: 19
      seat 1: {hand: [Trapper, Croft, Croft], deck: [Amber]}
    moves: [play Trapper, Croft, Croft]
    expect: [count(me.discards) == 2, coins == 1 + 3]

  - name: A Mason gains up to 2 more
    pick: [Mason]
    given: {seat 1: {hand: [Mason, Bronze, Tin]}}
    moves: [play Mason, Bronze, refused: Amber, Manor]
    expect: [card("Bronze") in trash, card("Manor") in me.discards]

  - name: A Mason with nothing to trash gains nothing
    pick: [Mason]
    given: {seat 1: {hand: [Mason]}}
    moves: [play Mason, end turn, end turn]
    expect: count(owned) == 5 + 1

  - name: A Regent on a Regent plays two Actions twice each
    pick: [Regent, Revel, Fair]
    given: {seat 1: {hand: [Regent, Regent, Revel, Fair], deck: [Croft, Croft]}}
    moves: [play Regent, Regent, Revel, Fair]
    expect: [coins == 2 * 2 + 2 * 1, actions_left == 2 * 2 + 2 * 1, buys_left == 5]

  - name: An Outlaw's victims choose which Treasure to lose, and keep their Tins
    players: 3
    pick: [Outlaw]
    given:
      seat 1: {hand: [Outlaw]}
      seat 2: {deck: [Bronze, Amber]}
      seat 3: {deck: [Tin], discards: [Croft]}
    moves: [play Outlaw, expect: seat 2 to move, Bronze]
    expect:
      - card("Amber") in me.discards and card("Amber") in seat(2).discards
      - count(trash) == 1 and count(seat(3).discards) == 2

  - name: An Archive doesn't reshuffle what it sets aside
    pick: [Archive, Forge, Hamlet]
    given: {seat 1: {hand: [Archive, Croft, Croft, Croft, Croft], deck: [Hamlet, Forge], discards: [Manor, Manor]}}
    moves: [play Archive, Forge, pass]
    expect: [count(me.hand) == 7, card("Hamlet") in me.hand, count(me.discards) == 1, card("Forge") in me.discards]

  - name: A Quarry's Treasure comes to the hand
    pick: [Quarry]
    given: {seat 1: {hand: [Quarry, Tin, Bronze]}}
    moves: [play Quarry, Tin, refused: Amber, refused: Croft, Bronze]
    expect: [coins == 2 + 2]

  - name: A Watchman trashes and discards
    pick: [Watchman]
    given: {seat 1: {hand: [Watchman], deck: [Amber, Blight, Croft, Tin]}}
    moves: [play Watchman, Blight, done, Croft]
    expect: [card("Blight") in trash, card("Croft") in me.discards, top(me.deck) == card("Amber")]

  - name: A Watchman puts the rest back in any order
    pick: [Watchman]
    given: {seat 1: {hand: [Watchman], deck: [Amber, Bronze, Tin]}}
    moves: [play Watchman, done, done, Bronze]
    expect: [top(me.deck) == card("Amber"), count(me.deck) == 2]

  - name: A Wright may put back what it gained
    pick: [Wright]
    given: {seat 1: {hand: [Wright, Tin]}}
    moves: [play Wright, refused: Amber, Manor, Manor]
    expect: [top(me.deck) == card("Manor"), coins == 1]
