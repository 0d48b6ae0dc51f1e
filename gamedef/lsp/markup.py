"""Puts users' text into Markdown, snippets and YAML, so that it stays text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from gamedef.language.guide.symbols import Symbol
from gamedef.source.render import plain

_SCRIPT_LINES = 24
_NOT_PLAIN = re.compile(r"""\A[^\w(]|: | #|:\Z""")


def described(symbols: Iterable[Symbol], as_markdown: bool, with_heading: bool = True) -> str:
    parts: list[str] = []
    for each in symbols:
        is_whole = each.kind == "phrase" or each.detail.partition("(")[0].split(" ")[0] == each.name
        heading = each.detail if is_whole else f"{each.name}: {each.detail}" if each.detail else each.name
        lines = each.script.strip("\n").split("\n")
        script = "\n".join([*lines[:_SCRIPT_LINES], *["..."] * bool(lines[_SCRIPT_LINES:])])
        for text, mark_up in ((heading * with_heading, _code), (each.help, _prose), (script, _code)):
            if text := plain(text).strip("\n"):
                parts.append(mark_up(text) if as_markdown else text)
    return "\n\n".join(parts)


def _code(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{text}\n{fence}"


def _prose(text: str) -> str:
    """Terminal editors show the backslashes, so only signs that could mean something get one."""
    text = re.sub(r"[\\`*_\[\]<>&|~$@#]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    return "  \n".join(re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line.strip()) for line in text.split("\n"))


def snippet_text(text: str) -> str:
    return re.sub(r"[\\$}]", r"\\\g<0>", text)


def snippet_choice(stop: int, ways: Iterable[str]) -> str:
    escaped = (re.sub(r"[\\,|]", r"\\\g<0>", way) for way in ways if way)
    return f"${{{stop}|{','.join(escaped)}|}}"


def escaped(text: str, style: str) -> str:
    """To stand between these quotes. Those of a sheet's cell are `csv`."""
    if style == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    quote = {"'": "'", "csv": '"'}.get(style)
    return text.replace(quote, 2 * quote) if quote else text


def needs_quotes(value: str, is_in_brackets: bool) -> bool:
    """Whether YAML might take it for anything but this text."""
    return bool(_NOT_PLAIN.search(value) or (is_in_brackets and re.search(r"[][{},]", value)))
