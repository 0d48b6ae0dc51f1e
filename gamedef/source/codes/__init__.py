"""What each diagnostic code means: one module for each stage, each with a `CODES` mapping."""

from __future__ import annotations

import pkgutil
import textwrap
from importlib import import_module

from gamedef.source.diagnostics import UsageError, suggest

_TITLES = {
    "files": "Files",
    "scripts": "Scripts",
    "phrases": "Phrases",
    "play": "In play",
    "checking": "Validation and tests",
}


def sections() -> dict[str, dict[str, str]]:
    """By title, in the order in which a file meets the stages."""
    names = dict.fromkeys([*_TITLES, *sorted(module.name for module in pkgutil.iter_modules(__path__))])
    return {_TITLES.get(name, name.capitalize()): import_module(f"{__name__}.{name}").CODES for name in names}


def all_codes() -> dict[str, str]:
    return {code: text for codes in sections().values() for code, text in codes.items()}


def explanation(code: str) -> str:
    codes = all_codes()
    if code not in codes:
        raise UsageError(f"There is no code `{code}`.", suggest(code, codes, "`gamedef explain` lists them."))
    return codes[code]


def wrapped(text: str, width: int) -> str:
    """An indented paragraph is an example, and keeps its lines."""
    return "\n\n".join(
        part if part.startswith(" ") else textwrap.fill(part, width, break_on_hyphens=False)
        for part in text.split("\n\n")
    )


def manual() -> str:
    """docs/errors.md."""
    parts = [
        "# Errors and warnings",
        "Every message has a code, as in `error[unknown-name]`. Codes are stable; the wording of messages is not.\n"
        "`gamedef explain CODE` prints an entry of this page, which is made by `gamedef explain --all`.",
    ]
    for title, codes in sections().items():
        parts.append(f"## {title}")
        parts += [f"### {code}\n\n{wrapped(text, 110)}" for code, text in codes.items()]
    return "\n\n".join(parts) + "\n"
