"""Widens a schema to every spelling that gamedef reads, since an editor checks a file as it is written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from gamedef.source.nodes import NOTHING, TRUTHS, WHOLE_NUMBER

Schema = dict[str, Any]


def types_of(schema: Schema) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else list(types)


def for_editors(schema: Schema, pointer: str = "#") -> Schema:
    wide = dict(schema)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            wide[keyword] = for_editors(schema[keyword], f"{pointer}/{keyword}")
    for keyword in schema.keys() & {"properties", "definitions"}:
        parts = schema[keyword].items()
        wide[keyword] = {key: for_editors(part, f"{pointer}/{keyword}/{quote(key)}") for key, part in parts}
    if "properties" in schema:
        # The usual spelling is left out of each pattern, or a mistake under it would be flagged twice.
        wide["patternProperties"] = schema.get("patternProperties", {}) | {
            f"^(?!{key}$){_pattern([key])}": {"$ref": f"{pointer}/properties/{quote(key)}"}
            for key in schema["properties"]
        }
    if "required" in schema:
        wide["allOf"] = [
            {"if": {"propertyNames": {"not": {"pattern": _pattern([key])}}}, "then": {"required": [key]}}
            for key in wide.pop("required")
        ]
    types = types_of(schema)
    nothing = NOTHING if "null" in types else ()
    if "enum" in schema:
        words = [word for word in schema["enum"] if isinstance(word, str)]
        wide["anyOf"] = [
            {"enum": wide.pop("enum")},
            {"type": "string", "pattern": _pattern([*words, *nothing])},
        ]
    elif "integer" in types:
        wide |= {"type": [*types, "string"], "pattern": _pattern(nothing, WHOLE_NUMBER)}
        wide["patternErrorMessage"] = "Write a whole number."
    elif "boolean" in types and "string" not in types:
        wide |= {"type": [*types, "string"], "pattern": _pattern([*TRUTHS, *nothing])}
        wide["patternErrorMessage"] = "Write true or false."
    return wide


def _pattern(words: Iterable[str], *more: str) -> str:
    """The words in any letter case, spelled out because a schema's patterns have no flags."""

    def any_case(letter: str) -> str:
        if letter in " _-":
            return "[ _-]"
        if letter.lower() != letter.upper():
            return f"[{letter.lower()}{letter.upper()}]"
        return re.sub(r"[$(-+.?\[-^{-}]", r"\\\g<0>", letter)

    return f"^ *({'|'.join([*(''.join(map(any_case, word)) for word in words), *more])}) *$"
