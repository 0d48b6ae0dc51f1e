"""Whether one agenda does better than another. Both play the same rounds, for as long as the answer may be yes."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt, sqrt

from gamedef.bots.agendas.mutation import Dice, bulk
from gamedef.compiled.agenda_rounds import Outcome, Rounds
from gamedef.compiled.agendas import Agenda

STAGES = (-0.2, 0.3, 0.8, 1.2, 1.5, 1.7)
"""The standard errors by which a challenger must lead to go on, as the rounds double. After the last it has won."""
SURE = 3.0
"""A lead that wins at once, from the third stage on."""
BLOCKS = 2 ** (len(STAGES) - 1)
WINS_WEIGHT, MARGIN_WEIGHT = 3, 2
"""The margin in the score is not the aim, but it tells of a small gain much sooner than who won does."""


class Race:
    """For any number of challengers to one `holder`, which plays each of these rounds only once."""

    def __init__(self, rounds: Rounds, holder: Agenda, numbers: range, dice: Dice) -> None:
        self._rounds, self._holder, self._dice = rounds, holder, dice
        size = len(numbers) // BLOCKS
        self._blocks = [numbers[at * size : (at + 1) * size] for at in range(BLOCKS)]
        self._held: dict[range, list[Outcome]] = {}

    def is_won_by(self, challenger: Agenda, most_work: float) -> bool:
        """One with less to read need only be no worse. It has lost if the rounds' work passes `most_work`."""
        # Each starts at other rounds, or a run of luck for the holder would stop them all.
        is_simpler, start = bulk(challenger) < bulk(self._holder), self._dice.below(BLOCKS)
        blocks = self._blocks[start:] + self._blocks[:start]
        own, held = list[Outcome](), list[Outcome]()
        for stage, needed in enumerate(STAGES):
            for block in blocks[2**stage // 2 : 2**stage]:
                if self._rounds.work > most_work:
                    return False
                if block not in self._held:
                    self._held[block] = self._rounds.play(self._holder, block)
                held += self._held[block]
                own += self._rounds.play(challenger, block)
            if own == held:
                if stage >= (3 if is_simpler else 1):
                    return is_simpler
                continue
            lead = lead_of(own, held, self._rounds.players)
            if lead < (min(needed, 0.3) if is_simpler else needed):
                return False
            if lead > SURE and stage >= 2:
                break
        return sum(each.wins for each in own) >= sum(each.wins for each in held)


def lead_of(own: Sequence[Outcome], held: Sequence[Outcome], players: int) -> float:
    """In standard errors. Where nobody ever leads, as when all play together, the score is the margin."""
    pairs = [*zip(own, held, strict=True)]
    wins = [a.wins - b.wins for a, b in pairs]
    scores = [
        (a.score - b.score, a.others - b.others) if a.is_whole and b.is_whole else (0, 0) for a, b in pairs
    ]
    margins = [score * (players - 1) - others for score, others in scores]
    if not any(margins):
        margins = [score for score, _ in scores]
    for_wins, for_margins = WINS_WEIGHT * _length(margins), MARGIN_WEIGHT * _length(wins)
    gains = [for_wins * win + for_margins * margin for win, margin in zip(wins, margins, strict=True)]
    return sum(gains) / sqrt(sum(gain * gain for gain in gains) or 1)


def _length(numbers: Sequence[int]) -> int:
    return isqrt(sum(number * number for number in numbers)) or 1
