"""Which cards `print` makes, and what it refuses."""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from printed_cards import cells, printed, write_game
from tiny import ROOT


def test_a_pack_prints_its_own_cards_with_heroes_on_the_backs(gamedef):
    shutil.copy(ROOT / "tests/examples/folk-villains.yaml", ".")
    gamedef("print", "folk-villains.yaml", "-o", "out.pdf")
    pages = PdfReader("out.pdf").pages
    backs = Counter(" ".join(lines) for page in pages[1::2] for lines in cells(page).values())
    assert backs == {"Vasilisa": 20, "Sister Anne": 20, "Bluebeard": 1}
    fronts = " ".join(" ".join(page.extract_text().split()) for page in pages[::2])
    assert "Bluebeard holds five cards." in fronts
    assert fronts.count("Chicken Legs") == 2


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["-o", "game.yaml"], "must end in .pdf"),
        (["-o", "missing/out.pdf"], "no folder"),
        (["-o", "out.pdf", "--font", "game.yaml"], "not a font"),
        (["--size", "5x5"], "no size"),
        (["--size", "250x290"], "doesn't fit on the paper"),
        (["--as", "png", "-o", "out.png"], "name a folder"),
        (["--as", "png", "-o", "game.yaml"], "name a folder"),
        (["--as", "tts", "--bleed", "3"], "does not go with"),
        (["--template", "game.yaml"], "front(card)"),
    ],
)
def test_a_bad_request_writes_nothing(gamedef, flags, said):
    write_game(["name: Coin"])
    before = Path("game.yaml").read_bytes()
    assert said in gamedef("print", "game.yaml", *flags, exits=2).stderr
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"game.yaml": before}


def test_any_number_of_deck_lists_print_without_the_rest_of_the_pool(gamedef):
    cards = ["{name: Wolf}", "{name: Bear}", "{name: Elk}", "{name: Egg, supply: 2}"]
    write_game(cards, "groups: {decks: {each: deck, per: player}}\n")
    Path("pack.txt").write_text("for: game.yaml\n3 Wolf\n1 Bear\n", encoding="utf-8")
    for lists, words in ((1, ["pack.txt"]), (3, ["game.yaml", *["--decklist", "pack.txt"] * 3])):
        said = gamedef("print", *words, "-o", "out.pdf").stdout
        assert f"{4 * lists + 2} cards" in said and "stay out of the decks: 2" in said
        found = Counter(printed().split())
        assert [found[word] for word in ("Wolf", "Bear", "Elk", "Token")] == [3 * lists, lists, 0, 2]


def test_the_heavy_libraries_wait_until_something_is_drawn():
    code = "import sys, gamedef.printing.printout; assert not {'typst', 'PIL'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
