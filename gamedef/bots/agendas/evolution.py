"""Evolves agendas. One holds the title; small changes to it race it, and one that wins takes its place."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gamedef.bots.agendas.mutation import Dice, Mutator, bulk, simplifications
from gamedef.bots.agendas.race import BLOCKS, Race, lead_of
from gamedef.compiled.agenda_rounds import MOST_RIVALS, AgendaRounds, Rounds
from gamedef.compiled.agendas import Agenda, Rule
from gamedef.compiled.vocabulary import Vocabulary

Line = list[Agenda]
"""The holders of one title, the latest last."""

CHALLENGER_WORK = 200_000
FEWEST_CHALLENGERS, CHALLENGERS_PER_WORD = 500, 70
"""In a whole search. A game in which a rule has little to speak of is soon exhausted."""
BLOCKS_PER_CHALLENGER = 4
"""What a challenger's race takes on average, as most are out after the first few blocks of rounds."""
SMALLEST_BLOCK, LARGEST_BLOCK = 4, 64
RACE_LENGTH = 60
"""Challengers, after which the holder plays new rounds."""
OPENING = 40
"""Challengers, of which half are new agendas altogether, when a line begins."""
FEWEST_ROUNDS, GLIMPSED_ROUNDS, MOST_ROUNDS = 32, 16, 512
"""Where the work won't pay for the fewest, nothing could be learned. The most are for comparing finished agendas."""
IDLE_ROUNDS = 128
"""A rule that changes none of these does nothing."""
STALLED_AFTER, LONGER_THAN_RANDOM = 500, 6
"""A game is stopped after this many decisions, or this many times those of random play, whichever is more."""


class Evolution:
    """Each step is given a part of the whole `work`, and may use less."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        rounds: AgendaRounds,
        seed: int,
        work: float,
        progress: Callable[[float], None],
    ) -> None:
        self._vocabulary, self._rounds, self._dice = vocabulary, rounds, Dice(seed)
        self._work, self._progress, self._done, self._next_round = work, progress, 0.0, 0
        self._proven: dict[Rule, None] = {}
        """The rules that any line ended with, which mutants may borrow."""
        rounds.play((), self.unplayed(1))
        usual = rounds.decisions // rounds.players
        rounds.most_decisions = min(rounds.most_decisions, max(STALLED_AFTER, LONGER_THAN_RANDOM * usual))

    def unplayed(self, count: int) -> range:
        self._next_round += count
        return range(self._next_round - count, self._next_round)

    def evolve(
        self,
        line: Line,
        part: float,
        others: Sequence[Agenda] = (),
        rounds: Rounds | None = None,
        allows: Callable[[Agenda], bool] = lambda agenda: True,
    ) -> None:
        """Adds holders to the line. They face its past ones and these others; or the rivals of `rounds`."""
        rounds, budget, begun = rounds or self._rounds, self._work * part, self._done
        before, tried, done, opening = rounds.work, 0, 0.0, 0 if line[-1] else OPENING
        self._done += part
        rounds.play(line[-1], self.unplayed(1))
        while (
            done < 1 and rounds.affordable(budget) >= FEWEST_ROUNDS and (mutator := self._face(line, others))
        ):
            challengers = (FEWEST_CHALLENGERS + CHALLENGERS_PER_WORD * mutator.breadth) * part
            block = rounds.affordable(budget) / challengers / BLOCKS_PER_CHALLENGER
            block = min(max(block, SMALLEST_BLOCK), LARGEST_BLOCK) * (1 + 2 * (begun + done * part))
            race = Race(rounds, line[-1], self.unplayed(BLOCKS * int(block)), self._dice)
            met = {line[-1]}
            for _ in range(RACE_LENGTH):
                is_fresh = tried < opening and self._dice.one_in(2)
                challenger = mutator.fresh() if is_fresh else mutator.mutant(line[-1])
                has_won = (
                    challenger not in met
                    and allows(challenger)
                    and race.is_won_by(challenger, before + budget)
                )
                met.add(challenger)
                tried += 1
                rounds.work += CHALLENGER_WORK
                done = max(done, (rounds.work - before) / budget, tried / challengers)
                self._progress(begun + min(done, 1) * part)
                if has_won:
                    line.append(self._pruned(challenger) if rounds is self._rounds else challenger)
                if has_won or done >= 1:
                    break
        self.offer(line[-1])

    def offer(self, agenda: Agenda) -> None:
        """Mutants may borrow its rules."""
        self._proven |= dict.fromkeys(rule for rule in agenda if bulk((rule,)))

    def best_of(self, lines: Sequence[Line], part: float, rounds: Rounds | None = None) -> Line:
        """The one whose holder wins most against them all, or the rivals of `rounds`; and then scores most."""
        self._done += part
        if rounds is None:
            (rounds := self._rounds).face([line[-1] for line in lines])
        numbers = self.unplayed(min(rounds.affordable(self._work * part / len(lines)), MOST_ROUNDS))

        def standing(line: Line) -> tuple[int, int]:
            outcomes = rounds.play(line[-1], numbers)
            return sum(each.wins for each in outcomes), sum(each.score for each in outcomes)

        return max(lines, key=standing)

    def tidy(self, line: Line, part: float, others: Sequence[Agenda]) -> None:
        """Drops whatever the holder does as well without, and gathers each verb's rules where that changes nothing."""
        rounds, budget = self._rounds, self._work * part
        count, most_work = rounds.affordable(budget / (2 * bulk(line[-1]) + 4)), rounds.work + budget
        self._done += part
        if count < FEWEST_ROUNDS or not (mutator := self._face(line, others)):
            return
        numbers = self.unplayed(min(count, MOST_ROUNDS))
        held, kept = rounds.play(line[-1], numbers), 0
        while (left := [*simplifications(line[-1])][kept:]) and rounds.work < most_work:
            simpler = mutator.completed(left[0])
            if (
                bulk(simpler) < bulk(line[-1])
                and lead_of(rounds.play(simpler, numbers), held, rounds.players) >= 0
            ):
                line[-1] = rounds.used_rules(simpler, numbers)
            else:
                kept += 1
        held = rounds.play(line[-1], numbers)
        verbs = self._vocabulary.verbs
        for order in (lambda rule: not verbs[rule.verb].is_action, lambda rule: rule.verb):
            if rounds.play(gathered := tuple(sorted(line[-1], key=order)), numbers) == held:
                line[-1] = gathered
        for idle in [rule for rule in line[-1] if not (verbs[rule.verb].is_action or bulk((rule,)))]:
            if rounds.play(rest := tuple(rule for rule in line[-1] if rule != idle), numbers) == held:
                line[-1] = rest

    def trimmed(self, agenda: Agenda, part: float, rounds: Rounds) -> Agenda:
        """Less the rules and conditions that change no game in `rounds`. Each verb keeps a rule."""
        rounds.play(agenda, self.unplayed(1))
        count, most_work = rounds.affordable(self._work * part / 4), rounds.work + self._work * part
        if count < FEWEST_ROUNDS:
            return agenda
        # Most parts show in the first few rounds that they matter.
        blocks = (
            self.unplayed(SMALLEST_BLOCK),
            self.unplayed(GLIMPSED_ROUNDS),
            self.unplayed(min(count, IDLE_ROUNDS)),
        )
        held, tried = {block: rounds.play(agenda, block) for block in blocks}, set[Agenda]()
        verbs = {rule.verb for rule in agenda}
        while (left := [x for x in simplifications(agenda) if x not in tried]) and rounds.work < most_work:
            tried.add(simpler := min(left, key=bulk))
            if {rule.verb for rule in simpler} == verbs and all(
                rounds.play(simpler, x) == held[x] for x in held
            ):
                agenda = simpler
        return agenda

    def _pruned(self, agenda: Agenda) -> Agenda:
        return self._rounds.used_rules(agenda, self.unplayed(FEWEST_ROUNDS))

    def _face(self, line: Line, others: Sequence[Agenda]) -> Mutator | None:
        """Makes the holder half of the rivals, and sees what it is offered. None if it never has a choice to make."""
        earlier = [line[max(len(line) - 1 - 2**age, 0)] for age in range(MOST_RIVALS // 2 - len(others))]
        self._rounds.face([rival for each in (*others, *earlier) for rival in (line[-1], each)])
        glimpses = self._rounds.glimpses(line[-1], self.unplayed(GLIMPSED_ROUNDS))
        return Mutator(self._vocabulary, glimpses, [*self._proven], self._dice) if glimpses else None
