"""What random programs are made of, and the game that they run in.

In a form, `{cards}` is any expression of that type, `{truth:card}` one in which `it` is a card, and `{truth:x=card}`
one in which `x` is. `@` is the program's number. A form that starts with `!` may well fault. One that starts with `?`
uses chance or announces, which not every place allows: `{cards=}` is a hole that doesn't.
"""

import yaml

FORMS = {
    "number": """
        total | small | bonus | {player}.coins | {card}.weight | {card}.marks | {player}.hero.might | me.bid
        | count({cards}) | count({list}) | count({zone}) | sum({numbers}) | {player}.seat | position({suit})
        | ({number} + {number}) | ({number} - {number}) | ({number} * {number}) | (-{number}) | abs({number})
        | ({number} // -3) | ({number} % (1 + abs({number}))) | min({number}, {number}) | max({number}, {number}, 1)
        | max({numbers} + 0) | min([3] + {numbers}) | top([1] + {numbers}) | highest({numbers} + 2, {number:number})
        | double({number}) | power({player}) | value@({number}, {card}) | value@(2, {card}) | score({player})
        | factorial({number} % 5) | {hero}.luck({number}) | ? random(1..6) | ? random({numbers} + 1)
        | ! {card}.rank | ! {card}.worth | ! ({number} // {number}) | ! ({number} % {number}) | ! max({numbers})
        | ! min({numbers}) | ! nth({numbers}, {number}) | ! first({numbers}) | ! factorial({number})
        | ! ({number} * 400000000) | tally[{suit}] | me.spent | me.bags | count(subsets({few}, 2))
        | count(subsets({few}) where {truth:cards}) | sum(sum(x.weight) for x in subsets({few}, 1..2))
        | card("die").face | count(column.cards) | count(odds) | ! {card}.cost | ! {card}.face
        | sum({cards}.weight) | sum({cards}.rank) | count(distinct({cards}.name)) | count(distinct({cards}.rank))""",
    "truth": """
        ({number} < {number}) | ({number} <= {number}) | ({number} > {number}) | ({number} >= {number})
        | ({number} == {number}) | ({number} != {number}) | ({truth} == {truth}) | ({player} != {player})
        | ({any_card} == {any_card}) | ({any_card} != none) | ({any_card} == card("joker")) | ({zone} == {zone})
        | ({any_card} in {cards}) | ({card} not in {zone}) | (card("joker") in {cards}) | ({number} in {numbers})
        | ({player} in {players}) | ({suit} in {suits}) | (first([{text}]) in {texts} + motto) | ({zone} in {zones})
        | ({hero} not in {heroes}) | ({truth} and {truth}) | ({truth} or {truth}) | (not {truth}) | (not {number})
        | (not {any_card}) | (not {zone}) | ({list} and {truth}) | any({cards}) | any({list}) | first({truths})
        | any({cards} where {truth:card}) | all({players} where {truth:player}) | any({truths}) | all({truths})
        | all({zone} where {truth:card}) | {card}.face_up | {card}.shiny | (not {card}.effect) | clockwise
        | {player}.eliminated | {player}.ready | strict | ({card}.suit == {suit}) | ({card}.suit != {card}.suit)
        | ({suit} < {suit}) | ({suit} >= blue) | ({card}.holder == {player}) | ({card}.owner == {player})
        | ({card}.hero == {hero}) | ({card}.rank in {numbers}) | ({card}.rank in [1, 3]) | ({card}.weight > {number})
        | ("wild" in {card}.tags) | (first([{text}]) == first([{text}]))
        | beats({card}, {card}) | (next_turn == {player})
        | ? announce(card("joker") in {zone=}) | ? announce(any({zone=} where it.suit == trump))
        | ? announce(any({player=}.hand where it.weight > total)) | ({card}.name in ["joker", "Red 2"])
        | ({any_card} in [card("joker"), {any_card}])
        | ! ({card}.rank > {number}) | ! ({card}.rank != none and {card}.rank <= {number})
        | ({numbers} < {numbers}) | ({numbers} >= {numbers}) | ({numbers} == {numbers})
        | ({card}.zone == {zone}) | (card("chip") in {zone})
        | ({player}.side == me.side) | any(subsets({few}, 2..3) where {truth:cards})""",
    "card": """
        {named} | top([{named}] + {cards}) | first({zone} + {cards} + cards) | nth({cards} + cards, 2)
        | highest({cards} + {card}, {number:card}) | lowest({zone} + {card}, {number:card}) | ? random({zone} + {card})
        | ! {any_card} | ! top({zone})""",
    "any_card": """
        {card} | {card} | top({cards}) | first({cards}) | top({zone}) | first({zone}) | nth({cards}, {number})
        | nth({zone}, 2) | highest({cards}, {number:card}) | lowest({zone}, it.weight) | held | me.secret | wanted
        | ? random({cards}) | ? random({zone})""",
    "named": """
        card("red 2") | card("joker", 2) | card("blue 4") | card("totem", 1) | first({hero}.cards) | nth(cards, 3)
        | highest(cards, {number:card}) | ? random(cards)""",
    "player": """
        me | turn | {player}.left | {player}.right | seat(2) | seat(1 + {number} % 2) | first({players} + me)
        | {hero}.owner | lowest(players, {number:player}) | highest(opponents, it.coins) | ? random(players)
        | {player}.next | ! top({players}) | ! seat({number}) | ! {card}.holder | ! {card}.owner""",
    "hero": """
        {player}.hero | first({heroes} + me.hero) | highest(heroes, {number:hero}) | ? random(heroes)
        | ! {card}.hero""",
    "suit": """
        first(every(suit)) | top(every(suit)) | trump | mood | max({suits} + trump) | min({suit}, {suit})
        | ? random(every(suit)) | ! {card}.suit""",
    "text": '"wild" | "Odd" | motto | {card}.name | {hero}.name | first({texts} + "none left") | ! top({texts})',
    "zone": """
        deck | pile | bag | me.hand | {player}.hand | {player}.row | {player}.brow | out_of_play
        | first({zones} + [pile]) | lowest([deck, bag, me.row], {number:zone}) | ! nth({zones}, {number})
        | column[2] | column[1 + {number} % 3] | {player}.trek[{suit}] | {card}.zone | ! column[{number}]""",
    "cards": """
        cards | kept | me.stash | {hero}.cards | ({zone} + kept) | ({zone} + {zone}) | ({zone} where {truth:card})
        | ({cards} where {truth:card}) | (cards where {truth:card}) | [{any_card}, {any_card}] | ({cards} + {cards})
        | ({cards} - {cards=}) | ({zone} - {card=}) | ({cards} + {any_card}) | top({cards}, {number}) | top({zone}, 2)
        | first({zone}, {number}) | first({cards}, 2) | {players}.hand | {heroes}.cards | low({cards})
        | sorted({cards}, {number:card}) | sorted({zone}, it.weight) | {zones}.cards
        | highest(subsets({few}, 1..2), {number:cards}) | [lowest({cards}, [it.weight, {number:card}])]
        | distinct({cards}) | (top(x.row) for x in {players}) | ({any_card:x=number} for x in {numbers})
        | (x for x in {cards} where {truth:x=card}) | ({cards:x=player} for x in {players}) | (x for x in {zones})""",
    "numbers": """
        (1..3) | ({number} % 6..4) | [{number}, {number}] | {cards}.rank | {zone}.weight | {players}.coins | steps
        | me.notes | {card}.pips | {cards}.pips | ({numbers} where {truth:number}) | ({numbers} + {numbers})
        | ({numbers} - {number=}) | ({numbers} - {numbers=}) | distinct({numbers}) | first({numbers}, {number})
        | sorted({numbers}, {number:number}) | top({numbers}, 2)
        | ({number:x=card} for x in {cards}) | ({number:x=number} for x in {numbers})
        | ({number:x=player} for x in {players} where {truth:x=player}) | ! ({number}..{number} * 99)""",
    "players": """
        players | opponents | neighbors | players_from({player}) | ({players} where {truth:player}) | {heroes}.owner
        | ({players} - {player=}) | ({players} + {players}) | [{player}, {player}] | distinct({cards}.holder)
        | {players}.left | first({players}, {number}) | sorted({players}, {number:player}) | odds""",
    "heroes": "heroes | {players}.hero | ({heroes} where {truth:hero}) | distinct({cards}.hero)",
    "suits": "every(suit) | {cards}.suit | distinct({zone}.suit) | ({suits} where {truth:suit}) | ({suits} - {suit=})",
    "texts": '{card}.tags | {cards}.name | ["odd", {text}] | distinct({cards}.tags) | ({texts} where {truth:text})',
    "zones": """
        [deck, pile] | [{zone}, {zone}] | ({zones} where {truth:zone}) | (column + [bag]) | ({player}.trek + [bag])""",
    "few": "first({cards}, 4) | top({zone}, 3)",
    "truths": "({truth:x=card} for x in {cards}) | ({truth:x=number} for x in {numbers}) | [{truth}, {truth}]",
    "list": "{cards} | {numbers} | {players} | {heroes} | {suits} | {texts} | {zones}",
}
LEAVES = {
    "number": "0 | 1 | 2 | 3 | -2 | total | me.coins",
    "truth": 'true | false | (total > 1) | (me.coins == 2) | card("red 2").face_up',
    "card": 'card("red 2") | card("blue 3") | first(me.hand + cards) | top([card("red 1")] + pile) | ! top(me.hand)',
    "any_card": 'top(pile) | top(deck) | first(me.hand) | top(me.row) | card("joker", 1) | first(me.left.hand)',
    "named": 'card("red 2") | card("blue 3") | card("joker", 3)',
    "player": "me | me.left",
    "hero": "me.hero",
    "suit": "trump | first(every(suit))",
    "text": '"wild" | motto',
    "zone": "deck | pile | bag | me.hand | me.row | me.left.hand",
    "cards": "cards | (pile where true) | (me.hand where true) | (cards where it.rank) | top(deck, 2)",
    "few": "top(deck, 3) | first(me.hand + pile, 4)",
    "numbers": "(1..3) | [2, 2, 0]",
    "players": "players | opponents",
    "heroes": "heroes",
    "suits": "every(suit)",
    "texts": '["wild", "odd"]',
    "zones": "[deck, me.hand, pile]",
    "truths": "[true, false]",
    "list": "players | (1..3)",
}
ITEMS = {item: f"{item}s" for item in ("card", "number", "player", "suit", "text", "zone")} | {
    "hero": "heroes"
}
TYPES = ["truth", "card", "cards", "number", *ITEMS, *ITEMS.values()]

CHANGES = """
    total = {number} | total -= {number} | {player}.coins = {number} | {card}.marks += 1 | small = {number} % 4
    | me.bid = random(0..5) | kept = {cards} | kept += {any_card} | {player}.stash -= {cards=} | me.stash = {cards}
    | held = {any_card} | me.secret = {any_card} | wanted = {named} | me.notes = first({numbers}, 4) | trump = {suit}
    | motto = {text} | {player}.ready = {truth} | clockwise = {truth} | next_turn = {player}
    | me.left.eliminated = {truth} | move {cards} to {zone} | move {any_card} to {zone} | move {named} to {zone}
    | move {any_card} under {zone} face down | move {cards} to {zone} face down | move {cards} under {zone} face up
    | move {zone} to {zone} | draw {number} from {zone} to {zone} | draw 2 from {zone} under {zone} face down
    | draw 1 from bag to {player}.brow | shuffle {zone} | flip {cards} | flip {any_card}
    | swap {any_card} with {any_card} | show {cards} to {players} | show {zone} to {player}
    | announce(card("red 2") in {player=}.hand)
    | if me.left.hand: announce(top(me.left.hand).weight > total) | run {card}.effect({number})
    | {player} run card("joker", 1).effect({number}) | run {hero}.gift | {player} may act play | hit({player}, {number})
    | total = ask({numbers}) | kept = ask_cards({cards}) | work@({number}, {cards}) | work@(2, {cards})
    | work@(1, {zone}) | {player} may act deed@ | may act deed@, play | ! act deed@ | ! {player} act play
    | ! small = {number} | ! total = {number} // count({cards}) | ! {any_card}.marks = {card}.rank
    | ! total = factorial({number} - 1) | ! me.notes = {numbers} + (1..{number} * 200)
    | ! {player}.bid += {number} | ! if {truth}: end game
    | tally[{suit}] += {number} | me.spent = {number} | {player}.bags += 1 | me.coins *= 2 | me.coins //= 2
    | secretly show {cards} to {player} | move {card} into deck at {number} % 5 | roll card("die")
    | {player} secretly move {card} into deck at 2 | if card("chip") in out_of_play: create "chip" in {zone}
    | if ask({numbers}) or {truth}: say '{name({zone=})}' | ! create {number} "chip" in {zone}
    | secretly show {zone} to me | secretly show top(deck) to {players} | ! create card("chip") in {zone}
    | if card("chip") in out_of_play: create card("chip") in {zone}"""

COPYING = """
    create copy of {any_card} in {zone} | create 2 copies of {card} in {zone} | create {card} in {zone}
    | create copy of "totem" in me.row | create copy of top(deck) in {player}.hand | create "chip" in {zone}
    | move 2 "joker" from {zone} to {zone} | ! move 1 "chip" to {zone} | move {cards} to out_of_play"""
"""Only some games have these: one that makes copies moves every card singly, and has no masks that are fixed."""

LASTING = """
    until end of turn: modify power({player}) to value + {number=} | until next hit: modify double to value + 1
    | next time: instead_of hit({player}): proceed with n += 1 | at end of turn: total = {number}
    | on {any_card}, while {truth=}: after play: me.coins += 1 | until my next turn: before total: say '{ change }'
    | at once: for p in players_from(me): hit(p, 1) | silence {cards} | next time: after marks({card}): shuffle deck"""
"""Nor do all have these, which add to every turn and every move of a card."""

RULES = yaml.safe_load("""
max_decisions: 16
sides:
  odds: me.seat % 2 == 1 or me.ready
  evens: true
options:
  bonus: {default: 2}
  strict: {default: false}
  mood: {one_of: [red, blue], default: blue}
  steps: {type: number, list: true, default: [3, 1]}
card:
  weight: {default: 1}
  shiny: {default: false}
  pips: {type: number, list: true}
  cost: {by: rank, 1: 11, 3..4: 10, optional: true}
cards:
  - {name: totem, copies: 2, suit: red, weight: 3, shiny: true, pips: [2, 5], back: carved, abilities: []}
  - {name: chip, supply: 4}
  - {name: die, faces: [1, 1, 2, 6]}
groups:
  heroes:
    each: hero
    per: player
    fields:
      might: {default: 1}
      gift: {type: script, optional: true}
      luck: {type: script, takes: [n as number], gives: number}
  omens: {each: omen, fields: {might: {default: 2}}}
omens:
  - {name: Comet, cards: [{name: tail, weight: 2}], abilities: [{before: turn, do: me.spent += this.might}]}
heroes:
  - {name: Ash, might: 3, luck: n + 1, gift: me.coins += 1, cards: [{name: axe, rank: 4, weight: 2}], abilities: []}
  - {name: Birch, luck: count(me.hand), cards: [{name: bow, suit: blue, rank: 2, pips: [1]}], abilities: []}
  - {name: Cedar, might: 0, luck: this.might - n, cards: [{name: cap, weight: 0}], abilities: []}
  - {name: Damson, luck: "0", gift: shuffle deck, cards: [{name: cap, rank: 1, shiny: true}], abilities: []}
checks:
  - {for: hero in heroes, require: count(hero.cards) == 1, why: "{hero} needs one card."}
zones:
  brow: {per: player, seen_by: others}
  column: {count: 3}
  trek: {per: [player, suit], seen_by: owner}
variables:
  held: {type: card, optional: true}
  wanted: {type: card, optional: true}
  secret: {type: card, optional: true, per: player, seen_by: owner}
  stash: {type: cards, per: player}
  notes: {type: numbers, per: player}
  ready: {per: player, default: false}
  trump: {type: suit, default: red}
  motto: {type: text, default: odd}
  tally: {per: suit, default: 0}
  spent: {per: player, default: 0, resets: turn}
  bags: {per: side, default: 0}
define:
  double(n as number): n + n
  factorial(n as number) as number: 1 if n == 0 else n * factorial(n - 1)
  power(player): count(player.row)
  beats(card, other as card): card.suit == other.suit and card.rank != other.rank
  low(cards): cards where it.rank in 1..2
  hit(player, n as number): player.coins = n
  points: |
    let coins = me.coins % 100 if me.coins != none else 0
    return coins + count(me.row) + (total % 7 if total != none else 0)
  ask(numbers): |
    choose n in numbers: return n
    return 0
  ask_cards(cards): |
    choose 0..2 some in cards: return some
    return []
actions:
  play:
    choose: {card: me.hand, target: players}
    require: [card.suit != red or target == me]
    do: move card to target.row
abilities:
  - {modify: power, if: player != me, to: value + 1}
  - {modify: points, if: me.ready, to: value + 3}
  - {after: play, do: draw 1 from deck to me.hand}
  - {after: setup, do: draw 2 from deck to bag}
  - instead_of: hit
    do: |
      player may choose c in player.hand: move c to bag
      else: proceed
  - {after: [turn, hit], do: "draw 1 from deck to column[1]"}
setup: |
  move cards to deck
  shuffle deck
  draw 2 from deck to pile
  for p in players: draw 2 from deck to p.hand
  move card("totem", 1) to seat(2).row
score: points
""")
