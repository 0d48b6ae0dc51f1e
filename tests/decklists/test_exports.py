"""Lists as deck builders export them, and lines that could be taken for something else."""

import json
from pathlib import Path

import pytest

from gamedef.definitions.loading import load_for_lists
from gamedef.source.diagnostics import Report
from gamedef.source.positions import SourceFile

EXPORTED = Path(__file__).parent / "exported"
NAMES = (
    "Wolf|Bear|Fire|Ice|Ray|X Ray|7|2|10|#1 Fan|Agent|Agent 47|Ebb // Flow|Imp|Imp (Elder)|Commander|"
    "Bear EX|Ray ZX|Water Energy|Basic Fire Energy|Speed Lightning Energy"
).split("|")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    cards = [{"name": name, "id": 4000 + number} for number, name in enumerate(NAMES)]
    game = {"gamedef": 1, "game": "pool", "players": 2, "card": {"id": {"type": "number"}}, "cards": cards}
    game |= {"groups": {"decks": {"each": "deck", "per": "player"}}, "flow": "end game", "score": 0}
    (path := tmp_path_factory.mktemp("pool") / "pool.yaml").write_text(json.dumps(game))
    reader = load_for_lists(path)[1]

    def read(text, name="mine.txt"):
        group = reader.read(SourceFile(name, text), report := Report())
        cards = group and {card.name: card.copies for card in group.cards}
        return cards, [(found.code, found.span.line) for found in report.diagnostics]

    return read


def test_every_export_holds_its_six_cards(desk):
    verdict = desk.json("validate", EXPORTED, "--for", EXPORTED / "lists-game.yaml", "--games", 0)
    found = [(each["severity"], Path(each["file"]).name) for each in verdict["diagnostics"]]
    assert (found, verdict["files"]) == ([("warning", "blank-line-sideboard.txt")], 11)


DEK = """<?xml version="1.0" encoding="utf-8"?>
<Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <NetDeckID>0</NetDeckID>
  <Cards CatID="1" Quantity="2" Sideboard="false" Name="Ebb/Flow" />
  <Cards CatID="2" Quantity="1" Sideboard="true" Name="Bear" />
</Deck>"""


@pytest.mark.parametrize(
    "text",
    [
        *"2 Wolf FEN 16|2 Wolf PR-SV TG12 PH|* 2 Wolf SV1 12|2x Wolf (fen) 16 *F* [A,B{top}] ^Have,#37d67a^".split(
            "|"
        ),
        *"2x Wolf ★ ●●○|2 [2XM#310] Wolf|2 Wolf (PLST) ARB-43|2 OP01-001 Wolf|2 Wolf (146)|(2) Wolf".split(
            "|"
        ),
        *"Wolf (2X2) x2|Wolf,2,,|2\xa0Wolf|2 Wolf $0.25|2 Wolf #!Ramp|2 Wolf // beats Bear|2 **Wolf**".split(
            "|"
        ),
        "* 2x [Wolf](https://example.org/card/30042) _(Core Set)_ ●●",
        "2x [url=https://example.org/card/1]Wolf[/url] [i](Core)[/i]",
        "2 Wolf\n1 Bear [Sideboard]\n1 Ice (a) 1 [Cut{noDeck}]",
        "Beast: 1\n2 Wolf FEN 1\n\nTotal Cards: 2",
        "Night\n\nEvent (2)\n2x Wolf\n\n20 agenda points (of 20)\n2 cards (min 2)\n\nDeck built on https://example.org",
        "#made by me\n#main\n4000\n00004000\n#extra\n4001\n!side\n4002",
        "Commander\n1 Wolf (FEN) 1\n\nDeck\n1 Wolf (FEN) 2",
        "Wolf 1 x\n1 Wolf (M21) foil",
        "2 Wolf\n#1 Bear\n// 2 Ice",
        "2 Wolf (EX) 12",
        "Mine\n2 Wolf",
        "1 Wolf\n\nRemoval\n1 Wolf",
        *(
            f"2 Wolf\n\n{heading}\n1 Bear"
            for heading in "Cuts:|Cuts|// cut|Removed (1)|Wishlist:|Not in deck:|Unused cards:".split("|")
        ),
    ],
)
def test_two_wolves(read, text):
    assert read(text) == ({"Wolf": 2}, [])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("2 X Ray", {"X Ray": 2}),
        ("2 x Ray\n2x Ray", {"Ray": 4}),
        ("7 x2\n7 ×10", {"7": 12}),
        ("10 2\n7x 2", {"2": 17}),
        ("#1 Fan\n2 #1 Fan\n#1 Fan x2", {"#1 Fan": 5}),
        ("Agent 47\nAgent x3", {"Agent 47": 1, "Agent": 3}),
        ("2 imp (elder) (COR) 1\n1 Imp (COR) 2", {"Imp (Elder)": 2, "Imp": 1}),
        ("Ebb / Flow\n2 Ebb /// Flow (A) 1", {"Ebb // Flow": 3}),
        ("Ramp\n2 Wolf\n\nRemoval\n1 Fire", {"Wolf": 2, "Fire": 1}),
        ("2 Wolf\n# extra\n1 Bear", {"Wolf": 2, "Bear": 1}),
        ("Commander\nWolf", {"Commander": 1, "Wolf": 1}),
        ("1 Commander (A) 1\n2 Wolf (A) 2", {"Commander": 1, "Wolf": 2}),
        ("4 Bear EX 12\n1 Bear EX FEN 3\n2 Bear FEN 1", {"Bear EX": 5, "Bear": 2}),
        ("4 Basic {W} Energy SVE 3\n2 Basic {W} Energy Energy 29\n1 Basic Water Energy", {"Water Energy": 7}),
        (
            "4 Basic {R} Energy\n2 Speed {L} Energy RCL 173",
            {"Basic Fire Energy": 4, "Speed Lightning Energy": 2},
        ),
        ("2 Wolf\n\nExtra turns:\n1 Bear", {"Wolf": 2, "Bear": 1}),
        (DEK, {"Ebb // Flow": 2}),
    ],
)
def test_the_name_decides(read, text, cards):
    assert read(text) == (cards, [])


@pytest.mark.parametrize(
    "line",
    "Fireball 4|Meteor 4|Meteor (4)|Meteor: 4|Meteor,4|2-3 Wolf|Wolf 2-3|Wolf x2-3|Wolf (2 or 3)|1. Wolf|2 Wolf x3|"
    "2 Fire // Ice|2 Fire/Ice|2 Wolf Pack|2 Wolf EX FEN 16|2 Wolf+|2 Wolf, 2 Bear|Agent 48|2 Imp (Eldre)|7 x 2|"
    "#1 Fna|4000|four Wolf|Wolf (two)|Wolf (4 copies)|2 Ebb|"
    "4 Wolf EX 12|4 Wolf VMAX 12|4 Wolf ZX 12|2 Basic {G} Energy SVE 1|2 Wolf // Moon|2 Companion|Energy 3".split(
        "|"
    ),
)
def test_no_other_card_is_taken_and_none_is_lost(read, line):
    assert read(f"{line}\nWolf 2\nBear 2") == (None, [("unknown-name", 1)])


@pytest.mark.parametrize("top", ["Fire (3)", "Wolf", "Commander", "Fire\n\nAgent (Core)\n\nBeasts:\n1 Ice"])
def test_a_heading_that_is_a_cards_name_is_refused(read, top):
    assert read(f"{top}\n2 Wolf\n1 Bear") == (None, [("ambiguous-name", 1)])


@pytest.mark.parametrize("line", ["four Wolf", "Wolf (4 copies)"])
def test_a_card_with_an_odd_count_is_no_heading(read, line):
    assert read(f"{line}\n2 Bear") == (None, [("unknown-name", 1)])


@pytest.mark.parametrize(
    "mark", ["Sidebaord:", "Sidboard (2)", "// maybebord", "Ideas:", "Possible cuts:", "// To buy"]
)
def test_what_may_be_a_sideboard_does_not_play(read, mark):
    assert read(f"4 Wolf\n\n{mark}\n2 Bear") == (None, [("unmarked-sideboard", 3)])


def test_nor_in_a_list_of_bare_names(read):
    assert read("Wolf\nBear\n\nMeteor\nIce") == (None, [("unknown-name", 4)])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1 Wolf\n\nMeteor\n1 Wolf", ("unknown-name", 3)),
        ("2 Wolf\n\nMeteor", ("unknown-name", 3)),
        ("Colossus\n2 Wolf", ("unknown-name", 1)),
        ("Goblins\n2 Wolf\nBear\n2 Ice", ("unknown-name", 1)),
        ("Meteor\n2 Wolf\n\nSideboard\n1 Bear", ("unknown-name", 1)),
        ("Wolf\n\nCut\nBear", ("unknown-name", 3)),
        ("2 Wolf\nTotal: 4", ("bad-value", 2)),
        ("2 Wolf\n\n// Sideboard\n1 Bear\n\n// Lands\n9 Ice", ("unmarked-sideboard", 6)),
        ("2 Wolf\nSideboard\n1 Bear\n\n9 Ice", ("unmarked-sideboard", 5)),
    ],
)
def test_a_list_that_may_have_lost_cards_is_refused(read, text, told):
    assert read(text) == (None, [told])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Night\n\n1 Wolf\n1 Bear", "unknown-name"),
        ("Wolf\n1 Bear\n0 Ice", "ambiguous-name"),
    ],
)
def test_a_first_line_with_no_count_is_taken_at_its_word_and_told(read, text, code):
    assert read(text) == ({"Wolf": 1, "Bear": 1}, [(code, 1)])


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("<Deck ", '<!DOCTYPE Deck [<!ENTITY a "Wolf">]><Deck ', "unreadable-file", 2),
        ("<Deck ", '<!DOCTYPE Deck SYSTEM "other.dtd"><Deck ', "unreadable-file", 2),
        ("</Deck>", "", "unreadable-file", 6),
        ('Quantity="2"', 'Quantity="-2"', "unreadable-file", 4),
        (' Name="Ebb/Flow"', "", "unreadable-file", 4),
        ("Ebb/Flow", "Meteor", "unknown-name", 4),
    ],
)
def test_a_mistake_in_xml_is_shown_at_its_line(read, old, new, code, line):
    assert read(DEK.replace(old, new), "mine.dek") == (None, [(code, line)])


def test_a_list_that_cannot_be_read_is_not_passed_over_in_a_folder(desk):
    names = ["a.dek", "b.COD", "c.ydk", "d.o8d"]
    for name, text in zip(
        names, ["<Deck>", "", "123", '<deck><card qty="1">Goat</card></deck>'], strict=True
    ):
        desk.write(f"lists/{name}", text)
    for words in (["--for", "race.yaml"], []):
        assert [name for _, name, _ in desk.found("lists", *words)] == names
