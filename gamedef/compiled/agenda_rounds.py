"""Plays an agenda against rivals, in rounds of one game from each seat, and counts the work that this takes.

Work is in units of about a nanosecond. It is worked out from what the games did, so it is the same on any machine.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import CancelledError
from itertools import compress
from threading import Event
from typing import NamedTuple, cast

from gamedef.backends.machine import Build
from gamedef.backends.shapes import Items
from gamedef.compiled.agendas import Agenda, Rule, write_gauges, write_rule, write_vocabulary
from gamedef.compiled.batches import Matches, Order
from gamedef.compiled.diaries import Diary, Watcher
from gamedef.compiled.engine import Engine
from gamedef.compiled.learning import in_native_code
from gamedef.compiled.manifest import NONE
from gamedef.compiled.thinking import Plan, build_for
from gamedef.compiled.vocabulary import vocabulary_of
from gamedef.kernel.search import agendas as kernel
from gamedef.kernel.search.agenda_rounds import GLIMPSE_HEAD, GLIMPSES, Arena, RoundOrders

AGENDAS = Build(("play_rounds",), track=False, narrate=False)
MOST_RIVALS = 8
ROUNDS_AT_ONCE = 64
MOST_WATCHED_GAMES = 1500

DECISION_WORK, MOVE_WORK = 48, 4
"""These two are for each word of a set of cards."""
STEP_WORK, READING_WORK, GAME_WORK, CALL_WORK, MATCHES_WORK = 3, 100, 1_500, 30_000, 2_000_000
NOTING_WORK, THINKING_WORK = 8, 24
"""In a match, for each decision and each card in the game."""


class Outcome(NamedTuple):
    """Of one round, summed over those of its games that came to a proper end."""

    wins: int
    """In parts of `WHOLE_WIN`."""
    score: int
    others: int
    """All their scores. Both are negated where the lowest wins."""
    is_whole: bool
    """Whether every game did."""


class Glimpse(NamedTuple):
    """A move that was on offer to an agenda."""

    offers: int
    """How many it stands for."""
    verb: int
    rule: int
    """The one that made that decision, or the number of rules."""
    readings: Sequence[int]
    """By gauge."""


class Rounds(ABC):
    """For one thread. Setting `stop` raises `CancelledError` in it."""

    def __init__(self, engine: Engine, picks: Sequence[int], seed: int, stop: Event) -> None:
        self.players = engine.manifest.players
        self.work = self.played = self.decisions = 0
        self.most_decisions = engine.code.number("MAX_DECISIONS")
        self._engine, self._picks, self._seed, self._stop = engine, picks, seed, stop
        self._words = engine.code.number("WORDS")
        self._sign = 1 if engine.code.number("HIGHEST_WINS") else -1

    @abstractmethod
    def play(self, agenda: Agenda, numbers: range) -> list[Outcome]:
        """A round depends only on the agenda, the rivals, the seed and its number."""

    def affordable(self, work: float) -> int:
        """How many rounds this pays for, going by those so far."""
        return int(work * self.played / self.work)

    def _outcomes(self, results: Sequence[int]) -> list[Outcome]:
        """From the kernel's `Arena.results`."""
        found, players, at = [], self.players, 0
        while at < len(results):
            wins, score, total, is_whole = 0, 0, 0, True
            for seat in range(1, players + 1):
                if results[at] == NONE:
                    is_whole = False
                else:
                    wins += results[at]
                    score += results[at + seat]
                    total += sum(results[at + 1 : at + 1 + players])
                at += players + 1
            found.append(Outcome(wins, score * self._sign, (total - score) * self._sign, is_whole))
        self.played += len(found)
        self.work += len(found) * players * GAME_WORK
        return found


class AgendaRounds(Rounds):
    """Against other agendas, or at first against random play. Every game of a round has the same deal.

    They are fast because nobody's knowledge is kept. So a stall isn't broken by luck: it loses the game.
    """

    def __init__(self, engine: Engine, picks: Sequence[int], seed: int, stop: Event) -> None:
        super().__init__(engine, picks, seed, stop)
        self._machine = machine = engine.native(AGENDAS)
        self._vocabulary = vocabulary = vocabulary_of(engine.manifest)
        self._written: dict[Rule, list[int]] = {}
        self._cells, self._on_trial = machine.state(), Agenda()
        self._arena = arena = Arena(
            machine.record(RoundOrders),
            machine.array(kernel.Agenda, 1 + MOST_RIVALS),
            machine.record(kernel.Shortlist),
            machine.copy(list(picks)),
            machine.array(kernel.Gauge, len(vocabulary.gauges)),
            machine.buffer(GLIMPSES * (GLIMPSE_HEAD + len(vocabulary.gauges))),
            machine.buffer(ROUNDS_AT_ONCE * self.players * (self.players + 1)),
        )
        arena.orders.seed, arena.orders.rival_count = seed, 1
        write_gauges(arena.gauges, vocabulary.gauges)
        for record in arena.agendas:
            write_vocabulary(record, vocabulary)

    def face(self, rivals: Sequence[Agenda]) -> None:
        self._arena.orders.rival_count = len(rivals)
        for number, rival in enumerate(rivals, 1):
            self._write(number, rival)
        self.work += CALL_WORK * len(rivals)

    def play(self, agenda: Agenda, numbers: range) -> list[Outcome]:
        arena, orders, found = self._arena, self._arena.orders, []
        if agenda != self._on_trial:
            self._write(0, agenda)
            self._on_trial = agenda
        orders.most_decisions = self.most_decisions
        for first in numbers[::ROUNDS_AT_ONCE]:
            if self._stop.is_set():
                raise CancelledError
            count = min(ROUNDS_AT_ONCE, numbers.stop - first)
            orders.decisions = orders.steps = arena.shortlist.moves_weighed = 0
            self._machine.call("play_rounds", self._cells, arena, first, count)
            self.decisions += orders.decisions
            self.work += CALL_WORK + orders.steps * STEP_WORK
            self.work += (
                orders.decisions * DECISION_WORK + arena.shortlist.moves_weighed * MOVE_WORK
            ) * self._words
            found += self._outcomes(arena.results[: count * self.players * (self.players + 1)])
        return found

    def used_rules(self, agenda: Agenda, numbers: range) -> Agenda:
        """Those that make a decision in these rounds."""
        self._write(0, agenda)
        self._on_trial = agenda
        self.play(agenda, numbers)
        uses = self._arena.agendas[0].rules.column("uses", range(len(agenda)))
        return tuple(compress(agenda, uses))

    def glimpses(self, agenda: Agenda, numbers: range) -> list[Glimpse]:
        """A sample of what it is offered in these rounds."""
        orders, cells = self._arena.orders, self._arena.glimpses
        width = len(cells) // GLIMPSES
        cells[::width] = [0] * GLIMPSES
        orders.takes_glimpses = 1 + numbers.start
        self.play(agenda, numbers)
        orders.takes_glimpses = 0
        found = [
            Glimpse(cells[at], cells[at + 1], cells[at + 2], cells[at + GLIMPSE_HEAD : at + width])
            for at in range(0, len(cells), width)
            if cells[at]
        ]
        self.work += len(found) * width * READING_WORK
        return found

    def _write(self, place: int, agenda: Agenda) -> None:
        """Each rule's cells are kept, as writing them one by one takes longer than the games of a short race."""
        cells: list[int] = []
        for rule in agenda:
            if rule not in self._written:
                one = self._machine.array(kernel.Rule, 1)
                write_rule(one[0], self._vocabulary, rule)
                self._written[rule] = one.cells[:]
            cells += self._written[rule]
        record = self._arena.agendas[place]
        record.rule_count, rules = len(agenda), cast("Items[kernel.Rule]", record.rules)
        rules.cells[rules.at : rules.at + len(cells)] = cells


class MatchRounds(Rounds):
    """Against any bots, which take the rounds in turn, in matches like any others."""

    def __init__(
        self, engine: Engine, rivals: Sequence[Plan], picks: Sequence[int], seed: int, stop: Event
    ) -> None:
        super().__init__(engine, picks, seed, stop)
        self._rivals = rivals

    def play(self, agenda: Agenda, numbers: range) -> list[Outcome]:
        seats, own = range(self.players), Plan(agenda=agenda)
        seatings = [
            [own if at == seat else rival for at in seats] for rival in self._rivals for seat in seats
        ]
        matches = Matches(self._engine, seatings, lambda game: self._picks, self._seed, self._stop)
        games = range(numbers.start * self.players, numbers.stop * self.players)
        results: list[int] = []
        self.work += MATCHES_WORK
        for game, replay in zip(
            games, matches.replays(Order(game, self.most_decisions) for game in games), strict=True
        ):
            rival = self._rivals[game // self.players % len(self._rivals)]
            if replay is None:
                results += [NONE] * (self.players + 1)
                self._charge(rival, self.most_decisions)
            else:
                record = replay.record
                results += [record.share * (game % self.players + 1 in record.winners), *record.scores]
                self._charge(rival, record.decisions)
        return self._outcomes(results)

    def diary(self, work: float) -> Diary:
        """Of games among the first rival's like, for as long as this work and the diary last."""
        rival, most_work, engine = self._rivals[0], self.work + work, in_native_code(self._engine)
        watcher = Watcher(engine.native(build_for([rival])), vocabulary_of(engine.manifest))
        seatings, played = [[rival] * self.players], 0
        matches = Matches(engine, seatings, lambda game: self._picks, self._seed, self._stop, watcher.watch)
        while played < MOST_WATCHED_GAMES and self.work < most_work and not watcher.is_full:
            games = range(played, played := played + 1 + played // 4)
            for replay in matches.replays(Order(game, self.most_decisions) for game in games):
                self._charge(rival, replay.record.decisions if replay else self.most_decisions)
        return watcher.diary()

    def _charge(self, rival: Plan, decisions: int) -> None:
        thinking = THINKING_WORK * (rival != Plan() and not rival.agenda)
        searching = rival.simulations * decisions * DECISION_WORK * self._words
        self.decisions += decisions
        self.work += decisions * ((NOTING_WORK + thinking) * (self._engine.manifest.slots + 20) + searching)
