"""Searches for a short readable plan that wins. It reads no network and no strategy, so it is blind in other ways.

A few lines of agendas evolve apart, as each may settle on a way to play that is only nearly good. The best goes on
against them all, and last against any opponents that the caller names.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from gamedef.bots.agendas.evolution import Evolution, Line
from gamedef.bots.agendas.naming import name_of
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
EACH_LINE, CHOOSING, TIDYING, AGAINST_OPPONENTS, ON_FRESH_GAMES = 0.14, 0.02, 0.08, 0.2, 0.02
"""Parts of the work. The rest is the best line's."""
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
    evolution = Evolution(vocabulary_of(game.manifest), rounds, seed, work, progress or (lambda part: None))
    matches = MatchRounds(game.engine, opponents or [Plan()], picks, seed, stop)
    matches.most_decisions = rounds.most_decisions

    lines: list[Line] = [[()] for _ in range(LINES)]
    for line in lines:
        evolution.evolve(line, EACH_LINE)
    best = evolution.best_of(lines, CHOOSING)
    others = [line[-1] for line in lines if line is not best]
    rest = 1 - LINES * EACH_LINE - CHOOSING - TIDYING - AGAINST_OPPONENTS * bool(opponents) - ON_FRESH_GAMES
    evolution.evolve(best, rest, others)
    evolution.tidy(best, TIDYING, others)
    if opponents:
        evolution.evolve(best, AGAINST_OPPONENTS, others, matches)

    found, wins, most_work = best[-1], list[int](), matches.work + work * ON_FRESH_GAMES
    while not wins or (matches.work < most_work and len(wins) * game.players < FRESH_GAMES):
        wins += [each.wins for each in matches.play(found, evolution.unplayed(1 + len(wins) // 2))]
    games = len(wins) * game.players
    return Find(
        name_of(game.manifest, found), text_of(game.manifest, found), games, sum(wins) / WHOLE_WIN / games
    )
