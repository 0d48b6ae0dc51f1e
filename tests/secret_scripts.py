"""Writes random programs that keep secrets from one seat, `watcher`, by the rules in docs/language.md.

`keeper` and `friend` hold hidden cards, secret variables and secret choices. The programs use every statement, but
never one whose purpose is to reveal on a secret: no hidden card comes into the open, no secret is announced or copied
into an open variable, and under a secret condition there stands only what is `QUIET`.

In a form, `{kind}` is any of `HOLES[kind]`, or a name of that kind in scope. `<kind>` declares a new name, for the
lines below it. A line that is only `OPEN` or `QUIET` is a block of such statements. Secret decisions have names
that start with `s`.
"""

import re
from random import Random

import yaml

from scripts_for_tiny import as_yaml

PER_GAME = 12

HOLES = {
    "number": "0 | 1 | 2 | total % 3 | count(table) % 3",
    "secret": """
        keeper.code | friend.code | lock | sum({hand}.damage) % 3 | sum(top({hidden}, 1).rank) % 4
        | count({hidden} where it.rank > 5) | strength({who}) % 3 | ({secret} + {number}) | (1 if {test} else 0)
        | sum(keeper.cup.face) % 3 | sum(x.worth for x in {hand}) % 2""",
    "test": """
        ({secret} > {number}) | ({secret} == 1) | any({hand} where it.rank > 8) | (card("c4") in {hidden})
        | (card("c7").holder == keeper) | ({who}.side == wolves) | (not {test}) | ({test} and {test})
        | (top({hand}) == card("c2"))""",
    "who": "keeper | friend | (keeper if {test} else friend) | highest([keeper, friend], strength(it))",
    "hand": "keeper.hand | keeper.hand | keeper.pouch | friend.hand",
    "hidden": "{hand} | {hand} | deck | bag | keeper.rack",
    "pick": """
        highest({hidden}, it.rank * 3 % 7) | lowest({hidden}, (it.rank + {secret}) % 4) | top({hidden})
        | first(sorted({hidden}, it.rank % 3)) | first({hidden})""",
    "some": "({hidden} where it.rank > 5) | top({hidden}, {secret}) | ({hand} if {test} else deck) | [{pick}]",
    "may": "| | may",
}

QUIET = """
let <secret> = {secret}
--
let <who> = {who}
--
let <secret> = 0
if {test}: {secret!} = 2
--
let <who> = keeper
for p in [keeper, friend]:
  if strength(p) % 2 == 0: {who!} = p
--
{who}.code = {secret} % 4
--
lock = {secret} % 4
--
{who}.bags += 1
--
for c in {some}: c.damage += 1
--
show {some} to {who}
--
show {pick} to friend
--
show top(deck) to {who}
--
secretly show {some} to {who}
--
whisper({secret}, {who})
--
let <secret> = ask({who})
--
{who} {may} secretly choose <secret> in 0..{secret}:
  QUIET
--
{who} {may} secretly choose sc in {some}:
  show sc to friend
  QUIET
else:
  QUIET
--
keeper secretly choose 0..3 scs in {some}:
  let <secret> = count(scs)
  QUIET
--
keeper secretly choose scs in subsets(first(keeper.hand, 4), 2) where sum(scs.rank) > 9:
  QUIET
--
([keeper, friend] where strength(it) > 12) together {may} choose <secret> in 0..2:
  show top(bag) to it
  QUIET
--
if {test}:
  QUIET
--
if {test}:
  QUIET
elif {test}:
  QUIET
else:
  QUIET
--
for <who> in [keeper, friend] where {test}:
  QUIET
--
for <who> in [keeper, friend]:
  if {test}: continue
  QUIET
  if {test}: break
--
repeat {secret} % 3 times:
  QUIET
--
{who} run:
  show top(bag) to me
  secretly choose <secret> in 0..2:
    QUIET
--
let <secret> = 0
while {secret!} < 2 and {test}:
  {secret!} += 1
  QUIET
"""

OPEN = """
move {pick} to {hidden}
--
move {pick} under {hidden}
--
move {pick} to row face down
--
move random({hand}) to {hidden}
--
move first(sorted({hidden}, it.rank), 2) to {hidden}
--
move {hand} to {hidden}
--
move top(stock) to {hidden}
--
draw {number} from {hidden} to {hidden}
--
swap highest(keeper.hand, it.rank) with lowest(deck, it.rank)
--
swap lowest(keeper.hand, it.rank) with top(friend.hand)
--
move {pick} into deck at {secret}
--
keeper secretly move top(stock) into deck at {secret}
--
let sc = top(stock)
if {test}: move sc to deck
else: move sc under deck
--
shuffle {hidden}
--
flip top(table)
--
for sc in [highest(keeper.hand, it.rank)]:
  flip sc
  watcher choose n in 1..2: total += n
  flip sc
--
if card("chip") in out_of_play: create "chip" in {hidden}
--
roll keeper.cup
--
say "{{keeper.code}} and {{lock + 1}}, {{code_of(friend)}}, {{players.code}}, {{keeper.cup.face}}"
--
say "{{highest(keeper.hand, it.rank)}} has {{sum(keeper.hand.damage)}}"
--
announce(card("open 20") in stock)
--
strike
--
keeper run card("c12").effect
--
keeper secretly choose <secret> in 0..3:
  OPEN
--
keeper secretly choose <who> in [keeper, friend]:
  OPEN
--
keeper secretly choose sc in keeper.hand:
  move sc to {hidden}
  OPEN
--
keeper secretly choose 2 scs in first(keeper.hand, 3): move scs to deck
--
show top(deck, 3) to keeper
keeper secretly choose sc in top(deck, 3): move sc under deck
--
[keeper, friend] together choose sc in it.hand: move sc to it.pouch
--
keeper choose sc in keeper.hand: move sc to {hidden}
--
let <secret> = {secret}
watcher choose n in 1..2 asking "{{{secret!}}}, {{{secret}}} or {{highest(keeper.hand, it.rank)}}?": total += n
--
watcher choose blind in {hand}: move blind to bag
--
watcher may act steal
--
watcher choose n in 1..2:
  OPEN
--
keeper act stash else:
  OPEN
--
friend may act stash, boast
--
take turns from watcher until total > 99:
  OPEN
  break
--
if count(table) > {number}:
  OPEN
--
repeat 2 times:
  OPEN
--
if total > 99: end game
--
if total > 99: return
"""

COPYING = """
create copy of {pick} in {hidden}
--
create 2 copies of highest({hidden}, it.rank) in keeper.hand
--
create copy of lowest(stock, (it.rank + {secret}) % 4) in {hidden}
--
create copy of top(keeper.hand) in keeper.hand as sc
move sc to row face down
--
create copy of top(keeper.hand) in friend.hand
announce(any(friend.hand where it.rank > 99))
--
create copy of top(keeper.hand) in keeper.hand
watcher choose one:
  "1": shuffle keeper.hand
  "2": move keeper.hand to deck
--
move 1 "chip" from out_of_play to {hidden}
"""
"""For `copying_program`. They have a game of their own, since one that makes copies moves every card singly."""

LASTING = """
next time: after strike:
  QUIET
--
let <secret> = {secret}
until next strike: before strike: show top(deck, {secret!}) to friend
--
let <who> = {who}
on {pick}: after strike:
  {who!} secretly choose sn in 1..2: {who!}.code = sn
--
let <secret> = {secret}
next time: instead_of lock: proceed with change = {secret!} % 4 - lock
--
while {test}: after strike:
  QUIET
--
until end of keeper's next turn: modify code_of(keeper) to 3 - value
--
at end of turn: show {pick} to friend
--
after code(keeper) if change > 0: show top(deck) to friend
--
at once:
  whisper({secret}, {who})
  if {test}: whisper(1, friend)
--
silence {some}
"""
"""For `lasting_program`, which may put them under a secret condition."""

TABLE = yaml.safe_load("""
gamedef: 1
game: secrets
players: 3
card:
  rank: {min: 1, max: 34, default: 1}
  worth: {type: script, gives: number, default: this.rank}
  effect: {type: script, optional: true}
cards:
  - {name: "c{rank}", for_each: {rank: 1..11}}
  - {name: c12, rank: 12, effect: "secretly choose sn in 1..2: me.code = sn"}
  - {name: "open {rank}", for_each: {rank: 20..34}}
  - {name: chip, supply: 2}
  - {name: die, copies: 2, faces: 1..6}
  - name: shield
    rank: 13
    abilities:
      - {modify: toll, in: hand, if: player == me, to: value + 1}
      - {modify: toll, in: [pouch, deck], if: player != me, to: 2 * value}
      - {modify: fee, in: [hand, pouch], if: player == me, to: value + 1}
      - {after: strike, in: hand, do: "secretly choose sn in 1..2: show top(deck) to me"}
      - {before: strike, in: hand, do: "may choose sguard in me.hand where sguard.rank > 99: move sguard to bag"}
zones:
  box: {seen_by: nobody}
  deck: {seen_by: nobody}
  bag: {seen_by: nobody, ordered: false}
  hand: {per: player, seen_by: owner}
  pouch: {per: player, seen_by: owner, ordered: false}
  rack: {per: player, seen_by: owner, shown: spread}
  cup: {per: player, seen_by: owner}
  stock: {}
  table: {}
  row: {}
variables:
  total: {logged: true}
  lock: {min: 0, max: 3, seen_by: nobody}
  code: {per: player, min: 0, max: 3, seen_by: owner}
  damage: {per: card}
  bags: {per: side}
shows:
  table: {Lock: lock, Deck: sum(deck.rank), Top: top(deck), Big: deck where it.rank > 5, Bags: keeper.bags}
  player:
    Code: code_of(player)
    Strength: strength(player)
    Toll: toll(player)
    Fee: fee(player)
    Held: count(player.hand)
    Hurt: sum(player.hand.damage)
    Wolf: player.side == wolves
    Risky: 6 // player.code
    Has: card("c4") in player.hand
  card: {rank: card.rank + lock, Worth: card.worth + card.damage}
sides:
  wolves: any(me.hand where it.rank in 3..6)
  sheep: true
define:
  code_of(player): player.code
  toll(player): 1
  fee(player): 1
  strength(player): |
    let found = 0
    for c in player.hand: found += c.rank
    return found
  whisper(n as number, player): |
    if n == 0: return
    show top(deck) to player
  ask(player): |
    player may secretly choose sn in 1..2: return sn
    return 0
  strike: total += 1
  prepare: |
    keeper secretly choose sn in 0..3:
      keeper.code = sn
      friend.code = (sn + 1) % 4
      lock = 3 - sn
abilities:
  - {instead_of: strike, do: proceed}
actions:
  stash: {choose: {sc: me.hand}, do: move sc to me.pouch}
  boast: {label: "boast of {me.code}", do: total += 1}
  steal: {choose: {one: keeper.hand, other: friend.hand}, do: "move [one, other] to bag"}
setup: |
  move cards where it.rank < 20 and not it.faces to box
  shuffle box
  move cards where it.rank >= 20 to stock
  move top(cards where it.faces) to keeper.cup
  move first(cards where it.faces) to table
  roll keeper.cup
  for z in [deck, keeper.hand, keeper.pouch, keeper.rack, friend.hand]:
    draw 1 from stock to z
    draw 1 from box to z
    draw 1 from stock to z
    draw 1 from box to z
  draw 1 from box to bag
  for c in keeper.hand: c.damage = c.rank
score: total
""")


def forms(text):
    return [form.strip("\n").splitlines() for form in text.split("\n--\n")]


class Writer:
    def __init__(self, random):
        self.random, self.count = random, 0

    def fill(self, text, scope, depth=2):
        def hole(found):
            kind, latest = found[1], found[2]
            known = [name for name, held in scope.items() if held == kind]
            if latest or (known and self.random.random() < 0.6):
                return known[-1] if latest else self.random.choice(known)
            options = [each.strip() for each in HOLES[kind].split("|")]
            return self.fill(self.random.choice(options if depth > 0 else options[:2]), scope, depth - 1)

        return re.sub(r"(?<!\{)\{(\w+)(!)?\}", hole, text)

    def block(self, kind, scope, depth):
        scope, lines = dict(scope), []
        for _ in range(self.random.choice([1, 2]) + (depth == 2) * 2):
            text = OPEN if kind == "OPEN" and self.random.random() < 0.6 else QUIET
            options = [f for f in forms(text) if depth or not any(n.strip() in ("OPEN", "QUIET") for n in f)]
            lines += self.statement(self.random.choice(options), scope, depth)
        return lines

    def statement(self, form, scope, depth):
        """What a `let` declares is added to `scope`."""
        lines, inside = [], dict(scope)
        for line in form:
            indent = line[: len(line) - len(line.lstrip())]
            inside = inside if indent else dict(scope)
            if line.strip() in ("OPEN", "QUIET"):
                lines += [indent + each for each in self.block(line.strip(), inside, depth - 1)]
                continue
            line = self.fill(line, inside).replace("{{", "{").replace("}}", "}")
            if new := re.search(r"<(\w+)>", line):
                self.count += 1
                line = line.replace(new[0], name := f"s{self.count}")
                inside[name] = new[1]
                scope |= {name: new[1]} if line.startswith("let") else {}
            lines.append(line)
        return lines


def program(number):
    """It starts with each form in turn, so that a few programs use them all."""
    writer, every, scope = Writer(Random(number)), forms(OPEN) + forms(QUIET), {}
    own = [every[(3 * number + step) % len(every)] for step in range(3)]
    lines = [line for form in own for line in writer.statement(form, scope, 1)]
    return "\n".join([*lines, *writer.block("OPEN", scope, 2), "watcher choose n in 1..2: total += n", ""])


def copying_program(number):
    writer, own = Writer(Random(number)), forms(COPYING)
    lines = [line for step in (0, 3) for line in writer.statement(own[(number + step) % len(own)], {}, 1)]
    return "\n".join([*lines, *writer.block("OPEN", {}, 1), "watcher choose n in 1..2: total += n", ""])


def lasting_program(number):
    writer, own = Writer(Random(number)), forms(LASTING)
    always, sometimes = (writer.statement(own[(number + step) % len(own)], {}, 1) for step in (0, 3))
    lines = [*always, writer.fill("if {test}:", {}), *(f"  {line}" for line in sometimes)]
    lines += [
        "take turns from watcher:",
        "  prepare",
        "  strike",
        "  watcher choose n in 1..2: total += n",
        "  break",
    ]
    return "\n".join([*lines, *writer.block("OPEN", {}, 1), "watcher choose n in 1..2: total += n", ""])


def roles(index):
    """The seats of the watcher, the keeper and the friend."""
    return [(index + step) % 3 + 1 for step in range(3)]


def write_game(index, folder, scripts=None, changes=None):
    """The watcher first picks one of the programs, which are numbered from 0."""
    scripts = scripts or [program(index * PER_GAME + n) for n in range(PER_GAME)]
    seats = {
        role: f"seat({n})" for role, n in zip(("watcher", "keeper", "friend"), roles(index), strict=True)
    }
    define = seats | TABLE["define"] | {f"main_{n}": script for n, script in enumerate(scripts)}
    flow = f"watcher choose case in 0..{len(scripts) - 1}:\n  prepare\n"
    flow += "".join(f"  if case == {n}: main_{n}\n" for n in range(len(scripts)))
    flow += "watcher choose last in 1..2: total += last\n"
    path = folder / f"secrets{index}.yaml"
    path.write_text(as_yaml(TABLE | (changes or {}) | {"define": define, "flow": flow}), "utf-8")
    return path


class Chooser:
    """For one seed, makes the same open moves, and other secret ones if `secrets` differs."""

    def __init__(self, seed, secrets):
        self.open, self.secret, self.shift = Random(seed), Random(seed + 1), secrets

    def choose(self, moves):
        names = {move.action for move in moves} - {"pass", "done"}
        if names <= {"steal", "blind"}:
            return moves[0]
        if "boast" in names or "stash" in names:
            action = self.open.choice(sorted({move.action for move in moves}))
            return self.secretly([move for move in moves if move.action == action])
        return (
            self.secretly(moves) if all(name.startswith("s") for name in names) else self.open.choice(moves)
        )

    def secretly(self, moves):
        return moves[(self.secret.randrange(1000) + self.shift) % len(moves)]


def with_a_card_changed(state, keeper, random):
    """A copy, in which the last card dealt to one hidden zone has changed places with one that is never dealt."""
    state = state.copy()
    world = state.world
    numbers = {(zone.name, zone.owner): number for number, zone in enumerate(world.manifest.zones)}
    box, zone = numbers["box", None], numbers[random.choice([("hand", keeper - 1)] * 2 + [("deck", None)])]
    old, new = world.in_zone(zone)[-1], world.in_zone(box)[-1]
    world.arrange(old, box)
    world.arrange(new, zone)
    beliefs = world.manifest.offsets["COULD"][0]
    for player in range(world.manifest.players):
        a, b = (beliefs + player * world.manifest.slots + card for card in (old, new))
        if world.sees(player, new):
            world.cells[a], world.cells[b] = world.cells[b], 1 << new
    return state
