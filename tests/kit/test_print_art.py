"""A card's pictures."""

import os
import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from printed_cards import pixel, printed, write_game


def test_art_is_printed_and_a_broken_picture_is_reported(gamedef):
    Image.new("RGB", (400, 560), (0, 200, 0)).save("green.png")
    Image.new("I;16", (400, 560), 0x4040).save("grey.png")
    Image.new("RGBA", (400, 560), (0, 0, 0, 0)).save("clear.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7">{}</svg>'
    Path("blue.svg").write_text(svg.format('<rect width="5" height="7" fill="blue"/>'))
    Path("linked.svg").write_text(svg.format('<image href="green.png" width="5" height="7"/>'))
    Path("torn.svg").write_text(svg.format("<rect"))
    Path("broken.png").write_bytes(Path("clear.png").read_bytes()[:45])
    names = "green.png grey.png blue.svg clear.png broken.png linked.svg torn.svg".split()
    write_game(
        (f"{{name: {name[:-4]}, art: {name}}}" for name in names), "back: blue.svg\nlayout: {color: '#f00'}"
    )
    result = gamedef("print", "game.yaml", "--as", "png", "--dpi", "30", "-o", "out")
    assert re.findall(r"warning\[(.*)]: The art of `(.*)`", result.stderr) == [
        ("bad-picture", name) for name in ("broken", "linked", "torn")
    ]
    files = ("001-green", "002-grey", "003-blue", "back")
    assert [pixel(f"out/{name}.png", 0.5, 0.3) for name in files] == [
        (0, 200, 0),
        (64,) * 3,
        *[(0, 0, 255)] * 2,
    ]
    assert pixel("out/004-clear.png", 0.5, 0.3)[0] == 255


def test_blurred_art_is_printed_with_a_warning(gamedef):
    Image.new("RGB", (80, 112)).save("small.png")
    write_game(["{name: A, art: small.png}"])
    said = gamedef("print", "game.yaml", "-o", "out.pdf", "--paper", "card").stderr
    assert re.findall(r"warning\[(.*)]", said) == ["low-resolution"] and "32 dpi" in said
    assert len(PdfReader("out.pdf").pages[0].images) == 1


@pytest.mark.parametrize("design", ["number", "rules", "art", "family"])
def test_art_that_is_missing_or_unreadable_is_a_placeholder_with_its_name(gamedef, design):
    Path("torn.png").write_text("no picture")
    os.mkfifo("pipe.png")
    cards = ", ".join(
        f"{{name: {name}, rank: 1, art: {art}}}"
        for name, art in (("Aa", "pictures/wolf.png"), ("Bb", "torn.png"), ("Cc", "pipe.png"))
    )
    groups = f"groups: {{sets: {{each: set}}}}\nsets: [{{name: G, cards: [{cards}]}}]"
    write_game([], f"card: {{rank: {{type: number}}}}\nlayout: {{design: {design}}}\n{groups}")
    said = gamedef("print", "game.yaml", "-o", "out.pdf").stderr
    assert re.findall(r"warning\[(.*)]", said) == ["unreadable-file", "unreadable-file", "bad-picture"]
    for label in ("Missing picture wolf.png", "Unreadable picture torn.png", "Missing picture pipe.png"):
        assert printed().count(label) == 1


@pytest.mark.parametrize(
    ("card", "more", "flags"),
    [
        ("{name: A, back: lost.png}", "", []),
        ("{name: A}", "layout: {emblem: lost.png}", []),
        ("{name: A}", "layout: {icons: {A: lost.png}}", []),
        ("{name: A, art: lost.png}", "", ["--template", "own.typ"]),
    ],
)
def test_a_back_an_emblem_and_a_templates_art_get_a_placeholder_too(gamedef, card, more, flags):
    Path("own.typ").write_text("#let front(card) = (card.art)(width: 100%)")
    write_game([card], more)
    gamedef("print", "game.yaml", "-o", "out.pdf", *flags)
    assert "Missing picture lost.png" in printed()
