"""The flags that several commands share."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gamedef_cli.output import notice, show_diagnostics

if TYPE_CHECKING:
    from gamedef.definitions.model import Definition
    from gamedef.runtime.game import Backend, Game

F = TypeVar("F", bound=Callable[..., Any])
_RANGE = re.compile(r"(-?\d{1,9})\s*(?:\.\.|-)\s*(-?\d{1,9})")
_MOST_VALUES = 100


class Unranged(click.Option):
    """A number whose limits are too far off to be worth showing in the help."""

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


def values_in(text: str, dash_is_range: bool = False) -> list[str]:
    values = []
    for part in map(str.strip, text.split(",")):
        if (ends := _RANGE.fullmatch(part)) and (dash_is_range or ".." in part):
            numbers = range(int(ends[1]), int(ends[2]) + 1)
            if not 0 < len(numbers) <= _MOST_VALUES:
                raise click.BadParameter(f"{part} is not a short range from low to high, such as 2..4")
            values += [str(number) for number in numbers]
        else:
            values.append(part)
    return values


def _sizes(ctx: click.Context, param: click.Parameter, value: str | None) -> list[int]:
    try:
        return [] if value is None else [int(size) for size in values_in(value, dash_is_range=True)]
    except ValueError:
        raise click.BadParameter("write a number, a list such as 2,4,6, or a range such as 2-6") from None


def _settings(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for each in values:
        name, equals, value = map(str.strip, each.partition("="))
        if not equals:
            raise click.BadParameter(f"write OPTION=VALUE, as in --set {each}=true")
        if settings.setdefault(name, value) != value:
            raise click.BadParameter(f"{name} is set twice, to {settings[name]} and to {value}")
    return settings


def _names(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in value.split(",")) if value else ()


def _remember_format(ctx: click.Context, param: click.Parameter, value: str) -> str:
    ctx.meta["format"] = value
    return value


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _deck_path(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is None or os.path.isfile(value):
        return value
    from gamedef.definitions.files.headers import by_name, shipped

    return str(by_name(shipped("deck"), value) or value)


def file_named(word: str) -> str:
    """The file of a shipped pack or deck, for its name. A file's name, a game's and any other stay as they are."""
    from gamedef.definitions.files.headers import YAML_SUFFIXES, file_kind, shipped_file
    from gamedef.source.diagnostics import UsageError
    from gamedef.source.folders import CSV_SUFFIXES, WORKBOOK_SUFFIXES, shown

    if os.path.isfile(word) or not (path := shipped_file(word)):
        return word
    kind = file_kind(path)
    twins = (word + suffix for suffix in (*YAML_SUFFIXES, *CSV_SUFFIXES, *WORKBOOK_SUFFIXES))
    twin = None if path.parent.samefile(".") else next(filter(os.path.isfile, twins), None)
    if kind == "game":
        # A designer's pack for Villains may well be called villains.yaml.
        if twin and file_kind(twin) == "game":
            notice(f"`{word}` is the shipped game. For the one here, write `{twin}`.")
        return word
    if twin:
        hint = f"Write `{twin}` for the file here, or `{shown(path)}` for the shipped one."
        raise UsageError(f"`{word}` could be the file `{twin}` or a shipped {kind}.", hint)
    return shown(path)


def paths_named(ctx: click.Context, param: click.Parameter, words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word if os.path.isdir(word) else file_named(word) for word in words)


def pack_as_game(command: Callable[..., None]) -> Callable[..., None]:
    """A pack in the place of GAME means the game that it is for, with `--pack`."""

    @wraps(command)
    def with_its_game(game: str | None, packs: tuple[str, ...], **flags: Any) -> None:
        from gamedef.definitions.files.headers import file_kind, shipped_games
        from gamedef.definitions.loading import game_named_by

        if game and os.path.isfile(file := file_named(game)) and file_kind(file) == "pack":
            path, packs = game_named_by(Path(file)), (game, *packs)
            game = path.stem if shipped_games().get(path.stem) == path.resolve() else str(path)
        command(game=game, packs=packs, **flags)

    return with_its_game


def content(command: F) -> F:
    """`--pack`, `--deck` and `--set`, passed as `packs`, `deck` and `options`."""
    return _packs(_deck(_set(command)))


_packs = click.option(
    "--pack", "packs", multiple=True, metavar="FILE|NAME", help="Add an expansion pack. Repeats."
)
_deck = click.option(
    "--deck",
    metavar="FILE|NAME",
    callback=_deck_path,
    help="Use this deck: a saved choice of packs and options.",
)
_set = click.option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Set an option, or a card's field such as Wolf.cost. Repeats.",
)


decklists = click.option(
    "--decklist",
    "decklists",
    multiple=True,
    metavar="FILE",
    help="A player's own cards. Repeats, from seat 1.",
)
players = click.option("--players", type=int, metavar="N", help="The size of the table.")
sizes = click.option(
    "--players", callback=_sizes, metavar="N", help="The size of the table; or several: 2,4 or 2-6."
)
pairings = click.option(
    "--decklist",
    "decklists",
    multiple=True,
    metavar="FILE|FOLDER",
    help="Play every pairing of these deck lists. Repeats.",
)
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Play the games on this Dask scheduler's workers."
)
pick = click.option(
    "--pick",
    metavar="NAME,...",
    callback=_names,
    help="Groups, such as villains, by seat; the other seats draw at random.",
)
seats = click.option(
    "--seats",
    metavar="BOT,...",
    callback=_names,
    help="Who plays each seat, such as random, smart or learned; one name fills them all.",
)
seed = click.option(
    "--seed",
    cls=Unranged,
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help="The same seed gives the same games.",
)
backend = click.option(
    "--backend",
    type=click.Choice(["auto", "interpreter", "native"]),
    default="auto",
    help="How to run the rules. The results are the same.",
)
jobs = click.option(
    "--jobs",
    cls=Unranged,
    type=click.IntRange(1, 1024),
    default=_cores,
    metavar="N",
    help="Cores to use; all by default.",
)


def study(command: F) -> F:
    """What `playtest` and `tune` both take: the tables to try, the bots, and where to run them."""
    return content(pairings(pick(seats(seed(backend(jobs(cluster(command))))))))


def games(help: str) -> Callable[[F], F]:
    return click.option("--games", cls=Unranged, type=click.IntRange(1, 10**12), metavar="N", help=help)


def output_format(*extra: str) -> Callable[[F], F]:
    """`--format`, passed as `format`."""
    choices = click.Choice(["text", "json", *extra])
    return click.option(
        "--format", type=choices, default="text", callback=_remember_format, help="How to print the result."
    )


def named_files(game: str, table: dict[str, Any]) -> list[str]:
    """The inputs that a command line names, which no output may replace."""
    return [game, *table["packs"], *filter(None, [table["deck"]]), *table.get("decklists", ())]


def definition_from(game: str, **table: Any) -> Definition:
    """`table` holds `packs`, `deck`, `players`, `options` and perhaps `decklists`."""
    from gamedef.definitions.loading import load_definition
    from gamedef.runtime.content import accepted_lists

    return reviewed(load_definition(game, judge=accepted_lists, **table), table)


def reviewed(definition: Definition, table: dict[str, Any]) -> Definition:
    """Shows its warnings, and refuses more deck lists than it has seats."""
    if (given := len(table.get("decklists", ()))) > definition.players:
        advice = "Name one for each seat; `gamedef playtest` plays every pairing of more."
        raise click.UsageError(f"{given} deck lists are named for {definition.players} seats. {advice}")
    show_diagnostics(definition.warnings)
    return definition


def game_from(game: str, backend: Backend = "auto", **table: Any) -> Game:
    from gamedef.pipeline import build

    definition = definition_from(game, **table)
    built = build(definition, backend)
    show_diagnostics(each for each in built.definition.warnings if each not in definition.warnings)
    return built


def with_lists(game: str, table: dict[str, Any]) -> dict[str, Any]:
    """With each folder of deck lists replaced by the lists in it."""
    from gamedef.checking.decklists import is_list
    from gamedef.checking.discovery import lists_in

    return table | {"decklists": lists_in(table["decklists"], partial(is_list, game=game))}


def warn_if_slow(backend: Backend) -> None:
    """Before a batch: says so if it can't be compiled to native code."""
    from gamedef.compiled.engine import why_no_native_code

    if backend == "auto" and (reason := why_no_native_code()):
        notice(f"Using the interpreter, which is much slower: {reason}.")
