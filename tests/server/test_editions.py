"""What the page is told of a game's cards."""

from gamedef.definitions.loading import load_definition
from gamedef.server.editions import Edition


def test_a_cards_text_is_sent_without_its_markup(tmp_path):
    cards = "cards: [{name: Coil, text: '**Spark.** Gain a :bolt: for {T}.'}]"
    (tmp_path / "g.yaml").write_text(f"gamedef: 1\ngame: g\nplayers: 2\n{cards}\nflow: end game\nscore: 0")
    [kind] = Edition(load_definition(tmp_path / "g.yaml"), "interpreter").kinds.values()
    assert kind["text"] == "Spark. Gain a bolt for {T}."
