"""The schemas as an editor uses them: on YAML whose scalars are typed in the usual way."""

import runpy
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from gamedef.definitions.loading import file_kind, load_definition, schema_for
from gamedef.definitions.schemas import KINDS

ROOT = Path(__file__).parents[2]
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def complaints(schema, text):
    return [error.message for error in Draft7Validator(schema).iter_errors(yaml.load(text, LOADER))]


def undescribed(schema):
    for key, value in schema.items():
        if key == "properties":
            yield from (name for name, part in value.items() if not part.get("description"))
        if isinstance(value, dict):
            yield from undescribed(value)


@pytest.mark.parametrize("kind", KINDS)
def test_schemas_are_valid_described_and_up_to_date(write, kind):
    assert schema_for(kind) == runpy.run_path(str(ROOT / "schemas/generate.py"))["SCHEMAS"][kind]
    for schema in (schema_for(kind), schema_for(kind, load_definition("guilds.yaml"))):
        Draft7Validator.check_schema(schema)
        assert list(undescribed(schema)) == []


@pytest.mark.parametrize("path", sorted((ROOT / "tests/examples").glob("*.yaml")), ids=lambda path: path.name)
def test_an_editor_accepts_the_examples(path):
    assert complaints(schema_for(file_kind(path)), path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("kind", "body", "faults"),
    [
        ("pack", "guilds: [{name: 7, motto: No, cards: [{name: A, number: 6, mood: , traits: [x]}]}]", 0),
        ("pack", "guilds: cards.csv", 0),
        ("pack", "guilds: [{name: A, cards: [{name: A, number: 7, mood: sad, rank: 1}]}]", 3),
        ("pack", "clans: []", 1),
        ("deck", "guilds: [A, {name: B, motto: C, cards: [D, {card: E, copies: 2}]}]", 0),
        ("deck", "guilds: [{name: B, moto: C, cards: []}]", 1),
    ],
)
def test_a_games_schema_knows_its_fields(write, kind, body, faults):
    schema = schema_for(kind, load_definition("guilds.yaml"))
    assert len(complaints(schema, Path(write("x.yaml", body, kind)).read_text())) == faults
