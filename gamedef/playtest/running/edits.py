"""Says in words how two versions of a game differ.

It walks whatever the model holds, so that no edit is left out, and names only what needs a better name.
"""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from difflib import SequenceMatcher
from pathlib import Path

from gamedef.definitions import model as m
from gamedef.source.positions import Span, Text

Outline = dict[str, object]
"""By name: plain values, lists of them, and further outlines."""

QUOTED = 70
"""Characters of a changed line."""
_NOT_WRITTEN = {"name", "signature", "module", "path", "wording", "spec", "bundle", "warnings", "open_as"}
_LISTED_APART = {"modules", "cards", "pool", "families", "card_fields", "lists"}
_FROM_PHRASES = {"reminders"}
"""These, and the scripts that phrases make, change only with a text or a phrase, which says it better."""
_MERGED = {"field", "fields", "meaning"}
_KEYS = {"script": "do", "condition": "if", "zones": "in", "scores": "score", "steps": "step", "value": ""}
_ORDER = "order"


def edits(before: m.Definition, after: m.Definition) -> Iterator[str]:
    """One for each thing that is new, gone or changed."""
    old, new = _things(before), _things(after)
    for key in new | old:
        owner, title = key
        if owner and not (("", owner) in old and ("", owner) in new):
            continue
        title = f"{owner}/{title}" if owner else title
        if key not in old or key not in new:
            yield f"{title} is {'new' if key in new else 'gone'}"
        elif changes := list(_changes(old[key], new[key], "")):
            # An option's value follows its default, unless a deck or a flag sets it.
            repeated = {f"default {text}" for text in changes}
            yield f"{title}: {', '.join(text for text in changes if text not in repeated)}"


def _things(definition: m.Definition) -> dict[tuple[str, str], object]:
    """By the group that holds each, if any, and its title."""
    lists, game = definition.lists, _outline(definition)
    game["players"] = lists.usual_players if lists else definition.players
    found: list[tuple[str, str, object]] = [("", name, value) for name, value in game.items()]
    modules = {each.name: each for each in (*definition.modules, *(lists.library if lists else ()))}
    for module in modules.values():
        pack = "" if module is definition.modules[0] else f" of {module.name}"
        for sort, things in _outline(module).items():
            noun = sort.replace("ies", "y").removesuffix("s")
            named = things.items() if isinstance(things, dict) else ()
            found += [("", f"{noun} {name}{pack}", each) for name, each in named if name != _ORDER]
            if isinstance(things, dict) and sort in ("abilities", "actions"):
                found.append(("", f"{sort}{pack}", {_ORDER: things[_ORDER]}))
    found += [("", f"card field {field.name}", _outline(field)) for field in definition.card_fields]
    loose = {card.name for card in definition.cards}
    pool = [card for card in lists.collection if card.name not in loose] if lists else []
    found += [("", card.name, _outline(card)) for card in (*definition.cards, *pool)]
    for family in definition.families:
        found.append(("", f"groups {family.name}", _outline(family)))
        for group in family.pool:
            found.append(("", group.name, _outline(group)))
            found += [(group.name, card.name, _outline(card)) for card in group.cards]
    owned = defaultdict[str, list[tuple[str, object]]](list)
    for owner, title, value in found:
        owned[owner].append((title, value))
    return {(owner, title): each for owner, own in owned.items() for title, each in _numbered(own).items()}


def _numbered(things: Iterable[tuple[str, object]]) -> Outline:
    times, found = Counter[str](), Outline()
    for name, value in things:
        times[name] += 1
        found[name if times[name] == 1 else f"{name} ({times[name]})"] = value
    return found


def _outline(thing: object) -> Outline:
    assert is_dataclass(thing)
    found: Outline = {}
    for name, value in ((each.name, getattr(thing, each.name)) for each in fields(thing)):
        if name in _NOT_WRITTEN | _LISTED_APART | _FROM_PHRASES or isinstance(value, Span):
            continue
        plain = _plain(Path(value).name if value and name in ("art", "back_art") else value)
        if name in _MERGED and isinstance(plain, dict):
            found |= {f"field {key}" if key in found else key: each for key, each in plain.items()}
        else:
            key = name if isinstance(thing, m.Module) else _KEYS.get(name, name)
            found["" if isinstance(thing, m.Define) else f"its {key}" if key in found else key] = plain
    return found


def _plain(value: object) -> object:
    if isinstance(value, Text):
        return None if value.is_from_phrases else value.value
    if is_dataclass(value):
        return _outline(value)
    if isinstance(value, Mapping):
        return {str(_plain(key)): _plain(each) for key, each in value.items()}
    if not isinstance(value, tuple):
        return value
    if all(isinstance(each, Text | str | int | float) for each in value) and value:
        return list(map(_plain, value))
    value = tuple(each for each in value if not (isinstance(each, m.Ability) and each.script.is_from_phrases))
    pairs = (each if isinstance(each, tuple) else (_name(each, n), each) for n, each in enumerate(value, 1))
    named = _numbered((str(_plain(name)), _plain(each)) for name, each in pairs)
    return named | {_ORDER: tuple(named)}


def _name(thing: object, place: int) -> object:
    match thing:
        case m.Ability():
            return f"{thing.timing} {thing.target}"
        case m.Phrase():
            return f"`{thing.says[0]}`"
        case m.Define():
            return thing.signature
        case m.Option() | m.DeclaredVariable():
            return thing.field.name
    return getattr(thing, "name", place)


def _changes(old: object, new: object, where: str) -> Iterator[str]:
    if isinstance(old, dict) or isinstance(new, dict):
        before, after = (each if isinstance(each, dict) else {} for each in (old, new))
        for key in after | before:
            one, other, place = before.get(key), after.get(key), f"{where} {key}".strip()
            if key in before and key in after:
                yield from _changes(one, other, place)
            elif isinstance(one or other, dict):
                yield f"{place} is {'new' if other else 'gone'}"
            elif (one or other) and key != _ORDER:  # A new field is no edit of the cards that leave it empty.
                yield from _changes(one, other, place)
    elif isinstance(old, tuple) and isinstance(new, tuple):
        if (then := [name for name in old if name in new]) != (now := [name for name in new if name in old]):
            yield f"{where} {_shown(then)} → {_shown(now)}"
    elif isinstance(old, str | None) and isinstance(new, str | None):
        yield from (f"{where} {each}".strip() for each in _lines_changed(old or "", new or ""))
    elif old != new:
        yield f"{where} {_shown(old)} → {_shown(new)}".strip()


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _lines_changed(old: str, new: str) -> Iterator[str]:
    before, after = ([line.rstrip() for line in text.splitlines() if line.strip()] for text in (old, new))
    for how, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        one, other = (" / ".join(map(str.strip, lines)) for lines in (before[a:b], after[c:d]))
        start = (
            max(len(os.path.commonprefix([one, other])) - QUOTED // 2, 0)
            if max(len(one), len(other)) > QUOTED
            else 0
        )
        if how == "insert":
            yield f"gains {_quoted(other)}"
        elif how == "delete":
            yield f"loses {_quoted(one)}"
        elif how == "replace" and one == other:
            yield f"indents {_quoted(one)} differently"
        elif how == "replace":
            yield f"{_quoted(one, start)} → {_quoted(other, start)}"


def _quoted(text: str, start: int = 0) -> str:
    return f"`{'…' * (start > 0)}{text[start : start + QUOTED]}{'…' * (len(text) > start + QUOTED)}`"
