"""Stored saves play as they did. Never record one again to make a test pass: players hold saves like it."""

import json

import pytest

from gamedef.runtime.saves import FORMAT
from interface import as_json
from releases.record import outcome_of, outcome_path
from shipped import RELEASES, SWEPT_BY_DEFAULT

SAVES = sorted(RELEASES.glob("*/saves/*.json"))


def case(save):
    is_quick = save.stem in SWEPT_BY_DEFAULT or save.stem.startswith("relies-on-")
    return pytest.param(save, id=f"{save.parts[-3]}-{save.stem}", marks=() if is_quick else pytest.mark.long)


def test_every_shipped_game_and_every_format_has_a_save():
    missing = {game["name"] for game in as_json("list")["games"]} - {save.stem for save in SAVES}
    assert not missing, "tests/releases/record.py says how to store one."
    formats = {json.loads(save.read_text("utf-8"))["gamedef_save"] for save in SAVES}
    assert formats == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("save", list(map(case, SAVES)))
@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
def test_a_save_replays_to_the_same_moves_cards_and_scores(save, backend):
    stored = save.read_bytes()
    assert outcome_of(save, backend) == json.loads(outcome_path(save).read_text("utf-8"))
    assert save.read_bytes() == stored
