"""An option's value shows in every text that players read."""

from click.testing import CliRunner

from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.loading import load_definition
from gamedef_cli.main import main

GAME = """
gamedef: 1
game: fees
players: 1
rules: "Rules pay {fee}, {{fee}}, {T} and {{T}}."
options: {fee: {default: 3}}
zones: {table: {}}
groups: {guilds: {each: guild, per: player}}
guilds:
  - name: Masons
    text: Masons pay {fee}.
    abilities: [{modify: score, to: value - fee, text: "Their lodge pays {fee}."}]
    cards:
      - name: Toll
        text: The toll is {fee}.
        abilities: [{modify: score, in: table, to: value, text: "It stays {fee}."}]
abilities: [{modify: score, to: value, text: "All pay {fee}."}]
flow: end game
score: 0
"""


def test_show_has_the_value_that_is_set(tmp_path):
    (tmp_path / "fees.yaml").write_text(GAME)
    shown = CliRunner().invoke(main, ["show", str(tmp_path / "fees.yaml"), "--set", "fee=7"]).output
    assert "Rules pay 7, {fee}, {T} and {{T}}." in shown
    for words in ("Masons pay", "Their lodge pays", "The toll is", "All pay"):
        assert f"{words} 7." in shown


def test_a_text_follows_each_change(tmp_path):
    (tmp_path / "fees.yaml").write_text(GAME)
    table = load_definition(tmp_path / "fees.yaml")
    for fee in (7, 3, 4):
        table = with_table(table, options={"fee": fee})
        (group,) = table.families[0].pool
        assert (group.text, group.cards[0].abilities[0].text) == (f"Masons pay {fee}.", f"It stays {fee}.")
        assert table.rules.startswith(f"Rules pay {fee}, {{fee}},")
