"""Fits an agenda to how a bot was seen to play. No game is played: it is judged by how often it would have agreed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from functools import cached_property
from threading import Event

import numpy as np

from gamedef.bots.agendas.mutation import PARTICULAR_RULES, Dice, Mutator, bulk, simplifications
from gamedef.compiled.agenda_rounds import Glimpse
from gamedef.compiled.agendas import HIGHEST, LOWEST, MOST_CONDITIONS, MOST_RULES, Agenda, Condition, Rule
from gamedef.compiled.diaries import Diary, Numbers
from gamedef.compiled.manifest import NONE
from gamedef.compiled.vocabulary import NAME_GAUGE, Vocabulary

WHOLE = 840
"""Agreement at one decision. It is kept in whole numbers, so that a fit is the same on any machine."""
PRICE = 0.0008
"""The part of the decisions that a condition or a preference must get right, to be worth reading."""
OPENINGS, MUTANTS_AT_ONCE, PATIENCE = 60, 150, 4
"""It starts from the best of some new agendas, and ends when that many lots of mutants bring nothing."""
MISSES, OTHERS = 40, 10
"""For each verb, the moves that a lot's mutants take their rules from: those that the agenda misses, and any."""
MOST_KEPT, MOST_SORTED = 500, 600
"""The rules whose moves are remembered, and the decisions that a threshold is chosen by."""


class Likeness:
    """How far agendas agree with one diary."""

    def __init__(self, vocabulary: Vocabulary, diary: Diary) -> None:
        self._vocabulary, self._diary = vocabulary, diary
        self.decisions = int(diary.decisions.max(initial=-1)) + 1
        self._agrees = self._agreeing()
        self._moves = [np.flatnonzero(diary.verbs == verb) for verb in range(len(vocabulary.verbs))]
        self._by_luck = self._means(np.arange(len(diary.verbs)))[1]
        self._made_by: dict[Rule, tuple[Numbers, Numbers]] = {}

    def of(self, agenda: Agenda) -> Numbers:
        """At each decision, the odds that it agrees, in parts of `WHOLE`."""
        odds = self._by_luck.copy()
        for decisions, own in map(self._of_rule, reversed(agenda)):
            odds[decisions] = own
        return odds

    def deciders(self, agenda: Agenda) -> Numbers:
        """At each decision, the rule that makes it, or the number of rules."""
        found = np.full(self.decisions, len(agenda))
        for number, rule in reversed([*enumerate(agenda)]):
            found[self._of_rule(rule)[0]] = number
        return found

    def best_addition(self, agenda: Agenda, rules: Iterable[Rule], price: int) -> Agenda:
        """The agenda with the best of these rules in its best place, if any gains more than its bulk costs."""
        odds, deciders, best, most = self.of(agenda), self.deciders(agenda), agenda, 0
        for rule in rules:
            decisions, own = self._of_rule(rule)
            taken = np.bincount(deciders[decisions], own - odds[decisions], len(agenda) + 1)
            gains = np.cumsum(taken[::-1]) - price * bulk((rule,))
            if gains.max() > most:
                most, place = gains.max(), len(agenda) - int(gains.argmax())
                best = (*agenda[:place], rule, *agenda[place:])
        return best

    def narrowed(self, agenda: Agenda, rules: Iterable[Rule]) -> Iterator[Rule]:
        """Each with the threshold on the table that serves it best, were it the first rule of its verb."""
        odds, deciders = self.of(agenda), self.deciders(agenda)
        usable, table = self._of_table
        for rule in rules if usable else ():
            place = next((n for n, each in enumerate(agenda) if each.verb == rule.verb), len(agenda))
            decisions, own = self._of_rule(rule)
            gains = (own - odds[decisions]) * (deciders[decisions] >= place)
            if len(rule.conditions) < MOST_CONDITIONS and gains.any():
                telling = np.flatnonzero(gains)
                telling = telling[:: 1 + len(telling) // MOST_SORTED]
                row, lowest, highest = _best_threshold(table[:, decisions[telling]], gains[telling])
                if NONE not in (lowest, highest) and usable[row] not in (
                    each.gauge for each in rule.conditions
                ):
                    yield rule._replace(
                        conditions=(*rule.conditions, Condition(usable[row], lowest, highest))
                    )

    def glimpses(self, agenda: Agenda, dice: Dice) -> list[Glimpse]:
        diary, deciders, found = self._diary, self.deciders(agenda), []
        is_missed = diary.is_made & (self.of(agenda) < WHOLE)[diary.decisions]
        for verb, moves in enumerate(self._moves):
            for lot, count in ((moves[is_missed[moves]], MISSES), (moves, OTHERS)):
                for move in (lot[dice.below(len(lot))] for _ in range(min(count, len(lot)))):
                    readings = [NONE] * len(self._vocabulary.gauges)
                    for gauge, column in diary.readings.items():
                        readings[gauge] = int(column[move])
                    found.append(
                        Glimpse(1 + len(lot) // count, verb, int(deciders[diary.decisions[move]]), readings)
                    )
        return found

    @cached_property
    def _of_table(self) -> tuple[list[int], Numbers]:
        """The numbers that are of no move, and a row of each one's readings by decision."""
        gauges, readings = self._vocabulary.gauges, self._diary.readings
        usable = [n for n in readings if gauges[n].script and not (gauges[n].is_of_move or gauges[n].values)]
        firsts = np.flatnonzero(np.diff(self._diary.decisions, prepend=-1))
        return usable, np.array([readings[n][firsts] for n in usable])

    def _agreeing(self) -> Numbers:
        """The move that was made, and those of its verb that were made later in the turn: their order seldom counts."""
        diary, gauges = self._diary, self._vocabulary.gauges
        agrees, made = diary.is_made.copy(), diary.verbs[diary.is_made]
        for number, verb in enumerate(self._vocabulary.verbs):
            telling = [n for n in verb.gauges if n == NAME_GAUGE or gauges[n].is_argument]
            moves = np.flatnonzero(
                (diary.verbs == number) & (made[diary.decisions] == number) & (diary.turns > 0)
            )
            columns = [diary.turns, *(diary.readings[n] for n in telling if n in diary.readings)]
            keys = list(zip(*(column[moves].tolist() for column in columns), strict=True))
            last = {key: move for key, move in zip(keys, moves.tolist(), strict=True) if diary.is_made[move]}
            agrees[moves] |= np.array([last.get(key, -1) for key in keys]) > moves
        return agrees

    def _of_rule(self, rule: Rule) -> tuple[Numbers, Numbers]:
        """The decisions at which it allows a move, and its odds of agreeing at each."""
        if rule not in self._made_by:
            if len(self._made_by) > MOST_KEPT:
                self._made_by.clear()
            moves = self._moves[rule.verb]
            for gauge, lowest, highest in rule.conditions:
                readings = self._readings(gauge, moves)
                moves = moves[(readings >= lowest) & (readings <= highest)]
            if rule.direction and len(moves):
                readings = self._readings(rule.preference, moves)
                likings = np.where(readings == NONE, NONE, readings * rule.direction)
                starts, sizes = self._runs(moves)
                moves = moves[likings == np.repeat(np.maximum.reduceat(likings, starts), sizes)]
            self._made_by[rule] = self._means(moves)
        return self._made_by[rule]

    def _readings(self, gauge: int, moves: Numbers) -> Numbers:
        column = self._diary.readings.get(gauge)
        return np.full(len(moves), NONE) if column is None else column[moves]

    def _runs(self, moves: Numbers) -> tuple[Numbers, Numbers]:
        """Where each decision begins among these moves, and how many it has."""
        starts = np.flatnonzero(np.diff(self._diary.decisions[moves], prepend=-1))
        return starts, np.diff(starts, append=len(moves))

    def _means(self, moves: Numbers) -> tuple[Numbers, Numbers]:
        if not len(moves):
            return moves, moves
        starts, sizes = self._runs(moves)
        agreeing = np.add.reduceat(self._agrees[moves].astype(np.int64), starts)
        return self._diary.decisions[moves[starts]], WHOLE * agreeing // sizes


def _best_threshold(readings: Numbers, gains: Numbers) -> tuple[int, int, int]:
    """The row of readings, and the ends of the open range of it, whose columns gain most."""
    order = np.argsort(readings, axis=1, kind="stable")
    ordered, below = np.take_along_axis(readings, order, 1), np.cumsum(gains[order], axis=1)
    is_edge = np.diff(ordered, axis=1, append=ordered[:, -1:]) > 0
    sides = np.stack([below, gains.sum() - below]) * is_edge
    is_above, row, place = map(int, np.unravel_index(sides.argmax(), sides.shape))
    if is_above:
        return row, int(ordered[row, place + 1]), HIGHEST
    return row, LOWEST, int(ordered[row, place])


def imitation(vocabulary: Vocabulary, diary: Diary, dice: Dice, most_mutants: int, stop: Event) -> Agenda:
    """Setting `stop` raises `CancelledError`."""
    likeness = Likeness(vocabulary, diary)
    if not likeness.decisions:
        return ()
    price = int(WHOLE * max(PRICE * likeness.decisions, 2))

    def merit(agenda: Agenda) -> int:
        return int(likeness.of(agenda).sum()) - price * bulk(agenda)

    def better(agenda: Agenda, other: Agenda, mutator: Mutator) -> Agenda:
        """The other, without its idle rules, if it is no worse and not too long."""
        if other == agenda or merit(other) < merit(agenda):
            return agenda
        used = set(likeness.deciders(other).tolist())
        other = mutator.completed(tuple(rule for n, rule in enumerate(other) if n in used))
        is_long = sum(bool(rule.conditions) for rule in other) > PARTICULAR_RULES
        return agenda if is_long or len(other) == MOST_RULES else other

    mutator = Mutator(vocabulary, likeness.glimpses((), dice), [], dice)
    best, idle = max((mutator.fresh() for _ in range(OPENINGS)), key=merit), 0
    for _ in range(1 + most_mutants // MUTANTS_AT_ONCE):
        if stop.is_set():
            raise CancelledError
        mutator, before = Mutator(vocabulary, likeness.glimpses(best, dice), [], dice), merit(best)
        mutants = [mutator.mutant(best) for _ in range(MUTANTS_AT_ONCE)]
        # Each new rule is tried in every place, and with only its first condition; and so is each old one.
        new = dict.fromkeys(rule for each in mutants for rule in each if rule not in best)
        new |= dict.fromkeys(rule._replace(conditions=rule.conditions[:1]) for rule in new)
        plain = dict.fromkeys(rule for rule in new if not rule.other_conditions and not rule.direction)
        new |= dict.fromkeys(likeness.narrowed(best, plain))
        best = better(best, max(mutants, key=merit), mutator)
        for _ in range(2):
            best = better(best, likeness.best_addition(best, new, price), mutator)
        for rule in best:
            rest = tuple(each for each in best if each != rule)
            ways = [rule, *(each[0] for each in simplifications((rule,)) if each)]
            ways += [*likeness.narrowed(rest, ways)]
            best = better(best, likeness.best_addition(rest, ways, price), mutator)
        if (idle := 0 if merit(best) > before else idle + 1) == PATIENCE:
            break
    return best


def unlike(vocabulary: Vocabulary, agenda: Agenda, diary: Diary) -> Callable[[Agenda], bool]:
    """Tells which play differently from the agenda whose diary this is.

    They do otherwise at a third of the decisions that its particular rules make, or of all if it has only plain ones.
    """
    likeness = Likeness(vocabulary, diary)
    particular = [number for number, rule in enumerate(agenda) if bulk((rule,))]
    counted = np.isin(likeness.deciders(agenda), particular) | (not particular)
    own = int(likeness.of(agenda)[counted].sum())
    return lambda other: 3 * int(likeness.of(other)[counted].sum()) < 2 * own
