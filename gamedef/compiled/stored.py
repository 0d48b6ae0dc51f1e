"""A compiled game as the cache holds it, and the key that it is held under."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import cache as memoised

import msgspec
from msgspec.structs import replace

from gamedef import cache
from gamedef.backends.machine import Code
from gamedef.compiled.manifest import Manifest, Place
from gamedef.source.diagnostics import Diagnostic, warning
from gamedef.source.positions import SourceFile, Span

Compiled = tuple[Manifest, Code, list[Diagnostic]]
"""A game, and the warnings about its scripts."""
_Warning = tuple[str, str, Place, str]


def compiled_once(inputs: object, compile: Callable[[], Compiled]) -> Compiled:
    """What `compile` gives, which may depend on nothing but `inputs`: records, and the files that they point into.

    A first run reads back what it stored, so that no later one can differ from it.
    """
    files: dict[SourceFile, int] = {}

    def plain(value: object) -> object:
        if isinstance(value, SourceFile):
            return files.setdefault(value, len(files))
        if isinstance(value, Mapping):
            return list(value.items())
        return [getattr(value, name) for name in _compared_fields(type(value))]  # type: ignore[arg-type]

    def write() -> bytes:
        manifest, code, warnings = compile()
        # Spans are equal only if their files are the same objects, so those of the inputs go by number.
        numbers = [files.get(file, -1) for file in manifest.files]
        others = tuple(file for file in manifest.files if file not in files)
        told = [
            (each.code, each.message, (files[each.span.file], each.span.start, each.span.end), each.hint)
            for each in warnings
            if each.span
        ]
        return msgspec.json.encode((numbers, replace(manifest, files=others), code, told))

    outline = json.dumps(inputs, default=plain, check_circular=False)
    key = cache.key("game", outline, *(file.text for file in files))
    stored = cache.remembered(key, write)
    numbers, manifest, code, told = msgspec.json.decode(
        stored, type=tuple[list[int], Manifest, Code, list[_Warning]]
    )
    given, others = list(files), iter(manifest.files)
    own = tuple(given[number] if number >= 0 else next(others) for number in numbers)
    warnings = [warning(kind, message, Span(given[at[0]], *at[1:]), hint) for kind, message, at, hint in told]
    return replace(manifest, files=own), code, warnings


@memoised
def _compared_fields(record: type) -> list[str]:
    return [field.name for field in dataclasses.fields(record) if field.compare]
