"""A workbook is read as its owner sees it."""

import datetime
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from gamedef.definitions.loading import load_sheet
from gamedef.source.workbooks.number_formats import shown
from sheet_files import codes, counts, formula, game, mistakes, ods, ods_row, shown_as, workbook

pytestmark = pytest.mark.usefixtures("gamedef")
MARCH_4 = 46085
CARDS = [["Name", "Qty", "Text"], ["Apple", 2, "Score one."], ["Wasp", 3, "Sting."]]


def said(definition):
    return [each.message for each in definition.warnings]


def repacked(rename=lambda name: name, change=lambda data: data):
    with zipfile.ZipFile("cards.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile("cards.xlsx", "w") as archive:
        for name, data in parts.items():
            archive.writestr(rename(name), change(data))


def struck(*runs):
    """The runs at odd places are struck out; a single one is the whole cell."""

    def write(book, tab, *at):
        line = book.add_format({"font_strikeout": True})
        parts = [part for place, run in enumerate(runs) for part in ([line, run] if place % 2 else [run])]
        tab.write_rich_string(*at, *parts) if runs[1:] else tab.write(*at, runs[0], line)

    return write


def test_numbers_are_shown_as_their_formats_say():
    cases = [
        (8 / 3, "0", "3"),
        (2.5, "0", "3"),
        (8 / 3, "General", "2.666666667"),
        (0.1 + 0.2, "General", "0.3"),
        (1.005, "0.00", "1.01"),
        (0.5, "#.##", ".5"),
        (1 / 3, "0%", "33%"),
        (0.125, "0.0%", "12.5%"),
        (1, '"+"0;"-"0;0', "+1"),
        (-2, '"+"0;"-"0;0', "-2"),
        (0, "+0;-0", "+0"),
        (-5, "$0", "-$5"),
        (-1200, "#,##0_);[Red](#,##0)", "(1,200)"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (12000, '0,"k"', "12k"),
        (3, 'General" days"', "3 days"),
        (7, "000", "007"),
        (34, '0"/"0', "3/4"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (4, '[=1]0" coin";0" coins"', "4 coins"),
        (0, "0;-0;;@", ""),
        (1.5, "# ?/?", "1 1/2"),
        (0.75, "# ?/?", "3/4"),
        (1.5, "?/4", "6/4"),
        (12345, "0.00E+00", "1.23E+04"),
        (5, "@", "5"),
        (MARCH_4, "m/d", "3/4"),
        (MARCH_4, "d-mmm", "4-Mar"),
        (MARCH_4, "[$-409]dddd, dd.mm.yy;@", "Wednesday, 04.03.26"),
        (30 / 86400, "mm:ss", "00:30"),
        (1.5, "[h]:mm", "36:00"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
    ]
    epoch = datetime.datetime(1899, 12, 30)
    assert [(value, code, shown(value, code, epoch)) for value, code, _ in cases] == cases


def test_an_adorned_number_is_printed_as_shown_and_is_still_a_number_to_a_game():
    rows = [["Apple", shown_as(2, '0" off"'), shown_as(1200, "$#,##0")], ["Pear", 1, shown_as(8 / 3, "0")]]
    workbook(Cards=[["Name", "Qty", "Cost"], *rows])
    for definition, costs in (
        (load_sheet("cards.xlsx")[0], ["$1,200", "3"]),
        (game("cards.xlsx", "card: {cost: {type: number}}"), [1200, 3]),
    ):
        assert [card.fields["cost"] for card in definition.cards] == costs
        assert counts(definition) == {"Apple": 2, "Pear": 1}


def test_hidden_rows_and_columns_are_left_out_unless_the_file_says():
    def hide(book, tab, *at):
        tab.set_row(1, options={"hidden": True})
        tab.set_column(2, 3, options={"hidden": True})

    workbook(Cards=[*CARDS, [hide]])
    for definition in (game("cards.xlsx"), load_sheet("cards.xlsx")[0]):
        assert [(card.name, card.text) for card in definition.cards] == [("Wasp", "")]
        assert sorted(said(definition)) == [
            "Hidden columns are left out: `C`.",
            "Hidden or filtered rows are left out: `2`.",
        ]
    assert not any("from" in each.hint for each in definition.warnings)
    for how, texts in (("skip", [""]), ("read columns", ["Sting."]), ("read", ["Score one.", "Sting."])):
        definition = game(f"{{from: cards.xlsx, hidden: {how}}}")
        assert ([card.text for card in definition.cards], codes(definition)) == (texts, [])
    assert mistakes("{from: cards.xlsx, hidden: reed}")[0].hint == "Did you mean `read`?"


def test_struck_out_text_is_left_out_and_a_struck_out_name_takes_its_card():
    rows = [
        ["Zap", 1, struck("Deal ", "3", "2 damage")],
        ["Burn", 1, struck("Deal ", "3", " 2 damage.", " Draw.")],
        [struck("Cut"), 4, "Win."],
        [struck("Old"), struck(4), struck("Lose.")],
    ]
    workbook(Cards=[CARDS[0], *rows])
    for definition in (game("cards.xlsx"), load_sheet("cards.xlsx")[0]):
        assert {card.name: card.text for card in definition.cards} == {
            "Zap": "Deal 2 damage",
            "Burn": "Deal 2 damage.",
        }
        assert said(definition) == ["Struck-out text is left out of this cell and 5 more."]


def test_ods_hides_strikes_and_fails_alike():
    def cell(words, **attributes):
        written = " ".join(f'office:{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
        return f"<table:table-cell {written}><text:p>{words}</text:p></table:table-cell>"

    line = '<office:text-properties office:text-line-through-style="solid"/>'
    styles = f'<office:style office:name="x">{line}</office:style>'
    ticked = cell("WAHR", formula="of:=TRUE()", value_type="float", value=1)
    rows = (
        '<table:table-column table:number-columns-repeated="3"/><table:table-column table:visibility="collapse"/>'
        + ods_row("Name", "Text", "Flying", "Answer")
        + ods_row("Zap", 'Deal <text:span text:style-name="x">3</text:span>2.', ticked, "secret")
        + ods_row("Gone", "Win.").replace("<table:table-row", '<table:table-row table:visibility="filter"')
        + ods_row(cell("Cut", style_name="x"), "Lose.")
    )
    ods(rows, styles)
    (card,) = load_sheet("cards.ods")[0].cards
    assert (card.name, card.text, card.fields) == ("Zap", "Deal 2.", {"flying": True})
    ods(ods_row("Name", "Text") + ods_row("Zap", cell("#WERT!", value_type="error")))
    assert "gives `#WERT!`" in mistakes("cards.ods")[0].message


def test_a_0_is_a_result_only_if_the_workbook_was_calculated():
    workbook(Cards=[["Name", "Qty"], ["Apple", formula(0)], ["Wasp", formula(3)]])
    assert "never been calculated" in mistakes("cards.xlsx")[0].message
    repacked(change=lambda data: data.replace(b'fullCalcOnLoad="1"', b'calcMode="manual" calcOnSave="0"'))
    assert "never been calculated" in mistakes("cards.xlsx")[0].message
    repacked(change=lambda data: data.replace(b'calcOnSave="0"', b""))
    assert counts(game("cards.xlsx")) == {"Wasp": 3}


def test_unticked_boxes_below_the_cards_are_no_cards():
    workbook(Cards=[["Name", "Flying"], ["Wasp", True], ["Apple", False], *[[None, False]] * 5])
    definition = game("cards.xlsx", "card: {flying: {default: false}}")
    assert ([card.fields["flying"] for card in definition.cards], codes(definition)) == ([True, False], [])


def test_escapes_are_undone_once():
    workbook(Cards=[["Name", "Text"], ["A", "_x0041_ _x005F_"], ["B", "FIRE"], ["C", formula("BREAK")]])
    repacked(
        change=lambda data: data.replace(b"FIRE", b"_xD83D__xDD25_").replace(b"BREAK", b"a_x000D_\nb_x000B_c")
    )
    assert [card.text for card in game("cards.xlsx").cards] == ["_x0041_ _x005F_", "🔥", "a\nb\nc"]


def replacing(old, new):
    return {"change": lambda data: data.replace(old, new)}


@pytest.mark.parametrize(
    "how",
    [
        {"rename": str.upper},
        {"rename": lambda name: name.replace("/", "\\")},
        {
            "rename": lambda name: name.replace("workbook.", "book2."),
            **replacing(b"/workbook.xml", b"/book2.xml"),
        },
        replacing(b'<c r="B2"', b'<c s="" r="B2"'),
        replacing(
            b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"
        ),
        replacing(b'<family val="2"/>', b'<family val="99"/><color rgb="pink"/>'),
        replacing(b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="F9:XFD1048576"/></mergeCells>'),
    ],
)
def test_what_other_programs_write_is_read(how):
    workbook(Cards=CARDS)
    repacked(**how)
    assert counts(game("cards.xlsx")) == {"Apple": 2, "Wasp": 3}


def test_a_picture_a_stray_cell_or_a_fault_on_another_tab_stops_nothing():
    stray, hide = (lambda book, tab, *at: tab.write("XFD1", "x")), (lambda book, tab, *at: tab.hide())
    workbook(Cards=[["Name", "Art", stray], ["Apple", formula("#VALUE!")]], Notes=[["a\x1bb", hide]])
    repacked(**replacing(b't="e"', b't="e" vm="1"'))
    definition = game("cards.xlsx")
    assert (counts(definition), definition.cards[0].art) == ({"Apple": 1}, None)
    assert ["Pictures" in each or "Cards!XFD1" in each for each in said(definition)] == [True, True]
    workbook(Cards=[["Name"], ["a\x1bb"]])
    assert mistakes("cards.xlsx")[0].code == "control-character"
    workbook(Cards=[["Name", *map(str, range(200))], ["Apple"]])
    assert "Cards!GS1" in mistakes("cards.xlsx")[0].message


def test_only_an_xlsx_file_imports_its_library():
    Path("cards.csv").write_text("Name\nApple")
    script = "import sys, gamedef.definitions.loading as l; l.load_sheet('cards.csv')"
    script += "; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
