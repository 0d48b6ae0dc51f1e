"""Runs a game's `checks` on everything that could play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import PlayError
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.world import World
from gamedef.definitions.assembly.list_tables import list_family, lists_of, named_apart, only_lists, with_pool
from gamedef.definitions.model import Definition, Group
from gamedef.definitions.types import CARD
from gamedef.runtime.game import Game
from gamedef.runtime.seat_events import Witness
from gamedef.source.diagnostics import Diagnostic, Report
from gamedef.source.positions import Span

LISTS_AT_ONCE = 50


@dataclass(frozen=True)
class _Complaint:
    check: int
    place: Span
    subjects: tuple[Span, ...]
    """The cards and groups that the check was looking at, innermost first."""
    groups: int
    """How many of those are groups."""
    why: str

    @property
    def about(self) -> tuple[str, ...]:
        return tuple(map(str, (self.check, *self.subjects)))

    def at(self, span: Span) -> Diagnostic:
        return Diagnostic("failed-check", self.why, span, f"The game checks this at {self.place}.")


def check_content(game: Game) -> None:
    """A game holds only some of a pool, so the checks are run on enough games to have seen every group."""
    report, definition, lists = Report(), game.definition, game.definition.lists
    if not game.manifest.checks:
        return
    pool = [group for group in list_family(definition).pool if group.is_list] if lists else []
    if lists and not lists.waiting:
        report.add(*check_lists(definition, pool, game.engine))
        report.stop_if_failed()
    seated = lists.seated if lists and len(lists.seated) == game.players else ()
    own = {str(span) for group in pool for span in (group.span, *(card.span for card in group.cards))}
    for picks in covering_picks(game.manifest):
        for found in _complaints(game.engine.lay_out(_seating(definition, game.manifest, picks, seated))):
            # Lists have passed alone. What is asked of them together matters only if they are to meet.
            if seated or not own or (found.subjects and own.isdisjoint(map(str, found.subjects))):
                report.add(found.at(definition.blame(*found.subjects)))
    report.stop_if_failed()


def check_lists(
    definition: Definition, lists: Sequence[Group], engine: Engine | None = None
) -> list[Diagnostic]:
    found = _mistakes_by_list(definition, lists, engine)
    return list({key: each for mistakes in found.values() for key, each in mistakes.items()}.values())


def accepted_lists(definition: Definition, lists: Sequence[Group]) -> list[bool]:
    return [not mistakes for mistakes in mistakes_of_each(definition, lists)]


def mistakes_of_each(definition: Definition, lists: Sequence[Group]) -> list[list[Diagnostic]]:
    """Lists that are under the same rules share a table, and so a compile. A hint says which check failed."""
    ruling = {module.name for module in lists_of(definition).library if module.checks or module.abilities}
    tables: dict[frozenset[str], list[Group]] = {}
    for group in lists:
        tables.setdefault(frozenset(ruling & {card.module for card in group.cards}), []).append(group)
    found: dict[Group, list[Diagnostic]] = {}
    for alike in tables.values():
        for start in range(0, len(alike), LISTS_AT_ONCE):
            seated = named_apart(some := alike[start : start + LISTS_AT_ONCE])
            failed = _mistakes_by_list(only_lists(definition, seated), seated, None)
            found |= {
                group: [*failed.get(each, {}).values()] for group, each in zip(some, seated, strict=True)
            }
    return [found[group] for group in lists]


def _mistakes_by_list(
    definition: Definition, lists: Sequence[Group], engine: Engine | None
) -> dict[Group, dict[object, Diagnostic]]:
    """Each list alone: what is wrong with it both against itself and against empty lists.

    A check may compare the seats, as in "no two alike" or "all one size". Those are no fault of one list.
    """
    players, blank = definition.players, lists_of(definition).blank
    table = with_pool(definition, [*list_family(definition).pool, blank])
    if engine is None:
        definition, engine = table, _interpreted(table)

    def facing(table: Definition, engine: Engine, group: Group, other: Group) -> World:
        picks, seats = next(covering_picks(engine.manifest)), [group, *[other] * (players - 1)]
        return engine.lay_out(_seating(table, engine.manifest, picks, seats))

    doubts = {group: list(_complaints(facing(definition, engine, group, group))) for group in lists}
    if not any(doubts.values()):
        return {}
    engine = engine if definition is table else _interpreted(table)
    mistakes = dict[Group, dict[object, Diagnostic]]()
    for group in filter(doubts.get, doubts):
        for each in _confirmed(doubts[group], facing(table, engine, group, blank)):
            span = _line_of(group, each.subjects)
            mistakes.setdefault(group, {}).setdefault((each.about, str(span)), each.at(span))
    return mistakes


def _interpreted(definition: Definition) -> Engine:
    from gamedef.compiler import compile_game  # slow to import, and a game with good lists needs none of it

    manifest, code, _ = compile_game(definition)
    return Engine(manifest, code, "interpreter")


def _confirmed(doubts: Sequence[_Complaint], world: World) -> Iterator[_Complaint]:
    for check in dict.fromkeys(each.check for each in doubts):
        own = [each for each in doubts if each.check == check]
        try:
            again = {each.about for each in _complaints(world, [check])}
        except PlayError:
            # The check takes it that no list is empty.
            again = {each.about for each in own if each.groups < 2}
        yield from (each for each in own if each.about in again)


def _line_of(group: Group, subjects: Sequence[Span]) -> Span:
    """A card that the family gives to every list has no line in it."""
    own = [span for span in subjects if span.file.path == group.span.file.path]
    return (own or subjects or [group.span])[0]


def covering_picks(manifest: Manifest) -> Iterator[list[int]]:
    """Picks for a few games that between them bring in the whole pool."""
    places = [(at.candidates, manifest.families[at.family].positions) for at in manifest.positions]
    for round in range(max((-(-len(groups) // len(family)) for groups, family in places), default=1)):
        yield [
            groups[(round * len(family) + family.index(position)) % len(groups)]
            for position, (groups, family) in enumerate(places)
        ]


def _seating(
    definition: Definition, manifest: Manifest, picks: list[int], lists: Sequence[Group]
) -> list[int]:
    """`picks`, with these lists in the seats."""
    if not lists:
        return picks
    family = list_family(definition)
    info = manifest.families[definition.families.index(family)]
    seats = {at: info.pool[family.pool.index(group)] for at, group in zip(info.positions, lists, strict=True)}
    return [seats.get(at, pick) for at, pick in enumerate(picks)]


def _complaints(world: World, checks: Iterable[int] | None = None) -> Iterator[_Complaint]:
    manifest = world.manifest
    for check in range(len(manifest.checks)) if checks is None else checks:
        for said in world.complaints(check):
            values = said.values[said.message.parts.count(None) :][::-1]
            things = (
                (world.cards if value.type == CARD else world.groups)[value.items[0][0]] for value in values
            )
            yield _Complaint(
                check,
                manifest.span(manifest.checks[check]),
                tuple(manifest.span(thing.place) for thing in things),
                sum(value.type != CARD for value in values),
                Witness(world).hear(said),
            )
