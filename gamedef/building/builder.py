"""Finds the strongest list, measures it on fresh games, and then tries to beat it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gamedef.bots.plans import plan_named
from gamedef.building.arena import Arena, Bout, Rival
from gamedef.building.effort import usual_challenges, usual_effort
from gamedef.building.pool import Candidate, Pool
from gamedef.building.proposals import Proposals
from gamedef.building.results import BuildReport, Counter, MatchUp
from gamedef.building.search import Search
from gamedef.compiled.engine import Backend
from gamedef.definitions.assembly.list_tables import lists_of, named_apart, only_lists
from gamedef.definitions.loading import load_for_lists
from gamedef.pipeline import build
from gamedef.playtest.running.trainings import Progress
from gamedef.playtest.statistics.intervals import Estimate, share
from gamedef.runtime.content import accepted_lists, check_lists
from gamedef.runtime.sample_lists import sample_list
from gamedef.runtime.seeds import check_seed
from gamedef.source.diagnostics import Diagnostic, GameError, UsageError
from gamedef.source.shell import command_line

FIND = "the find"
_OWN_NAME = re.compile(rf"{FIND}|counter \d+")
ROUNDS, FEWEST_ROUNDS = 5, 3
ROUND_GAMES = 200
"""A search with too few games for this many in each round has fewer rounds."""
CHALLENGE_PART, MEASURE_PART = 3, 24
"""The first search's games are divided by these, for each challenge and for measuring each match-up."""
MEASURE_GAMES, MEASURED_RIVALS = 500, 6
"""The fewest games that measure a match-up, and the most opponents that each get so many."""
RISK = 0.05
GAP = 0.03
"""One list beats another if its whole interval is this far above an even share."""
DOUBT = 0.1
"""A list rules only if the whole interval of its best counter is less than this above an even share."""


def pool_for(game: str | Path, against: Sequence[str | Path] = (), **table: Any) -> Pool:
    """`table` has `packs`, `deck`, `players` and `options`. Raises if there is nothing to build, or to beat."""
    load = partial(load_for_lists, game, decklists=against, judge=accepted_lists)
    definition, reader = load(**table)
    # A table grows to seat the lists that are named, but these take turns.
    if not table.get("players") and definition.players != (usual := lists_of(definition).usual_players):
        table["players"] = usual
        definition, reader = load(**table)
    pool = Pool(definition, reader)
    if definition.players < 2:
        raise UsageError("A list is built to beat other players' lists, and this table has one seat.")
    if mistakes := pool.opponents and check_lists(only_lists(definition, pool.opponents), pool.opponents):
        is_any_legal = any(accepted_lists(definition, pool.opponents))
        raise GameError(*mistakes, *(() if is_any_legal else _unmet(pool)))
    if not pool.opponents:
        if definition.modules[0].checks and (unmet := _unmet(pool)):
            raise GameError(*unmet)
        starter = command_line("gamedef", "new", "decklist", "mine.txt", "--for", str(game))
        raise UsageError(
            f"{definition.title} comes with no deck lists, so there is nothing to build against.",
            f"Name one with --against. `{starter}` writes one.",
        )
    return pool


def _unmet(pool: Pool) -> list[Diagnostic]:
    """The error to give if no list can be found that the checks accept."""
    checks = pool.definition.modules[0].checks
    if not (mistakes := sample_list(pool.definition, pool.reader).mistakes):
        return []
    message = f"No list was found that the checks accept. Of the nearest they say: {mistakes[0].message}"
    hint = f"{mistakes[0].hint} See that the pool has the cards for them all, or name a legal list with --against."
    return [Diagnostic("failed-check", message, checks[0].require.span if checks else None, hint.strip())]


def build_list(
    pool: Pool,
    games: int | None = None,
    *,
    bot: str | None = None,
    seed: int | None = None,
    backend: Backend = "auto",
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = lambda step, done: None,
) -> BuildReport:
    """`games` are those of the first search. Ctrl-C gives the best so far."""
    players = pool.definition.players
    seats = named_apart((pool.opponents * players)[: max(len(pool.opponents), players)])
    game = build(only_lists(pool.definition, seats), "interpreter")
    bot, usual_games = usual_effort(game, len(pool.cards), bot)
    arena = Arena(pool, bot, check_seed(seed), backend, jobs, cluster)
    if plan_named(game, bot).training:
        arena.catalogue = pool.catalogue(pool.candidate(pool.opponents[0]))
    builder = _Builder(arena, games or usual_games, progress)
    try:
        report = builder.run()
    except KeyboardInterrupt:
        report = replace(builder.so_far(), stopped=True)
    return replace(report, games=arena.played, faults=arena.faults, first_fault=arena.first_fault)


class _Builder:
    def __init__(self, arena: Arena, games: int, progress: Progress) -> None:
        self.arena, self.games, self.progress = arena, games, progress
        self.report: BuildReport | None = None
        """Always whole, since Ctrl-C may come at any time."""
        pool = arena.pool
        self.even = 1 / pool.definition.players
        self.opponents: dict[str, Rival] = {
            f"your {group.name}" if _OWN_NAME.fullmatch(group.name) else group.name: at
            for at, group in enumerate(pool.opponents)
        }
        own = [pool.candidate(group) for group in pool.opponents]
        self.starts = [each for each, refused in zip(own, pool.objections(own), strict=True) if not refused]
        if not self.starts:
            raise UsageError(
                "These lists are not legal without scripts of their own, and no script can be built.",
                "Give the scripts a default, or name a list that has none with --against.",
            )
        self.proposals = Proposals(pool, self.starts, arena.seed)
        self.first = Search(arena, self.proposals, self.starts, list(self.opponents.values()))

    def so_far(self) -> BuildReport:
        return self.report or self._unmeasured(self.first.leader)

    def run(self) -> BuildReport:
        """Finds a list, then one to beat that, and so on until one holds or they go round in a circle."""
        find = self._run(self.first, "Looking for the strongest list", self.games, ROUNDS)
        report = self.report = self._measured(find)
        found, known = [find], self.opponents | {FIND: find}
        challenges, rounds = usual_challenges(len(self.arena.pool.cards))
        for _ in range(challenges):
            target = list(known)[-1]
            search = Search(
                self.arena, self.proposals, [*found[::-1], *self.starts], [known[target]], self.first
            )
            step = f"Looking for a list that beats {target}"
            found.append(best := self._run(search, step, self.games // CHALLENGE_PART, rounds))
            counter = self._counter(f"counter {len(report.counters) + 1}", best, target, known)
            if self._mean(counter.against).low > self._mean(report.against).high:
                # It is the better list for the job. The games that showed so would flatter it.
                report = self.report = self._measured(best)
                known = self.opponents | {FIND: best}
                continue
            report = self.report = self._judged(replace(report, counters=(*report.counters, counter)))
            if report.circle or not counter.beats_target:
                break
            known[counter.name] = best
        if report.verdict == "outdone":
            ruler, answer = report.counters[-2:]
            if self._mean(ruler.against).value >= self._mean(report.against).low:
                # It does the job as well as the find, and beats that.
                against = [each for each in answer.against if each.name in self.opponents]
                against.append(replace(answer.against[-1], name=FIND))
                answer = replace(answer, name="counter 1", target=FIND, against=tuple(against))
                return replace(self._measured(found[-2]), counters=(answer,), verdict="rules")
        return report

    def _run(self, search: Search, step: str, games: int, rounds: int) -> Candidate:
        rounds = min(max(games // ROUND_GAMES, FEWEST_ROUNDS), rounds)
        return search.run(games, rounds, lambda round, done: self.progress(f"{step}, {round}", done))

    def _judged(self, report: BuildReport) -> BuildReport:
        """With a verdict, if the match-ups so far give one."""
        beaten, last = dict[str, list[str]](), report.counters[-1]
        results = {FIND: report.against} | {each.name: each.against for each in report.counters}
        for name, match_ups in results.items():
            for each in match_ups:
                if each.win_share.low > self.even + GAP:
                    beaten.setdefault(name, []).append(each.name)
                elif each.win_share.high < self.even - GAP:
                    beaten.setdefault(each.name, []).append(name)
        if circle := _circle(beaten, [last.name]):
            return replace(report, verdict="chase", circle=circle)
        is_beaten = any(last.target in losers for losers in beaten.values())
        if last.win_share.high < self.even + DOUBT and not is_beaten:
            return replace(report, verdict="rules" if last.target == FIND else "outdone")
        return report

    def _unmeasured(self, find: Candidate) -> BuildReport:
        arena = self.arena
        return BuildReport(
            arena.pool.definition.name, arena.seed, arena.bot, dict(find.cards), dict(find.settings)
        )

    def _measured(self, find: Candidate) -> BuildReport:
        against = self._match_ups(FIND, find, self.opponents)
        return replace(self._unmeasured(find), win_share=self._mean(against), against=against)

    def _counter(self, name: str, found: Candidate, target: str, known: Mapping[str, Rival]) -> Counter:
        """Measures it against all that are known, the last of which is its target."""
        against = self._match_ups(name, found, known)
        won = against[-1].win_share
        return Counter(
            name, dict(found.cards), dict(found.settings), target, won, won.low > self.even + GAP, against
        )

    def _match_ups(self, name: str, found: Candidate, rivals: Mapping[str, Rival]) -> tuple[MatchUp, ...]:
        step = partial(self.progress, f"Measuring {name} on fresh games")
        step(0)
        games = max(self.games // MEASURE_PART, min(self.games // 2, MEASURE_GAMES))
        # However many opponents there are, a find has all its games, since the verdict rests on those.
        finds = [Bout(0, at) for at in range(len(self.opponents), len(rivals))]
        given = [Bout(0, at) for at in range(len(self.opponents))]
        play = partial(self.arena.play, [found], list(rivals.values()), progress=step, is_test=True)
        tallies = play(given, games * min(len(given), MEASURED_RIVALS))
        tallies += play(finds, games * len(finds)) if finds else []
        return tuple(
            MatchUp(rival, share(*tally, RISK), tally.games)
            for rival, tally in zip(rivals, tallies, strict=True)
        )

    def _mean(self, match_ups: Sequence[MatchUp]) -> Estimate:
        """The share of wins over all the opponents that were asked for."""
        own = match_ups[: len(self.opponents)]
        return share(
            sum(each.win_share.value * each.games for each in own), sum(each.games for each in own), RISK
        )


def _circle(beaten: Mapping[str, list[str]], path: list[str]) -> tuple[str, ...]:
    """Lists that each beat the next, from this path round to its start; none if there is no such way."""
    for name in beaten.get(path[-1], ()):
        if name == path[0]:
            return tuple(path)
        if name not in path and (found := _circle(beaten, [*path, name])):
            return found
    return ()
