"""A pack teaches a strategy the moves that it brings, and no others."""

import json

import pytest
from click.testing import CliRunner

from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.source.diagnostics import GameError
from gamedef_cli.main import main

GAME = """
gamedef: 1
game: digits
players: 1
variables: {total: {}}
define:
  pick_one: |
    choose digit in 1..9:
      total = total * 10 + digit
flow: |
  take turns until total > 0:
    pick_one
score: total
strategies: {keen: {score: {digit: digit}}}
smart: keen
"""
PACK = """
gamedef: 1
pack: {name}
for: game.yaml
abilities:
  - after: pick_one
    do: |
      actor choose digit in 1..9:
        total = total * 10 + digit
strategies:
  {strategy}:
    extend: true
    score:
      {move}: 0 - abs(digit - {best})
"""


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.yaml").write_text(GAME)

    def write(name, best=1, strategy="keen", move="digit"):
        (tmp_path / f"{name}.yaml").write_text(
            PACK.format(name=name, best=best, strategy=strategy, move=move)
        )
        return f"{name}.yaml"

    return write


@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
def test_each_pack_teaches_only_its_own_choice_of_a_name(pack, backend):
    game = load("game.yaml", packs=[pack("a", 3), pack("b", 5)], backend=backend)
    assert [each.name for each in game.manifest.strategies] == ["keen"]
    assert {record.scores for record in play_matches(game, ["keen"], seed=1, first=0, count=5)} == {(935,)}


def test_the_strategy_must_exist(pack):
    with pytest.raises(GameError, match="a.yaml:11:3: .* no strategy `kean`"):
        load("game.yaml", packs=[pack("a", strategy="kean")])


def test_a_move_that_is_not_the_packs_is_a_warning(pack):
    run = CliRunner().invoke(main, ["validate", pack("a", move="digits"), "--games", "0", "--format", "json"])
    (found,) = json.loads(run.stdout)["diagnostics"]
    assert (found["severity"], found["line"], found["hint"]) == ("warning", 14, "Did you mean `digit`?")
