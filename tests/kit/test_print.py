import shutil
from collections import Counter
from pathlib import Path

import matplotlib
import pytest
from PIL import Image
from pypdf import PdfReader

from gamedef.definitions.loading import load_definition
from gamedef.printing import fonts
from gamedef.printing.faces import faces_of

EXAMPLES = Path(__file__).parents[1] / "examples"
CARD_WIDTH, CARD_HEIGHT = 2.5 * 72, 3.5 * 72
STIX = Path(matplotlib.get_data_path()) / "fonts/ttf/STIXGeneral.ttf"
ONLY_IN_STIX = "\N{MATHEMATICAL FRAKTUR CAPITAL A}"


def write_game(cards):
    head = "gamedef: 1\ngame: sample\nplayers: 2\nflow: end game\nscore: 0\ncards:\n"
    Path("game.yaml").write_text(head + "".join(f"  - {card}\n" for card in cards), encoding="utf-8")


def cells(page):
    """The lines of text in each poker-size cell of a centred 3 by 3 grid, by column and row."""
    left = (float(page.mediabox.width) - 3 * CARD_WIDTH) / 2
    top = (float(page.mediabox.height) + 3 * CARD_HEIGHT) / 2
    found = {}

    def visit(text, matrix, text_matrix, font, size):
        if text.strip():
            x, y = text_matrix[4:]
            found.setdefault(((x - left) // CARD_WIDTH, (top - y) // CARD_HEIGHT), []).append(text.strip())

    page.extract_text(visitor_text=visit)
    return found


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
    steps = page.get_contents().operations
    lines = [
        (a, b)
        for (a, one), (b, two), (_, end) in zip(steps, steps[1:], steps[2:], strict=False)
        if (one, two, end) == (b"m", b"l", b"S")
    ]
    for axis, size in enumerate((CARD_WIDTH, CARD_HEIGHT)):
        cuts = sorted({float(a[axis]) for a, b in lines if a[axis] == b[axis]})
        assert [cut - cuts[0] for cut in cuts] == pytest.approx([0, size, 2 * size, 3 * size], abs=0.02)


def test_a_pack_prints_its_own_cards_with_heroes_on_the_backs(gamedef):
    shutil.copy(EXAMPLES / "folk-villains.yaml", ".")
    gamedef("print", "folk-villains.yaml", "-o", "out.pdf")
    pages = PdfReader("out.pdf").pages
    backs = Counter(" ".join(lines) for page in pages[1::2] for lines in cells(page).values())
    assert backs == {"Vasilisa": 20, "Sister Anne": 20, "Bluebeard": 1}
    fronts = " ".join(" ".join(page.extract_text().split()) for page in pages[::2])
    assert "Bluebeard holds five cards." in fronts
    assert fronts.count("Chicken Legs") == 2


def test_playing_cards_get_a_rank_and_a_suit_in_the_corner():
    faces = faces_of(load_definition("hearts"))
    suits = {"♣": "black", "♠": "black", "♥": "red", "♦": "red"}
    assert {face.index for face in faces} == {
        (rank, suit) for rank in [*"23456789JQKA", "10"] for suit in suits
    }
    assert all((face.color or "black") == suits[face.index[1]] for face in faces)


def test_long_text_stays_whole_and_on_its_card_or_is_reported(gamedef):
    words = [f"word{n}" for n in range(900)]
    write_game(
        [f"{{name: Long, text: {' '.join(words[:90])}}}", f"{{name: Endless, text: {' '.join(words)}}}"]
    )
    result = gamedef("print", "game.yaml", "-o", "out.pdf")
    assert result.stderr.count("warning[") == 1
    assert "game.yaml:8:" in result.stderr and "text-overflow" in result.stderr
    found = cells(PdfReader("out.pdf").pages[0])
    assert set(found) == {(0, 0), (1, 0)}
    assert " ".join(found[0, 0]).split()[2:] == words[:90]
    assert found[1, 0][-1].endswith("…")


def test_names_are_printed_as_written(gamedef):
    names = ["Señor Ñandú", "Баба-Яга", "Ψυχή", "Việt", "**a** <b>(c)\\"]
    write_game([*(f"name: '{name}'" for name in names), "name: '{{nb}}'"])
    assert not gamedef("print", "game.yaml", "-o", "out.pdf").stderr
    assert [lines[0] for lines in cells(PdfReader("out.pdf").pages[0]).values()] == [*names, "{nb}"]


@pytest.mark.parametrize("source", ["nowhere", "flag", "installed"])
def test_a_rare_character_comes_from_another_font_or_is_reported(gamedef, monkeypatch, source):
    monkeypatch.setattr(
        fonts, "installed_fonts", lambda: ["game.yaml", *[str(STIX)] * (source == "installed")]
    )
    write_game([f"name: Rune {ONLY_IN_STIX}"])
    result = gamedef("print", "game.yaml", "-o", "out.pdf", *["--font", str(STIX)] * (source == "flag"))
    assert ("U+1D504" in result.stderr) == (source == "nowhere")
    assert ("□" if source == "nowhere" else ONLY_IN_STIX) in PdfReader("out.pdf").pages[0].extract_text()


def test_art_is_printed_and_a_broken_picture_is_reported(gamedef):
    Image.new("RGBA", (40, 30), (0, 0, 0, 0)).save("clear.png")
    Path("broken.png").write_bytes(Path("clear.png").read_bytes()[:45])
    write_game(["{name: Good, art: clear.png}", "{name: Bad, art: broken.png}"])
    result = gamedef("print", "game.yaml", "-o", "out.pdf")
    assert "warning[bad-picture]: The art of `Bad`" in result.stderr
    (picture,) = PdfReader("out.pdf").pages[0].images
    assert (picture.image.size, picture.image.getpixel((5, 5))) == ((40, 30), (255, 255, 255))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["-o", "game.yaml"], "must end in .pdf"),
        (["-o", "missing/out.pdf"], "no folder"),
        (["-o", "out.pdf", "--font", "game.yaml"], "not a font"),
    ],
)
def test_a_bad_request_writes_nothing(gamedef, flags, said):
    write_game(["name: Coin"])
    before = Path("game.yaml").read_bytes()
    assert said in gamedef("print", "game.yaml", *flags, exits=2).stderr
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"game.yaml": before}
