import shutil

from gamedef.definitions.loading import load_file
from tiny import ROOT


def test_a_pack_in_a_copy_of_a_shipped_game_belongs_to_the_copy(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "games", tmp_path / "games")
    game = tmp_path / "games/villains.yaml"
    game.write_text(game.read_text("utf-8").replace("title: Villains", "title: My Villains"), "utf-8")
    monkeypatch.chdir(tmp_path)
    definition = load_file("games/packs/villains/classic.yaml")
    assert (definition.title, len(definition.families[0].pool)) == ("My Villains", 6)
