"""Asks the grammar what can follow a script that stops in mid-line, and how the line could end."""

from __future__ import annotations

from typing import get_args

from gamedef.definitions.model import Timing
from gamedef.language.syntax.parser import accepted_after

_ENDINGS = {
    "RPAR": ")",
    "RSQB": "]",
    "COLON": ":",
    **{f"KW_{word.upper()}": f" {word} 0" for word in ("else", "to", "from", "with", "at", "in")},
    "NUMBER": " 0",
    "NAME": " x",
}
"""Of the terminals that can follow, the first here leads soonest to the end of a statement."""
_MOST_ENDINGS = 12
_SPELLED_OUT = {"TIMING": [timing for timing in get_args(Timing) if timing != "modify"]}
_NO_WORDS = frozenset("NAME NUMBER STRING COMMENT ONE_ASKING THEIR_NEXT_TURN".split())


def finished(source: str, start: str) -> str:
    """With its brackets closed, and whatever else its last statement lacks."""
    for _ in range(_MOST_ENDINGS):
        if source.rstrip().endswith(":"):
            return f"{source} 0"
        accepted = accepted_after(f"{source} ", start)
        ending = next((text for terminal, text in _ENDINGS.items() if terminal in accepted), None)
        if ending is None or accepted.keys() & {"_NL", "$END"}:
            break
        source += ending
    return source


def keywords_after(source: str, start: str) -> list[str]:
    words = (
        word
        for terminal, is_sign in accepted_after(source, start).items()
        if not is_sign and terminal not in _NO_WORDS
        for word in _SPELLED_OUT.get(terminal) or [terminal.removeprefix("KW_").lower().replace("_", " ")]
    )
    return sorted(set(words))
