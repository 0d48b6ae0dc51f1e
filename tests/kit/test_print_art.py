"""A card's pictures."""

import re
from pathlib import Path

from PIL import Image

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


def test_blurred_art_unknown_icons_and_missing_fonts_are_reported(gamedef):
    Image.new("RGB", (80, 112)).save("small.png")
    write_game(["{name: A, art: small.png}", "{name: B, text: 'Pay :mana:'}"], "layout: {font: No Such Font}")
    said = gamedef("print", "game.yaml", "-o", "out.pdf", "--paper", "card").stderr
    assert sorted(re.findall(r"warning\[(.*)]", said)) == ["low-resolution", "missing-font", "unknown-icon"]
    assert "32 dpi" in said and "Pay :mana:" in printed()
