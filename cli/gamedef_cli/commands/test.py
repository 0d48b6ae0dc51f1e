"""`gamedef test`."""

from __future__ import annotations

from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from gamedef_cli import options
from gamedef_cli.output import print_json, say, show_diagnostics

if TYPE_CHECKING:
    from gamedef.checking.scenarios import Outcome


@click.command("test")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, callback=options.paths_named)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the results as JUnit XML.",
)
@click.option("--allow-no-tests", is_flag=True, help="Pass if the files have no tests.")
@options.output_format("github")
def command(paths: tuple[str, ...], junit: Path | None, allow_no_tests: bool, format: str) -> None:
    """Run the scenario tests in games, packs and decks.

    PATH is a file, a folder or a name from `gamedef list`. A game brings the tests of its packs and library.

    \b
    Example:
      gamedef test my-pack.yaml
    """
    from gamedef.checking.discovery import files_to_test
    from gamedef.checking.scenarios import Outcome, run_file
    from gamedef.source.diagnostics import GameError, Report, mistake
    from gamedef.source.outputs import JUNIT, check_output, write_file
    from gamedef.source.render import to_json

    if junit:
        check_output(junit, JUNIT, paths)
    files: dict[str, list[Outcome]] = {}
    shown: set[str] = set()
    warnings = Report()
    for path, game in files_to_test(paths).items():
        try:
            outcomes = run_file(path, lambda found: warnings.add(*found), game)
        except GameError as error:
            outcomes = [Outcome("The file loads", error.diagnostics)]
        if outcomes:
            files[str(path)] = outcomes
            if format != "json":
                _show(str(path), outcomes, shown, format)
    show_diagnostics(warnings.diagnostics)
    if not files and not allow_no_tests:
        hint = "To add one, see `gamedef explain no-tests`."
        raise mistake("no-tests", "There are no tests to run.", None, hint)

    results = [(path, outcome) for path, outcomes in files.items() for outcome in outcomes]
    failed = sum(bool(outcome.failures) for _, outcome in results)
    if format == "json":
        tests = [
            {
                "file": path,
                "name": outcome.name,
                "passed": not outcome.failures,
                "diagnostics": list(map(to_json, outcome.failures)),
                "table": outcome.table,
            }
            for path, outcome in results
        ]
        print_json({"passed": len(results) - failed, "failed": failed, "tests": tests})
    else:
        say(f"{len(results) - failed} passed, {failed} failed.")
    if junit:
        from gamedef.checking.junit import to_junit

        write_file(junit, to_junit(files), JUNIT)
    click.get_current_context().exit(1 if failed else 0)


def _show(path: str, outcomes: list[Outcome], shown: set[str], format: str) -> None:
    """A mistake that fails many tests is shown once."""
    from gamedef.source.render import render, to_github

    say(path)
    for outcome in outcomes:
        say(f"  {'FAIL' if outcome.failures else 'ok  '}  {outcome.name}")
        for failure in outcome.failures:
            if (text := render(failure)) not in shown or outcome.table:
                shown.add(text)
                click.echo(to_github(failure) if format == "github" else f"\n{text}\n")
        if outcome.table:
            say(f"  The table, with each zone bottom first:\n{indent(outcome.table, '    ')}\n")
