"""Faults that show only when the rules run."""

CODES: dict[str, str] = {
    "failed-check": (
        "The game's own `checks` refuse this card, group or table, and the message is the check's `why`. A "
        "game might want six cards in each group, for instance. Change the content to fit; the hint says "
        "where the check is written."
    ),
    "no-value": (
        "A script needed a value and found `none`: a field of `top(pile)` when the pile was empty, or an "
        "optional field that this card leaves out. Test for it first, as in `if pile:` or "
        "`pile and top(pile).number > 3`."
    ),
    "no-such-member": (
        "A family of zones or variables was asked for a number that it doesn't have, as in `column[8]` where "
        "`count` is 7. They are numbered from 1."
    ),
    "too-many-subsets": (
        "Each card more doubles the number of subsets, so `subsets` refuses to go through more than 200,000. "
        "Give their size, as in `subsets(hand, 3..4)`, or narrow the cards first: `subsets(hand where it.rank == r)`."
    ),
    "too-many-effects": (
        "A game has room for 100 lasting effects, or one for each card if that is more. Each call that `at once` holds "
        "back takes a place too. An effect with no end stays until the card that it is on changes zone, or for the "
        "whole game if it is on none. Where many pile up, keep a count in a variable, and have one ability read it."
    ),
    "no-supply": (
        'Either `move 7 "Penny" to ZONE` found fewer than that out of play: raise their `copies`, or add '
        "`from out_of_play` to take as many as there are. Or `create` was to make a copy of a card, with 40 copies "
        "in play already: give the zones where used cards end up `holds_tokens: false`, or raise the game's "
        "`max_copies`."
    ),
    "no-legal-move": (
        "A player had to `act`, and every move was ruled out, often because their hand was empty. Add an "
        "action that is always allowed, write `may act` so that they can pass, or say what happens instead "
        "with `act play else:`."
    ),
    "endless-loop": (
        "The rules ran for a million steps and nobody was asked anything. Look for a `while` whose condition "
        "never becomes false, such as one that draws from a deck that has run out, or turns that go round "
        "with nobody able to move. A whole game may take fifty million steps; the message says which limit was passed."
    ),
    "endless-calls": (
        "Abilities or `define`s set each other off without end, as when one card draws after every discard "
        "and another discards after every draw. The message names them. Give one an `if` that stops the "
        "chain, for example a variable that allows it once a turn."
    ),
    "division-by-zero": (
        "The right side of `//` or `%` was 0, as in `total // count(pile)` with an empty pile. Write "
        "`total // count(pile) if pile else 0`."
    ),
    "number-range": (
        "A number is too large for gamedef, or a variable was set outside its own `min` and `max`, as when "
        "`me.coins -= 2` takes coins below `min: 0`. Widen the range, or limit the value: "
        "`me.coins = max(me.coins - 2, 0)`."
    ),
    "no-such-seat": (
        "`seat(n)` was given a number that nobody has, as `seat(3)` is at a table of two. Seats run from 1 to "
        "`count(players)`. To go round the table, use `p.left` or `players_from(p)`."
    ),
    "list-too-long": (
        "A list grew past the room that a game has for it, usually by being added to on every turn. Keep a "
        "count or a total in its place, or empty it each round."
    ),
    "too-many-moves": (
        "One decision offers more combinations than gamedef lists, as when an action chooses three numbers "
        "from `1..100`. Let the action choose one thing, and ask for the rest with `choose` in its `do`."
    ),
    "internal": (
        "gamedef itself went wrong, and the mistake is not in your file. Please report it, with the files "
        "and the command that you used."
    ),
}
