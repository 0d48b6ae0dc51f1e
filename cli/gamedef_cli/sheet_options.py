"""The flags that overrule the guess of how to read a sheet."""

from __future__ import annotations

import click

CORRECTION = "If that is wrong, add `--column name=HEADER` (or `copies=`, `text=`) or `--sheet TAB`."


def _columns(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = [value.partition("=") for value in values]
    if not all(key.strip() and sign for key, sign, _ in pairs):
        raise click.BadParameter("write it as KEY=HEADER, as in name=Title or copies=Amount")
    return {key.strip(): header.strip() for key, _, header in pairs}


tabs = click.option(
    "--sheet", "tabs", multiple=True, metavar="TAB", help="A workbook's tab to read. Repeats."
)
columns = click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="KEY=HEADER",
    help="A sheet's column for name, copies, text, art or back; `copies=` means none. Repeats.",
)
