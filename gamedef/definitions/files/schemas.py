"""The JSON Schemas in `schemas/`, as they are or narrowed to one game's fields and families."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from gamedef.definitions.files.editor_schema import Schema, for_editors
from gamedef.definitions.model import Definition, Field, all_kinds
from gamedef.source.diagnostics import UsageError, suggest
from gamedef.source.folders import shipped_folder
from gamedef.source.nodes import whole_number

KINDS = ("game", "pack", "deck", "part", "decklist")


@dataclass(frozen=True)
class Vocabulary:
    """The keys that a game adds to the format."""

    card_fields: tuple[str, ...] = ()
    families: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each family's name and its groups' fields."""


def schema_for(kind: str, definition: Definition | None = None) -> Schema:
    """The schema of a kind of file; with a definition, it knows that game's fields and families."""
    if kind not in KINDS:
        raise UsageError(f"There is no `{kind}` schema.", suggest(kind, KINDS, f"Try {', '.join(KINDS)}."))
    schema = _stored(kind)
    if definition is None:
        return for_editors(schema)
    if kind == "decklist":
        _know_cards(schema, definition)
    families = {family.name.value: _typed(family.fields) for family in definition.families}
    _narrow(schema, _typed(definition.card_fields), families)
    # `for_each` and merge keys can supply a card's fields, so editors are not told that any is required.
    return for_editors(schema) | {"title": f"a {kind} file for {definition.title}"}


@lru_cache(maxsize=32)
def checking_schema(kind: str, vocabulary: Vocabulary | None) -> Schema:
    """The schema with references written out. Fields' values are left to be checked by their types."""
    schema = _stored(kind)
    if vocabulary is not None:
        families = {name: dict.fromkeys(fields, _ANYTHING) for name, fields in vocabulary.families}
        _narrow(schema, dict.fromkeys(vocabulary.card_fields, _ANYTHING), families)
    definitions = schema.pop("definitions")
    del schema["$schema"]
    return _inlined(schema, definitions)


@lru_cache
def top_level_keys() -> frozenset[str]:
    """The names that no family may have."""
    kinds = (kind for kind in KINDS if kind != "decklist")  # A list names no family.
    return frozenset(key for kind in kinds for key in _stored(kind)["properties"])


@lru_cache
def card_keys() -> frozenset[str]:
    """Those that are built in."""
    return frozenset(_stored("pack")["definitions"]["card"]["properties"])


_ANYTHING: Schema = {}


def _stored(kind: str) -> Schema:
    schema: Schema = json.loads((shipped_folder("schemas") / "format.json").read_bytes())[kind]
    return schema


def _narrow(schema: Schema, card_fields: Schema, families: Mapping[str, Schema]) -> None:
    definitions = schema["definitions"]
    if "card" in definitions:
        definitions["card"] = _extended(definitions["card"], card_fields)
    if listing := schema["additionalProperties"]:
        group = definitions.pop(listing["items"]["$ref"].rpartition("/")[2])
        for name, fields in families.items():
            about = listing["description"].replace("the family with this name", f"`{name}`")
            schema["properties"][name] = listing | {"description": about, "items": _extended(group, fields)}
        schema["additionalProperties"] = False


def _know_cards(schema: Schema, definition: Definition) -> None:
    """Names are offered, not insisted on: the schema file may be older than the newest pack."""
    cards = schema["properties"]["cards"]
    known = definition.lists.collection if definition.lists else all_kinds(definition)
    cards["propertyNames"] = {
        "anyOf": [{"enum": sorted({card.name for card in known if not card.is_token})}, {"type": "string"}]
    }
    for family in definition.families:
        schema["properties"] = _typed(family.fields if family.per_player else ()) | schema["properties"]
    schema["additionalProperties"] = False


def _extended(record: Schema, fields: Schema) -> Schema:
    keys = record["properties"] | fields | {"name": record["properties"]["name"]}
    return record | {"properties": keys, "additionalProperties": False}


def _inlined(schema: Schema, definitions: Schema) -> Schema:
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | {"description": schema["description"]}
    inlined = dict(schema)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            inlined[keyword] = _inlined(schema[keyword], definitions)
    if "properties" in schema:
        inlined["properties"] = {
            key: _inlined(part, definitions) for key, part in schema["properties"].items()
        }
    return inlined


def _typed(fields: Iterable[Field]) -> Schema:
    return {field.name.value: _field_schema(field) for field in fields}


def _field_schema(field: Field) -> Schema:
    value: Schema = {"type": ["string", "number", "boolean"]}
    match field.type.value:
        case "number":
            bounds = {"minimum": field.min, "maximum": field.max}
            value = {"type": ["integer"]} | {key: bound for key, bound in bounds.items() if bound is not None}
        case "truth":
            value = {"type": ["boolean"]}
        case "enum":
            # An editor reads `2` as a number and `true` as a truth.
            numbers = [number for word in field.one_of if (number := whole_number(word)) is not None]
            truths = [word.lower() == "true" for word in field.one_of if word.lower() in ("true", "false")]
            value["enum"] = [*field.one_of, *dict.fromkeys(numbers), *truths]
        case "script":
            value["type"].append("array")
    if field.is_list:
        value = {"type": [*value["type"], "array"], "items": value}
    if not field.is_required:
        value["type"] = [*value["type"], "null"]
        if "enum" in value:
            value["enum"].append(None)
    kind = f"{'A list of ' if field.is_list else 'Type: '}{field.type.value}."
    return {"description": field.help or f"The game's `{field.name}` field. {kind}"} | value
