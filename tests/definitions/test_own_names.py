"""Which file a name means, and which names a game can't have."""

import pytest

import gamedef
from gamedef import GameError
from gamedef.definitions.loading import load_file


@pytest.mark.parametrize("name", ["hearts", "dominoes-of-mine", "spades"])
def test_a_name_means_the_nearest_game(write, name):
    for folder, title in ((".", "Far"), ("a", "Near")):
        write(
            f"{folder}/mine.yaml",
            f"gamedef: 1\ngame: {name}\ntitle: {title}\nplayers: 2\nflow: say 1\nscore: 0",
        )
    assert load_file(write("a/b/p.yaml", f"gamedef: 1\npack: p\nfor: {name}")).title == "Near"


def test_a_shipped_game_that_was_copied_without_its_packs_is_passed_over(write):
    head = "gamedef: 1\ngame: hearts\ntitle: Copy\nplayers: 2\nflow: say 1\nscore: 0\n"
    write("copy.yaml", f"{head}packs: [base.yaml]")
    pack = write("p.yaml", "gamedef: 1\npack: p\nfor: hearts")
    assert load_file(pack).title == "Hearts"
    write("base.yaml", "gamedef: 1\npack: base\nfor: hearts")
    assert load_file(pack).title == "Copy"


def test_and_the_nearest_part_or_else_the_shipped_one(write):
    game = write("g.yaml", "include: [standard-deck]", "game")
    assert len(load_file(game).cards) == 52
    write("mine.yaml", "gamedef: 1\npart: standard-deck\ncards: [{name: Mine}]")
    assert [card.name for card in load_file(game).cards] == ["Mine"]


@pytest.mark.parametrize(
    ("section", "name"),
    [
        *(("groups: {%s: {each: one}}", name) for name in ("encoding", "layout", "sides", "wins")),
        *((form, name) for form in ("actions: {%s: {}}", "define: {%s: 1}") for name in ("turn", "wins")),
    ],
)
def test_a_reserved_name_is_refused_with_another(write, section, name):
    with pytest.raises(GameError) as caught:
        gamedef.load(write("g.yaml", section % name, "game"), backend="interpreter")
    found = caught.value.diagnostics[0]
    assert found.span.source == name and f"`my_{name}`" in found.hint
