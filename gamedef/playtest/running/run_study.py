"""Plays one batch at every table of a study, and counts what happened."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from zlib import crc32

from gamedef.compiled.faults import PlayError
from gamedef.compiled.totals import Key, PairSums, Totals
from gamedef.playtest.running.ablations import Omissions, replay
from gamedef.playtest.running.game_measures import Column, Columns, measured
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Setting
from gamedef.playtest.statistics.intervals import APART

StudyTotals = dict[tuple[int, str], Totals]
"""By a setting's number and one of its tables: `main`, `without_packs`, `casual`, `skill_0` or `skill_1`.

The pairs in `main` go from the first setting to this one, and those in `without_packs` from there to `main`.
"""

SKILL_EVERY = 8
"""Skill shows in far fewer games than balance does, so its tables play one game for this many."""
FULL_GAMES = 4_000
THINNING = 10
"""After FULL_GAMES, the tables that are only for comparison play one game in this many of their usual number."""


def count_batch(settings: Sequence[Setting], seed: int, games: range, stop: Event) -> StudyTotals:
    fewer = range(_skill_games(games.start), _skill_games(games.stop))
    found: StudyTotals = {}
    first: Columns = {}
    for number, setting in enumerate(settings):
        totals, values = _count(setting.lineup, seed, games, stop, setting.omissions)
        found[number, "main"] = replace(totals, pairs=_pairs(first, values))
        first = first or values
        if setting.without_packs:
            compared = [index for index in games if _is_compared(index, setting.lineup.game.players)]
            totals, before = _count(setting.without_packs, seed, compared, stop)
            found[number, "without_packs"] = replace(totals, pairs=_pairs(before, values))
        for rung, lineup in enumerate(setting.skill_lineups):
            found[number, f"skill_{rung}"] = _count(lineup, seed, fewer, stop)[0]
        if setting.casual:
            found[number, "casual"] = _count(setting.casual, seed, fewer, stop)[0]
    return found


def _skill_games(games: int) -> int:
    thinned = min(games, FULL_GAMES) + max(games - FULL_GAMES, 0) / THINNING
    return math.ceil(thinned / SKILL_EVERY)


def _is_compared(index: int, players: int) -> bool:
    """Whole turns of the table, picked in no cycle that the seatings or the trainings might share."""
    return index < FULL_GAMES or crc32(b"%d" % (index // players)) % THINNING == 0


def add_batches(first: StudyTotals, second: StudyTotals) -> StudyTotals:
    return {table: first[table] + second[table] for table in first}


def as_one_training(played: StudyTotals) -> StudyTotals:
    """Without the sums that tell the trainings apart, which leaves only the error of sampling."""
    return {
        table: replace(totals, sums={key: sums for key, sums in totals.sums.items() if key[0] not in APART})
        for table, totals in played.items()
    }


def _count(
    lineup: Lineup, seed: int, games: Sequence[int], stop: Event, omissions: Omissions | None = None
) -> tuple[Totals, Columns]:
    """Each training's sums are also kept apart, under `("training", number, ...)`. A witness's are only kept so."""
    totals, parts = Totals(), defaultdict[Key, list[Column]](list)
    for training, own in lineup.shared_out(games).items():
        part, columns = _count_with(lineup, training, seed, own, stop, omissions)
        if training >= len(lineup.casts):
            totals += Totals({("witness", training, *key): sums for key, sums in part.sums.items()})
            continue
        if lineup.trainings > 1:
            part.sums.update({("training", training, *key): sums for key, sums in part.sums.items()})
        totals += part
        for key, column in columns.items():
            parts[key].append(column)
    return totals, {key: Column.joined(each) for key, each in parts.items()}


def _count_with(
    lineup: Lineup, training: int, seed: int, games: Sequence[int], stop: Event, omissions: Omissions | None
) -> tuple[Totals, Columns]:
    matches, faults = lineup.matches(seed, stop, training), list[PlayError]()
    records = list(matches.records(games, faults))
    columns, counts = measured(lineup, records)
    counts.update(matches.card_counts())
    counts.update(matches.choice_counts())
    if faults:
        counts.update({("faults",): len(faults), ("first_fault", faults[0].index): 1})
    totals = Totals({key: column.sums() for key, column in columns.items()}, counts)
    if omissions:
        totals += replay(matches, omissions, [at.owner for at in lineup.game.manifest.positions], records)
    return totals, columns


def _pairs(before: Columns, after: Columns) -> dict[Key, PairSums]:
    return {key: before[key].paired_with(after[key]) for key in before.keys() & after.keys()}
