import datetime
import json
import random
import zipfile
from pathlib import Path

import pytest

from gamedef.definitions.loading import load_bundle, load_definition, load_sheet
from gamedef.source.diagnostics import GameError
from sheet_files import (
    alone,
    codes,
    counts,
    formula,
    game,
    merged,
    mistakes,
    ods,
    ods_row,
    refusals,
    shown_as,
    workbook,
)

pytestmark = pytest.mark.usefixtures("gamedef")


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty,Description\nApple,12,Score one.\nWasp,3,Lose.",
        "My game;;\n;;\nCount;Title;Rules\n12;Apple;Score one.\n3;Wasp;Lose.\n15;Total;",
        "Card Name,# of copies,Effect,Notes\nApple,10x,Score one.,a\nWasp,x3,Lose.,\n"
        "Apple,2,Score one.,b\nQuince,0,,\n,15,,",
    ],
)
def test_the_usual_headers_and_rows_need_no_telling(text):
    definition = game("cards.csv", csv=text)
    assert (counts(definition), definition.cards[0].text, codes(definition)) == (
        {"Apple": 12, "Wasp": 3},
        "Score one.",
        [],
    )
    assert counts(load_sheet("cards.csv")[0]) == {"Apple": 12, "Wasp": 3}


def test_a_games_own_field_wins_over_a_synonym_and_punctuation_is_no_matter():
    (card,) = game(
        "cards.csv", "card: {count: {type: number}, bite_dice: {}}", csv="Name,Count,Bite · Dice\nWasp,4,d4"
    ).cards
    assert (card.copies, card.fields) == (1, {"count": 4, "bite_dice": "d4"})


def test_a_count_of_0_benches_a_card_in_yaml_too_and_unfinished_in_a_sheet():
    assert counts(game("[{name: A}, {name: B, copies: 0}]")) == {"A": 1}
    assert counts(game("cards.csv", "card: {cost: {min: 1}}", csv="name,copies,cost\nA,4,1\nB,0,?")) == {
        "A": 4
    }


def test_names_come_from_a_pattern():
    fields, text = "card: {pips: {type: number}, fruit: {}}", "pips,fruit,Amount\n1,pear,2\n2,pear,\n1,plum,3"
    named = game("{from: cards.csv, columns: {name: '{fruit} {pips}', copies: Amount}}", fields, csv=text)
    assert (counts(named), codes(named)) == ({"pear 1": 2, "pear 2": 1, "plum 1": 3}, [])
    refusal, uncounted = mistakes("cards.csv", fields)
    assert "columns: {name:" in refusal.hint and uncounted.span.source == "Amount"
    (nameless,) = mistakes("cards.csv", fields, csv="pips,fruit\n1,pear")
    assert counts(game(nameless.hint.split("`")[-2].replace("FILE", "cards.csv"), fields)) == {"1 pear": 1}


def test_headings_are_reported_skipped_kept_or_made_a_field():
    text = "name,text,copies\nSummer,,\nApple,Score one.,2\n,,\nWinter,,\nFrost,All lose one.,1"
    assert refusals("cards.csv", csv=text) == [("sheet-heading", "Summer")]
    assert (
        counts(game("{from: cards.csv, headings: skip}"))
        == counts(load_sheet("cards.csv")[0])
        == {"Apple": 2, "Frost": 1}
    )
    kept = game("{from: cards.csv, headings: cards}")
    assert (len(kept.cards), codes(kept)) == (4, [])
    seasons = game("{from: cards.csv, headings: season}", "card: {season: {}}")
    assert [card.fields["season"] for card in seasons.cards] == ["Summer", "Winter"]
    assert codes(game("cards.csv", csv="name,text\nCopper,\nSmith,Draw.\nGold,")) == []


@pytest.mark.parametrize(
    "data",
    [
        [{"Name": "Apple 🍎", "Qty": 2, "tags": ["red, ripe", "sweet"]}, {"Name": "Wasp", "Qty": None}],
        {"0": {"Name": "Apple 🍎", "Qty": 2, "tags": ["red, ripe", "sweet"]}, "1": {"Name": "Wasp"}},
        {"version": 1, "cards": {"Apple 🍎": {"count": 2, "tags": ["red, ripe", "sweet"]}, "Wasp": {}}},
    ],
)
def test_json(data):
    definition = game("cards.json", "card: {tags: {list: true}}", json=json.dumps(data, indent="\t"))
    assert counts(definition) == {"Apple 🍎": 2, "Wasp": 1}
    assert definition.cards[0].fields["tags"] == ("red, ripe", "sweet")


def test_json_as_it_is_typed_or_pasted():
    text = '```json\n// fruit\n[{"name": "Apple", "text": "a,] // b",},\n]\n```'
    assert [(card.name, card.text) for card in game("cards.json", json=text).cards] == [("Apple", "a,] // b")]


def test_a_workbook_as_people_keep_it_is_read_and_saved_as_text():
    workbook(
        Spells=[
            [merged("My game, draft 3", 0, 3)],
            [],
            ["Title", "Qty", "School", "Rules"],
            ["Zap", formula(2), merged("fire", 1, 0), "Two\nlines"],
            ["Burn", 3.0, None, shown_as(0.5, "0%")],
            [merged("Later", 0, 3)],
            [shown_as(7, "000"), 1, "ice", shown_as(datetime.date(2020, 2, 3), "d/m")],
            ["Total", formula(6)],
        ],
        Items=[["Name", "School"], ["Rope", "none"]],
        Old=[["Name", "School"], ["Dropped", lambda book, tab, *at: tab.hide()]],
        Notes=[["Remember the milk"]],
    )
    before = Path("cards.xlsx").read_bytes()
    definition = game("{from: cards.xlsx, headings: skip}", "card: {school: {}}")
    assert codes(definition) == [] and Path("cards.xlsx").read_bytes() == before
    assert counts(load_sheet("cards.xlsx")[0]) == counts(definition)
    assert counts(game("{from: cards.xlsx, sheet: items}", "card: {school: {}}")) == {"Rope": 1}
    Path("cards.xlsx").unlink()
    for each in (definition, load_bundle(json.loads(json.dumps(definition.bundle)))):
        assert [(card.name, card.copies, card.fields["school"], card.text) for card in each.cards] == [
            ("Zap", 2, "fire", "Two\nlines"),
            ("Burn", 3, "fire", "50%"),
            ("007", 1, "ice", "3/2"),
            ("Rope", 1, "none", ""),
        ]


def test_each_tab_is_a_group_and_art_is_found_from_the_workbook():
    Path("hook.png").touch()
    workbook(Pirates=[["Name", "Image"], ["Hook", "hook.png"]], Witches=[["Card"], ["Yaga"]])
    pirates, witches = game("[]", "groups: {clans: {each: clan}}\nclans: cards.xlsx").families[0].pool
    assert (pirates.name, Path(pirates.cards[0].art).name, witches.cards[0].name) == (
        "Pirates",
        "hook.png",
        "Yaga",
    )


def test_ods_with_repeats_merges_and_formulas():
    two = '<table:table-cell table:formula="of:=1+1" office:value-type="float" office:value="2">'
    two += "<text:p>2,00</text:p></table:table-cell>"
    tall = '<table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>why?</text:p></office:annotation><text:p>Score<text:s/><text:span>one</text:span>.</text:p><text:p>Draw.</text:p></table:table-cell>'  # noqa: E501
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    ods(
        ods_row("Name", "Text", "Qty", empty)
        + ods_row("Apple", tall, two)
        + ods_row("Pear", "<table:covered-table-cell/>", "1")
        + ods_row("Wasp", "Lose.", "1", repeated=3)
        + ods_row(empty, repeated=1_048_000)
    )
    definition = game("cards.ods")
    assert counts(definition) == {"Apple": 2, "Pear": 1, "Wasp": 3}
    assert [card.text for card in definition.cards[:2]] == ["Score one.\nDraw."] * 2


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("many", "whole number"),
        (formula("#REF!"), "gives `#REF!`"),
        (formula(0), "never been calculated"),
        (2.5, "whole"),
    ],
)
def test_a_mistake_names_its_tab_and_cell(gamedef, cell, said):
    workbook(
        Items=[["Name"], ["Rope"]],
        Spells=[[], [None, "Name", "Copies"], [None, "Two\nlines", 1], [None, "Zap", cell]],
    )
    (mistake,) = mistakes("cards.xlsx")
    assert str(mistake).startswith("cards.xlsx:Spells!C4: ") and said in mistake.message
    assert (
        json.loads(gamedef("validate", "game.yaml", "--format", "json", exits=1).stdout)["diagnostics"][0][
            "cell"
        ]
        == "Spells!C4"
    )


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ("sheet: Spels", "`Spells`"),
        ("columns: {copies: Amonut}", "`Amount`"),
        ("columns: {copys: Amount}", "`copies`"),
        ("headings: skp", "`skip`"),
    ],
)
def test_a_mistake_beside_from_is_shown_there(how, said):
    workbook(Spells=[["Name", "Amount"], ["Zap", 1]])
    (mistake,) = mistakes(f"{{from: cards.xlsx, {how}}}")
    assert str(mistake).startswith("game.yaml:6:") and mistake.hint == f"Did you mean {said}?"


def test_a_small_workbook_cannot_ask_for_much():
    workbook(Far=[["Name"], [lambda book, tab, *at: tab.write("XFD1048576", 1)]])
    assert mistakes("cards.xlsx")[0].code == "file-limit"
    workbook(Long=[["Name"], *[["x" * 30_000]] * 40])
    assert mistakes("cards.xlsx")[0].code == "file-limit"
    for rows in (ods_row("x", repeated=10**12), " " * 31_000_000):
        ods(rows)
        assert Path("cards.ods").stat().st_size < 50_000 and mistakes("cards.ods")[0].code == "file-limit"
    with zipfile.ZipFile("cards.ods", "w") as archive:
        archive.writestr("content.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')
    assert mistakes("cards.ods")[0].code == "unreadable-file"


def test_a_damaged_workbook_gives_an_error_and_never_a_crash():
    workbook(
        Spells=[["Name", "Qty", "Text"], ["Zap", formula(2), merged("a", 1, 0)], ["Burn", shown_as(1, "0")]]
    )
    with zipfile.ZipFile("cards.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "theme" not in name}
    dice, refused = random.Random(1), 0
    for _ in range(150):
        name = dice.choice(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/sharedStrings.xml"])
        at = dice.choice([at for at, byte in enumerate(parts[name]) if byte in b'">'])
        changed = (
            parts[name][: at + 1]
            + dice.choice([b"9", b"-", b"A", b"9e999", b"_x001B_"])
            + parts[name][at + 1 :]
        )
        with zipfile.ZipFile("cards.xlsx", "w") as archive:
            for each, data in (parts | {name: changed}).items():
                archive.writestr(each, data)
        try:
            load_sheet("cards.xlsx")
        except GameError:
            refused += 1
    assert 0 < refused < 150


def test_a_heading_that_is_merged_or_ruled_off_is_no_card():
    ruled = game("cards.csv", csv="name,qty\n== Fruit ==,\nApple,2\nPests:,\nWasp,1")
    workbook(Cards=[["Name", "Qty"], [merged("Fruit", 0, 1)], ["Apple", 2], ["Wasp", 1]])
    for definition in (ruled, game("cards.xlsx"), load_sheet("cards.csv")[0], load_sheet("cards.xlsx")[0]):
        assert counts(definition) == {"Apple": 2, "Wasp": 1}


@pytest.mark.parametrize(
    ("header", "cell"), [("# per deck", 3), ("Amount", 3), ("Print Qty", "3x"), ("Qty", "three")]
)
def test_a_column_that_may_hold_the_counts_is_not_left_out(header, cell):
    assert refusals("cards.csv", csv=f"name,{header}\nApple,{cell}") == [("sheet-guess", header)]
    assert counts(game("cards.csv", csv=f"name,{header} notes\nApple,{cell}")) == {"Apple": 1}
    assert counts(game("cards.csv", csv=f"name,{header},copies\nApple,{cell},2")) == {"Apple": 2}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Spell\tKind\tAmount\nZap\tEffect\t2\nBurn\tEffect\t3", {"Zap": 2, "Burn": 3}),
        ("Name,Colour,Power\nGuard,red,1\nGuard,blue,1\nGuard,red,1", {"Guard red": 2, "Guard blue": 1}),
        ("fruit,pips\npear,1\npear,2\nplum,1", {"pear 1": 1, "pear 2": 1, "plum 1": 1}),
        (
            "Text\nWhy, though?\nBecause.".replace("Why, though?", '"Why, though?"'),
            {"Card 2": 1, "Card 3": 1},
        ),
        ("名前,コスト\n鬼婆,3\n狐,X\n河童,1", {"鬼婆": 1, "狐": 1, "河童": 1}),
    ],
)
def test_a_sheet_alone(text, cards):
    Path("cards.csv").write_text(text, encoding="utf-8")
    assert counts(load_sheet("cards.csv")[0]) == cards


def test_a_sheet_prints_and_starts_a_game_that_plays_with_its_cards(gamedef):
    Path("lists").mkdir()
    workbook(
        Fruit=[
            ["Title", "Qty", "Victory Points", "2nd: use", "Type", "In"],
            ["Apple", 3, 2, "x", "fruit", 1],
            ["Wasp", 2, None, "y", "pest", 2],
        ]
    )
    Path("cards.xlsx").rename("lists/my cards.xlsx")
    assert (
        "5 cards on 1 sheet" in gamedef("print", "lists/my cards.xlsx").stdout
        and Path("my cards.pdf").exists()
    )
    gamedef("new", "game", "mine.yaml", "--from", "lists/my cards.xlsx")
    gamedef("validate", "--strict", "mine.yaml", "--games", "2")
    assert load_definition("mine.yaml").cards[0].fields == {
        "victory_points": 2,
        "n_2nd_use": "x",
        "type": "fruit",
        "in": 1,
    }
    result = json.loads(
        gamedef(
            "run",
            "mine.yaml",
            "--headless",
            "--seats",
            "random",
            "--backend",
            "interpreter",
            "--format",
            "json",
        ).stdout
    )
    assert sum(result["scores"]) == 6


def test_tabs_with_names_of_their_own_are_cards_and_a_summary_is_not():
    workbook(
        Monsters=[
            ["Monster", "Faction", "Text", "Qty"],
            ["Drake", "Fire", "Flies.", 2],
            ["Imp", "Fire", "Bites.", 1],
        ],
        Spells=[["Spell", "Monster", "Text", "Qty"], ["Zap", "Imp", "Deal 2.", 3]],
        Balance=[["Faction", "Count"], ["Fire", 3]],
    )
    definition, guess = load_sheet("cards.xlsx")
    assert counts(definition) == {"Drake": 2, "Imp": 1, "Zap": 3}
    assert ["`Balance`" in each.message for each in guess.warnings] == [True]


def test_a_column_of_missing_pictures_gives_only_a_few_warnings():
    rows = "".join(f"C{n},https://example.com/{n}.png\n" for n in range(50))
    warnings = game("cards.csv", csv=f"Name,Image\n{rows}").warnings
    assert len(warnings) == 10 and "others" in warnings[-1].message


@pytest.mark.parametrize("cell", ["lots", "0.5", "-1", "5000"])
@pytest.mark.parametrize("header", ["Count", "Copies"])
def test_what_is_no_count_is_refused_under_any_header(header, cell):
    assert refusals("cards.csv", csv=f"name,{header}\nApple,{cell}\nWasp,3") == [("bad-value", cell)]
    assert counts(game("cards.csv", csv=f"name,#{header}\nApple,{cell}\nWasp,3")) == {"Apple": 1, "Wasp": 1}


def test_a_misspelt_blank_is_refused():
    (found,) = mistakes("cards.csv", csv="name,Description\nApple,Eat {nam}")
    assert (found.code, found.span.source) == ("unknown-name", "nam") and "`{{nam}}`" in found.hint
    assert game("cards.csv", csv="name,Description\nApple,{T}: eat {{nam}}").cards[0].text == "{T}: eat {nam}"


@pytest.mark.parametrize("header", ["art", "Image", "back"])
def test_every_picture_is_held_to_the_same_folders(header):
    assert refusals("cards.csv", csv=f"name,{header}\nApple,/a.png") == [("outside-folder", "/a.png")]


def test_a_count_that_is_merged_down_over_two_rows_of_text_is_refused():
    header = ["Name", "Qty", "Text"]
    workbook(Cards=[header, [merged("Zap", 1, 0), merged(2, 1, 0), "Hit."], [None, None, "Draw."]])
    with pytest.raises(GameError, match=r"Cards!A3: error\[sheet-guess"):
        load_sheet("cards.xlsx")
    workbook(Cards=[header, [merged("Zap", 1, 0), 2, "Hit."], [None, 2, "Draw."]])
    assert [(card.copies, card.text) for card in load_sheet("cards.xlsx")[0].cards] == [
        (2, "Hit."),
        (2, "Draw."),
    ]


@pytest.mark.parametrize(
    ("header", "cells", "copies"),
    [
        ("#", "4 2 4", [4, 2, 4]),
        ("# Copies", "1 2 3", [1, 2, 3]),
        ("Print Qty", "60 2 3", [60, 2, 3]),
        ("Количество", "4 2 3", [4, 2, 3]),
        ("Qty", "4pcs 2 3", [4, 2, 3]),
        ("#", "1 2 5", [1, 1, 1]),
        ("Cost", "4 2 4", [1, 1, 1]),
    ],
)
def test_counts_are_found(header, cells, copies):
    lines = [f"{cell},{name},Hit." for cell, name in zip(cells.split(), "ABC", strict=True)]
    found = alone("\n".join([f"{header},Card Title,Effect", *lines]))
    assert found == (dict(zip("ABC", copies, strict=True)), [])


def test_counts_that_cannot_be_read_are_never_passed_over_in_silence():
    assert refusals("cards.csv", csv="#,Name\n4,A\n2,B\n4,C") == [("sheet-guess", "#")]
    assert codes(game("cards.csv", csv="#,Name\n1,A\n2,B\n1,C\n2,D")) == []


@pytest.mark.parametrize(
    "rows", ["Total,13,", "Total creatures,12,", "Total,12,aim for 60", "Deck size,60,\nAverage,6,"]
)
def test_a_row_of_figures_is_no_card_even_if_it_does_not_add_up(rows):
    assert alone(f"Name,Qty,Text\nA,5,x\nB,7,y\n{rows}") == ({"A": 5, "B": 7}, ["sheet-heading"])
    assert [each.code for each in mistakes("cards.csv")] == ["sheet-heading"]


def test_rows_above_the_main_list():
    assert alone("Name,Qty\nTotal,5\nA,2\nB,3") == ({"A": 2, "B": 3}, ["sheet-heading"])
    assert alone("Name,Cost\nA,1\nB,2\n\nName,Qty,Text\nC,7,x") == ({"A": 1, "B": 1, "C": 7}, [])


def test_a_card_may_be_called_total():
    assert alone("Name,Qty,Text\nA,1,x\nB,2,y\nTotal War,3,Fight.\nTotal,1,Add.") == (
        {"A": 1, "B": 2, "Total War": 3, "Total": 1},
        [],
    )
    assert alone("Name,Qty\nA,3\nTotal War,3") == ({"A": 3, "Total War": 3}, [])


def test_lists_one_below_another_each_have_their_own_header():
    text = "Title,My game\n\nTitle,Qty\nImp,2\nOgre,3\n\nTitle,Text,Count\nZap,Hit.,4\n\nTitle,Qty\nRope,1"
    cards = {"Imp": 2, "Ogre": 3, "Zap": 4, "Rope": 1}
    assert alone(text) == (cards, []) and counts(game("cards.csv")) == cards
    workbook(Cards=[line.split(",") for line in text.split("\n")])
    assert counts(load_sheet("cards.xlsx")[0]) == counts(game("{from: cards.xlsx, sheet: Cards}")) == cards


def test_a_header_of_two_rows():
    assert alone("Name,Qty,Stats,\n,,Attack,⚔\nImp,2,1,5") == ({"Imp": 2}, [])
    assert load_sheet("cards.csv")[0].cards[0].fields == {"attack": 1, "crossed_swords": 5}
    workbook(Cards=[["Art", "Name", "Text"], [None, "Imp", "Bites.", "too strong?"]])
    assert counts(load_sheet("cards.xlsx")[0]) == {"Imp": 1}


def test_a_glossary_is_left_out():
    cards = [["Name", "Qty", "Notes"], ["Rat", 3, "weak"]]
    workbook(
        Cards=cards,
        Items=[["Item", "How many", "Price", "What it does"], ["Rope", 4, 1, "Climb."]],
        Keywords=[["Name", "Description"], ["Flying", "Can't be blocked."]],
    )
    definition, guess = load_sheet("cards.xlsx")
    assert sum(counts(definition).values()) == 7 and guess.summary.endswith("Not printed: `Notes`.")
    assert {each.span.file.name: each.code for each in guess.warnings} == {"Keywords": "not-used"}
