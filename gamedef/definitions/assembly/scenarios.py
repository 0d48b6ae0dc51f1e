"""Reads the `tests` of a game or a pack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gamedef.definitions.assembly.seating import read_settings
from gamedef.definitions.model import Given, Module, Scenario, Step
from gamedef.definitions.values import not_one_value
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import (
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    as_list,
    as_map,
    stripped,
    text_in,
)
from gamedef.source.positions import Text


def read_scenarios(
    root: MapNode, modules: Sequence[Module], own: Module, seats: range, report: Report
) -> tuple[Scenario, ...]:
    scenarios = []
    for spec in root.maps("tests"):
        players, seed = spec.number("players"), spec.number("seed")
        if players is not None and players not in seats:
            message = f"This game cannot be played by {players}."
            hint = f"Use a number from {seats[0]} to {seats[-1]}."
            report.error("bad-value", message, spec.entries["players"].value.span, hint)
        steps = [
            *(step for node in spec.each("moves") for step in _steps(node, report)),
            *(step for node in spec.each("refused") for step in _refusal(node)),
            *(Step("expect", text) for text in spec.texts("expect")),
        ]
        given = tuple(_given(spec.map("given"), report))
        options = read_settings(spec.map("options"), modules, report, own=own)
        if name := spec.text("name"):
            pick = tuple(map(stripped, spec.texts("pick")))
            seed = 1 if seed is None else seed
            scenarios.append(Scenario(stripped(name), tuple(steps), given, players, pick, options, seed))
    return tuple(scenarios)


def _steps(node: Node, report: Report) -> Iterator[Step]:
    if isinstance(node, ScalarNode):
        yield Step("move", stripped(node.text))
    elif isinstance(node, MapNode) and not node.doubtful:
        if set(node.entries) not in ({"refused"}, {"refused", "why"}, {"expect"}):
            hint = (
                "Write a move, or `refused:` with an optional `why:`, or `expect:`; each after its own dash."
            )
            report.error("bad-value", "A step of a test does exactly one thing.", node.span, hint)
        elif refused := node.text("refused"):
            yield Step("refused", stripped(refused), node.text("why"))
        else:
            yield from (Step("expect", text) for text in node.texts("expect"))


def _refusal(node: Node) -> Iterator[Step]:
    if move := text_in(node, "move"):
        yield Step("refused", stripped(move), as_map(node).text("why"))


def _given(given: MapNode, report: Report) -> Iterator[Given]:
    for entry in given.entries.values():
        if isinstance(entry.value, MapNode):
            for inner in entry.value.entries.values():
                yield Given(entry.key, inner.key, _value(inner, report))
        else:
            yield Given(None, entry.key, _value(entry, report))


def _value(entry: Entry, report: Report) -> Text | tuple[Text, ...]:
    if isinstance(entry.value, ScalarNode) and not entry.value.blank:
        return stripped(entry.value.text)
    items = as_list(entry.value)
    for item in items:
        if isinstance(item, ListNode | MapNode):
            report.add(not_one_value(item, f"What is given for `{entry.key}`"))
    return tuple(stripped(item.text) for item in items if isinstance(item, ScalarNode))
