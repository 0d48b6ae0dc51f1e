"""Sets the table: how many play, and the value of each option."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gamedef.definitions.assembly.list_tables import list_family
from gamedef.definitions.model import Definition, Field, Module, Option, Value
from gamedef.definitions.option_text import with_options_shown
from gamedef.definitions.values import is_nothing, typed_value
from gamedef.source.characters import UNSAFE
from gamedef.source.diagnostics import Diagnostic, GameError, Report, UsageError, suggest
from gamedef.source.nodes import Entry, ListNode, MapNode, Node, ScalarNode, fold_key, listed, quoted
from gamedef.source.positions import Text


def with_table(
    definition: Definition, players: int | None = None, options: Mapping[str, object] | None = None
) -> Definition:
    """The same game for another number of players, or with some options changed. No file is read."""
    definition = seated(definition, players, options)
    if shortages := too_few_groups(definition):
        raise GameError(*shortages)
    return definition


def seated(definition: Definition, players: int | None, options: Mapping[str, object] | None) -> Definition:
    bundle = dict(definition.bundle)
    if players is not None:
        low, high = definition.min_players, definition.max_players
        if isinstance(players, bool) or not isinstance(players, int) or not low <= players <= high:
            allowed = str(low) if low == high else f"{low} to {high}"
            raise UsageError(f"{definition.title} is for {allowed} players, not {players!r}.")
        span = definition.range_span or definition.players_span
        definition = replace(definition, players=players, players_span=span)
        bundle["players"] = players
    definition = replace(definition, bundle=bundle)
    if options:
        settings = _arguments(options, definition.modules)
        definition = replace(definition, modules=with_settings(definition.modules, settings))
        definition = with_noted(definition, settings)
    return with_options_shown(definition)


def with_noted(definition: Definition, settings: Mapping[str, object]) -> Definition:
    """With these among the settings of its bundle."""
    earlier = definition.bundle.get("options")
    changed = {key: list(value) if isinstance(value, tuple) else value for key, value in settings.items()}
    options = dict(sorted(((earlier if isinstance(earlier, dict) else {}) | changed).items()))
    return replace(definition, bundle={**definition.bundle, "options": options})


def size_for_lists(definition: Definition) -> int | None:
    """A seat for each deck list, where the usual table is too small for them or can't be filled."""
    given = len(definition.lists.seated) if definition.lists else 0
    if not definition.min_players <= given <= definition.max_players:
        return None
    is_usual = given <= definition.players <= len(list_family(definition).pool)
    return None if is_usual else given


def too_few_groups(definition: Definition, expects_lists: bool = False) -> list[Diagnostic]:
    found = []
    for family in definition.families:
        count, name = len(family.pool), family.name.value
        there = f"only {count} {'is' if count == 1 else 'are'} in play" if count else "none is in play"
        remedy = f"Put more {name} in the deck" if definition.deck_span else f"Add a pack with more {name}"
        hint = f"{remedy}, or seat fewer players."
        if definition.lists and definition.lists.family == name:
            if expects_lists:
                continue
            hint = "Give a deck list for each seat with --decklist. The same file twice is a mirror match."
        if family.per_player and count < definition.players:
            message = f"{definition.players} players each need their own {family.each}, but {there}."
            found.append(Diagnostic("too-few-groups", message, definition.blame(), hint))
        elif family.draw and count < family.draw:
            message = f"Each game draws {family.draw} {name}, but {there}."
            span = definition.deck_span or family.name.span
            found.append(Diagnostic("too-few-groups", message, span, f"{remedy}."))
    return found


def read_settings(
    given: MapNode, modules: Sequence[Module], report: Report, *, own: Module | None = None
) -> dict[str, Value]:
    """Values by full name: `option` for the game's, `pack/option` for a pack's.

    A bare name means the option of the `own` module, else the game's, else the only pack's that has it.
    """
    settings: dict[str, Value] = {}
    if not given.entries:
        return settings
    fields = {
        _full_name(modules, each, option.field): option.field for each in modules for option in each.options
    }
    exact = {fold_key(name): [name] for name in fields}
    bare: dict[str, list[str]] = {}
    for name, field in fields.items():
        bare.setdefault(fold_key(field.name.value), []).append(name)
    for written, entry in given.entries.items():
        wanted, in_own = fold_key(written), fold_key(f"{own.name}/{written}") if own else ""
        found = exact.get(in_own) or (
            [written] if written in fields else exact.get(wanted) or bare.get(wanted, [])
        )
        if len(found) > 1:
            message = f"Several packs have an option {quoted(written)}."
            report.error("ambiguous-name", message, entry.key.span, f"Write {listed(found)}.")
        elif not found:
            names = [field.name.value for field in fields.values()]
            known = f"The options are {listed(names, 'and')}." if names else "This game has no options."
            message = f"There is no option {quoted(written)}."
            report.error("unknown-name", message, entry.key.span, suggest(written, names, known))
        elif is_nothing(field := fields[found[0]], entry.value) and (field.optional or field.is_list):
            settings[found[0]] = () if field.is_list else None
        else:
            settings[found[0]] = typed_value(field, entry.value, report)
    return settings


def with_settings(modules: Sequence[Module], settings: Mapping[str, Value]) -> tuple[Module, ...]:
    def changed(module: Module) -> Module:
        options = (
            replace(option, value=settings.get(_full_name(modules, module, option.field), option.value))
            for option in module.options
        )
        return replace(module, options=tuple(options)) if module.options else module

    return tuple(map(changed, modules))


def with_open_options(definition: Definition, words_too: bool = False) -> tuple[Definition, list[int]]:
    """One definition for every value of the bounded numbers, and the values that were taken out of it.

    `words_too` opens truths and enums as well, which costs speed, since no rule can then be left out.
    """
    values: list[int] = []

    def opened(option: Option) -> Option:
        field, value = option.field, option.value
        if field.is_list or field.optional:
            return option
        match field.type.value, value:
            case "number", int() if field.min is not None and field.max is not None:
                values.append(value)
            case "truth", bool() if words_too:
                values.append(int(value))
            case "enum", str() if words_too:
                values.append(field.one_of.index(value))
            case _:
                return option
        return Option(field, None, len(values) - 1)

    modules = tuple(replace(each, options=tuple(map(opened, each.options))) for each in definition.modules)
    return replace(definition, modules=modules), values


def _full_name(modules: Sequence[Module], module: Module, field: Field) -> str:
    return field.name.value if module is modules[0] else f"{module.name}/{field.name}"


def _arguments(options: Mapping[str, object], modules: Sequence[Module]) -> dict[str, Value]:
    """Python values and `--set` strings go the way of a deck's, so that both mean the same."""

    def node(value: object) -> Node:
        text = Text.typed("" if value is None else str(value), "--set")
        if isinstance(value, list | tuple):
            return ListNode([node(item) for item in value], text.span)
        if UNSAFE.search(text.value):
            raise UsageError("An option's value cannot hold control characters.")
        return ScalarNode(text, "csv" if text.value else "")

    report = Report()
    entries = {
        str(name): Entry(Text.typed(str(name), "--set"), node(value)) for name, value in options.items()
    }
    settings = read_settings(MapNode(entries, modules[0].span), modules, report)
    if report.failed:
        raise UsageError(report.diagnostics[0].message, report.diagnostics[0].hint)
    return settings
