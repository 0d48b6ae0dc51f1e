"""The numbers that may be varied: what they are called, what they may be, and where they are written."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamedef.definitions.assembly.numbers import TableNumber, is_field, numbers_named, numbers_of
from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.definitions.model import Definition, Module
from gamedef.source import limits
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.nodes import (
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    as_list,
    quoted,
)
from gamedef.source.positions import Span
from gamedef.source.yaml_reader import read_yaml
from gamedef.tuning.edits import Edit, edited

MOST_NUMBERS = 12
_RANGE = re.compile(r"([+-]?\d{1,15}) *\.\. *([+-]?\d{1,15})")
_FLOW = re.compile(r"(?:[&!]\S*\s+)*\{")


@dataclass(frozen=True)
class Number:
    name: str
    value: int
    low: int
    high: int
    span: Span
    lead: str
    """What must be written before it, where a card has so far gone by the field's default."""
    option: str | None
    """The option to set, if setting one has the same effect as changing the text."""
    is_open: bool
    """Whether one compiled game serves for all its values."""
    groups: tuple[str, ...]
    """The names of the groups whose cards it changes."""
    twins: tuple[str, ...]
    """The other numbers that are written in the same place."""

    def edit(self, value: int) -> Edit:
        return Edit(self.span, f"{self.lead}{value}")


def named_packs(definition: Definition) -> list[Module]:
    """Those that were asked for, and did not just come with the game."""
    bundle: Mapping[str, Any] = definition.bundle
    texts = {bundle["files"][number]["text"] for number in bundle["packs"]}
    return [module for module in definition.modules if module.span.file.text in texts]


def numbers_to_vary(definition: Definition, vary: Sequence[str]) -> tuple[Number, ...]:
    """Each of `vary` is `NAME=LOW..HIGH`, or a name that has bounds of its own."""
    every, fixed = list(numbers_of(definition)), definition.bundle["options"]
    assert isinstance(fixed, dict)
    vary = vary or _by_default(definition, every, fixed)
    if len(vary) > MOST_NUMBERS:
        message = f"That makes {len(vary)} numbers to vary; the limit is {MOST_NUMBERS}."
        raise UsageError(message, "Name a few with --vary.")
    numbers: list[Number] = []
    for written in vary:
        name, ends = map(str.strip, written.rsplit("=", 1)) if "=" in written else (written.strip(), None)
        found = numbers_named(name, every, "vary")
        if found[0].option in fixed or any(
            each.is_named(own) for each in found for own in filter(is_field, fixed)
        ):
            raise UsageError(f"`{name}` is both set and varied.", "Keep one of the two.")
        number = located(definition, name, found, _ends(name, ends, found[0]), every)
        for other in numbers:
            if (other.span, other.lead) == (number.span, number.lead):
                raise UsageError(f"`{other.name}` and `{name}` are one number.", "Vary it once.")
        numbers.append(number)
    return tuple(numbers)


def _by_default(definition: Definition, every: Sequence[TableNumber], fixed: Collection[str]) -> list[str]:
    modules = [module.name for module in named_packs(definition) or definition.modules]
    options = [each for each in every if each.option]
    names = [each.path[-1] for each in options]
    vary = [
        each.path[-1] if names.count(each.path[-1]) == 1 else str(each.option)
        for each in options
        if each.is_open and each.least != each.most and each.path[0] in modules and each.option not in fixed
    ]
    if not vary:
        owner = "The pack has" if named_packs(definition) else f"{definition.title} has"
        raise UsageError(
            f"{owner} no number option with a `min` and a `max` that is free to vary.",
            "Declare one, or name an option or a card's field, as in --vary Wolf.cost=1..4.",
        )
    return vary


def _ends(name: str, written: str | None, found: TableNumber) -> tuple[int, int]:
    least = -limits.NUMBER if found.least is None else found.least
    most = limits.NUMBER if found.most is None else found.most
    near = f"{max(found.value - 2, least)}..{min(found.value + 2, most)}"
    example = f"Write two whole numbers, as in --vary {name}={near}."
    if written is None:
        if found.least is None or found.most is None:
            raise UsageError(f"`{name}` has no `min` and `max`, so it needs a range.", example)
        low, high = least, most
    elif ends := _RANGE.fullmatch(written):
        low, high = int(ends[1]), int(ends[2])
    else:
        raise UsageError(f"{quoted(written)} is not a range for `{name}`.", example)
    if low > high:
        raise UsageError(f"The range of `{name}` runs backwards.", f"Write {name}={high}..{low}.")
    if low < least or high > most:
        bound = f"at least {least:,}" if low < least else f"at most {most:,}"
        raise UsageError(f"`{name}` must be {bound}, so it can't be {low}..{high}.", "Narrow the range.")
    if low == high == found.value:
        raise UsageError(f"`{name}` is {low} already, and that range has no other value.", "Widen it.")
    return low, high


def located(
    definition: Definition,
    name: str,
    found: list[TableNumber],
    ends: tuple[int, int],
    every: Sequence[TableNumber],
) -> Number:
    """Finds where it is written, and tries one edit there to see that it arrives, and what else it changes."""
    first, probe = found[0], ends[0] if ends[0] != found[0].value else ends[1]
    span, lead = place_of(first) or (None, "")
    try:
        after = list(numbers_of(edited(definition, [Edit(span, f"{lead}{probe}")]))) if span else []
    except GameError:
        after = []
    if not span or len(after) != len(every) or after[every.index(first)].value != probe:
        where = f" at {first.spec.span}" if first.spec else ""
        raise UsageError(
            f"`{name}` can't be varied, as it is not written as a number of its own{where}.",
            f"Write {first.value} there, once, or vary an option that the card's script uses.",
        )
    moved = [old for old, new in zip(every, after, strict=True) if old.value != new.value]
    is_alone = first.option and first.item is None and _uses(read_yaml(span.file).root, span) == 1
    return Number(
        name,
        first.value,
        *ends,
        span,
        lead,
        option=first.option if is_alone else None,
        is_open=bool(is_alone) and first.is_open,
        groups=tuple(dict.fromkeys(each.group for each in moved if each.group)),
        twins=tuple(dict.fromkeys(each.path[-1] for each in moved if each.path[-1] != first.path[-1])),
    )


def place_of(found: TableNumber) -> tuple[Span, str] | None:
    """Where it is written, or would be; and what must then be written before it."""
    if (spec := found.spec) is None:
        return None
    is_yaml = spec.span.file.path.lower().endswith(YAML_SUFFIXES) or found.option

    def is_own(entry: Entry) -> bool:
        """False if it was merged in with `<<`."""
        return not is_yaml or spec.span.start <= entry.key.span.start < spec.span.end

    entry, name = spec.entries.get(found.key), spec.entries.get("name")
    if entry and (is_own(entry) or found.option or found.item is not None):
        node = next(iter(as_list(entry.value)[found.item or 0 :]), None)
        if not isinstance(node, ScalarNode) or not (written := node.text.value).strip():
            return None
        return node.text.at(len(written) - len(written.lstrip()), len(written.rstrip())), ""
    if not (is_yaml and name and is_own(name)) or found.item is not None:
        return None
    file, end = spec.span.file, name.value.span.end
    if _FLOW.match(spec.span.source):
        return Span(file, end, end), f", {found.key}: "
    end += len(file.text[end:].partition("\n")[0])
    return Span(file, end, end), "\n".ljust(name.key.span.column) + f"{found.key}: "


def _uses(node: Node, span: Span) -> int:
    """How many values are written at this place: more than one, where an alias repeats it."""
    if isinstance(node, MapNode):
        return sum(_uses(entry.value, span) for entry in node.entries.values())
    if isinstance(node, ListNode):
        return sum(_uses(item, span) for item in node.items)
    return node.span.start <= span.start < node.span.end
