"""Pictures, fonts and words come out as other programs show them."""

import base64
import io
import shutil
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from pypdf import PdfReader

from gamedef.printing import fonts
from gamedef.printing.pictures import read_picture
from printed_cards import pixel, printed, write_game

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7">{}</svg>'


def test_a_colour_profile_is_applied():
    """Its numbers are (41, 160, 80), which in Adobe RGB is the green that sRGB calls (0, 161, 73)."""
    picture = Image.open(
        io.BytesIO(read_picture(str(Path(__file__).with_name("adobe-rgb-green.jpg")), 50).data)
    )
    assert picture.getpixel((5, 5)) == pytest.approx((0, 161, 73), abs=3)


def test_drawings_as_their_editors_save_them(gamedef):
    Image.new("RGB", (5, 7), "lime").save(png := io.BytesIO(), "PNG")
    data = base64.b64encode(png.getvalue()).decode()
    drawings = {
        "entity": '<!DOCTYPE svg [<!ENTITY c "blue">]>'
        + SVG.format('<rect width="5" height="7" fill="&c;"/>'),
        "embedded": SVG.format(f'<image width="5" height="7" href="data:img/png;base64,{data}"/>'),
        "html": SVG.format('<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject>'),
    }
    for name, text in drawings.items():
        Path(f"{name}.svg").write_text(text)
    write_game(f"{{name: {name}, art: {name}.svg}}" for name in drawings)
    said = gamedef("print", "game.yaml", "--as", "png", "--dpi", "30", "-o", "out").stderr
    assert said.count("bad-picture]") == 1 and "`html.svg` are HTML" in said
    assert [pixel(f"out/{name}.png", 0.5, 0.3) for name in ("001-entity", "002-embedded")] == [
        (0, 0, 255),
        (0, 255, 0),
    ]


@pytest.mark.parametrize("entity", ['a SYSTEM "other.txt"', 'b "x"><!ENTITY a "&b;&b;"', 'a "other.png"'])
def test_an_entity_names_no_file_and_does_not_multiply(tmp_path, entity):
    (path := tmp_path / "a.svg").write_text(
        f"<!DOCTYPE svg [<!ENTITY {entity}>]>" + SVG.format('<image href="&a;"/>')
    )
    assert read_picture(str(path), 50) is None


def test_the_face_that_is_named_is_used_and_not_its_sibling(gamedef, monkeypatch):
    shutil.copytree(fonts._DEJAVU, "installed")
    for name, width, weight in (("Fen", 5, 400), ("Fen Condensed", 3, 400), ("Fen Thin", 5, 100)):
        font = TTFont("installed/DejaVuSans.ttf")
        font["OS/2"].usWidthClass, font["OS/2"].usWeightClass = width, weight
        for record in font["name"].names:
            record.string = {1: name, 16: name, 6: name.replace(" ", "")}.get(record.nameID, "Regular")
        font.save("thin.ttf" if weight == 100 else f"installed/{name}.ttf")
    monkeypatch.setattr(fonts, "_DEJAVU", Path("installed").absolute())
    write_game(["{name: Apple, text: Ripe.}"], "layout: {font: fen condensed, title_font: thin.ttf}")
    gamedef("print", "game.yaml", "-o", "out.pdf")
    used = PdfReader("out.pdf").pages[0]["/Resources"]["/Font"].values()
    assert {font["/BaseFont"].partition("+")[2] for font in used} == {"FenCondensed", "FenThin"}


def test_a_long_word_that_fits_a_line_stays_whole(gamedef):
    write_game(["{name: A, text: 'Das ist gut und so weiter: Verteidigungsbereitschaft, sonst nichts.'}"])
    gamedef("print", "game.yaml", "-o", "out.pdf")
    assert " Verteidigungsbereitschaft, " in printed()
