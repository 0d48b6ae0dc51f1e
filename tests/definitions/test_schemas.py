"""The schemas as an editor uses them: on YAML whose scalars are typed in the usual way."""

import json
import runpy
from contextlib import nullcontext
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from gamedef.definitions.files.editor_schema import for_editors
from gamedef.definitions.files.headers import file_kind
from gamedef.definitions.files.schemas import KINDS, schema_for
from gamedef.definitions.loading import load_definition
from gamedef.source.diagnostics import GameError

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
    assert schema_for(kind) == for_editors(runpy.run_path(str(ROOT / "schemas/generate.py"))["SCHEMAS"][kind])
    assert schema_for(kind) == json.loads((ROOT / f"schemas/{kind}.schema.json").read_bytes())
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


@pytest.mark.parametrize(
    ("card", "is_right"),
    [
        ('name: A, cost: "3", rare: "yes"', True),
        ('Name: A, COST: "3.0", Rare: "Off", copies: "2"', True),
        ("name: A, cost: none, mood: Calm, size: ['1', 2]", True),
        ("name: 'A {cost}', mood: none, For Each: {cost: 1..2}", True),
        ("name: A, cost: three", False),
        ("name: A, Cost: 10", False),
        ('name: A, cost: "3.5"', False),
        ("name: A, rare: maybe", False),
        ("name: A, mood: calmer", False),
        ("name: A, copies: none", False),
        ("cost: 3", False),
    ],
)
def test_an_editor_and_gamedef_agree(write, card, is_right):
    fields = """
        card:
          cost: {max: 9, optional: true}
          rare: {type: truth}
          mood: {one_of: [calm], optional: true}
          size: {type: number, list: true}
    """
    schema = schema_for("game", load_definition(write("g.yaml", fields, "game")))
    game = write("g.yaml", f"{fields}    cards: [{{{card}}}]", "game")
    assert (complaints(schema, Path(game).read_text()) == []) == is_right
    with nullcontext() if is_right else pytest.raises(GameError):
        load_definition(game)
