"""Plans a playtest: the settings to compare, each beside an earlier version or the game without its packs."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from gamedef.bots.roster import bot_named
from gamedef.compiled.engine import Backend
from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.loading import with_strategies_of, with_values
from gamedef.definitions.model import Definition, all_kinds
from gamedef.definitions.naming import matches
from gamedef.pipeline import build
from gamedef.playtest.results import Baseline
from gamedef.playtest.running.ablations import Omissions
from gamedef.playtest.running.baseline import Files, load_baseline
from gamedef.playtest.running.edits import edits
from gamedef.playtest.running.matches import Lineup, fill_table
from gamedef.playtest.running.own_groups import at_the_same_table
from gamedef.playtest.running.pairings import round_robin
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import Diagnostic, GameError, UsageError, suggest
from gamedef.source.folders import real
from gamedef.source.nodes import counted, fold, fold_key, listed

MAX_SETTINGS = 24
"""More could not be read side by side."""


@dataclass(frozen=True)
class Setting:
    label: str
    """What sets it apart from the others; empty if it is the only one."""
    options: Mapping[str, str]
    """The swept options' values."""
    lineup: Lineup
    without_packs: Lineup | None
    """What it is compared with on the same seeds. Given a baseline, that is the baseline's table."""
    casual: Lineup | None = None
    """The same table with weaker bots, which shows what depends on skill."""
    omissions: Omissions | None = None
    """What some games are played again without."""

    @property
    def skill_lineups(self) -> tuple[Lineup, ...]:
        """The table's bot alone among random players, then a random player alone among its like."""
        lineup, (bot, *others) = replace(self.lineup, pick=()), self.lineup.seats
        if bot == "random" or set(others) != {bot}:
            return ()
        alone = replace(lineup, seats=(bot, *["random"] * len(others)))
        return (alone, replace(lineup, seats=("random", *others))) if len(others) > 1 else (alone,)


@dataclass(frozen=True)
class Study:
    settings: tuple[Setting, ...]
    packs: tuple[str, ...]
    """The names of the packs under test."""
    notes: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]
    needs_judge: bool = False
    """Whether no bots were named, so that `smart` only stands in until the strongest is found."""
    baseline: Baseline | None = None
    judged: tuple[str, ...] = ()
    """The packs whose groups and cards alone the gate judges."""
    words: tuple[str, ...] = ()
    """The game, packs, deck and sizes of table, as a command line names them."""
    options: Mapping[str, object] = field(default_factory=dict)
    """Those that are set in every setting."""


def plan_study(
    game: str | Path,
    *,
    packs: Sequence[str | Path] = (),
    deck: str | Path | None = None,
    players: Sequence[int] = (),
    options: Mapping[str, object] | None = None,
    sweep: Mapping[str, Sequence[object]] | None = None,
    seats: Sequence[str] = (),
    pick: Sequence[str | None] = (),
    backend: Backend = "auto",
    decklists: Sequence[str | Path] = (),
    baseline: str | Path | None = None,
    judge: Sequence[str | Path] = (),
) -> Study:
    """One setting for every combination of `players` and the values in `sweep`. No game is played yet.

    `decklists` meet in every pairing. Without `seats`, the playtest finds its own strongest bot. `baseline`
    is an earlier copy of one of the files, or `git:REV`. `judge` names the packs that the gate is about.
    """
    options, sweep, sizes = dict(options or {}), dict(sweep or {}), list(dict.fromkeys(players))
    needs_judge, seats = not seats, seats or ("smart",)
    _check_request(sizes, options, sweep, seats, pick)
    if decklists and any(pick):
        raise UsageError(
            "Deck lists meet in every pairing, so there is nothing to pick.", "Leave out --pick."
        )
    files = Files(game, _several(packs), deck, _several(decklists))
    loaded = files.load(smallest := min(sizes, default=None), options)
    judged = tuple(dict.fromkeys(_judged(loaded, pack) for pack in _several(judge)))
    words = files.words() + (["--players", ",".join(map(str, sizes))] if sizes else [])
    sizes = sizes or [min(loaded.players, loaded.lists.usual_players) if loaded.lists else loaded.players]
    sweeps = [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]
    tables = [(size, swept, with_values(loaded, size, swept)) for size in sizes for swept in sweeps]
    base, settings, notes = None, [], []
    if packs:
        try:
            base = replace(files, packs=()).load(min(sizes))
        except GameError as error:
            notes += [] if baseline else [_no_impact("", error)]
    old = {module.name for module in base.modules} if base else set()
    added = [module.name for module in loaded.modules if module.name not in old] if base else []
    earlier = None
    if baseline is not None:
        base = load_baseline(str(baseline), files, smallest)
        earlier = Baseline(str(baseline), tuple(edits(_with_options(base, options), loaded)))
    for size, swept, definition in tables:
        parts = [counted(size, "player")] if len(sizes) > 1 else []
        label = ", ".join([*parts, *(f"{name}={value}" for name, value in swept.items())])
        lineup, without = _lineup(definition, seats, pick, backend), None
        try:
            without = _without_packs(base, lineup, options | swept, bool(earlier)) if base else None
        except (GameError, UsageError) as error:
            if earlier:
                reason = error.diagnostics[0].message if isinstance(error, GameError) else error
                raise UsageError(
                    f"The baseline `{baseline}` can't be played at this table: {reason}"
                ) from None
            notes.append(_no_impact(label, error))
        settings.append(Setting(label, {name: str(value) for name, value in swept.items()}, lineup, without))
    names = added or [Path(pack).stem for pack in packs]
    return Study(
        tuple(settings),
        tuple(names),
        tuple(notes),
        settings[0].lineup.game.definition.warnings,
        needs_judge,
        earlier,
        judged,
        tuple(words),
        options,
    )


def _several(named: Sequence[str | Path]) -> tuple[str | Path, ...]:
    return (named,) if isinstance(named, str | Path) else tuple(named)


def _judged(definition: Definition, pack: str | Path) -> str:
    """The name of a pack that has players' groups or cards at this table, given that name or its file."""
    files = {real(Path(module.span.file.path)): module.name for module in definition.modules}
    name = files.get(real(Path(pack)), str(pack))
    cards = [*all_kinds(definition), *(definition.lists.collection if definition.lists else ())]
    known = sorted(
        {group.module for family in definition.families if family.per_player for group in family.pool}
        | {card.module for card in cards if not card.is_token}
    )
    if found := next((each for each in known if fold(each) == fold(name)), None):
        return found
    hint = f"You can judge {listed(known, 'or')}." if known else "Leave out --judge."
    if any(fold(module.name) == fold(name) for module in definition.modules):
        raise UsageError(
            f"`{pack}` has no cards, and no group that a player takes, so there is nothing to judge.", hint
        )
    hint = "Add it with --pack too." if os.path.isfile(pack) else suggest(name, known, hint)
    raise UsageError(f"No pack `{pack}` is at this table.", hint)


def _check_request(
    sizes: Sequence[int],
    options: Mapping[str, object],
    sweep: Mapping[str, Sequence[object]],
    seats: Sequence[str],
    pick: Sequence[str | None],
) -> None:
    for name, values in sweep.items():
        if not values or len(set(map(str, values))) < len(values):
            raise UsageError(f"The sweep of `{name}` needs values that all differ.")
        if fold_key(name) in map(fold_key, options):
            raise UsageError(f"`{name}` is both set and swept.", "Keep one of the two.")
    if (count := math.prod(map(len, sweep.values())) * max(len(sizes), 1)) > MAX_SETTINGS:
        raise UsageError(f"That makes {count} settings; the limit is {MAX_SETTINGS}.", "Sweep fewer values.")
    if "human" in seats:
        raise UsageError("Only bots take part in a playtest.", "To play yourself, use `gamedef run`.")
    if any(pick) and len(set(seats)) > 1:
        raise UsageError(
            "With picks and different bots, a strong group could not be told from a strong bot.",
            "Name one bot for all the seats, or use `gamedef simulate`.",
        )


def _lineup(
    definition: Definition, seats: Sequence[str], pick: Sequence[str | None], backend: Backend
) -> Lineup:
    game = build(definition, backend)
    lineup = Lineup(game, fill_table(game, seats), tuple(pick))
    if definition.lists and definition.lists.seated:
        lineup = round_robin(game, lineup.seats)
    game.picks(pick)
    for name in seats:
        bot_named(game, name)
    return lineup


def _with_options(base: Definition, options: Mapping[str, object]) -> Definition:
    for name, value in options.items():
        with suppress(UsageError):
            base = with_values(base, None, {name: value})
    return base


def _without_packs(
    base: Definition, lineup: Lineup, options: Mapping[str, object], is_earlier: bool
) -> Lineup:
    """The packs' own options are dropped, and seats that picked one of their groups draw at random."""
    base = _with_options(with_table(base, lineup.game.players), options)
    paths = [group.path for family in base.families for group in family.pool]
    pick = [name if name and any(matches(name, path) for path in paths) else None for name in lineup.pick]
    if not is_earlier and (own := at_the_same_table(lineup, base, pick)):
        return own
    try:
        return _lineup(base, lineup.seats, pick, lineup.game.backend)
    except UsageError:  # a seat is played by one of the packs' strategies
        base = with_strategies_of(base, lineup.game.definition, lineup.seats)
    return _lineup(base, lineup.seats, pick, lineup.game.backend)


def with_borrowed_bot(lineup: Lineup, bot: str, lender: Game) -> Lineup:
    """With this bot in every seat, though it be a strategy from a pack that only the `lender` has."""
    game = lineup.game
    with suppress(UsageError):
        bot_named(game, bot)
        return lineup.with_bots(bot)
    game = build(with_strategies_of(game.definition, lender.definition, [bot]), game.backend)
    bot_named(game, bot)
    return replace(lineup, game=game).with_bots(bot)


def _no_impact(label: str, error: GameError | UsageError) -> str:
    reason = error.diagnostics[0].message if isinstance(error, GameError) else error.message
    where = f" ({label})" if label else ""
    return f"The pack's impact is not measured{where}, as this table can't be set without it: {reason}"
