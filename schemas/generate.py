"""Writes the JSON files beside this one. Run it after changing the format here.

gamedef checks files against format.json, once it has put their keys and values in one spelling. Editors see
them as written, so the schema of each kind of file allows the other spellings too.
A value that may take several forms lists its types rather than using `anyOf`, so that one mistake
gives one error. Text may also be a number or a truth, since editors read `name: 7` as a number.
"""

import json
import re
from pathlib import Path
from typing import Any

from gamedef.definitions.files.editor_schema import for_editors
from gamedef.source import limits
from gamedef.source.outputs import SCHEMA, write_file

Schema = dict[str, Any]
SCALAR = ["string", "number", "boolean"]
COLORS = "red orange yellow green cyan blue purple magenta pink brown black gray grey white".split()


def ref(name: str, about: str) -> Schema:
    return {"description": about, "$ref": f"#/definitions/{name}"}


def text(about: str) -> Schema:
    return {"description": about, "type": SCALAR}


def prose(about: str) -> Schema:
    return {"description": about, "type": [*SCALAR, "null"]}


def script(about: str) -> Schema:
    return ref("script", about)


def truth(about: str) -> Schema:
    return {"description": about, "type": "boolean"}


def number(about: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Schema:
    return {"description": about, "type": "integer", "minimum": low, "maximum": high}


def choice(about: str, *words: str) -> Schema:
    return {"description": about, "type": "string", "enum": list(words)}


def record(title: str, about: str, keys: Schema, *required: str, also: tuple[str, ...] = ()) -> Schema:
    schema = {"title": title, "description": about, "type": ["object", *also], "properties": keys}
    return schema | {"additionalProperties": False} | ({"required": list(required)} if required else {})


def named(about: str, value: Schema) -> Schema:
    schema = {"description": about, "type": ["object", "null"], "additionalProperties": value}
    return schema | {"maxProperties": limits.DECLARATIONS}


def many(about: str, item: Schema, *also: str) -> Schema:
    return {"description": about, "type": ["array", "null", *also], "items": item}


def some(about: str, item: Schema) -> Schema:
    """One item, or a list of them."""
    return item | {"description": about, "type": [*item["type"], "array", "null"], "items": item}


def with_fields(schema: Schema) -> Schema:
    return schema | {"additionalProperties": {"description": "A field that the game declares."}}


def seats(about: str) -> Schema:
    return number(about, 1, limits.PLAYERS)


SCRIPT = {"title": "script", "description": "A script or an expression.", "type": [*SCALAR, "array"]}
SEEN_BY = choice(
    "Who sees it; everyone by default. What is shared has no `owner` or `others`.",
    *("everyone", "owner", "others", "nobody"),
)
HELP = prose("What it is for, in words for players and pack writers.")
COPIES = number("How many of this card there are.", 1, limits.CARDS)
COUNT = number("How many of these there are, numbered from 1.", 1, limits.MEMBERS)
NOT_FOR = named(
    "The cards on which it would do nothing, by a `one_of` field.", some("Its values.", text("A value."))
)
VALUE_KEYS = {
    "type": text("`number`, `truth`, `text` or `script`. Left out, it follows from the other keys."),
    "one_of": many("The values it can take, lowest first.", text("A value."))
    | {"type": "array", "minItems": 1},
    "min": number("The lowest number allowed."),
    "max": number("The highest number allowed."),
    "list": truth("Whether it holds a list of such values."),
    "optional": truth("Whether it may be left without a value."),
    "default": {"description": "The value when none is given."},
    "help": HELP,
}
FIELD_KEYS = VALUE_KEYS | {
    "takes": some("A script's parameters, such as `player` or `n as number`.", text("A parameter.")),
    "by": text(
        "A field from which this one is looked up. The other keys are then its values, or ranges of them."
    ),
    "from": text(
        "`text` makes this script of each card's text; `targets`, a test that it has any to choose."
    ),
    "prose": record(
        "prose",
        "With `from: text`: a pack that uses no phrases may have text that is only for people.",
        {
            "not_for": NOT_FOR
            | {"description": "The cards that are nothing without rules, by a `one_of` field."}
        },
    )
    | {"type": ["boolean", "object"]},
    "gives": text("The type of a script's answer. Such a script changes nothing."),
    "price": truth("Whether this number is what a card costs. Left out, a playtest goes by the rules."),
}
VARIABLE_KEYS = VALUE_KEYS | {
    "type": text("Any type of the language: `number`, `truth`, `card`, `cards`, `player`, a field's name..."),
    "per": some(
        "`game` (the default), `player`, `card`, or a field with `one_of`; or `[player, FIELD]`.",
        text("What has one each."),
    ),
    "count": COUNT,
    "resets": some(
        "When it goes back to its default: as each `turn` ends, as its card changes `zone`, or both.",
        text("`turn` or `zone`."),
    ),
    "seen_by": SEEN_BY,
    "shown": truth("With `false`, tables don't list it. It is no more secret for that."),
    "tells_apart": truth("With `false`, copies of a card that differ only in this make one move."),
    "logged": truth("Whether the log tells of its changes; by default, if it is added to or taken from."),
}
CARD_KEYS = {
    "name": text("The card's name. `{field}` stands for that field's value."),
    "copies": number(
        "How many of this card there are; 0 leaves it out, even if it is included.", 0, limits.CARDS
    ),
    "supply": number(
        "In place of `copies`, for a token or a die: how many `create` can bring in.", 1, limits.CARDS
    ),
    "replace": truth("In a pack: whether it takes the place of the cards of its name, or plays beside them."),
    "faces": some("Of a die: what `roll` can turn up.", text("A number, a range or a word.")),
    "text": prose("What is printed on the card."),
    "back": prose("What the back of the card shows: words, or the path of a picture."),
    "art": prose("The path of a picture, for printing."),
    "abilities": ref("abilities", "Rules that hold while the card is `in` a zone."),
    "for_each": named(
        "Makes one card for each combination of these fields' values.",
        some("A list of values, or a range such as `1..6`.", text("A value or a range.")),
    ),
}
GROUP_KEYS = {
    "name": text("The group's name."),
    "text": prose("What players are told about the group."),
    "cards": ref("cards", "The group's own cards, or the path of a sheet of them."),
    "abilities": ref("abilities", "Rules that hold while the group is in play."),
    "layout": ref("layout", "How this group's cards look."),
}
COUNTED = {"card": text("The card, as `pack/group/card`."), "copies": COPIES}
ENTRY_KEYS = {
    "name": text("The new group's name."),
    "text": GROUP_KEYS["text"],
    "layout": GROUP_KEYS["layout"],
    "cards": many(
        "Cards from any pack, which then belong to this group.",
        record("a deck's card", "A card's name, or `card` with `copies`.", COUNTED, "card", also=(*SCALAR,)),
    ),
}
FAMILY_KEYS = {
    "each": text("What one of these groups is called in scripts, such as `villain`."),
    "per": choice(
        "`player` gives each seat one group; `table` (the default) shares them.", "player", "table"
    ),
    "draw": number("How many groups are drawn for each game. Left out, all of them play.", 1, limits.CARDS),
    "fields": named("The fields that each group has.", ref("field", "A field of the group.")),
    "back": prose("The back of these groups' cards, such as `{villain.hero}`."),
    "cards": ref("cards", "Cards that every group is given."),
    "lists": some("Deck lists that come with the game, for seats that bring none.", text("A path.")),
}
ZONE_KEYS = {
    "per": some(
        "`player` gives each seat its own; a field with `one_of`, one for each value; or both.",
        text("What has one each."),
    ),
    "count": COUNT,
    "shown": text("How a table draws it: `pile`, `spread`, `column`, `heap`, or `rows of 3`."),
    "place": choice("Where a seat's zone lies: at the `seat`, or in the `middle`.", "seat", "middle"),
    "under": text("The zone that it lies under."),
    "beside": text("The zone that it lies beside."),
    "when_empty": choice("Whether its empty place `stays` on the table or `goes`.", "stays", "goes"),
    "lingers": truth("Whether its cards stay on view for a moment as they are swept away, as a trick's do."),
    "sort": some("The card fields to sort it by, where its order doesn't matter.", text("A card field.")),
    "seen_by": SEEN_BY,
    "ordered": truth("Whether the order of its cards matters; true by default."),
    "holds_tokens": truth("With `false`, a token or a copy that is moved here goes out of play instead."),
    "keeps_facing": truth("Whether a card that enters keeps the side it shows."),
    "help": HELP,
}
RULE_KEYS = {"rule": script("What must be true."), "why": text("What a player is told when it is not.")}
RULE = record("a rule", "A condition, or `rule` with `why`.", RULE_KEYS, "rule", also=(*SCALAR,))
ACTION_KEYS = {
    "label": text("How a move is written, such as `play {card} on {target}`."),
    "help": HELP,
    "choose": named(
        "The action's parameters, in order, each with its options: `choose: {card: me.hand}`.",
        script("The options for this parameter."),
    ),
    "ask": named("The question in words for a parameter.", text("The question.")),
    "tap": text("The zone that a player taps to take this action."),
    "require": some("Conditions that a move must meet.", RULE),
    "do": script("What the action does."),
    "offered_with": some("It is offered wherever these actions are.", text("An action's name.")),
}
HOOK = text("What it hooks.")
ABILITY_KEYS = {
    "text": prose("The ability in words for players."),
    "before": some("The actions, procedures or variables that it runs before, or `turn`.", HOOK),
    "after": some("The actions, procedures or variables that it runs after, or `turn`.", HOOK),
    "instead_of": some(
        "The actions, procedures or variables whose work it replaces; `proceed` runs the original.", HOOK
    ),
    "modify": some("The functions whose `value` it changes.", HOOK),
    "if": script("When it applies."),
    "do": script("What happens, for `before`, `after` and `instead_of`."),
    "to": script("The new value, for `modify`."),
    "in": some("The zones where a card's ability works.", text("A zone's name.")),
    "was_in": some("The zones where the card must be as the event begins.", text("A zone's name.")),
    "once": choice("It fires only once in each turn, or in the game.", "turn", "game"),
    "ordered_by": script(
        "The player who picks the order of the cards' abilities on this hook, or a number of `this` to sort them by."
    ),
}
PHRASE_KEYS = {
    "says": some("The words, with blanks such as `{n as number}`; or several wordings.", text("A wording.")),
    "does": script("What the sentence does."),
    "if": script("The condition on which it does that."),
    "into": text("The script field that takes what it does, in place of the one `from: text`."),
    "sets": named(
        "The card's fields that this keyword sets.", {"description": "A value, or a blank's name."}
    ),
    "abilities": ref("abilities", "The abilities that it gives the card."),
    "not_for": NOT_FOR,
    "why": text("What the writer of such a card is told to do instead."),
    "reminder": prose("What it means, as printed on cards."),
    "that": script("The card or cards that a later `it` speaks of."),
    "is": text("The sort of blank that it fills, such as `target`, if it is not a whole sentence."),
    "means": script("The value that it stands for."),
    "from": script("What the player chooses one of."),
    "count": script("How many are chosen `from` those: a number, or a range such as `0..n`."),
    "asking": text("The question, where a player chooses this sentence's target."),
    "each": script("What the sentence is done to, one by one."),
}
CHECK_KEYS = {
    "for": some("What to check, as `name in LIST`, outermost first.", text("`name in LIST`.")),
    "require": script("What must be true."),
    "why": text("What the designer is told when it is not."),
}
STRATEGY_KEYS = {
    "help": HELP,
    "extend": truth("Teach the strategy of this name the moves that this pack brings."),
    "score": named("How good a move is, by action or choice.", script("Gives a number; the highest plays.")),
}
WHY = text("Words that the reason must contain.")
EXPECT = some("Conditions that must hold.", text("A condition."))
STEP_KEYS = {"refused": text("A move that must not be allowed now."), "why": WHY, "expect": EXPECT}
REFUSAL_KEYS = {"move": text("The move."), "why": WHY}
SETTINGS = named("Values for options.", {"description": "The option's value."})
TEST_KEYS = {
    "name": text("What the test shows."),
    "players": seats("The number of players."),
    "packs": some(
        "Packs to add for this test.", text("A path, or the name of a pack in the game's library.")
    ),
    "decklists": named("Deck lists to seat, by name.", some("Its lines.", text("A line, such as `2 Wolf`."))),
    "pick": some("The group for each seat, from seat 1.", text("A group's name.")),
    "options": SETTINGS,
    "seed": number("The seed for everything left to chance.", 0, 2**63 - 1),
    "at": some("The decision to begin at, such as `seat 2 to play`.", text("A condition.")),
    "given": named(
        "The table after setup: by `seat N`, shared zone, game variable or card name.",
        {"description": "Cards (bottom first), a value, or the zones and variables of a seat or card."},
    ),
    "moves": many(
        "The moves to make, in order.",
        record("a test's step", "A move, a `refused` move or an `expect`.", STEP_KEYS, also=(*SCALAR,)),
    ),
    "refused": some(
        "Moves that must not be allowed at the end.",
        record("a refused move", "A move, or `move` with `why`.", REFUSAL_KEYS, "move", also=(*SCALAR,)),
    ),
    "expect": EXPECT,
}
DISPLAY_KEYS = {
    "sort": some("The card fields to sort a hand by.", text("A card field.")),
    "colors": named("A colour for the cards that have a value.", choice("A colour.", *COLORS)),
    "symbols": named("A symbol to show for a value.", text("A symbol.")),
}
SHOWS_KEYS = {
    "table": named("Figures of the whole table, by name.", script("Its value.")),
    "player": named("Figures of each `player`, by name.", script("Its value.")),
    "card": named(
        "Figures of each `card`. One that is named after a field takes its place.", script("Its value.")
    ),
}
FIELD_NAME = text("A card field.")
LAYOUT_KEYS = {
    "design": choice(
        "The design; by default, the one that suits each card.", "number", "rules", "art", "family"
    ),
    "size": text("`poker`, `bridge`, `mini`, `tarot`, `square`, or millimetres, such as `57x89`."),
    "landscape": truth("Whether the cards lie on their long side."),
    "title": prose("The heading, in place of the name: a field, or a pattern such as `{rank} of {suit}`."),
    "corner": prose("The number or cost in the corner: a field or a pattern."),
    "subtitle": prose("The line that says what kind of card it is: a field, a pattern or words."),
    "text": prose("The rules text: a field or a pattern."),
    "flavor": prose("The words in italics below the rules: a field or a pattern."),
    "footer": prose("The small line at the foot: a field, a pattern or words."),
    "emblem": prose("What a card without art shows: an icon, or a field whose value has one."),
    "stats": some("The fields shown as badges.", FIELD_NAME),
    "hide": some("The fields that are not shown.", FIELD_NAME),
    "color": text("A colour, such as `red` or `#aa3311`; or a field, for a colour to each of its values."),
    "colors": named("A colour for a field's value, a group or a back.", text("A colour.")),
    "icons": named(
        "Icons, for `:name:` in text and for values.", text("A picture's path, an icon or a symbol.")
    ),
    "font": text("The font, by name or by path."),
    "title_font": text("The font of headings and numbers, by name or by path."),
    "fit": choice("Whether art is shown `whole`, or is cropped to `fill` its place.", "whole", "fill"),
}
SHEET_KEYS = {
    "from": text("The path of a sheet: CSV, TSV, xlsx, ods or JSON."),
    "sheet": some("The tabs to read; by default, all that list cards.", text("A tab's name.")),
    "columns": named(
        "Where each key of a card comes from.",
        some("A header, or a pattern such as `{fruit} {pips}`.", text("A header or a pattern.")),
    ),
    "headings": text("What rows that are headings mean: `skip`, `cards`, or the field that they fill."),
    "hidden": text("What to do with a workbook's hidden rows and columns: `skip`, `read` or `read columns`."),
    "only_with": text("A key or field, such as `name`. Rows that lack it are unfinished, and are left out."),
}
NULL = ("null",)
OPEN_WITH_BY = {
    "additionalProperties": {"description": "With `by`, this field's value for that value of the other."},
    "x-opened-by": "by",
}


def listing(about: str, item: Schema) -> Schema:
    """A list, or the sheet that holds it."""
    return record("a sheet", about, SHEET_KEYS, "from") | many(about, item, "string", "object")


DEFINITIONS = {
    "script": SCRIPT,
    "layout": record("a layout", "How cards look. It never changes play.", LAYOUT_KEYS, also=NULL),
    "field": record("a field", "A field's type.", FIELD_KEYS, also=NULL) | OPEN_WITH_BY,
    "card": with_fields(record("a card", "A card.", CARD_KEYS, "name")),
    "cards": listing("Cards, or the path of a sheet.", ref("card", "A card.")),
    "group": with_fields(record("a group", "A group of cards.", GROUP_KEYS, "name")),
    "entry": with_fields(
        record(
            "a deck's entry", "A group's name, or a new group.", ENTRY_KEYS, "name", "cards", also=(*SCALAR,)
        )
    ),
    "abilities": many("Abilities.", record("an ability", "A change to the rules.", ABILITY_KEYS)),
}
GROUPS = listing("Groups of the family with this name, or a sheet's path.", ref("group", "A group."))
ENTRIES = many("The groups of the family with this name that play.", ref("entry", "A group that plays."))

RULES = {
    "layout": ref("layout", "How this file's cards look when they are printed."),
    "options": named("Settings for a table.", record("an option", "An option.", VALUE_KEYS, also=NULL)),
    "cards": ref("cards", "Cards that belong to no group, or the path of a sheet of them."),
    "checks": many(
        "What every pack and deck must satisfy.", record("a check", "A check.", CHECK_KEYS, "require", "why")
    ),
    "zones": named("The places where cards can be.", record("a zone", "A zone.", ZONE_KEYS, also=NULL)),
    "variables": named(
        "Values that change during play.", record("a variable", "A variable.", VARIABLE_KEYS, also=NULL)
    ),
    "shows": record(
        "`shows`", "The figures that tables show. They never change play.", SHOWS_KEYS, also=NULL
    ),
    "define": named("Functions and procedures, as `name` or `name(parameters)`.", script("Its script.")),
    "actions": named("What players can do.", record("an action", "An action.", ACTION_KEYS, also=NULL)),
    "abilities": ref("abilities", "Changes to the rules that always hold."),
    "phrases": many(
        "The sentences and keywords of cards' text.", record("a phrase", "A phrase.", PHRASE_KEYS, "says")
    )
    | {"maxItems": limits.DECLARATIONS},
    "strategies": named(
        "Bots that score each move.", record("a strategy", "A strategy.", STRATEGY_KEYS, "score")
    ),
}
SHARED = RULES | {
    "include": some("Files of shared cards and rules.", text("A path, or a shipped part's name.")),
    "card": named("The fields that each card has.", ref("field", "A field of the card.")),
    "groups": named(
        "The families of groups that packs supply.", record("a family", "A family.", FAMILY_KEYS, "each")
    ),
    "display": record("`display`", "How cards are shown. It never changes play.", DISPLAY_KEYS, also=NULL),
}
TESTS = many("Scenarios that `gamedef test` runs.", record("a test", "A test.", TEST_KEYS, "name"))
TESTS["maxItems"] = limits.DECLARATIONS
TITLE = prose("The name to show.")
FOR = text("The game, by name or by path.")
RANGE_KEYS = {
    "min": seats("The fewest players."),
    "max": seats("The most players."),
    "default": seats("The usual number; the fewest if left out."),
}
ADDED_FIELDS = named("Fields to add to every card, or values to add to a `one_of`.", ref("field", "A field."))
PACK = {"title": TITLE, "for": FOR, "card": ADDED_FIELDS} | RULES | {"tests": TESTS}
GAME = SHARED | {
    "title": TITLE,
    "rules": prose("The rules in prose, for players."),
    "players": seats("")
    | record(
        "`players`",
        "A number, or a range such as `{min: 2, max: 6}`.",
        RANGE_KEYS,
        "min",
        "max",
        also=("integer",),
    ),
    "packs": some("Packs that always play.", text("A path.")),
    "library": some("Packs that play when a deck or `--pack` names them.", text("A path.")),
    "content_from": text("A game, by name or path, whose packs and decks this one plays with."),
    "back": prose("What the back of a card shows unless it says otherwise."),
    "setup": script("Prepares the table."),
    "flow": script("The course of play, from the first turn to the end."),
    "score": script("The score of `me` at the end."),
    "sides": named(
        "The teams. A player is on the first whose condition holds.", script("A condition on `me`.")
    ),
    "wins": script("Whether `me` wins at the end. All may, or none; `score` is then optional."),
    "winner": choice("Which score wins; the highest by default.", "highest", "lowest"),
    "smart": text("The bot that `smart` stands for."),
    "max_decisions": number("A game with more decisions is stopped as unfinished.", 1, 1_000_000),
    "max_copies": number("How many copies that `create` has made can be in play at once.", 1, limits.COPIES),
    "tests": TESTS,
}
DECK = {
    "title": TITLE,
    "for": FOR,
    "packs": some("More packs to play with.", text("A path, or the name of a library pack.")),
    "players": seats("The number of players."),
    "options": SETTINGS,
    "without": some("Groups, packs or cards that are left out.", text("A name, as `pack/group`.")),
    "tests": TESTS,
}
LIST_LINE = record("a list's card", "`2 Wolf`, or `card` with `copies`.", COUNTED, "card", also=(*SCALAR,))
LIST_CARDS = many("The cards, each as `Wolf: 2`.", LIST_LINE, "object", "string") | {
    "additionalProperties": number("How many of this card there are.", 0, limits.CARDS)
}
DECKLIST = {
    "for": FOR,
    "text": prose("What players are told about the list."),
    "cards": LIST_CARDS,
    "sideboard": LIST_CARDS | {"description": "Cards that are kept with the list, and do not play."},
}


def file(kind: str, about: str, keys: Schema, others: Schema | bool, *required: str) -> Schema:
    head = {"gamedef": number("The version of the file format: 1.", 1, 1), kind: text(f"The {kind}'s name.")}
    head["encoding"] = text(
        "What this file and its sheets are saved in, if not UTF-8, such as `windows-1250`."
    )
    schema: Schema = {"$schema": "http://json-schema.org/draft-07/schema#"}
    schema |= record(f"a {kind} file", about, head | keys, "gamedef", kind, *required)
    schema |= {
        "patternProperties": {"^x-": {"description": "Ignored: a place for notes and YAML anchors."}},
        "additionalProperties": others,
    }
    used: Schema = {}
    while missing := set(re.findall(r"#/definitions/(\w+)", json.dumps([schema, used]))) - used.keys():
        used |= {name: DEFINITIONS[name] for name in sorted(missing)}
    return schema | {"definitions": used}


SCHEMAS = {
    "game": file("game", "A card game.", GAME, GROUPS, "players", "flow"),
    "pack": file(
        "pack",
        "An expansion.",
        {"title": TITLE, "for": FOR, "card": ADDED_FIELDS} | RULES | {"tests": TESTS},
        GROUPS,
        "for",
    ),
    "deck": file("deck", "A saved table.", DECK, ENTRIES, "for"),
    "decklist": file(
        "decklist",
        "A player's deck list.",
        DECKLIST,
        {"description": "A field of the list's family."},
        "cards",
    ),
    "part": file("part", "Cards and rules for games to include.", SHARED, False),
}

if __name__ == "__main__":
    folder = Path(__file__).parent
    write_file(folder / "format.json", f"{json.dumps(SCHEMAS)}\n".encode(), SCHEMA)
    for name, content in SCHEMAS.items():
        text = json.dumps(for_editors(content), indent=2) + "\n"
        write_file(folder / f"{name}.schema.json", text.encode(), SCHEMA)
