"""What a bot's name means."""

from __future__ import annotations

import re
from dataclasses import replace

from gamedef.bots.agendas.naming import PREFIX, agenda_named
from gamedef.compiled.engine import why_no_native_code
from gamedef.compiled.league import League
from gamedef.compiled.learning import BEST, Training
from gamedef.compiled.thinking import Plan as Plan
from gamedef.definitions.model import BOTS
from gamedef.runtime.game import Game
from gamedef.runtime.seeds import is_made_up
from gamedef.source.diagnostics import Diagnostic, GameError, UsageError, did_you_mean, nearest

SIMULATIONS = 200
MAX_SIMULATIONS = 100_000
FALLBACK_SIMULATIONS = 50
"""For the decisions on which the strategy of `smart` is silent, such as those that a new pack brings."""
SHORTEST_TRAINING = 0.01
LONGEST_TRAINING = 1000
_LEARNED = re.compile(r"learned(?::([0-9]{1,9}(?:\.[0-9]{1,9})?))?(?:#([1-9][0-9]{0,14}))?")
NUMBERS_FOR_A_SEED = 1000


def bot_names(game: Game) -> list[str]:
    """Those that can play on this machine."""
    return [
        name for name in (*BOTS, *(each.name for each in game.manifest.strategies)) if can_play_here(name)
    ]


def can_play_here(name: str) -> bool:
    """A learner is trained in native code, which not every machine has."""
    return not (_LEARNED.fullmatch(name.strip().casefold()) and why_no_native_code())


def plan_named(game: Game, name: str) -> Plan:
    if name.strip().casefold() == "smart":
        return _smart_plan(game)
    plan = _plain_plan(game, name)
    if not can_play_here(name):
        message = f"`{name}` can't be trained here, as that needs native code: {why_no_native_code()}."
        raise UsageError(message, "Use `smart` or `search`.")
    return plan


def first_training(learner: Training, seed: int | None) -> Training:
    """The first that this learner's league draws on. A chosen seed has its own, unless the learner is numbered."""
    if learner.number != BEST:
        return learner
    before = 0 if seed is None or is_made_up(seed) else (seed % 10**11 + 1) * NUMBERS_FOR_A_SEED
    return learner._replace(number=before + 1)


def name_of(training: Training) -> str:
    length = "" if training.length == 1 else ":" + f"{training.length:.9f}".rstrip("0").rstrip(".")
    return f"learned{length}#{training.number}"


def without_league(game: Game, name: str) -> str:
    """The bot that plays people under this name. They wait for one training, which serves every seed."""
    training = plan_named(game, name).training
    return name_of(first_training(training, None)) if training else name


def settled(plan: Plan, league: League, seed: int | None) -> Plan:
    """The plan with a numbered training: plain `learned` gets the winner of the league."""
    if plan.training and plan.training.number == BEST:
        return replace(plan, training=league.champion(first_training(plan.training, seed)))
    return plan


def _smart_plan(game: Game) -> Plan:
    """The bot that the game recommends; or search, if there is none or it can't play here."""
    if (smart := game.definition.smart) is None:
        return Plan(None, SIMULATIONS)
    try:
        plan = _plain_plan(game, smart.value)
    except UsageError as error:
        raise GameError(Diagnostic("unknown-name", error.message, smart.span, error.hint)) from None
    if plan.strategy:
        return Plan(plan.strategy, FALLBACK_SIMULATIONS)
    return plan if can_play_here(smart.value) else Plan(None, SIMULATIONS)


def _plain_plan(game: Game, name: str) -> Plan:
    wanted = name.strip().casefold()
    strategies = {each.name.casefold(): each.name for each in game.manifest.strategies}
    kind, colon, count = wanted.partition(":")
    if wanted in strategies:
        return Plan(strategies[wanted])
    if wanted == "random":
        return Plan()
    if wanted.startswith(PREFIX):
        return Plan(agenda=agenda_named(game.manifest, wanted))
    if learned := _LEARNED.fullmatch(wanted):
        training = Training(float(learned[1] or 1), int(learned[2] or BEST))
        if not SHORTEST_TRAINING <= training.length <= LONGEST_TRAINING:
            raise _bad_training(name)
        return Plan(training=training)
    if kind == "learned":
        raise _bad_training(name)
    if kind == "search" and not colon:
        return Plan(None, SIMULATIONS)
    if kind == "search":
        if not (count.isdecimal() and len(count) < 10 and 1 <= int(count) <= MAX_SIMULATIONS):
            raise UsageError(
                f"`{name}` doesn't say how much to search.",
                f"Give from 1 to {MAX_SIMULATIONS} simulations a decision, as in search:1000.",
            )
        return Plan(None, int(count))
    names = [each for each in bot_names(game) if each.casefold() != wanted]
    listed = f"The bots are: {', '.join(names)}, search:N and learned:N."
    hint = did_you_mean(name, meant, listed) if (meant := nearest(name, names)) else listed
    raise UsageError(f"There is no bot called `{name}`.", hint)


def _bad_training(name: str) -> UsageError:
    return UsageError(
        f"`{name}` doesn't say how long to train.",
        f"Give from {SHORTEST_TRAINING} to {LONGEST_TRAINING} times the usual training, as in learned:4.",
    )
