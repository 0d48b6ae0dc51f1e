"""Writes a test as YAML, as tightly as a designer would."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence

from gamedef.starters.yaml_text import Data, comment, scalar

_WIDTH = 110
_NOT_TEXT = re.compile(r"y|n|yes|no|on|off|true|false|[\d_.eE+-]+", re.IGNORECASE)
"""To other readers of YAML, such as an editor's."""


def test_text(name: str, keys: dict[str, Data], indent: str, remarks: Sequence[str]) -> str:
    """One entry of `tests`."""
    title = json.dumps(name) if _NOT_TEXT.fullmatch(name) else _scalar(name)
    lines = [f"- name: {title}", *(f"  {comment(each)}" for each in remarks)]
    for key, value in keys.items():
        is_long = key in ("given", "decklists") or (key in ("moves", "expect") and len(value) > 1)
        lines += _lines(f"{key}:", value, "  ", is_long)
    return "".join(f"{indent}{line}\n" for line in lines)


def _scalar(text: str) -> str:
    return (
        text if scalar(text) == text else "'" + text.replace("'", "''") + "'" if '"' in text else scalar(text)
    )


def _inline(value: Data) -> str:
    match value:
        case list():
            return f"[{', '.join(map(_inline, value))}]"
        case dict():
            return f"{{{', '.join(f'{_inline(key)}: {_inline(item)}' for key, item in value.items())}}}"
    return json.dumps(value, ensure_ascii=False) if re.search(r"[,\[\]{}?]", value) else _scalar(value)


def _item(value: Data) -> str:
    match value:
        case {"expect": str(condition)}:
            return f"expect: {_scalar(condition)}"
    return _scalar(value) if isinstance(value, str) else _inline(value)


def _lines(head: str, value: Data, indent: str, is_long: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        yield f"{indent}{head} {_scalar(value)}"
    elif not is_long and len(line := f"{indent}{head} {_inline(value)}") <= _WIDTH:
        yield line
    elif isinstance(value, dict):
        yield f"{indent}{head}"
        for key, item in value.items():
            yield from _lines(f"{_scalar(key)}:", item, f"{indent}  ")
    elif is_long or any(isinstance(item, dict) for item in value):
        yield f"{indent}{head}"
        yield from (f"{indent}  - {_item(each)}" for each in value)
    else:
        line = f"{indent}{head} ["
        for item in map(_inline, value):
            if len(line + item) > _WIDTH:
                yield line.rstrip()
                line = f"{indent}    "
            line += f"{item}, "
        yield f"{line.removesuffix(', ')}]"
