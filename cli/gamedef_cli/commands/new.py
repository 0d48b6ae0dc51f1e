"""`gamedef new`."""

from __future__ import annotations

from pathlib import Path

import click

from gamedef_cli import sheet_options
from gamedef_cli.output import say, show_diagnostics


@click.command("new")
@click.argument("kind", type=click.Choice(["game", "pack", "deck", "decklist"]))
@click.argument("path", type=click.Path(path_type=Path), required=False)
@click.option(
    "--for",
    "game",
    metavar="GAME",
    help="The game that a pack, deck or deck list is for; by default, the one beside it.",
)
@click.option(
    "--from",
    "sheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="SHEET",
    help="A spreadsheet whose cards and columns a new game plays with.",
)
@sheet_options.tabs
@sheet_options.columns
def command(
    kind: str,
    path: Path | None,
    game: str | None,
    sheet: Path | None,
    tabs: tuple[str, ...],
    columns: dict[str, str],
) -> None:
    """Write a starter file that already works.

    A schema goes beside it, so that your editor can complete and check it. Nothing is overwritten.

    \b
    Examples:
      gamedef new pack folk-tales.yaml --for villains
      gamedef new decklist my-list.txt --for duel
      gamedef new game --from cards.xlsx
    """
    from gamedef.definitions.loading import guess_sheet
    from gamedef.definitions.sheets.infer_game import Guess
    from gamedef.source.diagnostics import GameError
    from gamedef.starters.creation import NeedsMending, create_starter

    if sheet and kind != "game":
        raise click.UsageError(f"--from starts a game. In a {kind}, name the sheet as `cards: {sheet.name}`.")
    if (path := path or (sheet and sheet.with_suffix(".yaml"))) is None:
        raise click.UsageError("Missing argument 'PATH'.")
    if (tabs or columns) and not sheet:
        raise click.UsageError("--sheet and --column go with --from.")
    try:
        guess = guess_sheet(sheet, tabs, columns) if sheet else None
    except GameError as error:
        if any(each.code == "wrong-kind" for each in error.diagnostics):
            raise
        # The starter meets the same mistakes, and they are shown then.
        guess = Guess("", {"cards": {"from": ""}}, f"No cards were found in {sheet}.", ())
    if guess:
        show_diagnostics(guess.warnings)
        say(guess.summary)
    doubts = guess.errors if guess else ()
    try:
        path, schema = create_starter(
            kind, path, game, _run_tests, (sheet, guess) if sheet and guess else None
        )
    except NeedsMending as error:
        told = {each.message for each in error.diagnostics}
        show_diagnostics([*(each for each in doubts if each.message not in told), *error.diagnostics])
        path = path if path.suffix else path.with_suffix(".yaml")
        say(
            f"Wrote {path}, which can't be played yet. Mend the mistakes above, in its `cards` or in the sheet."
        )
        return
    if doubts:
        show_diagnostics(doubts)
        say(f"Wrote {path}, whose cards may be wrong. Settle the doubts above, delete it, and try again.")
        return
    editors = f"; editors find its schema in {schema}" if schema else ""
    say(f"Wrote {path}. Its first lines say what to try{editors}.")
    if guess and guess.texts:
        say(
            "The cards' text does nothing yet. The file lists its sentences, and says how to make them rules."
        )


def _run_tests(path: Path) -> None:
    from gamedef.checking.scenarios import run_file
    from gamedef.source.diagnostics import GameError

    if failures := [failure for outcome in run_file(path, show_diagnostics) for failure in outcome.failures]:
        raise GameError(*failures)
