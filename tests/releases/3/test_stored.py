"""The sheets and deck lists that release 3 read give the cards that they gave. Never edit those files."""

from pathlib import Path

import pytest

import gamedef
from interface import as_json

HERE = Path(__file__).parent
ORCHARD = HERE / "sheets/orchard.yaml"
LISTS = {
    "angle-note.dec": {"Marsh Newt": 4, "Ebb // Flow": 2},
    "bare-set-code.txt": {"Marsh Newt": 2, "Cinder Pup": 1, "Field Guide": 3},
    "blank-line-sideboard.txt": {"Marsh Newt": 4, "Field Guide": 2},
    "category-brackets.txt": {"Marsh Newt": 2, "Ebb // Flow": 1, "Field Guide": 3},
    "foil-mark.txt": {"Marsh Newt": 2, "Cinder Pup": 1, "Field Guide": 3},
    "influence-dots.txt": {"Marsh Newt": 2, "Cinder Pup": 1, "Field Guide": 3},
    "split-card-name.txt": {"Marsh Newt": 4, "Ebb // Flow": 2},
    "xml-list.cod": {"Marsh Newt": 4, "Field Guide": 2},
    "ydk-sections.ydk": {"10001": 3, "10002": 3},
}


def test_sheets_of_each_format_give_their_cards():
    cards = as_json("show", ORCHARD)["cards"]
    assert [(c["name"], c["copies"], c["fields"]["cost"], c["fields"].get("season")) for c in cards] == [
        ("Cherry", 3, 1, "Summer"),
        ("Apple", 2, 2, "Autumn"),
        ("Bramble", 2, 3, None),
        ("Kürbis", 1, 5, None),
        ("Wasp", 2, 0, None),
    ]


def test_their_sentences_do_what_they_did():
    state = gamedef.load(ORCHARD, backend="interpreter").start(1)
    state.apply(state.legal_moves[0])
    assert state.scores() == (3 * 1 + 2 * 2 + 2 * 10 + 100, -3 - 2 * 1)


@pytest.mark.parametrize(("name", "cards"), LISTS.items())
def test_an_exported_list_gives_its_cards(name, cards):
    lists = HERE / "lists"
    (group, *_) = as_json("show", lists / "lists-game.yaml", "--decklist", lists / name)["groups"]
    assert {card["name"]: card["copies"] for card in group["cards"]} == cards
