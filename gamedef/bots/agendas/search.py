"""Searches for a short readable plan that wins.

A few lines of agendas evolve apart, as each may settle on a way to play that is only nearly good. The first knows
nothing of any opponent that the caller names, so it is blind in other ways. The last starts by imitating that
opponent, and lends its rules. The best goes on against them all, and last against the opponents.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from gamedef.bots.agendas.evolution import Evolution, Line
from gamedef.bots.agendas.imitation import imitation, unlike
from gamedef.bots.agendas.mutation import Dice, simplifications
from gamedef.bots.agendas.naming import agenda_named, name_of
from gamedef.bots.agendas.wording import text_of
from gamedef.compiled.agenda_rounds import AgendaRounds, MatchRounds
from gamedef.compiled.engine import why_no_native_code
from gamedef.compiled.thinking import Plan
from gamedef.compiled.totals import WHOLE_WIN
from gamedef.compiled.vocabulary import vocabulary_of
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import UsageError

WORK = 9_000_000_000
"""At an effort of 1, in the units of `compiled/agenda_rounds.py`."""
LINES = 3
EACH_LINE, BEST_LINE, CHOOSING, TIDYING, ON_FRESH_GAMES = 0.12, 0.24, 0.02, 0.05, 0.02
WATCHING, AGAINST_OPPONENTS, CHOOSING_BY_OPPONENTS = 0.02, 0.16, 0.08
"""Parts of the work. Without opponents, theirs goes to the best line."""
TRIMMING = 0.1
"""The most that is spent on top of those."""
FOR_A_RIVAL = 0.3
"""The search for a second, different plan has this part of a whole search's work."""
IMITATIONS = 4000
"""Mutants, at an effort of 1."""
FRESH_GAMES = 2000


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
    rounds = AgendaRounds(game.engine, picks, seed, stop)
    vocabulary = vocabulary_of(game.manifest)
    evolution = Evolution(vocabulary, rounds, seed, work, progress or (lambda part: None))
    matches = MatchRounds(game.engine, opponents or [Plan()], picks, seed, stop)
    matches.most_decisions = rounds.most_decisions

    lines: list[Line] = [[()] for _ in range(LINES)]
    if opponents:
        diary, mutants = matches.diary(work * WATCHING), int(IMITATIONS * max(effort, 0.1))
        lines[-1] = [imitation(vocabulary, diary, Dice(seed), mutants, stop)]
        matches.work = 0  # which would make its rounds seem dearer than they are
    imitated = lines[-1][:]
    for line in lines:
        evolution.evolve(line, EACH_LINE)
        evolution.offer(imitated[0])
    best = evolution.best_of(lines, CHOOSING)
    others = [line[-1] for line in lines if line is not best]
    spare = WATCHING + AGAINST_OPPONENTS + TIDYING + CHOOSING_BY_OPPONENTS
    evolution.evolve(best, BEST_LINE + spare * (not opponents), others)
    evolution.tidy(best, TIDYING, others)
    if opponents:
        evolution.evolve(best, AGAINST_OPPONENTS, others, matches)
        evolution.tidy(imitated, TIDYING, [best[-1]])
        best = evolution.best_of([best, imitated], CHOOSING_BY_OPPONENTS, matches)

    found = evolution.trimmed(best[-1], TRIMMING, matches) if opponents else best[-1]
    wins, most_work = list[int](), matches.work + work * ON_FRESH_GAMES
    while not wins or (matches.work < most_work and len(wins) * game.players < FRESH_GAMES):
        wins += [each.wins for each in matches.play(found, evolution.unplayed(1 + len(wins) // 2))]
    games = len(wins) * game.players
    return Find(
        name_of(game.manifest, found), text_of(game.manifest, found), games, sum(wins) / WHOLE_WIN / games
    )


def find_rival(
    game: Game,
    plan: str,
    *,
    seed: int = 1,
    progress: Callable[[float], None] | None = None,
) -> str | None:
    """The name of the plan that does best against this one, of those that play differently; if any is found."""
    agenda, vocabulary = agenda_named(game.manifest, plan), vocabulary_of(game.manifest)
    picks, stop, work = game.picks(()), Event(), WORK * FOR_A_RIVAL
    rounds, against = (AgendaRounds(game.engine, picks, seed, stop) for _ in range(2))
    evolution = Evolution(vocabulary, rounds, seed, work, progress or (lambda part: None))
    matches = MatchRounds(game.engine, [Plan(agenda=agenda)], picks, seed, stop)
    matches.most_decisions = against.most_decisions = rounds.most_decisions
    is_different = unlike(vocabulary, agenda, matches.diary(work * WATCHING))
    against.face([agenda])
    evolution.offer(agenda)
    # One line starts from nothing, and one from the best that is left of the plan when a part of it is dropped.
    lines: list[Line] = [[()]]
    if parts := [[each] for each in simplifications(agenda) if is_different(each)]:
        against.play(agenda, evolution.unplayed(1))
        lines.append(evolution.best_of(parts, TIDYING, against))
    for line in lines:
        evolution.evolve(line, (1 - 3 * TIDYING) / len(lines), [agenda], against, is_different)
    best = evolution.best_of(lines, TIDYING, against)
    found = best[-1]
    evolution.tidy(best, TIDYING, [agenda])
    against.face([agenda])
    best[-1] = evolution.trimmed(best[-1], TRIMMING, against)
    return next(
        (name_of(game.manifest, each) for each in (best[-1], found) if each and is_different(each)), None
    )
