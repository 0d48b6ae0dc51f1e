"""All that `gamedef show` says of a game, as data and as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import fill
from typing import Any

from gamedef.bots.plans import bot_names
from gamedef.definitions import model
from gamedef.definitions.assembly.list_tables import in_reserve
from gamedef.runtime.game import Game
from gamedef.runtime.pieces import printed_fields
from gamedef.source.nodes import counted
from gamedef.table.catalogue import as_card, notes, value_text, with_text
from gamedef.table.manual import actions_of, card_line, group_line, rules_of, section

_AROUND = ["before", "after", "instead_of"]
_RESETS = {"turn": "each turn", "zone": "when the card changes zone"}


def _type(field: model.Field) -> str:
    kind = f"one of {', '.join(field.one_of)}" if field.one_of else field.type.value
    parts = {
        "optional": field.optional,
        "list of": field.is_list,
        kind: True,
        f"from {field.min}": field.min is not None and not field.one_of,
        f"up to {field.max}": field.max is not None and not field.one_of,
        f"taking ({', '.join(each.value for each in field.takes)})": field.takes,
        f"giving {field.gives}": field.gives,
        f"from the card's {field.source}": field.source,
    }
    parts[f"looked up by {field.look_up and field.look_up.by}"] = field.look_up
    return " ".join(part for part, applies in parts.items() if applies)


def _field(field: model.Field) -> dict[str, Any]:
    return {"name": field.name.value, "type": _type(field), "help": field.help}


def _card(card: model.Card) -> dict[str, Any]:
    return {
        "name": card.name,
        "copies": card.copies,
        "text": card.text,
        "fields": printed_fields(card.fields),
        **({"token": True} if card.is_token else {}),
        **({"faces": card.faces} if card.faces else {}),
    }


def _members(declared: model.Zone | model.DeclaredVariable) -> dict[str, Any]:
    """What makes it a family, if it is one."""
    if declared.index:
        return {"for_each": declared.index.value}
    return {"count": declared.count} if declared.count else {}


def _hooks(game: Game) -> list[dict[str, Any]]:
    """The game's own actions and definitions: a pack's names are no other pack's business."""
    own = game.definition.modules[0]
    hooks = [
        (action.name.value, [name.value for name, _ in action.choose], _AROUND) for action in own.actions
    ]
    for define in game.manifest.defines:
        hooks.append((define.name, list(define.params), ["modify"] if define.gives_value else _AROUND))
    hooks += [("setup", [], _AROUND), ("score", [], ["modify"]), ("turn", [], _AROUND[:2])]
    hooks += [("wins", [], ["modify"])] if game.manifest.has_wins else []
    return [{"name": name, "parameters": params, "abilities": timings} for name, params, timings in hooks]


def as_data(game: Game) -> dict[str, Any]:
    definition, own = game.definition, game.definition.modules[0]
    return {
        "game": game.name,
        "title": game.title,
        "players": {"min": definition.min_players, "max": definition.max_players, "default": game.players},
        "rules": definition.rules,
        "winner": definition.winner,
        "sides": [{"name": side.name.value, "if": side.condition.value} for side in definition.sides],
        "wins": definition.wins.value if definition.wins else None,
        "packs": [module.name for module in definition.modules[1:] if not module.is_deck],
        "bots": list(bot_names(game)),
        "options": [
            {**_field(option.field), "value": option.value}
            for module in definition.modules
            for option in module.options
        ],
        "cards": [_card(card) for card in definition.cards],
        **({"pool": [_card(card) for card in in_reserve(definition)]} if definition.lists else {}),
        "groups": [
            {
                "name": group.name,
                "family": family.name.value,
                "text": group.text,
                "fields": printed_fields(group.fields),
                "cards": [_card(card) for card in group.cards],
            }
            for family in definition.families
            for group in family.pool
        ],
        "card_fields": [_field(field) for field in definition.card_fields],
        "group_fields": [
            {**_field(field), "family": family.name.value}
            for family in definition.families
            for field in family.fields
        ],
        "zones": [
            {
                "name": zone.name.value,
                "per": "player" if zone.per_player else "game",
                "seen_by": zone.seen_by,
                "help": zone.help,
                **({"holds_tokens": False} if zone.refuses_tokens else {}),
                **_members(zone),
            }
            for zone in own.zones
        ],
        "variables": [
            {**_field(each.field), "per": each.per, "seen_by": each.seen_by, **_members(each)}
            | ({"resets": "turn"} if each.resets else {})
            | ({"resets": ["turn", "zone"] if each.resets else "zone"} if each.resets_by_moving else {})
            for each in own.variables
        ],
        "hooks": _hooks(game),
        "phrases": [
            {
                "says": [says.value for says in phrase.says],
                "is": phrase.sort,
                "reminder": phrase.reminder,
                "pack": None if module is own else module.name,
            }
            for module in definition.modules
            for phrase in module.phrases
        ],
    }


def _cards(cards: Iterable[model.Card], indent: str) -> Iterator[str]:
    """Neighbours that differ only in name share a line."""

    def about(card: model.Card) -> str:
        kind = [
            *(["token"] if card.is_token else []),
            *([f"faces {', '.join(card.faces)}"] if card.faces else []),
        ]
        return notes(kind, "; ") + card_line(as_card(card, None)).removeprefix(card.name)

    for rest, run in groupby(cards, about):
        yield indent + ", ".join(f"{c.copies} x {c.name}" if c.copies > 1 else c.name for c in run) + rest


def _family(family: model.Family) -> Iterator[str]:
    how = (
        "one for each player" if family.per_player else f"{family.draw} drawn" if family.draw else "all play"
    )
    yield from ("", f"{family.name.value.capitalize()} ({how})")
    lines = [list(_cards(group.cards, "    ")) for group in family.pool]
    common = [line for line in lines[0] if all(line in each for each in lines)] if lines[1:] else []
    yield from [f"  Every {family.each} has", *common] if common else []
    for group, own in zip(family.pool, lines, strict=True):
        yield from (f"  {group_line(group)}", *(line for line in own if line not in common))


def _setting(value: model.Value) -> str:
    return str(value).lower() if isinstance(value, bool) else value_text(value)


def _declared(entry: dict[str, Any]) -> str:
    about = [entry["type"]] if "type" in entry else []
    about += [f"per {entry['per']}", f"seen by {entry['seen_by']}"] if "per" in entry else []
    forms = {"family": "of {}", "count": "{} of them", "for_each": "one for each {}"}
    about += [form.format(entry[key]) for key, form in forms.items() if key in entry]
    resets = [words for key, words in _RESETS.items() if key in entry.get("resets", ())]
    about += [f"resets {' and '.join(resets)}"] if resets else []
    value = f" = {_setting(entry['value'])}" if "value" in entry else ""
    return with_text(f"  {entry['name']}{value}{notes(about, '; ')}", entry["help"])


def _signatures(hooks: list[dict[str, Any]], timing: str) -> Iterator[str]:
    for hook in hooks:
        if timing in hook["abilities"]:
            only = " (before or after only)" if hook["abilities"] == _AROUND[:2] else ""
            yield f"  {hook['name']}{notes(hook['parameters']).lstrip()}{only}"


def _phrases(phrases: list[dict[str, Any]]) -> Iterator[str]:
    def line(phrase: dict[str, Any]) -> str:
        about = [phrase["reminder"], phrase["pack"] and f"in {phrase['pack']}"]
        return f"  {' / '.join(phrase['says'])}{notes([each for each in about if each], '; ')}"

    for sort in dict.fromkeys([model.SENTENCE, *(phrase["is"] for phrase in phrases)]):
        what = "sentences" if sort == model.SENTENCE else f"for a blank `as {sort}`"
        yield from section(
            f"What cards can say: {what}", (line(each) for each in phrases if each["is"] == sort)
        )


def as_text(game: Game, width: int) -> str:
    definition, data = game.definition, as_data(game)
    title, *rules = rules_of(definition)
    fewest, most = definition.min_players, definition.max_players
    players = (
        f"{fewest} to {most} players, {game.players} by default" if most > fewest else counted(most, "player")
    )
    lines = [
        f"{title}: {players}",
        *rules,
        *(actions_of(definition) if definition.rules else []),
        *section("Sides", (f"  {side['name']}: {' '.join(side['if'].split())}" for side in data["sides"])),
        *section("Options (--set NAME=VALUE)", map(_declared, data["options"])),
        *section("Bots (--seats)", [f"  {', '.join(data['bots'])}"]),
        *section("Packs in play", [f"  {', '.join(data['packs'])}"] if data["packs"] else []),
        *section("Cards", _cards(definition.cards, "  ")),
        *(line for family in definition.families for line in _family(family)),
        *section("Cards for deck lists", _cards(in_reserve(definition) if definition.lists else (), "  ")),
        *_phrases(data["phrases"]),
        *section("For packs: the fields of a card", map(_declared, data["card_fields"])),
        *section("For packs: the fields of a group", map(_declared, data["group_fields"])),
        *section("For packs: zones", map(_declared, data["zones"])),
        *section("For packs: variables", map(_declared, data["variables"])),
        *section("For packs: to hook with before, after or instead_of", _signatures(data["hooks"], "after")),
        *section("For packs: values to use or modify", _signatures(data["hooks"], "modify")),
    ]
    return "\n".join(
        fill(
            line,
            width,
            subsequent_indent=" " * (len(line) - len(line.lstrip()) + (4 if line.startswith(" ") else 0)),
        )
        for line in lines
    )
