"""Searches for a short readable plan that wins. It reads no network and no strategy, so it is blind in other ways.

One agenda holds the title. Small changes to it race it, and one that wins takes its place. At first the races are
against the holder itself and those before it, and then against any opponents that the caller names.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from gamedef.bots.agendas.mutation import Dice, Mutator, bulk, simplifications
from gamedef.bots.agendas.naming import name_of
from gamedef.bots.agendas.race import BLOCKS, Race, lead_of
from gamedef.bots.agendas.wording import text_of
from gamedef.compiled.agenda_rounds import AgendaRounds, MatchRounds, Rounds
from gamedef.compiled.agendas import Agenda
from gamedef.compiled.engine import why_no_native_code
from gamedef.compiled.thinking import Plan
from gamedef.compiled.totals import WHOLE_WIN
from gamedef.compiled.vocabulary import vocabulary_of
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import UsageError

WORK = 9_000_000_000
"""At an effort of 1, in the units of `compiled/agenda_rounds.py`."""
CHALLENGER_WORK = 200_000
TIDYING, AGAINST_OPPONENTS, ON_FRESH_GAMES = 0.1, 0.25, 0.03
"""Parts of the work."""
FRESH_GAMES = 2000
CHALLENGERS_PER_WORD = 50
"""A game in which a rule has little to speak of is soon exhausted."""
ROUNDS_PER_CHALLENGER = 5
"""On average, in blocks."""
SMALLEST_BLOCK, LARGEST_BLOCK = 4, 64
RACE_LENGTH = 60
"""Challengers, after which the holder plays new rounds."""
FEWEST_ROUNDS = 64
"""Where the work won't pay for this many, nothing could be learned from them."""
GLIMPSED_ROUNDS, TIDYING_ROUNDS = 16, 512
OPENING = 0.06
"""The part of the search in which most challengers are new agendas altogether."""
STALLED_AFTER, LONGER_THAN_RANDOM = 500, 6
"""A game is stopped after this many decisions, or this many times those of random play, whichever is more."""


@dataclass(frozen=True)
class Find:
    name: str
    """Of a bot that follows it."""
    text: tuple[str, ...]
    """Its rules in plain words."""
    games: int
    win_share: float
    """Of one seat against the opponents, or against `random`, in games that had no part in the search."""


def find_agenda(
    game: Game,
    opponents: Sequence[Plan] = (),
    *,
    seed: int = 1,
    effort: float = 1,
    pick: Sequence[str | None] = (),
    stop: Event | None = None,
    progress: Callable[[float], None] | None = None,
) -> Find:
    """The same on any machine. Setting `stop` raises `CancelledError`. `progress` is given the part that is done."""
    if reason := why_no_native_code():
        raise UsageError(
            f"Plans can't be searched for here, as that needs native code: {reason}.", "Use `search`."
        )
    picks, stop, work = game.picks(pick), stop or Event(), WORK * effort
    search = _Search(game, AgendaRounds(game.engine, picks, seed, stop), Dice(seed), progress)
    matches = MatchRounds(game.engine, opponents or [Plan()], picks, seed, stop)
    matches.most_decisions = search.rounds.most_decisions
    end = 1 - ON_FRESH_GAMES
    begin = end - AGAINST_OPPONENTS * bool(opponents)
    search.evolve(search.rounds, work, 0, begin - TIDYING)
    search.tidy(work * TIDYING)
    if opponents:
        search.evolve(matches, work, begin, end)

    wins, most_work = list[int](), matches.work + work * ON_FRESH_GAMES
    while not wins or (matches.work < most_work and len(wins) * game.players < FRESH_GAMES):
        wins += [each.wins for each in matches.play(search.holder, search.unplayed(1 + len(wins) // 2))]
    games = len(wins) * game.players
    name, text = name_of(game.manifest, search.holder), text_of(game.manifest, search.holder)
    return Find(name, text, games, sum(wins) / WHOLE_WIN / games)


class _Search:
    def __init__(
        self, game: Game, rounds: AgendaRounds, dice: Dice, progress: Callable[[float], None] | None
    ) -> None:
        self.rounds, self._dice, self._progress = rounds, dice, progress or (lambda part: None)
        self._vocabulary = vocabulary_of(game.manifest)
        self._holders = [Agenda()]
        self._next_round = 0
        rounds.play(self.holder, self.unplayed(SMALLEST_BLOCK))
        usual = rounds.decisions // (rounds.played * rounds.players)
        rounds.most_decisions = min(rounds.most_decisions, max(STALLED_AFTER, LONGER_THAN_RANDOM * usual))

    @property
    def holder(self) -> Agenda:
        return self._holders[-1]

    def unplayed(self, count: int) -> range:
        self._next_round += count
        return range(self._next_round - count, self._next_round)

    def evolve(self, rounds: Rounds, work: float, begin: float, end: float) -> None:
        """Does this part of the whole work."""
        before, tried, done, budget = rounds.work, 0, 0.0, work * (end - begin)
        rounds.play(self.holder, self.unplayed(1))
        if rounds.work / rounds.played * FEWEST_ROUNDS > budget:
            return
        while done < 1 and (mutator := self._mutator()):
            challengers = CHALLENGERS_PER_WORD * mutator.breadth * (end - begin)
            affordable = budget / challengers / ROUNDS_PER_CHALLENGER * rounds.played / rounds.work
            block = min(max(affordable, SMALLEST_BLOCK), LARGEST_BLOCK) * (1 + 2 * done)
            race = Race(rounds, self.holder, self.unplayed(BLOCKS * int(block)), self._dice)
            met = {self.holder}
            for _ in range(RACE_LENGTH):
                is_opening = begin + done * (end - begin) < OPENING
                is_fresh = self._dice.one_in(2 if is_opening else 40)
                challenger = mutator.fresh() if is_fresh else mutator.mutant(self.holder)
                has_won = challenger not in met and race.is_won_by(challenger, before + budget)
                met.add(challenger)
                tried += 1
                rounds.work += CHALLENGER_WORK
                done = max(done, (rounds.work - before) / budget, tried / challengers)
                self._progress(begin + min(done, 1) * (end - begin))
                if has_won:
                    self._holders.append(self.rounds.used_rules() if rounds is self.rounds else challenger)
                if has_won or done >= 1:
                    break

    def tidy(self, work: float) -> None:
        """Drops whatever the holder does as well without."""
        rounds, most_work = self.rounds, self.rounds.work + work
        affordable = work * rounds.played / rounds.work / (2 * bulk(self.holder) + 1)
        if affordable < FEWEST_ROUNDS / 2:
            return
        numbers = self.unplayed(min(int(affordable), TIDYING_ROUNDS))
        held, kept = rounds.play(self.holder, numbers), 0
        while (left := [*simplifications(self.holder)][kept:]) and rounds.work < most_work:
            if lead_of(rounds.play(left[0], numbers), held, rounds.players) >= 0:
                self._holders[-1] = left[0]
            else:
                kept += 1

    def _mutator(self) -> Mutator | None:
        """For the holder, which becomes half of the rivals. None if it never has a choice to make."""
        earlier = [self._holders[max(len(self._holders) - 1 - back, 0)] for back in (1, 2, 4, 8)]
        self.rounds.face([rival for each in earlier for rival in (self.holder, each)])
        glimpses = self.rounds.glimpses(self.holder, self.unplayed(GLIMPSED_ROUNDS))
        return Mutator(self._vocabulary, glimpses, self._dice) if glimpses else None
