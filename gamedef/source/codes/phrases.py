"""Mistakes in `phrases`, and in the card text that they read."""

CODES: dict[str, str] = {
    "no-phrase": (
        "A card's text is its script in this game, and no phrase says this sentence. Reword it as the nearest phrase "
        "does, or declare a phrase for it; `gamedef show` lists them all. Words that are only for people go in "
        "italics and brackets, as in `*(It never sleeps.)*`. A card with a script of its own may say anything. "
        "A phrase may also be `not_for` a sort of card on which it would do nothing, as a trigger is on a spell."
    ),
    "two-phrases": (
        "The same words match two phrases, such as `Draw a card.` and `Draw {n as number} card(s).`, or match one "
        "in two ways. gamedef doesn't guess. Remove the narrower phrase, or reword one."
    ),
    "bad-phrase": (
        "A phrase is declared wrongly. A whole sentence has `does`, `sets` or `abilities`. A part of one has `is`, "
        "with `means`, `from`, `each` or `does`. Each blank has a name and a sort, as in `{n as number}`."
    ),
    "no-target": (
        "A phrase uses `that`, as `Freeze it.` may, but nothing before it on the card is a target. Name the target "
        "in the text. For `Whenever you play a creature, freeze it.`, give the trigger's phrase `that: card`."
    ),
    "text-differs": (
        "A card's text says one thing and the card does another, so a player who reads it is misled. A warning is "
        "about a number that the text and the card's own script don't share: mend one, or put the number in a "
        "field and write `{field}` in the text. An error is about a keyword that gives a field another value than "
        "the card's own: leave the field empty."
    ),
}
