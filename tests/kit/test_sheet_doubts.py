"""A sheet with one reading gets it. One with two is refused, and its hint settles it."""

import re
import shlex
from pathlib import Path

import pytest

from gamedef.definitions.loading import load_definition, load_sheet
from gamedef.source.diagnostics import GameError
from sheet_files import alone, codes, counts, game, mistakes, refusals, workbook

pytestmark = pytest.mark.usefixtures("gamedef")
ONE_EACH, COUNTED = {"Gull": 1, "Tug": 1, "Net": 1}, {"Gull": 4, "Tug": 2, "Net": 3}


def refused(text):
    with pytest.raises(GameError) as caught:
        alone(text)
    return caught.value.diagnostics


def with_flags(hint):
    """The cards with each flag of the hint."""
    flags = [shlex.split(flag)[1].split("=") for flag in re.findall(r"`(--column [^`]*)`", hint)]
    return [counts(load_sheet("cards.csv", [], dict([flag]))[0]) for flag in flags]


@pytest.mark.parametrize(
    "header", ["Name,Anzahl", "Nombre,Cantidad", "Karta,Sztuk", "Name,Stk.", "Name,Πλήθος", "Name,Số lượng"]
)
def test_counts_under_a_foreign_header(header):
    assert alone(f"{header}\nGull,4\nTug,2\nNet,3") == (COUNTED, [])
    assert counts(game("cards.csv")) == COUNTED


def test_nombre_is_a_count_in_french():
    assert alone("Carte,Nombre\nGull,4\nTug,2\nNet,3") == (COUNTED, [])


@pytest.mark.parametrize("header", ["Name,Kosten", "Nombre,Coste", "Имя,Сила", "Name,Cost"])
def test_a_cost_is_no_count_in_any_language(header):
    assert alone(f"{header}\nGull,4\nTug,2\nNet,3") == (ONE_EACH, [])


@pytest.mark.parametrize("header", ["Karta,Egz", "Name,Daudzumā", "Name,Number", "Name,#", "Name,Total"])
def test_a_column_that_may_hold_counts_must_be_settled(header):
    (found,) = refused(f"{header}\nGull,4\nTug,2\nNet,3")
    assert (found.code, found.span.source) == ("sheet-guess", header.partition(",")[2])
    assert with_flags(found.hint) == [COUNTED, ONE_EACH]
    (found,) = mistakes("cards.csv")
    assert counts(game(found.hint.split("`")[3].replace("FILE", "cards.csv"))) == COUNTED


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Name,Amount\nA,100\nB,2\nC,3", "Amount"),
        ("Name,Qty\nA,four\nB,two", "Qty"),
        ("Name,Qty 2p,Qty 3p\nA,1,2\nB,1,3", "Qty 2p"),
        ("Card,Copies,\n,2p,3p\nGull,1,2\nTug,1,3", "2p"),
        ("Run,Name\n4,A\n2,B\n3,C", "Run"),
        (",Name\n4,A\n2,B\n4,C", ""),
        ("Name,Deck A,Deck B,Total\nA,1,2,3\nB,3,4,7", "Total"),
        ("Name,Kind,,Sort,Count\nA,x,,x,3\nB,x\nC,x", "Count"),
        ("Name,Qty,Text\nA,2,x\nB,3,y\n\nDesigner,,Ann", "Designer"),
        ("Name,Qty\nA,2\nJoker,\nB,3", "Joker"),
        ("Name,Qty,Include?\nA,2,yes\nB,4,no", "Include?"),
        ("Name,A,B\nQty,2,3\nText,x,y", "Name"),
        ("Name,Text,Name,Text\nDay,Draw.,Night,Pass.", "Name"),
        ("Name,Text,Kind\nGull,Draw one, bird", "Draw one, bird"),
        ("Name,Text,Notes\nGull,If you win, Bob draws.", "If you win, Bob draws."),
    ],
)
def test_so_must_anything_else_that_would_change_the_cards(text, cell):
    assert (refused(text)[0].code, refused(text)[0].span.source) == ("sheet-guess", cell)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Attack,Defense,Total\nGull,1,3,4\nTug,1,1,2\nNet,2,1,3",
        "#,Name\n3,Gull\n1,Tug\n2,Net",
        "Name,Amount\nGull,100\nTug,500\nNet,20",
        "Name,Use\nGull,once\nTug,often\nNet,once",
        "Word\nGull\nTug\nNet",
        "Beast,Does\nGull,Steals one fish.\nTug,Moves a ship.\nNet,Holds a fish.",
    ],
)
def test_but_not_what_only_resembles_it(text):
    assert alone(text)[0] == ONE_EACH


def test_a_first_row_that_may_be_a_card_is_not_lost():
    (found,) = refused("Beast\nGull\nTug\nNet")
    assert (found.code, with_flags(found.hint)) == ("sheet-heading", [ONE_EACH])


def test_a_game_does_not_pass_over_a_switch_or_a_tab_of_cards():
    assert refusals("cards.csv", csv="Name,Qty,Include\nA,1,x\nB,1,") == [("sheet-guess", "Include")]
    assert codes(game("cards.csv", csv="Name,#Include\nA,x\nB,")) == []
    workbook(Beasts=[["Name"], ["Gull"]], Spells=[["Spell", "Qty", "Text"], ["Zap", 2, "Hit."]])
    assert [each.span.cell for each in mistakes("cards.xlsx")] == ["Spells!A1"]


@pytest.mark.parametrize(
    "names", ["Gull x4|Tug x2|Net x3", "4x Gull|2 × Tug|Net (x3)", "Gull 4x|Tug x2|Net x3"]
)
def test_counts_in_names(gamedef, names):
    assert alone("Card,Text\n" + "".join(f"{name},Hit.\n" for name in names.split("|"))) == (COUNTED, [])
    (found,) = mistakes("cards.csv")
    assert counts(game(found.hint.split("`")[1].replace("FILE", "cards.csv"))) == COUNTED
    assert list(counts(game("{from: cards.csv, columns: {name: Card}}"))) == names.split("|")


def test_a_name_may_only_look_as_if_it_had_a_count():
    assert alone("Card\nBonus x2\nBonus x3\nTug") == ({"Bonus x2": 1, "Bonus x3": 1, "Tug": 1}, [])
    assert alone("Card,Qty\nScore x2,3\nFly x3,1") == ({"Score x2": 3, "Fly x3": 1}, [])
    (found,) = refused("Card,Text\nGull x2,Fly.\nTug,Pull.")
    assert with_flags(found.hint) == [{"Gull": 2, "Tug": 1}, {"Gull x2": 1, "Tug": 1}]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty,,Name,Qty\nGull,4,,Net,3\nTug,2,,,",
        "Name,Qty,Name,Qty\nGull,4,Tug,2\n,,Net,3",
        "Birds,,,Boats,,,Gear,\nName,Qty,,Name,Qty,,Name,Qty\nGull,4,,Tug,2,,Net,3",
        ",Qty,Name,,Qty,Name\n,4,Gull,,3,Net\n,2,Tug",
    ],
)
def test_lists_side_by_side(text):
    assert alone(text) == (COUNTED, []) and counts(game("cards.csv")) == COUNTED
    workbook(Cards=[line.split(",") for line in text.split("\n")])
    assert counts(load_sheet("cards.xlsx")[0]) == counts(game("cards.xlsx")) == COUNTED


def test_lists_side_by_side_may_differ_or_be_two_faces():
    assert alone("Bird,Qty,,Boat,Qty\nGull,4,,Tug,2\n,,,Net,3") == (COUNTED, [])
    assert alone("Name,Text,,Name,Text\nGull,Fly.,,Tug,Pull.\nNet,Hold.") == (ONE_EACH, [])
    how = "{from: cards.csv, columns: {other: Name (2), says: Text (2)}}"
    assert counts(game(how, "card: {other: {optional: true}, says: {optional: true}}")) == {
        "Gull": 1,
        "Net": 1,
    }
    (found,) = refused("Front,,,Back,\nName,Text,,Name,Text\nDay,Draw.,,Night,Pass.")
    assert with_flags(found.hint) == [{"Day": 1}]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Name,Text,Notes\nGull,Draw one, then pass.", "Draw one, then pass."),
        ("Name,Text\nGull,First, gain 1, 2, or 3 coins", "First, gain 1, 2, or 3 coins"),
        ("Name,Text,Qty\nGull,If you win, Bob draws.,1", "If you win, Bob draws."),
        ("Name;Text;Notes\nGull;Draw one; then pass.", "Draw one; then pass."),
        ("Name,Text,Notes\nGull,Draw one., too strong.", "Draw one."),
        ("Name,Text\nThe sea gull, draw one.", "draw one."),
    ],
)
def test_a_comma_that_was_typed_in_the_rules_stays_there(text, rules):
    assert alone(text)[1] == []
    for definition in (load_sheet("cards.csv")[0], game("cards.csv")):
        assert [(card.copies, card.text) for card in definition.cards] == [(1, rules)]


def test_a_tab_that_repeats_another_is_read_only_if_asked_for():
    workbook(Cards=[["Name", "Qty"], ["Rat", 3]], Draft=[["Name", "Qty"], ["Rat", 2]])
    with pytest.raises(GameError) as caught:
        load_sheet("cards.xlsx")
    assert "`--sheet Cards --sheet Draft`" in caught.value.diagnostics[0].hint
    assert sum(counts(load_sheet("cards.xlsx", ["Cards", "Draft"])[0]).values()) == 5


def test_a_new_game_does_not_play_until_its_counts_are_settled(gamedef):
    Path("cards.csv").write_text("Karta,Egz\nGull,4\nTug,2\nNet,3")
    said = gamedef("new", "game", "--from", "cards.csv").output
    assert said.count("error[sheet-guess]") == 1 and "can't be played yet" in said
    Path("cards.csv").write_text("Karta,Qty\nGull,4\nTug,2\nNet,3")
    assert counts(load_definition("cards.yaml")) == COUNTED
