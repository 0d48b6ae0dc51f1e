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
        packs, lists = tuple(map(stripped, spec.texts("packs"))), spec.map("decklists")
        # The options of a pack that only the test names are known once the file is loaded with it.
        doubts = Report()
        options = read_settings(spec.map("options"), modules, doubts if packs else report, own=own)
        if name := spec.text("name"):
            pick = tuple(map(stripped, spec.texts("pick")))
            seed = 1 if seed is None else seed
            scenario = Scenario(
                stripped(name),
                tuple(steps),
                given,
                players,
                pick,
                options,
                seed,
                at=tuple(map(stripped, spec.texts("at"))),
                packs=packs,
                decklists=tuple((each.key, tuple(lists.texts(key))) for key, each in lists.entries.items()),
                mistakes=tuple(doubts.diagnostics),
            )
            scenarios.append(scenario)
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
                yield from _one_given(entry.key, inner, report)
        else:
            yield from _one_given(None, entry, report)


def _one_given(owner: Text | None, entry: Entry, report: Report) -> Iterator[Given]:
    """And after a zone, the variables of each card that is listed with some."""
    if isinstance(entry.value, ScalarNode) and not entry.value.blank:
        yield Given(owner, entry.key, stripped(entry.value.text))
        return
    items, marks = list[Text](), list[Given]()
    for item in as_list(entry.value):
        card, *others = (
            as_map(item).entries.values() if isinstance(item, MapNode) and item.entries else [None]
        )
        if isinstance(item, ScalarNode):
            items.append(stripped(item.text))
        elif card and isinstance(card.value, MapNode) and not others:
            items.append(card.key)
            marks += (
                each for mark in card.value.entries.values() for each in _one_given(card.key, mark, report)
            )
        elif isinstance(item, ListNode | MapNode):
            report.add(not_one_value(item, f"What is given for `{entry.key}`"))
    yield Given(owner, entry.key, tuple(items))
    yield from marks
