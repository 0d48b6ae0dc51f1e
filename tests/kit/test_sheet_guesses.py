"""What is guessed about a sheet that has no game, and how the guess is corrected."""

from pathlib import Path

import pytest

from gamedef.definitions.loading import load_definition, load_sheet
from gamedef.printing.faces import faces_of
from gamedef.source.diagnostics import Report, UsageError
from gamedef.source.render import render
from sheet_files import alone, codes, counts, formula, game, merged, mistakes, shown_as, workbook

pytestmark = pytest.mark.usefixtures("gamedef")


@pytest.mark.parametrize(
    ("text", "cards", "warnings"),
    [
        ("Made,Title,Kind\n,Gull,a\n6,Tug,a\n3,Net,b", {"Gull": 1, "Tug": 6, "Net": 3}, ["sheet-guess"]),
        ("Title,Cost,Repeats\nGull,1,2\nTug,2,3", {"Gull": 2, "Tug": 3}, []),
        ("Title,Cost,Run\nGull,1,2\nTug,2,4\nTotal,,6", {"Gull": 2, "Tug": 4}, []),
        ("Title,Run\nGull,4\nTug,2", {"Gull": 1, "Tug": 1}, ["sheet-guess"]),
        ("Cost,Title\n,Gull\n6,Tug\n3,Net", {"Gull": 1, "Tug": 1, "Net": 1}, []),
        ("Title,Qty,Print Qty\nGull,1,2\nTug,2,4", {"Gull": 1, "Tug": 2}, ["sheet-guess"]),
        ("Name,Qty\nPlus,4\nSum,4\nMinus,4", {"Plus": 4, "Sum": 4, "Minus": 4}, []),
        (
            "Name,Qty\nMin,2\nMax,2\nSum,4\nMean,1\nMode,1",
            {"Min": 2, "Max": 2, "Sum": 4, "Mean": 1, "Mode": 1},
            [],
        ),
        ("Name,Qty\nPlus,4\nMinus,4\nSum,8", {"Plus": 4, "Minus": 4}, []),
        (",Cost,Reward\nMill,3,Two grain\nForge,5,One tool", {"Mill": 1, "Forge": 1}, []),
        ("Name,Qty,Text\nA,2,x\nSum,2,\nB,1,y", {"A": 2, "B": 1}, ["sheet-heading"]),
        ("Unnamed: 0,Cost,Reward\nMill,3,Grain\nForge,5,Tool", {"Mill": 1, "Forge": 1}, []),
        (",Cost\nMill,3\nForge,5", {"Mill": 1, "Forge": 1}, []),
        ("text,value,mood\nSea view,40,QUIET\nLeaky tap,-5,WET", {"Sea view": 1, "Leaky tap": 1}, []),
        (
            "Name,Kind,Effect\nParry,fast,Stop.\n,slow,Later.\nLunge,slow,Hit.",
            {"Parry": 1, "Lunge": 1},
            ["not-used"],
        ),
        ("Name,Cost,Number\nRat,1,1\nRat,2,2\n,{},3", {"Rat 1": 1, "Rat 2": 1}, ["not-used"]),
        (
            "Name,Type,Qty\nA,Bird,2\nB,Sea,4\n,,\nBirds,,2\nSea,,4\nAll,,6",
            {"A": 2, "B": 4},
            ["sheet-heading"],
        ),
        ("Name,Type,Qty\nA,Bird,2\nB,Sea,4\n,,\nGold,,6", {"A": 2, "B": 4, "Gold": 6}, []),
        ("Karta,Koszt,Sztuk\nMewa,1,2\nKrab,2,1", {"Mewa": 2, "Krab": 1}, []),
        ("Name,Kosten,Stk,Wirkung\nAal,1,2,Ziehe eine Karte.", {"Aal": 2}, []),
        ("Name,Wood,Iron,Text\nMill,1,2,Draw a card.", {"Mill": 1}, []),
        ("Name, Text, Notes\nGull, Draw one, too strong", {"Gull": 1}, []),
        ('Name,Qty,Text\nA,2,"Boo!\nB,2,y\nC,1,Move 6"', {"A": 2, "B": 2, "C": 1}, ["sheet-guess"]),
        ('Name,Qty,Text\nA,2,"Roll:\n1,2,3"', {"A": 2}, ["sheet-guess"]),
        ('Name,Qty,Text\nApple,2,"Draw, discard, score.\nThen, pass."', {"Apple": 2}, []),
    ],
)
def test_the_values_are_evidence(text, cards, warnings):
    assert alone(text) == (cards, warnings)


def test_a_summary_beside_the_cards_is_not_printed_on_them():
    alone("Name,Cost,,Mean cost,2\nGull,1,,Cards,3\nTug,2\nNet,3")
    definition, guess = load_sheet("cards.csv")
    assert definition.cards[0].fields == {"cost": 1} and "Not printed: `Mean cost`" in guess.summary


def test_an_error_shows_the_row_as_it_is_seen():
    workbook(Cards=[["Name", "Price", "Text"], ["Gull", shown_as(5, '"$"0'), formula("#REF!")]])
    row, carets = render(mistakes("cards.xlsx", "card: {price: {}}")[0]).splitlines()[2:4]
    assert row.split()[2:] == ["Gull", "$5", "#REF!"] and carets.index("^") == row.index("#")


def test_a_formula_may_fail_on_a_row_that_is_unfinished():
    header, failed = ["Name", "Qty", "Worth"], formula("#DIV/0!")
    workbook(Cards=[header, ["Gull", 2, 3], [None, None, failed]])
    assert (
        counts(load_sheet("cards.xlsx")[0]) == counts(game("cards.xlsx", "card: {worth: {}}")) == {"Gull": 2}
    )
    workbook(Cards=[header, ["Gull", 2, 3], ["Tug", 1, failed]])
    assert [each.span.cell for each in mistakes("cards.xlsx", "card: {worth: {}}")] == ["Cards!C3"]


def test_sentences_are_the_rules_but_flavour_is_not():
    alone("Name,Lore,On play\nJab,Nobody saw it coming at all that day.,Deal two damage.")
    definition, guess = load_sheet("cards.csv")
    assert definition.cards[0].text == "Deal two damage." and "text from `On play`" in guess.summary


def test_colour_codes_colour_the_cards_and_are_not_printed():
    alone("name,color,no\nEmber,#FF0000,#001\nTide,#00f,#002")
    fronts = [face.front for face in faces_of(load_sheet("cards.csv")[0], Report())]
    assert [(front.color, front.facts) for front in fronts] == [("#ff0000", ()), ("#0000ff", ())]


def test_columns_of_one_name_are_kept_apart():
    lower, row = ["Name", "Qty", "Wood", "Iron", "Wood", "Iron", "Text"], ["Mill", 4, 1, 2, 3, 4, "Saw."]
    fields = {"makes_wood": 1, "makes_iron": 2, "needs_wood": 3, "needs_iron": 4}
    upper = [None, None, merged("Makes", 0, 1), None, merged("Needs", 0, 1)]
    for halves in ([upper, lower], [["Name", "Qty", *upper[2:], None, "Text"], [None, None, *lower[2:6]]]):
        workbook(Cards=[*halves, row])
        (card,) = load_sheet("cards.xlsx")[0].cards
        assert (card.name, card.copies, card.text, card.fields) == ("Mill", 4, "Saw.", fields)
    alone("Name,Cost,Cost\nMill,1,2")
    assert load_sheet("cards.csv")[0].cards[0].fields == {"cost": 1, "cost_2": 2}


def test_a_symbol_is_the_same_field_on_every_tab():
    workbook(Town=[["Title", "❤️", "☁️"], ["Tram", 2, 1]], Land=[["Title", "Level", "☁️"], ["Rail", 1, "*"]])
    assert [card.fields["cloud"] for card in load_sheet("cards.xlsx")[0].cards] == ["1", "*"]


def test_a_tab_of_workings_is_passed_over():
    goods = [["Name", "Type", "Text"], ["Kettle", "item", "Make tea."]]
    for workings in ([["Name", "Share"], ["item", 1]], [["Name", "Share"], ["all", formula("#DIV/0!")]]):
        workbook(Goods=goods, Sheet2=workings)
        definition, guess = load_sheet("cards.xlsx")
        assert counts(definition) == {"Kettle": 1} and "`Sheet2`" in guess.warnings[0].message
        definition = game("cards.xlsx", "card: {type: {}}")
        assert (counts(definition), codes(definition)) == ({"Kettle": 1}, ["not-used"])


def test_in_a_game_a_row_with_text_needs_a_name_unless_the_file_says():
    fields = "card: {kind: {}}"
    definition = game("cards.csv", fields, csv="Name,Kind,Text\nParry,fast,Stop.\n,slow,")
    assert (counts(definition), codes(definition)) == ({"Parry": 1}, ["not-used"])
    (nameless,) = mistakes("cards.csv", fields, csv="Name,Kind,Text\nParry,fast,Stop.\n,slow,Later.")
    assert counts(game(nameless.hint.split("`")[-2].replace("FILE", "cards.csv"), fields)) == {"Parry": 1}


def test_flags_overrule_the_guess(gamedef):
    workbook(
        Cards=[["Name", "Qty", "Alias", "Run", "Text"], ["Apple", 2, "Pomme", 5, "Score."]],
        Ideas=[["Name", "Text"], ["Quince", "Wait."]],
    )
    assert counts(load_sheet("cards.xlsx", ["ideas"])[0]) == {"Quince": 1}
    assert counts(load_sheet("cards.xlsx", [], {"copies": ""})[0]) == {"Apple": 1}
    flags = ["--sheet", "Cards", "--column", "name=alias", "--column", "counts=Run"]
    said = gamedef("print", "cards.xlsx", *flags).stdout
    assert "names from `Alias`, counts from `Run`, text from `Text`" in said and "5 cards" in said
    gamedef("new", "game", "--from", "cards.xlsx", *flags)
    assert counts(load_definition("cards.yaml")) == {"Pomme": 5}
    for tabs, columns, hint in ((["Crads"], {}, "`Cards`"), ([], {"name": "Alais"}, "`Alias`")):
        with pytest.raises(UsageError, match=hint):
            load_sheet("cards.xlsx", tabs, columns)
    gamedef("print", "cards.yaml", "--sheet", "Cards", exits=2)


@pytest.mark.parametrize(
    ("text", "code"), [("Name,Qty\nApple,2\nWasp,lots\nPear,1", "bad-value"), ("", "bad-csv")]
)
def test_a_new_game_is_written_even_from_a_sheet_with_mistakes(gamedef, text, code):
    Path("cards.csv").write_text(text)
    said = gamedef("new", "game", "--from", "cards.csv").output
    assert f"error[{code}]" in said and "can't be played yet" in said
    Path("cards.csv").write_text("Name,Qty\nApple,2")
    assert counts(load_definition("cards.yaml")) == {"Apple": 2}
