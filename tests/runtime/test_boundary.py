"""The manifest and the engine, which are all that is seen of the compiler from above."""

import json

import msgspec
import pytest

import gamedef
from gamedef.compiled.manifest import Manifest


@pytest.mark.parametrize("name", ["villains", "hearts", "harbor"])
def test_a_manifest_survives_json(name):
    manifest = gamedef.load(name).manifest
    again = msgspec.json.decode(manifest.to_json(), type=Manifest)
    assert json.loads(again.to_json()) == json.loads(manifest.to_json())
    assert [dict(kind.fields) for kind in again.kinds] == [kind.fields for kind in manifest.kinds]


def test_an_engine_deals_hearts_by_its_rules():
    game = gamedef.load("hearts")
    world = game.engine.deal([], seed=1)
    world.advance()
    hands = [n for n, zone in enumerate(game.manifest.zones) if zone.name == "hand"]
    assert [len(world.in_zone(hand)) for hand in hands] == [13] * 4
    assert [world.sees(0, world.in_zone(hand)[0]) for hand in hands] == [True, False, False, False]
    assert len(world.offered()) == 13
