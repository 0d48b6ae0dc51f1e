"""What a pack changes in a game's cards: the fields and values that it adds, and names that it uses again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gamedef.definitions.files.includes import GameTree
from gamedef.definitions.files.schemas import card_keys
from gamedef.definitions.model import Card, Family, Field
from gamedef.definitions.sections.cards import Form
from gamedef.definitions.sections.derived_fields import read_looked_up
from gamedef.definitions.sections.fields import read_field
from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, Report, mistake
from gamedef.source.nodes import Entry, as_map, fold, fold_key, quoted

_ATTRIBUTES = ("face_up", "zone", "holder", "owner", "face")


def with_added_fields(form: Form, game: GameTree, report: Report) -> Form:
    """Fields are declared first, so that any pack can add values to another's, or look a field up from it."""
    fields, ignored = dict(form.fields), set(form.ignored)
    taken = _taken(game)
    for entry, borrowed in sorted(game.added_fields, key=lambda added: _stage(added[0])):
        name = entry.key.value
        is_looked_up = "by" in as_map(entry.value)
        field = read_looked_up(entry, fields, report) if is_looked_up else read_field(entry, "field", report)
        old = next((each for key, each in fields.items() if fold_key(key) == fold_key(name)), None)
        if field and name not in form.ignored and not (borrowed and field.type.value == "script"):
            with report.catching():
                field = _joined(old, field, old.name.value in form.fields) if old else _new(field, taken)
                fields[field.name.value] = field
        if name not in fields:
            ignored.add(name)
    return Form(fields, frozenset(ignored - fields.keys()))


def _only_adds_values(entry_keys: Iterable[str]) -> bool:
    return set(entry_keys) - {"help"} == {"one_of"}


def _stage(entry: Entry) -> tuple[bool, bool]:
    keys = as_map(entry.value).entries
    return "by" in keys, _only_adds_values(keys)


def _taken(game: GameTree) -> set[str]:
    """A field of such a name would change what the game's own cards and scripts say."""
    families = (as_map(family).string("each") for family in game.root.map("groups").values())
    variables = game.root.map("variables").entries
    marks = (name for name, entry in variables.items() if fold(as_map(entry.value).string("per")) == "card")
    return set(map(fold_key, (*card_keys(), *_ATTRIBUTES, *families, *marks)))


def _new(field: Field, taken: set[str]) -> Field:
    name = field.name
    if fold_key(name.value) in taken:
        raise mistake(
            "bad-name", f"A card already has {quoted(name.value)}.", name.span, "Choose another name."
        )
    if field.is_required and not field.look_up:
        message = f"The game's own cards have no {quoted(name.value)}."
        raise mistake("missing-key", message, name.span, "Give it a `default`, or add `optional: true`.")
    return field


def _joined(old: Field, new: Field, is_the_games: bool) -> Field:
    """Two packs may declare one field alike. Values are added at the end, so the others keep their order."""

    def shape(field: Field) -> tuple[object, ...]:
        words = map(str, (field.type, field.default, field.gives, *field.takes))
        return *words, field.min, field.max, field.is_list, field.optional

    assert new.spec
    adds_values = bool(old.one_of) and _only_adds_values(new.spec.entries)
    if not adds_values and (is_the_games or shape(old) != shape(new) or old.look_up or new.look_up):
        hint = "Choose another name." if is_the_games else "Declare it alike in both, or choose another name."
        hint = f"To add values, give only `one_of`. Otherwise: {hint.lower()}" if old.one_of else hint
        message = f"The field {quoted(new.name.value)} is already declared, at {old.name.span}."
        raise mistake("duplicate-name", message, new.name.span, hint)
    known = set(map(fold, old.one_of))
    values = (*old.one_of, *(value for value in new.one_of if fold(value) not in known))
    if len(values) > limits.CARDS:
        raise mistake("file-limit", f"`one_of` may have {limits.CARDS} values.", new.name.span, "Add fewer.")
    return replace(old, one_of=values, added_values=old.added_values + len(values) - len(old.one_of))


def namesakes(game: str, loose: Sequence[Card], families: Sequence[Family]) -> Iterator[Diagnostic]:
    """Each pack's card in no group that plays beside another's of its name, unless either says that it is meant to."""
    grouped = [
        card for family in families for group in family.pool if not group.is_list for card in group.cards
    ]
    first: dict[str, Card] = {fold(card.name): card for card in reversed(grouped)}
    for card in loose:
        other = first.setdefault(fold(card.name), card)
        is_meant = any(each.spec and "replace" in each.spec for each in (card, other))
        if card.module not in (game, other.module) and not is_meant:
            message = f"Another card called {quoted(card.name)} is in play, at {other.span}."
            hint = "Add `replace: true` to play this one in its place, or `replace: false` to play both."
            yield Diagnostic("same-name", message, card.span, hint, severity="warning")
