"""Sheets of paper, pictures for a shop, and decks for Tabletop Simulator."""

import json
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from printed_cards import CARD_HEIGHT, CARD_WIDTH, cells, pixel, write_game


def test_each_back_is_behind_its_front(gamedef):
    write_game(f"{{name: Front{n}, back: Back{n}}}" for n in range(11))
    assert "11 cards on 2 sheets" in gamedef("print", "game.yaml", "-o", "out.pdf").stdout
    pages = [cells(page) for page in PdfReader("out.pdf").pages]
    assert [len(page) for page in pages] == [9, 9, 2, 2]
    for fronts, backs in (pages[:2], pages[2:]):
        for (column, row), lines in fronts.items():
            assert backs[2 - column, row] == [lines[0].replace("Front", "Back")]


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_crop_marks_are_a_poker_card_apart(gamedef, paper, points):
    write_game(["{name: Coin, copies: 4}"])
    gamedef("print", "game.yaml", "-o", "out.pdf", "--paper", paper)
    (page,) = PdfReader("out.pdf").pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == points
    assert [lines[0] for lines in cells(page).values()] == ["Coin"] * 4
    steps = []

    def visit(operator, values, matrix, _):
        if operator in (b"m", b"l"):
            values = [values[0] * matrix[n] + values[1] * matrix[n + 2] + matrix[n + 4] for n in (0, 1)]
            values = [round(value, 2) for value in values]
        steps.append((values, operator))

    page.extract_text(visitor_operand_before=visit)
    lines = [
        (a, b)
        for (a, one), (b, two), (_, end) in zip(steps, steps[1:], steps[2:], strict=False)
        if (one, two, end) == (b"m", b"l", b"S")
    ]
    for axis, size in enumerate((CARD_WIDTH, CARD_HEIGHT)):
        cuts = sorted({float(a[axis]) for a, b in lines if a[axis] == b[axis]})
        assert [cut - cuts[0] for cut in cuts] == pytest.approx([0, size, 2 * size, 3 * size], abs=0.02)


def test_a_turned_card_has_its_back_turned_the_other_way(gamedef):
    write_game(["{name: Front, back: Back}"])
    gamedef("print", "game.yaml", "-o", "out.pdf", "--landscape")
    ways = {}
    for page in PdfReader("out.pdf").pages:
        page.extract_text(
            visitor_text=lambda text, matrix, *_: ways.setdefault(text.strip(), round(matrix[1]))
        )
    assert {ways["Front"], ways["Back"]} == {1, -1}


def test_a_shop_gets_a_file_for_each_card_with_colour_out_to_the_bleed(gamedef):
    write_game(["{name: ../Coin, copies: 2}"], "layout: {color: '#123456'}")
    gamedef("print", "game.yaml", "--as", "png", "--bleed", "3.175", "-o", "shop")
    assert sorted(path.name for path in Path("shop").iterdir()) == ["001-coin.png", "002-coin.png"]
    with Image.open("shop/001-coin.png") as picture:
        assert (picture.size, round(picture.info["dpi"][0]), picture.mode) == ((825, 1125), 300, "RGB")
    assert pixel("shop/001-coin.png", 0, 0) == pixel("shop/001-coin.png", 0.999, 0.999) == (0x12, 0x34, 0x56)

    again = ("print", "game.yaml", "--as", "png", "--once", "--size", "tarot", "--landscape", "--dpi", "40")
    assert "002-coin.png" in gamedef(*again, "-o", "shop").stderr
    with Image.open("shop/001-coin.png") as picture:
        assert picture.size == (190, 110)  # 4.75 by 2.75 inches
        picture.rotate(180).save("shop/001-coin.png")
    assert "left alone" in gamedef(*again, "-o", "shop", exits=2).stderr


def test_tabletop_simulator_finds_each_card_on_its_sheet(gamedef):
    cards = [
        f"{{name: '[b]C{n}', shade: s{n}, copies: {1 + (n == 70)}, back: B{n // 71}}}" for n in range(72)
    ]
    shades = ", ".join(f"s{n}: '#{n:02x}0000'" for n in range(72))
    write_game(cards, f"card: {{shade: {{}}}}\nlayout: {{colors: {{{shades}}}}}")
    gamedef("print", "game.yaml", "--as", "tts", "--dpi", "20", "-o", "out")
    (deck,) = json.loads(Path("out/sample.json").read_text())["ObjectStates"]
    first = deck["DeckIDs"][0] // 100 * 100
    assert deck["Name"] == "DeckCustom" and [n - first for n in deck["DeckIDs"]] == [
        *range(70),
        100,
        100,
        101,
    ]
    assert [card["CardID"] for card in deck["ContainedObjects"]] == deck["DeckIDs"]
    shapes = [
        [each[key] for key in ("NumWidth", "NumHeight", "UniqueBack")] for each in deck["CustomDeck"].values()
    ]
    assert shapes == [[10, 7, False], [2, 2, True]]
    for card in deck["ContainedObjects"]:
        sheet = deck["CustomDeck"][str(card["CardID"] // 100)]
        row, column = divmod(card["CardID"] % 100, sheet["NumWidth"])
        place = (column + 0.02) / sheet["NumWidth"], (row + 0.5) / sheet["NumHeight"]
        shade = pixel(sheet["FaceURL"].removeprefix("file://"), *place)
        assert card["Nickname"] == f"(b)C{shade[0]}" and sheet["BackIsHidden"]


def test_a_tabletop_sheet_is_rgb_and_fits_a_texture(gamedef):
    write_game(["name: Coin"])
    gamedef("print", "game.yaml", "--as", "tts", "-o", "out")
    assert json.loads(Path("out/sample.json").read_text())["ObjectStates"][0]["Name"] == "Card"
    with Image.open("out/faces-1.png") as sheet:
        assert sheet.mode == "RGB" and sheet.size == (2 * 750, 2 * 1050)
    assert "at 584 dpi" in gamedef("print", "game.yaml", "--as", "tts", "--dpi", "900", "-o", "fine").stderr
    with Image.open("fine/faces-1.png") as sheet:
        assert 4000 < sheet.height <= 4096


def test_tabletop_exports_keep_their_sizes_and_share_no_number(gamedef):
    cards = []
    for name, size in (("Coin", "63.5x88.9"), ("Map", "177.8x100")):
        write_game([f"name: {name}"], f"layout: {{size: {size}}}")
        gamedef("print", "game.yaml", "--as", "tts", "--dpi", "20", "-o", name)
        cards += json.loads(Path(name, "sample.json").read_text())["ObjectStates"]
    assert [(card["SidewaysCard"], card["Transform"]["scaleZ"]) for card in cards] == [(False, 1), (True, 2)]
    assert cards[0]["CardID"] != cards[1]["CardID"]


def test_tokens_are_not_shuffled_into_a_tabletop_deck(gamedef):
    write_game(["{name: Wolf, copies: 3}", "{name: Egg, supply: 2}"])
    gamedef("print", "game.yaml", "--as", "tts", "--dpi", "20", "-o", "table")
    decks = json.loads(Path("table/sample.json").read_text(encoding="utf-8"))["ObjectStates"]
    assert [[card["Nickname"] for card in deck["ContainedObjects"]] for deck in decks] == [
        ["Wolf"] * 3,
        ["Egg"] * 2,
    ]
