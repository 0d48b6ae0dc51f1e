"""Mistakes in scripts and `{...}` templates, found before any game is played."""

CODES: dict[str, str] = {
    "syntax": (
        "A script can't be read as the language: a word is out of place, as in `draw 1 to me.hand` without "
        "its `from`, a `:` or a bracket is missing, or a line is indented wrongly. Compare with `==`, divide "
        "with `//`, and indent the lines that belong to an `if`, `for` or `choose`."
    ),
    "wrong-type": (
        "A value is of another sort than its place needs, as in `move 3 to pile` (cards are needed) or "
        "`me.hand > 2` (a number is). Turn it into the right sort: `count(me.hand)` for how many, `top(deck)` "
        "for one card of a list, `card.number` for a field."
    ),
    "missing-type": (
        "gamedef can't tell what sort of value a name will hold, as in `let best = none` or a parameter "
        "called `n`. Say so with `as`: `let best as card = none`, `pay(n as number)`. A parameter that is "
        "named after its type, such as `card` or `player`, needs nothing more."
    ),
    "wrong-arguments": (
        "A function is given too many or too few values, as in `fits(card)` where the game declares "
        "`fits(card, player)`. The hint shows what it takes."
    ),
    "not-callable": (
        "Brackets or `run` follow something that is not a function or a script, as in `deck()`. Remove the "
        "brackets. `run` is for a card's or a group's script field: `run card.effect`."
    ),
    "whose": (
        "Each player, or each card, has its own zone or variable of this name, so `hand` alone could be "
        "anyone's. Say whose: `me.hand`, `p.hand`, `card.wounds`."
    ),
    "no-player": (
        "In `setup`, in `checks`, and in `flow` outside `take turns`, it is nobody's turn. There is no `me`, "
        "and nobody to `act` or `choose`. Name a player: `for p in players:` and then `p.hand` or `p act bid`."
    ),
    "read-only": (
        "Only a `let` or something declared under `variables` can be set. A card's fields are printed on it, "
        "so `card.cost = 0` is refused: declare a variable with `per: card`, or `modify` a `define` that gives "
        "the cost. Zones change with `move` and `draw`."
    ),
    "no-effect": (
        "A line works out a value and throws it away, as in `me.coins + 1` or `me.coins == 0`. To change a "
        "variable write `me.coins += 1` or `me.coins = 0`. To make it the script's answer, put `return` first."
    ),
    "missing-return": (
        "A script that gives a value has a way through it that gives none, as when its only `return` is "
        "inside an `if`. End it with a `return` for the remaining cases."
    ),
    "misplaced": (
        "A word is used where it has no meaning: `break` or `continue` outside a loop, `proceed` outside an "
        "`instead_of` ability, or `chance` outside a strategy."
    ),
    "impure": (
        "`where`, `require`, `score`, `modify`, checks, strategies and messages are worked out any number of "
        "times, so they can't move cards, set variables, ask anyone, or use `random` or `announce`. Do that in "
        "an action or an effect and keep the result in a variable. A `define` that changes the game needs a "
        "line of its own, or to be a condition."
    ),
    "wrong-hook": (
        "`before`, `after` and `instead_of` hook something that happens: an action, a procedure or `setup`. "
        "`modify` hooks something that gives a value: such a `define`, or `score`. This ability has them the "
        "other way round, as in `after: hand_size`."
    ),
    "reserved-word": (
        "A shared zone, a variable or a `define` has the name of a statement, such as `draw` or `move`, so "
        "scripts could not mention it. Choose another name, such as `draw_pile`. Likewise a strategy can't be "
        "called `random`, `search`, `smart`, `learned` or `human`."
    ),
    "empty-range": (
        "A range runs upwards, so `14..2` holds nothing. To count down, write `sorted(2..14, -it)`."
    ),
    "partial-choice": (
        "In `choose 3 meld in CARDS where ...`, the test is made before each pick: `it` is the card, and `meld` is "
        "what was picked so far. A test of `meld` alone never sees the finished set. To test that, write "
        "`choose meld in subsets(CARDS, 3) where ...`. Write that too where there are so many orders of picking "
        "that gamedef can't find out which picks can be completed."
    ),
    "not-the-chooser": (
        "In `opponents together choose gift in it.hand: move gift to me.hand`, both `it` and `me` are each chooser, "
        "so the gift would go nowhere. Name the choosers, and `me` stays the player who asks them: "
        "`opponents as rival together choose gift in rival.hand:`."
    ),
    "teaches-nothing": (
        "Bots can learn from an `announce` only if it asks about one card's fields, or whether a zone holds any "
        "card with certain fields. Work out the rest of the test first: `let room = 31 - total`, then "
        "`announce(any(me.hand where it.pips <= room))`. Where only the answer is wanted, leave `announce` out."
    ),
    "one-copy": (
        '`card("Squirrel")` stands for any copy beside `==` or `in`, and gives the fields that all copies share. To '
        'move, flip or mark one, say which: `first(deck where it == card("Squirrel"))` is one that lies in the deck, '
        '`card("Squirrel", 1)` is always the same one, and `create "Squirrel" in ZONE` brings a new token.'
    ),
    "plain-braces": (
        "Braces are filled in only where they are written in a `say`, a `why` or a `label`. Have a `define` give "
        "the value, or do the `say` itself. For a brace itself, write `{{` or `}}`."
    ),
    "whole-family": (
        "A family is the list of its zones or variables, so `if column:` would always be true, and `count(column)` "
        "is the number of columns. Their cards are `column.cards`."
    ),
    "too-complex": (
        "The rules pass one of the compiler's limits, such as the cards in one game, the depth of nesting or "
        "the parameters of one action. The message says which. Split a long script into `define`s, use a loop "
        "or a card field in place of many branches, or play with fewer cards."
    ),
}
