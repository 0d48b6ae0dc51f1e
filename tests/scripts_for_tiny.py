"""Writes random well-typed programs that between them use the whole language.

Program N depends on N alone. Since a native build takes seconds, `PER_GAME` of them share a game, in which seat 1
first picks the one to run. A program is a script and, by chance, its own defines, actions and abilities.
"""

import copy
import re
from dataclasses import dataclass, field, replace
from random import Random

import yaml

from forms_for_tiny import CHANGES, COPYING, FORMS, ITEMS, LASTING, LEAVES, RULES, TYPES
from tiny import TABLE

PER_GAME = 25


def makes_copies(index):
    return index % 4 == 1


def makes_effects(index):
    return index % 4 == 2


@dataclass(frozen=True)
class Place:
    """What a script may use where it stands."""

    names: dict = field(default_factory=dict)
    """The type of each name in scope. Those that start with `v` can be set."""
    own: tuple = ()
    """Which of `value`, `work` and `deed` may be called."""
    may_change: bool = True
    may_roll: bool = True
    in_loop: bool = False
    leave: str = "return"

    def knowing(self, **names):
        return replace(self, names=self.names | names)

    def pure(self):
        return replace(self, may_change=False, may_roll=False)


class Writer:
    def __init__(self, random, number=""):
        self.random, self.number, self.names = random, number, 0
        # The share of risky forms that it keeps: a careful program runs further.
        self.daring = random.choice([0.2, 1, 1])

    def form(self, forms, place):
        while True:
            form = self.random.choice(forms.split("|")).strip()
            if form[0] == "!" and self.random.random() > self.daring or form[0] == "?" and not place.may_roll:
                continue
            if set(re.findall(r"(\w+)@", form)) <= set(place.own):
                return form.lstrip("!? ")

    def fill(self, form, place, depth=2):
        def hole(found):
            type, name, item, steady = found.groups()
            inner = place.pure() if item or steady else place
            if item:
                inner = inner.knowing(**{name or "it": item})
            return self.expression(type, inner, depth - 1)

        return re.sub(r"\{(\w+)(?::(?:(\w+)=)?(\w+))?(=)?\}", hole, form.replace("@", f"_{self.number}"))

    def expression(self, type, place, depth):
        wanted = "card" if type == "any_card" else type
        known = [name for name, held in place.names.items() if held == wanted]
        bound = [name for name in known if name in ("it", "x")]
        roll = self.random.random()
        if known and roll < (0.7 if bound else 0.4):
            return self.random.choice(bound or known)
        # A test that ignores its item tries nothing, so it is given one more level in which to mention it.
        if depth < 0 or roll > 0.9 or depth == 0 and not {"it", "x"} & set(place.names):
            return self.form(LEAVES[type], place)
        if roll > 0.85 and type != "list":
            return self.fill(f"({{{type}}} if {{truth}} else {{{type}}})", place, depth)
        return self.fill(self.form(FORMS[type], place), place, depth)

    def message(self, place):
        shown = self.expression(self.random.choice([*TYPES, "any_card"]), place.pure(), 1)
        return "{" + shown + "}"

    def block(self, place, depth):
        """The lines, and the place after them."""
        lines = []
        for _ in range(self.random.choice([1, 1, 2])):
            more, place = self.statement(place, depth)
            lines += more
        return lines, place

    def statement(self, place, depth):
        random = self.random
        self.names += 1
        name, type = f"v{self.names}", random.choice(TYPES)
        lets = [each for each in place.names if re.fullmatch(r"v\d+", each)]
        if place.may_change and self.number and makes_copies(self.number // PER_GAME):
            if (roll := random.random()) < 0.1:
                line = self.fill(f"create copy of {{card}} in {{player}}.row as {name}", place)
                return [line], place.knowing(**{name: "card"})
            if roll < 0.15:
                lines = [
                    "choose one:",
                    f'  "this": {self.form(COPYING, place)}',
                    '  "that" if {truth=}: total = 1',
                ]
                return [self.fill(line, place) for line in lines], place
            if roll < 0.4:
                return [self.fill(self.form(COPYING, place), place)], place
        if (
            place.may_change
            and self.number
            and makes_effects(self.number // PER_GAME)
            and random.random() < 0.3
        ):
            remembered = {name: held for name, held in place.names.items() if held in ITEMS and name != "n"}
            return [self.fill(self.form(LASTING, place), Place(remembered), 1)], place
        if depth and random.random() < 0.3 * depth + 0.2:
            lines = self.compound(place, depth, f"i{self.names}")
            # What was worked out before a decision must still be there after it.
            return lines + [f'say "{{{name}}}"' for name in lets[-2:] if place.may_change], place
        match random.randrange(10 if place.may_change else 3):
            case 0 if lets:
                name = random.choice(lets)
                type = place.names[name]
                signs = ["=", "+=", "-="] if type in ("number", "cards", "numbers", "players") else ["="]
                return [self.fill(f"{name} {random.choice(signs)} {{{type}=}}", place)], place
            case 1 if place.in_loop:
                leave = random.choice(["break", "continue", place.leave])
                return [self.fill(f"if {{truth}}: {leave}", place)], place
            case 0 | 1 | 2 | 3:
                note = f" as {type}" if type in ("card", "cards", "number") and random.random() < 0.3 else ""
                line = self.fill(f"let {name}{note} = {{{type}}}", place, 3)
                told = [f'say "{{{name}}}"'] if place.may_change else []
                return [line, *told], place.knowing(**{name: type})
            case 4:
                return [f"say '{self.message(place)}'"], place
        return [self.fill(self.form(CHANGES, place), place)], place

    def compound(self, place, depth, name):
        random = self.random
        item = random.choice(["card", "card", "card", "number", "player", *ITEMS])
        items, looping = ITEMS[item], replace(place, in_loop=True)

        def nested(head, inside=place, first=(), head_place=place):
            body, _ = self.block(inside, depth - 1)
            return [self.fill(head, head_place), *(f"  {line}" for line in [*first, *body])]

        def sometimes(head):
            return nested(head) if random.random() < 0.4 else []

        source = "{zone}" if item == "card" and random.random() < 0.5 else f"{{{items}}}"
        who = random.choice(["", "{player} "]) + random.choice(["", "", "may ", "secretly ", "may secretly "])
        counted = [f"{name} += 1"]
        match random.randrange(12 if place.may_change else 5):
            case 0 | 1:
                return nested("if {truth}:") + sometimes("elif {truth}:") + sometimes("else:")
            case 2:
                test = random.choice(["", f" where {{truth:{name}={item}}}"])
                return nested(f"for {name} in {source}{test}:", looping.knowing(**{name: item}))
            case 3 if random.random() < 0.003:
                return ["while true:", f"  let {name} = count(players)"]
            case 3:
                return [f"let {name} = 0", *nested(f"while {name} < 3 and {{truth}}:", looping, counted)]
            case 4:
                return nested(random.choice(["repeat 2 times:", "repeat {number} % 4:"]), looping)
            case 5:
                start = random.choice(["", " from {player}"])
                if random.random() < 0.3:
                    leaving = [*counted, f"if {name} > 3: break"]
                    return [f"let {name} = 0", *nested(f"take turns{start}:", looping, leaving)]
                head = f"take turns{start} until {name} > 2 or {{truth}}:"
                return [f"let {name} = 0", *nested(head, looping, counted)]
            case 6:
                action = "deed@" if "deed" in place.own else "play"
                return nested(f"{random.choice(['', '{player} '])}act {action} else:")
            case 7:
                amount = random.choice(["2", "0..2", "1..3", "2..3", "({number} % 3)", "1..({number} % 3)"])
                tests = [
                    "",
                    f" where {{truth:{item}}}",
                    f" where it != top({name}) and count({name}) < {{number}}",
                ]
                test = random.choice(tests) + random.choice(["", "", ", or as many as possible"])
                head, chosen = f"{who}choose {amount} {name} in {source}{test}:", {name: items}
            case 10:
                size = random.choice(["", ", 2", ", 2..3"])
                test = random.choice(["", f" where {{truth:{name}=cards}}", f" where sum({name}.weight) > 2"])
                head, chosen = f"{who}choose {name} in subsets({{few}}{size}){test}:", {name: "cards"}
            case 11:
                each = random.choice(["me", "it", f"p{self.names}"])
                who = random.choice(["players", "{players}"]) + ("" if each == "me" else f" as {each}")
                who += random.choice([" together", " together may"])
                amount = random.choice(["1..2", "2"])
                pick, type = random.choice(
                    [(f"{name} in {source}", item), (f"{amount} {name} in {each}.hand", "cards")]
                )
                # An outer `it` is hidden by the choosers.
                outer = replace(place, names={key: held for key, held in place.names.items() if key != "it"})
                inside = outer.knowing(**{name: type}, **({} if each == "me" else {each: "player"}))
                told = [f'say "{{ {each} }} {{{name}}}"']
                return nested(f"{who} choose {pick}:", replace(inside, in_loop=False), told, outer.pure())
            case _:
                test = random.choice(["", f" where {{truth:{name}={item}}}"])
                head, chosen = f"{who}choose {name} in {source}{test}:", {name: item}
        inside = place.knowing(**chosen)
        return nested(head, inside, [f'say "{{{name}}}"'], place.pure()) + sometimes("else:")

    def script(self, place, depth=1, last=()):
        lines, place = self.block(place, depth)
        return "".join(f"{line}\n" for line in [*lines, *(self.fill(line, place) for line in last)])

    def value(self):
        place = Place({"n": "number", "c": "card"}, leave="return {number}").pure()
        again = (
            ["if n in 1..3: return {number} + value@(n - 1, {card})"] if self.random.random() < 0.5 else []
        )
        return self.script(place, last=[*again, "return {number}"])

    def work(self, own):
        place = Place({"n": "number", "some": "cards"}, own)
        again = ["if n in 1..2: work@(n - 1, {cards})", 'say "{ n } { some }"']
        return self.script(place, last=again if self.random.random() < 0.5 else ["return"])

    def deed(self, own):
        place, choose = Place(own=own), {}
        for name in "ab"[: self.random.choice([0, 1, 1, 2, 2])]:
            item = self.random.choice(["card", "card", "card", "player", *ITEMS])
            source = self.random.choice(["{zone}", "{cards}"]) if item == "card" else f"{{{ITEMS[item]}}}"
            choose[name], place = self.fill(source, place.pure(), 1), place.knowing(**{name: item})
        action = {"do": self.script(place, 0)}
        if choose:
            action["choose"] = choose
        if self.random.random() < 0.7:
            rule = self.fill("{truth}", place.pure(), 3)
            action["require"] = [{"rule": rule, "why": f"Mind {self.message(place)}."}]
        if self.random.random() < 0.4:
            action["label"] = " ".join(["try", *(f"{{{name}}}" for name in reversed(choose))])
        return action, place.names

    def ability(self, hook, names, own):
        """Who has it, and the ability."""
        holder = self.random.choice(["game", "pack", "hero", "card"])
        this = {"this": holder} if holder in ITEMS else {}
        place = Place({**names, **this, "actor": "player"}, own)
        ability = {"in": self.random.choice([["row"], ["row", "hand", "deck"]])} if holder == "card" else {}
        if self.random.random() < 0.4:
            ability["if"] = self.fill("{truth}", place.pure())
        target = f"{hook}_{self.number}"
        if hook == "value":
            to = self.fill("value + {number}", replace(place.pure(), own=()))
            return holder, ability | {"modify": target, "to": to}
        timing = self.random.choice(["before", "after", "instead_of"])
        last = []
        if timing == "instead_of":
            last = self.random.choice([[], ["proceed"], ["if {truth}: proceed", 'say "{ actor }"']])
            last = ["n = {number}", *last] if hook == "work" and self.random.random() < 0.3 else last
        return holder, ability | {timing: target, "do": self.script(place, 0, last=last)}


def program(number):
    """Its defines, its actions, and its abilities, each with its holder."""
    writer = Writer(Random(number), number)
    random, define, actions, hooks = writer.random, {}, {}, {}
    own = tuple(part for part in ("value", "work", "deed") if random.random() < 0.18)
    values = own[:1] if "value" in own else ()
    last = []
    if "value" in own:
        define[f"value_{number}(n as number, c as card) as number"] = writer.value()
        hooks["value"] = {"n": "number", "c": "card"}
        last.append("total = value@(2, {card})")
    if "work" in own:
        inside = tuple(part for part in own if part != "work")
        define[f"work_{number}(n as number, some as cards)"] = writer.work(inside)
        hooks["work"] = {"n": "number", "some": "cards"}
        last.append("work@(1, {cards})")
    if "deed" in own:
        actions[f"deed_{number}"], hooks["deed"] = writer.deed(values)
        if random.random() < 0.2:
            actions[f"rest_{number}"] = {"offered_with": f"deed_{number}", "do": "me.coins += 1"}
        last.append("{player} may act deed@")
    define[f"main_{number}"] = writer.script(Place(own=own), 1 if own else 2, last=[*last, "return"])
    abilities = [
        writer.ability(hook, names, own if random.random() < 0.2 else values)
        for hook, names in hooks.items()
        for _ in range(random.choice([0, 1, 2, 2]))
    ]
    return {"define": define, "actions": actions, "abilities": abilities}


def base_game():
    game = copy.deepcopy(TABLE)
    for key, value in copy.deepcopy(RULES).items():
        old = game.get(key)
        game[key] = old | value if isinstance(old, dict) else old + value if isinstance(old, list) else value
    return game


def write_game(index, folder, numbers=None):
    """Writes the game that holds programs `index * PER_GAME` and on, or only some of them, and gives its path."""
    numbers = numbers or range(index * PER_GAME, (index + 1) * PER_GAME)
    game, writer = base_game(), Writer(Random(f"game {index}"))
    writer.daring = 0
    pack = {"gamedef": 1, "pack": "extra", "for": "tiny.yaml", "abilities": []}
    joker, totem = game["cards"][1:3]
    effect = writer.script(Place({"n": "number", "this": "card"}), 0)
    if ".effect(" not in effect:  # One that ran itself would spoil every program that runs it.
        joker["effect"] = effect
    game["players"] = writer.random.randint(2, 4)
    if index % 4 == 3:
        copies = (60, 130, 300)[index // 4 % 3]  # Native code has a way for each of these widths of a set.
        game["cards"].append({"name": "pebble", "copies": copies})
    if makes_copies(index):
        game["zones"]["brow"]["holds_tokens"] = False
        game["variables"]["marks"]["resets"] = ["turn", "zone"]
    if makes_effects(index):
        game["abilities"].append({"after": "hit", "ordered_by": "player"})
        totem["abilities"].append({"after": "hit", "was_in": "row", "once": "turn", "do": "me.coins += 1"})
    if index % 2:
        game["wins"] = "me.coins > 2 or me.side == evens"
    test = writer.fill("{truth}", Place().pure(), 1)
    game["strategies"] = {"keen": {"score": {"play": f"card.weight + chance({test})", "case": "case % 2"}}}
    game["flow"] = f"take turns:\n  choose case in {list(numbers)}:\n"
    for number in numbers:
        written = program(number)
        game["flow"] += f"    if case == {number}: main_{number}\n"
        game["define"] |= written["define"]
        game["actions"] |= written["actions"]
        holders = {"game": game, "pack": pack, "card": totem, "hero": game["heroes"][number % 4]}
        for holder, ability in written["abilities"]:
            holders[holder]["abilities"].append(ability)
    game["flow"] += "  break\n"
    (folder / "extra.yaml").write_text(as_yaml(pack), "utf-8")
    (folder / "tiny.yaml").write_text(as_yaml(game | {"packs": ["extra.yaml"]}), "utf-8")
    return folder / "tiny.yaml"


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag, value, style=None):
        """Each line of a script gets a line of the file, so that a fault's line says which it was."""
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def as_yaml(data):
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, width=10**6)
