"""`gamedef validate`."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain

import click

from gamedef_cli import options
from gamedef_cli.output import print_json, say


def _known_codes(ctx: click.Context, param: click.Parameter, codes: tuple[str, ...]) -> tuple[str, ...]:
    from gamedef.source.codes import explanation

    for code in codes:
        explanation(code)
    return codes


@click.command("validate")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, callback=options.paths_named)
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@click.option(
    "--ignore", multiple=True, metavar="CODE", callback=_known_codes, help="Leave out this warning. Repeats."
)
@click.option(
    "--games",
    cls=options.Unranged,
    type=click.IntRange(0, 10**6),
    metavar="N",
    help="Trial games at each size of table; 0 for none. By default, up to 2,500.",
)
@click.option("--for", "game", metavar="GAME", help="The game or deck that the deck lists are for.")
@options.jobs
@options.output_format("github")
def command(
    paths: tuple[str, ...],
    strict: bool,
    ignore: tuple[str, ...],
    games: int | None,
    game: str | None,
    jobs: int,
    format: str,
) -> None:
    """Check games, packs, decks and deck lists, and try them in play.

    PATH is a file, a folder or a name from `gamedef list`.

    \b
    Examples:
      gamedef validate --strict my-pack.yaml
      gamedef validate my-list.txt --for duel
    """
    from gamedef.checking.decklists import is_list, validate_lists
    from gamedef.checking.discovery import find_files
    from gamedef.checking.static import identity
    from gamedef.checking.validation import Verdict, validate_files
    from gamedef.source.diagnostics import Diagnostic
    from gamedef.source.nodes import counted
    from gamedef.source.render import render, to_github, to_json

    files, played = find_files(paths, partial(is_list, game=game)), 0
    lists = [path for path in files if is_list(path, game)]
    if game and not lists:
        raise click.UsageError("--for names the game of deck lists, and there is none here.")
    found: dict[object, Diagnostic] = {}
    if games != 0:
        options.warn_if_slow("auto")
    with closing(validate_files([path for path in files if path not in lists], games, jobs)) as verdicts:
        for verdict in chain(verdicts, [Verdict(tuple(validate_lists(lists, game, paths)))]):
            played += verdict.games
            for each in verdict.diagnostics:
                if identity(each) in found or (each.severity == "warning" and each.code in ignore):
                    continue
                shown = found[identity(each)] = replace(each, severity="error") if strict else each
                if format != "json":
                    click.echo(to_github(shown) if format == "github" else f"{render(shown)}\n")

    errors = sum(each.severity == "error" for each in found.values())
    if format == "json":
        print_json({"diagnostics": list(map(to_json, found.values())), "files": len(files), "games": played})
    else:
        counts = [counted(n, what) for n, what in ((errors, "error"), (len(found) - errors, "warning")) if n]
        trials = f" and played {counted(played, 'trial game')}" if played else ""
        say(f"Checked {counted(len(files), 'file')}{trials}: {' and '.join(counts) or 'no mistakes found'}.")
        if found:
            say(f"To learn more about a code, run `gamedef explain {next(iter(found.values())).code}`.")
    click.get_current_context().exit(1 if errors else 0)
