"""`gamedef print`."""

from __future__ import annotations

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from gamedef_cli import options, sheet_options
from gamedef_cli.output import notice, say, show_diagnostics

if TYPE_CHECKING:
    from gamedef.definitions.model import Definition

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_ONLY_FOR = {"paper": ("pdf",), "bleed": ("pdf", "png", "svg"), "backs": ("pdf", "png", "svg")}
_ONLY_FOR_CARDS = ("bleed", "dpi", "once", "backs", "template")


def _size(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[float, float] | None:
    from gamedef.definitions.sections.layouts import SIZE_HINT, card_size

    if value is not None and card_size(value) is None:
        raise click.BadParameter(f"there is no size {value!r}. {SIZE_HINT}")
    return card_size(value) if value else None


@click.command("print", short_help="Make cards for paper or a virtual table, or a rulebook.")
@click.argument("game")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE.pdf|FOLDER",
    help="Where to write; by default, under GAME's name in this folder.",
)
@click.option("--rulebook", is_flag=True, help="Make a booklet of the rules, in place of the cards.")
@click.option(
    "--as",
    "format",
    type=click.Choice(["pdf", "png", "svg", "tts"], case_sensitive=False),
    default="pdf",
    help="A PDF, a picture for each card, or a deck for Tabletop Simulator.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter", "card"], case_sensitive=False),
    default="a4",
    help="A4 by default; `card` gives each card a page of its own size.",
)
@click.option("--size", callback=_size, metavar="NAME|WxH", help="poker, bridge, mini, tarot, square, or mm.")
@click.option("--landscape", is_flag=True, help="Lay the cards on their long side.")
@click.option(
    "--bleed",
    type=click.FloatRange(0, 20),
    default=0,
    metavar="MM",
    help="Colour beyond each edge, for a shop.",
)
@click.option(
    "--dpi", type=click.IntRange(10, 2400), default=300, metavar="N", help="For pictures; 300 by default."
)
@click.option("--once", is_flag=True, help="One of each card, whatever its copies.")
@click.option(
    "--backs/--no-backs", default=None, help="Print the backs too; by default, if cards have backs."
)
@click.option(
    "--font",
    "fonts",
    multiple=True,
    type=_FILE,
    help="A font for characters that the usual one lacks. Repeats.",
)
@click.option("--template", type=_FILE, metavar="FILE.typ", help="Draw the cards with your own Typst code.")
@click.option("--draft", is_flag=True, help="Print even if words are cut short or can't be drawn.")
@sheet_options.tabs
@sheet_options.columns
@options.players
@options.content
@options.decklists
@click.pass_context
def command(
    ctx: click.Context,
    /,
    game: str,
    output: Path | None,
    size: tuple[float, float] | None,
    landscape: bool,
    rulebook: bool,
    **flags: Any,
) -> None:
    """Make cards to cut out, to send to a print shop, or for a virtual table.

    GAME is a game or a deck, for all of its cards; a pack, for that pack's alone; a deck list; or a spreadsheet.
    With --rulebook, a pack means its game with the pack, and --players says how many reference cards to print.

    \b
    Examples:
      gamedef print villains -o villains.pdf --paper letter
      gamedef print cards.xlsx --as png --bleed 3.175 -o shop
      gamedef print villains --pack storybook --rulebook
    """
    from gamedef.definitions.assembly.list_tables import with_whole_pool
    from gamedef.printing.printout import Order, Printout, print_cards
    from gamedef.printing.rulebook.booklet import print_rulebook
    from gamedef.source.diagnostics import GameError
    from gamedef.source.outputs import CARD_FILE, CARDS, check_output, write_file
    from gamedef_cli.print_text import report_cards, report_rulebook

    game = options.file_named(game)
    table = {key: flags.pop(key) for key in ("packs", "deck", "options", "decklists", "players")}
    tabs, columns = flags.pop("tabs"), flags.pop("columns")
    is_pdf = flags["format"] == "pdf"
    ending = "-rulebook.pdf" if rulebook else ".pdf" if is_pdf else f"-{flags['format']}"
    output = output or Path(Path(game).stem + ending)
    _check_flags(ctx, output)
    inputs = [*options.named_files(game, table), *flags["fonts"]]
    check_output(output if is_pdf else output / "new", CARDS if is_pdf else CARD_FILE, inputs)
    definition, pack = _load(game, table, tabs, columns, is_pack_alone=not rulebook)
    order = Order(pack=pack, folder=output, **flags)
    if size:
        order.layout["size"] = size
    if landscape:
        order.layout["landscape"] = True
    whole = with_whole_pool(definition)
    try:
        printout = (
            print_rulebook(whole, order, table["players"], _is_sheet(game))
            if rulebook
            else print_cards(whole, order)
        )
    except GameError as error:
        show_diagnostics(error.diagnostics)
        result = "the rulebook as it is" if rulebook else "the cards as they are"
        notice(f"Nothing was written. To see {result}, add --draft.")
        ctx.exit(1)
    except OSError as error:  # in the temporary folder, whose name alone would mean nothing
        raise OSError(error.errno, f"{error.strerror} ({error.filename})", str(output)) from None
    show_diagnostics(printout.warnings)
    if not isinstance(printout, Printout):
        write_file(output, printout.pdf, CARDS)
        report_rulebook(printout, order, output)
        return
    if is_pdf:
        write_file(output, next(iter(printout.files.values())), CARDS)
    else:
        for name in printout.files:
            check_output(output / name, CARD_FILE, inputs)
        for name, data in printout.files.items():
            write_file(output / name, data, CARD_FILE)
    report_cards(printout, order, output)


def _check_flags(ctx: click.Context, output: Path) -> None:
    format = ctx.params["format"]
    given = {name for name in ctx.params if ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE}
    if ctx.params["rulebook"]:
        odd = [f"--{name}" for name in _ONLY_FOR_CARDS if name in given]
        if format != "pdf":
            odd.append(f"--as {format}")
        if ctx.params["paper"] == "card":
            odd.append("--paper card")
        if odd:
            flag = odd[0].replace("--backs", "--backs" if ctx.params["backs"] else "--no-backs")
            raise click.UsageError(f"{flag} is for cards, and does not go with --rulebook.")
    elif "players" in given:
        raise click.UsageError("--players goes with --rulebook. The cards are the same for any number.")
    for name, formats in _ONLY_FOR.items():
        if format not in formats and name in given:
            raise click.UsageError(f"--{name} does not go with --as {format}.")
    if math.isnan(ctx.params["bleed"]):
        raise click.BadParameter("give a number of millimetres", param_hint="--bleed")
    if format == "pdf" and output.suffix.lower() != ".pdf":
        raise click.BadParameter(
            "the name must end in .pdf; for pictures, add --as png", param_hint="--output"
        )
    is_for_a_file = output.exists() or output.suffix.lower() in (".pdf", ".png", ".svg", ".json")
    if format != "pdf" and is_for_a_file and not output.is_dir():
        raise click.BadParameter(
            f"--as {format} writes several files, so name a folder", param_hint="--output"
        )


def _is_sheet(game: str) -> bool:
    from gamedef.definitions.files.headers import file_kind
    from gamedef.source.folders import SHEET_SUFFIXES

    return game.lower().endswith(SHEET_SUFFIXES) and not (os.path.isfile(game) and file_kind(game))


def _load_sheet(path: str, tabs: tuple[str, ...], columns: dict[str, str]) -> Definition:
    """Says how it was read, so that a wrong guess can be put right."""
    from gamedef.definitions.loading import guess_sheet, load_sheet
    from gamedef.source.diagnostics import GameError

    try:
        definition, guess = load_sheet(path, tabs, columns)
    except GameError:
        with suppress(GameError):  # The mistakes may come of a wrong guess.
            notice(f"{guess_sheet(path, tabs, columns).summary}\n{sheet_options.CORRECTION}")
        raise
    show_diagnostics([*guess.warnings, *definition.warnings])
    say(guess.summary)
    if not (tabs or columns):
        say(sheet_options.CORRECTION)
    return definition


def _load(
    game: str, table: dict[str, Any], tabs: tuple[str, ...], columns: dict[str, str], is_pack_alone: bool
) -> tuple[Definition, str | None]:
    """The definition and, if `game` is a pack, its name there."""
    from gamedef.definitions.files.headers import file_kind
    from gamedef.definitions.loading import game_named_by, load_definition, load_file
    from gamedef.runtime.content import accepted_lists

    if _is_sheet(game):
        if any(table.values()):
            raise click.UsageError("A sheet is printed alone. To print more, name a game that reads it.")
        return _load_sheet(game, tabs, columns), None
    if tabs or columns:
        raise click.UsageError(
            "--sheet and --column are for a sheet. A game or a pack says them beside `from`."
        )
    if os.path.isfile(game) and file_kind(game) == "decklist":
        game, table = str(game_named_by(Path(game))), table | {"decklists": (game, *table["decklists"])}
    if os.path.isfile(game) and file_kind(game) == "pack" and not is_pack_alone:
        game, table = str(game_named_by(Path(game))), table | {"packs": (game, *table["packs"])}
    if not os.path.isfile(game) or file_kind(game) != "pack":
        definition = load_definition(game, may_wait=True, judge=accepted_lists, **table)
        show_diagnostics(definition.warnings)
        return definition, None
    if any(table.values()):
        raise click.UsageError("A pack is printed alone. To print more, name its game and add --pack.")
    definition = load_file(game)
    show_diagnostics(definition.warnings)
    own = (module.name for module in definition.modules if os.path.samefile(module.span.file.path, game))
    return definition, next(own)
