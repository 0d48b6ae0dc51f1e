"""Finds the choices that are nearly always made the same way."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from gamedef.compiled.batches import MOST_ANSWERS, Usual
from gamedef.compiled.manifest import NONE, ChoiceInfo, Manifest
from gamedef.compiled.totals import Totals
from gamedef.playtest.results import Habit
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.statistics.intervals import share

ALWAYS = 0.98


def habits(totals: Totals, lineup: Lineup, risk: float) -> Iterator[tuple[Usual, Habit]]:
    """None for a written strategy, whose habits are only what was written, nor for random players."""
    if not all(plan.training or (plan.simulations and not plan.strategy) for plan in lineup.plans()):
        return
    manifest = lineup.game.manifest
    risk /= 2 * max(len(manifest.choices), 1)
    for number, choice in enumerate(manifest.choices):
        games, offered, made = (
            totals.counts["choice", name, number] for name in ("games", "offered", "made")
        )
        ways: list[tuple[Usual, int, int]] = []
        # Declining is told as the other side of what is declined.
        if choice.is_action or choice.params:
            ways += [
                (Usual("always", number), made, offered),
                (Usual("never", number), offered - made, offered),
            ]
        if 0 < len(answers := totals.histogram("answer", number)) < MOST_ANSWERS:
            value = max(answers, key=answers.__getitem__)
            ways.append((Usual("same", number, value), answers[value], sum(answers.values())))
        for usual, times, decisions in ways:
            # The decisions of one game are not independent.
            tries, rate = min(games, decisions), times / max(decisions, 1)
            if rate > ALWAYS and share(rate * tries, tries, risk).low > ALWAYS:
                span = manifest.span(choice.place)
                where = f"{Path(span.file.path).name}:{span.line}"
                answer = _answer(manifest, choice, usual.answer) if usual.way == "same" else None
                yield usual, Habit(choice.name, choice.is_action, where, usual.way, answer, rate, decisions)


def _answer(manifest: Manifest, choice: ChoiceInfo, value: int) -> str:
    sort = choice.params[0].type
    words = {"truth": ("no", "yes"), "enum": sort.values, "label": manifest.texts}.get(sort.kind)
    return "none" if value == NONE else words[value] if words else str(value)
