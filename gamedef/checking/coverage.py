"""Warns about the scripts, actions and cards of a file that have never been seen at work."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.compiled.trials import Seen
from gamedef.compiler import Watchlist
from gamedef.definitions.assembly.list_tables import list_family
from gamedef.definitions.model import Card, Definition, Group, all_groups, all_kinds
from gamedef.source.diagnostics import Diagnostic, warning
from gamedef.source.positions import Span

_ENOUGH = "If it is only rare, add a test that reaches it."


class Unseen:
    def __init__(self, definition: Definition, watched: Watchlist, seen: Seen) -> None:
        self.definition, kinds = definition, all_kinds(definition)
        self.scripts = {span: script for span, script in watched.scripts.items() if span not in seen.scripts}
        if definition.lists:
            # A card of the pool that no list holds had no chance to run.
            listed = {card.name for group in list_family(definition).pool for card in group.cards}
            idle = {card for card in definition.lists.collection if card.name not in listed}
            self.scripts = {
                span: script for span, script in self.scripts.items() if script.holder not in idle
            }
        self.actions = {span: name for span, name in watched.actions.items() if span not in seen.choices}
        self.passed_over = {
            kinds[kind]: name
            for kind, takers in watched.takers.items()
            for span, name in reversed(takers.items())
            if kind not in seen.kinds and (span, kind) in seen.beside
        }
        """Cards that were never on offer, though they lay beside cards which an action for their sort did offer."""

    def __bool__(self) -> bool:
        return bool(self.scripts or self.actions or self.passed_over)

    def groups(self) -> set[Group]:
        """Those that hold what has not been seen."""
        holders = {*self.passed_over, *(script.holder for script in self.scripts.values())}
        groups = all_groups(self.definition)
        return {group for group in groups if group in holders or not holders.isdisjoint(group.cards)}

    def warnings(self, games: int) -> Iterator[Diagnostic]:
        trials = f"in {games:,} trial games or in any test"
        for span, name in self.actions.items():
            hint = f"Look at its `choose` and `require`, and at the `act` that offers it. {_ENOUGH}"
            yield warning("never-playable", f"`{name}` was never a legal move, {trials}.", span, hint)
        by_place: dict[Span, list[Card]] = {}
        for card in self.passed_over:
            by_place.setdefault(card.span, []).append(card)
        for span, (card, *others) in by_place.items():
            names = f"`{card.name}` and {len(others)} more of these cards" if others else f"`{card.name}`"
            hint = f"`{self.passed_over[card]}` took the cards beside it, but never this one. {_ENOUGH}"
            yield warning("never-playable", f"{names} could never be played, {trials}.", span, hint)
        for span, script in self.scripts.items():
            if script.holder in self.passed_over or script.hooks in self.actions.values():
                continue  # it follows from a warning above
            if script.hooks:
                message = f"The ability `{script.name}` never fired, {trials}."
                hint = f"Look at its `if`, its `in` and what it hooks. {_ENOUGH}"
            else:
                message = f"This script of `{script.name}` never ran, {trials}."
                hint = f"Can it get into play, and does a rule `run` this script then? {_ENOUGH}"
            yield warning("never-run", message, span, hint)
