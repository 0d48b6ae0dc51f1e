"""The whole numbers of a table's options, cards and groups, by the names that `--set` and `--vary` give them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gamedef.definitions.assembly.list_tables import in_reserve
from gamedef.definitions.model import Card, Definition, Field, Group, Value
from gamedef.definitions.naming import card_path, matches
from gamedef.definitions.sections.cards import Changes, Written, written_as
from gamedef.source import limits
from gamedef.source.diagnostics import UsageError, suggest
from gamedef.source.nodes import MapNode, as_map, fold_key, listed, quoted, whole_number
from gamedef.source.yaml_reader import read_yaml


@dataclass(frozen=True)
class TableNumber:
    path: tuple[str, ...]
    value: int
    least: int | None
    most: int | None
    spec: MapNode | None
    key: str
    item: int | None
    """Its place in a list, from 0."""
    group: str | None = None
    option: str | None = None
    is_open: bool = False
    holder: Card | Group | None = None

    def is_named(self, name: str) -> bool:
        return matches(name.replace("-", "_"), self.path) or matches(name, self.path)


def is_field(name: object) -> bool:
    """Whether it is written as `Wolf.cost` is, and so can be no option."""
    return "." in str(name).rpartition("/")[2]


def numbers_of(definition: Definition) -> Iterator[TableNumber]:
    """In an order that doesn't depend on their values."""
    for module in definition.modules:
        for option in module.options:
            field, name = option.field, option.field.name.value
            full = name if module is definition.modules[0] else f"{module.name}/{name}"
            spec, key = _set_by_deck(definition, name, full) or (field.spec, "default")
            is_open = None not in (field.min, field.max) and not (field.optional or field.is_list)
            for label, item, value in _items(field, option.value):
                path = (module.name, label)
                yield TableNumber(path, value, field.min, field.max, spec, key, item, None, full, is_open)
    cards: list[tuple[Group | None, Card]] = [(None, card) for card in definition.cards]
    for family in definition.families:
        for group in family.pool:
            yield from _fields(group.path, group, family.fields, group.name)
            cards += [(group, card) for card in group.cards]
    cards += [(None, card) for card in (in_reserve(definition) if definition.lists else ())]
    for holder, card in cards:
        *above, name = card_path(holder, card)
        owner = holder.name if holder else None
        yield from _fields((*above, name), card, definition.card_fields, owner)
        if (key := "supply" if card.is_token else "copies") not in card.fields:
            yield TableNumber(
                (*above, f"{name}.{key}"),
                card.copies,
                1,
                limits.CARDS,
                card.spec,
                key,
                None,
                owner,
                holder=card,
            )


def _fields(
    path: tuple[str, ...], holder: Card | Group, fields: Sequence[Field], group: str | None
) -> Iterator[TableNumber]:
    for field in fields:
        for label, item, value in _items(field, holder.fields[key := field.name.value]):
            own = (*path[:-1], f"{path[-1]}.{label}")
            yield TableNumber(own, value, field.min, field.max, holder.spec, key, item, group, holder=holder)


def _items(field: Field, value: Value) -> Iterator[tuple[str, int | None, int]]:
    if field.type.value == "number" and isinstance(value, int):
        yield field.name.value, None, value
    elif field.type.value == "number" and isinstance(value, tuple):
        yield from ((f"{field.name}[{at + 1}]", at, int(item)) for at, item in enumerate(value))


def _set_by_deck(definition: Definition, name: str, full: str) -> tuple[MapNode, str] | None:
    if definition.deck_span is None:
        return None
    root = as_map(read_yaml(definition.deck_span.file).root)
    options = root.map(next((key for key in root.entries if fold_key(key) == "options"), "options"))
    is_the_games = any(option.field.name.value == name for option in definition.modules[0].options)
    names = {fold_key(full), fold_key(full if is_the_games else name)}
    return next(((options, key) for key in options.entries if fold_key(key) in names), None)


def numbers_named(name: str, every: Sequence[TableNumber], verb: str) -> list[TableNumber]:
    """Several, for a card that many groups hold. A bare name means the game's option before a pack's."""
    found = [each for each in every if each.is_named(name)]
    found = [each for each in found if each.option == each.path[-1]] or found
    if not found:
        names = list(dict.fromkeys(each.path[-1] for each in every))
        known = "Name an option, or a field as in Wolf.cost, that holds a whole number."
        if options := [each.path[-1] for each in every if each.option]:
            known += f" The options that do are {listed(options, 'and')}."
        raise UsageError(f"There is no number {quoted(name)} to {verb}.", suggest(name, names, known))
    if len({each.spec and each.spec.span for each in found}) > 1:
        paths = ["/".join(each.path) for each in found]
        raise UsageError(f"Several numbers are called {quoted(name)}.", f"Write {listed(paths)}.")
    return found


def read_fields(definition: Definition, settings: Mapping[str, object]) -> tuple[dict[str, int], Changes]:
    """The value of each setting such as `Wolf.cost`, and what to change as the files are read again."""
    every, values = list(numbers_of(definition)), dict[str, int]()
    changes: dict[Written, dict[str, Value]] = {}
    names: dict[tuple[Written, str, int | None], str] = {}
    for name, written in settings.items():
        found = numbers_named(name, every, "set")
        value = values[name] = _checked(name, str(written), found[0])
        for each in found:
            holder, key = each.holder, each.key
            assert holder
            where = written_as(each.spec, holder.path[-1] if isinstance(holder, Group) else holder.name)
            if (other := names.setdefault((where, key, each.item), name)) != name:
                raise UsageError(f"`{other}` and `{name}` are one number.", "Set it once.")
            own = changes.setdefault(where, {})
            if isinstance(items := own.get(key, holder.fields.get(key)), tuple):
                own[key] = tuple(value if at == each.item else old for at, old in enumerate(items))
            else:
                own[key] = value
    return values, changes


def check_arrived(definition: Definition, values: Mapping[str, int]) -> None:
    """A deck list has its own count of each card, whatever the card says."""
    every = list(numbers_of(definition))
    for name, value in values.items():
        if any(each.value != value for each in every if each.is_named(name)):
            raise UsageError(f"`{name}` can't be set, as a deck list gives it.", "Change it in the list.")


def _checked(name: str, written: str, number: TableNumber) -> int:
    if (value := whole_number(written)) is None:
        message = f"`{name}` needs a whole number, not {quoted(written)}."
        raise UsageError(message, f"It is {number.value} in the files.")
    least = -limits.NUMBER if number.least is None else number.least
    most = limits.NUMBER if number.most is None else number.most
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise UsageError(f"`{name}` must be {bound}, so it can't be {value}.")
    return value
