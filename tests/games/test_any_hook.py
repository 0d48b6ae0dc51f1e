"""A pack may modify any `define` of a shipped game, and that never makes a mistake of the game's own scripts."""

import pytest

import gamedef
from shipped import every_game


@pytest.mark.parametrize("name", every_game("hearts"))
def test_a_pack_that_modifies_every_define_loads(name, tmp_path):
    defines = gamedef.load(name, backend="interpreter").manifest.defines
    hooks = [
        f"{{modify: {each.name}, if: count(players) > 0, to: value}}" for each in defines if each.gives_value
    ]
    pack = tmp_path / "meddle.yaml"
    pack.write_text(f"gamedef: 1\npack: meddle\nfor: {name}\nabilities: [{', '.join(hooks)}]\n")
    game = gamedef.load(name, packs=[pack], backend="interpreter")
    assert (
        game.start(seed=1).legal_moves == gamedef.load(name, backend="interpreter").start(seed=1).legal_moves
    )
