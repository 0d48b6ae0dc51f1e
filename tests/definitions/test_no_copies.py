"""A count of 0 removes the card of that name that an included file, the game or a family would give."""

from pathlib import Path

import pytest

from gamedef.definitions.loading import load_definition, load_file

GAME = "gamedef: 1\ngame: mine\nplayers: 2\nflow: end game\nscore: 0\ninclude: [standard-deck]\n"
ACE = "{name: Ace of Spades, suit: spades, rank: ace, copies: 0}"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loaded(text):
    Path("file.yaml").write_text(text)
    return load_file("file.yaml")


def names(cards):
    return {card.name for card in cards}


@pytest.mark.parametrize(
    ("cards", "gone"),
    [
        (f"[{ACE}]", {"ace of spades"}),
        ("[{name: ace of spades, copies: 0}]", {"ace of spades"}),
        (
            '[{name: "ace of {suit}", copies: 0, for_each: {suit: [spades, clubs]}}]',
            {"ace of spades", "ace of clubs"},
        ),
        ("cards.csv", {"ace of spades"}),
    ],
)
def test_an_included_card_is_removed(cards, gone):
    Path("cards.csv").write_text("Name,Qty,Suit,Rank\nAce of spades,0,,\n")
    definition = loaded(f"{GAME}cards: {cards}\n")
    assert names(loaded(GAME).cards) - names(definition.cards) == gone
    assert len(definition.cards) == 52 - len(gone) and not definition.warnings


def test_so_is_the_games_card_while_a_pack_that_names_it_plays():
    Path("short.yaml").write_text(f"gamedef: 1\npack: short\nfor: file.yaml\ncards: [{ACE}]\n")
    assert len(loaded(f"{GAME}library: [short.yaml]\n").cards) == 52
    cards = load_definition("file.yaml", packs=["short"]).cards
    assert len(cards) == 51 and "ace of spades" not in names(cards)


@pytest.mark.parametrize(
    "stalls",
    ["[{name: Toys, cards: [{name: Top}, {name: Toys coin, copies: 0}]}, {name: Buns}]", "stalls.csv"],
)
def test_a_group_does_without_a_card_that_its_family_gives(stalls):
    Path("stalls.csv").write_text("stall,name,qty\nToys,Toys coin,0\nToys,Top,1\nBuns,,\nGone,Kite,0\n")
    family = 'groups: {stalls: {each: stall, cards: [{name: "{stall} coin"}]}}'
    (found,) = loaded(f"{GAME.replace('standard-deck', '')}{family}\nstalls: {stalls}\n").families
    assert {group.name: names(group.cards) for group in found.pool} == {
        "Toys": {"Top"},
        "Buns": {"Buns coin"},
    }


def test_other_cards_are_left_out_quietly():
    spare = "{name: Joker, suit: spades, rank: ace, copies: 0}"
    definition = loaded(f"{GAME}cards: [{spare}, {ACE}, {ACE.replace('0', '2')}]\n")
    assert sum(card.copies for card in definition.cards) == 53
    assert not definition.warnings
