"""Writes random well-typed scripts for the game in `tiny`."""

TYPES = ["number", "truth", "card", "player", "cards", "numbers", "players", "suit"]

FORMS = {
    "number": """
        total | small | {player}.coins | {card}.rank | {card}.marks | {card}.worth | count({cards}) | sum({numbers})
        | ({number} + {number}) | ({number} - {number}) | ({number} * {number}) | ({number} // {number})
        | ({number} % {number}) | min({number}, {number}) | max({numbers}) | abs({number}) | nth({numbers}, {number})
        | top({numbers}) | count({players}) | double({number}) | power({player}) | {player}.seat | position({suit})""",
    "truth": """
        ({number} < {number}) | ({number} >= {number}) | ({number} == {number}) | ({card} == {card})
        | ({card} in {cards}) | ({number} in {numbers}) | ({player} in {players}) | any({cards}) | any({numbers})
        | ({truth} and {truth}) | ({truth} or {truth}) | (not {truth}) | {card}.face_up | ({truth} == {truth})
        | ({card}.suit == {suit}) | ({card}.rank > {number}) | ({card}.holder == {player}) | ({card} in {zone})
        | ({card}.rank in {numbers}) | ({card}.rank in [1, 3]) | ("wild" in {card}.tags) | beats({card}, {card})
        | ({card} == card("joker")) | any({cards} where {truth:card}) | all({players} where {truth:player})
        | ({card}.rank != none and {card}.rank <= {number}) | ({card}.suit != {card}.suit)""",
    "card": """
        top({cards}) | first({cards}) | top({zone}) | nth({cards}, {number}) | highest({cards}, {number:card})
        | card("red 2") | card("joker") | card("blue 4")""",
    "player": "me | {player}.left | {player}.right | first({players}) | seat(2) | turn",
    "cards": """
        cards | ({zone} + kept) | kept | ({cards} where {truth:card}) | ({cards} where {truth:card}) | [{card}, {card}]
        | ({cards} + {cards}) | ({cards} - {cards}) | ({zone} where true) | top({cards}, {number}) | {players}.hand
        | (top(p.row) for p in {players}) | low({cards})""",
    "numbers": """
        (1..3) | ({number}..4) | [{number}, {number}] | {cards}.rank | ({numbers} where {truth:number})
        | ({numbers} + {numbers}) | distinct({numbers}) | first({numbers}, {number})""",
    "players": "players | opponents | neighbors | players_from({player}) | ({players} where {truth:player})",
    "suit": "{card}.suit | first(every(suit)) | top(every(suit))",
    "zone": "deck | pile | bag | me.hand | {player}.hand | {player}.row",
}
LEAVES = {
    "number": ["0", "1", "2", "3", "-2", "total", "me.coins"],
    "truth": ["true", "false", "(total > 1)"],
    "card": ['card("red 2")', 'card("blue 3")', "top(pile)", "top(me.hand)"],
    "player": ["me", "me.left"],
    "cards": ["cards", "(pile where true)", "(me.hand where true)", "(cards where it.rank)"],
    "numbers": ["(1..3)", "[2, 2, 0]"],
    "players": ["players", "opponents"],
    "suit": ["first(every(suit))"],
    "zone": ["deck", "pile", "bag", "me.hand", "me.row"],
}
SIMPLE = """
    total = {number} | {player}.coins = {number} | {card}.marks += 1 | kept = {cards} | move {cards} to {zone}
    | move {card} under {zone} face down | move {zone} to {zone} | draw {number} from {zone} to {zone} | shuffle {zone}
    | flip {cards} | swap {card} with {card} | show {cards} to {players} | move random({cards}) to {zone}
    | run {card}.effect({number}) | {player} may act play | hit({player}, {number}) | announce({truth})
    | me.bid = random(0..5) | total = ask({numbers}) | kept = ask_cards({cards})"""

RULES = {
    "define": {
        "double(n as number)": "n + n",
        "power(player)": "count(player.row)",
        "beats(card, other as card)": "card.suit == other.suit and card.rank != other.rank",
        "low(cards)": "cards where it.rank in 1..2",
        "hit(player, n as number)": "player.coins = n",
        "ask(numbers)": "choose n in numbers: return n\nreturn 0",
        "ask_cards(cards)": "choose 0..2 some in cards: return some\nreturn []",
    },
    "actions": {
        "play": {
            "choose": {"card": "me.hand", "target": "players"},
            "require": ["card.suit != red or target == me"],
            "do": "move card to target.row",
        }
    },
    "abilities": [
        {"modify": "power", "if": "player != me", "to": "value + 1"},
        {"instead_of": "hit", "do": "player may choose c in player.hand: move c to bag\nelse: proceed"},
        {"after": "play", "do": "draw 1 from deck to me.hand"},
    ],
    "setup": "move cards to deck\nshuffle deck\ndraw 2 from deck to pile\nfor p in players: draw 2 from deck to p.hand",
    "score": "me.coins % 100 + count(me.row) + total % 7 if total != none and me.coins != none else 0",
}


def choices(text):
    return [form.strip() for form in text.split("|")]


class Writer:
    def __init__(self, random):
        self.random, self.names = random, 0

    def fill(self, form, scope, depth):
        writer = self

        class Hole:
            def __init__(self, type):
                self.type = type

            def __format__(self, it):
                inner = {**scope, "it": it} if it else scope
                return writer.expression(self.type, inner, depth - 1)

        return form.format_map({type: Hole(type) for type in FORMS})

    def expression(self, type, scope, depth):
        known = [name for name, held in scope.items() if held == type]
        roll = self.random.random()
        if known and roll < (0.7 if scope.get("it") == type else 0.3):
            return "it" if scope.get("it") == type else self.random.choice(known)
        if depth <= 0 or roll > 0.85:
            return self.random.choice(LEAVES[type])
        if roll > 0.8:
            return self.fill(f"({{{type}}} if {{truth}} else {{{type}}})", scope, depth)
        return self.fill(self.random.choice(choices(FORMS[type])), scope, depth)

    def block(self, scope, depth, in_loop=False):
        scope, lines = dict(scope), []
        for _ in range(self.random.randint(1, 4)):
            lines += self.statement(scope, depth, in_loop)
        return lines

    def statement(self, scope, depth, in_loop):
        random = self.random
        self.names += 1
        name, type = f"v{self.names}", random.choice(TYPES)
        item = random.choice(["card", "number", "player"])

        def nested(head, added=(), loop=in_loop):
            return [
                self.fill(head, scope, 2),
                *(f"  {line}" for line in self.block(scope | dict(added), depth - 1, loop)),
            ]

        match random.randrange(12 if depth else 6):
            case 0:
                line = self.fill(f"let {name} = {{{type}}}", scope, 3)
                scope[name] = type
                return [line]
            case 1 if lets := [each for each in scope if each.startswith("v")]:
                name = random.choice(lets)
                return [self.fill(f"{name} = {{{scope[name]}}}", scope, 2)]
            case 2:
                return [self.fill(f"let {name} = {{{type}}}", scope, 3), f'say "{{{name}}}"']
            case 6:
                return nested("if {truth}:") + nested("elif {truth}:") + nested("else:")
            case 7:
                return nested(f"for i{name} in {{{item}s}}:", {f"i{name}": item}, True)
            case 8:
                how = random.choice(["", "may", "secretly"])
                return nested(
                    f"{{player}} {how} choose i{name} in {{{item}s}}:", {f"i{name}": item}
                ) + nested("else:")
            case 9:
                how = random.choice(["", "may", "secretly"])
                return nested(
                    f"{{player}} {how} choose 1..2 i{name} in {{{item}s}}:", {f"i{name}": f"{item}s"}
                )
            case 10 if in_loop:
                return [
                    self.fill(f"if {{truth}}: {random.choice(['break', 'continue', 'return'])}", scope, 2)
                ]
        return [self.fill(random.choice(choices(SIMPLE)), scope, 2)]

    def script(self):
        return "\n".join(self.block({}, 2) + self.block({}, 2))
