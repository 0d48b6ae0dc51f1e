"""A card's words: markup, fonts, and making them fit."""

import re
from pathlib import Path

import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.loading import load_bundle, load_definition
from gamedef.printing.markup import Run, marked_up
from gamedef.printing.printout import card_svgs
from printed_cards import cells, faces, printed, write_game


def write_font(path, characters, features=""):
    letters = {ord(char): f"u{ord(char):X}" for char in characters}
    glyphs = [".notdef", *letters.values(), "flag", "family"]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((0, 500))
    pen.lineTo((500, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(glyphs)
    font.setupCharacterMap(letters)
    font.setupGlyf(dict.fromkeys(glyphs, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    font.setupHorizontalHeader()
    font.setupOS2()
    font.setupNameTable({"familyName": "Emoji", "styleName": "Regular", "psName": "Emoji"})
    font.setupPost()
    font.addOpenTypeFeatures(features)
    font.save(path)


def install(monkeypatch, *folders):
    """These take the place of the computer's own fonts."""
    real = typst.Fonts

    def fonts(system=True, embedded=True, font_paths=()):
        return real(False, embedded, [*font_paths, *(folders if system else ())])

    monkeypatch.setattr(typst, "Fonts", fonts)


def test_long_text_stays_whole_and_on_its_card_or_is_reported(gamedef):
    words = [f"word{n}" for n in range(900)]
    write_game(
        [f"{{name: Long, text: {' '.join(words[:90])}}}", f"{{name: Endless, text: {' '.join(words)}}}"]
    )
    result = gamedef("print", "game.yaml", "-o", "out.pdf", "--draft")
    assert result.stderr.count("warning[") == 1
    assert "game.yaml:8:" in result.stderr and "text-overflow" in result.stderr
    found = cells(PdfReader("out.pdf").pages[0])
    assert set(found) == {(0, 0), (1, 0)}
    assert re.findall(r"word\d+", " ".join(found[0, 0])) == words[:90]
    assert found[1, 0][-1].endswith("…")


def test_names_are_printed_as_written(gamedef):
    names = ["Señor Ñandú", "Баба-Яга", "Ψυχή", "Việt", "**a** <b>(c)\\"]
    write_game([*(f"name: '{name}'" for name in names), "name: '{{nb}}'"])
    assert not gamedef("print", "game.yaml", "-o", "out.pdf").stderr
    assert [lines[0] for lines in cells(PdfReader("out.pdf").pages[0]).values()] == [*names, "{nb}"]


@pytest.mark.parametrize("source", ["nowhere", "flag", "layout", "installed"])
def test_a_rare_character_comes_from_another_font_or_is_reported(gamedef, monkeypatch, source):
    Path("fonts").mkdir()
    write_font("fonts/fox.ttf", "狐")
    install(monkeypatch, *(["fonts"] if source == "installed" else []))
    write_game(["name: Rune 狐"], "layout: {font: fonts/fox.ttf}" if source == "layout" else "")
    flags = {"flag": ["--font", "fonts/fox.ttf"], "nowhere": ["--draft"]}.get(source, [])
    result = gamedef("print", "game.yaml", "-o", "out.pdf", *flags)
    assert ("U+72D0" in result.stderr) == (source == "nowhere")
    assert ("□" if source == "nowhere" else "狐") in printed()


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (
            r"<b>Ripe.</b> Pay :seed:\nThen **draw**.",
            ["B Ripe.", " Pay ", "icon seed", "\n", "Then ", "B draw", "."],
        ),
        ("*Sly* ***and*** <i>**shy**</i><br>", ["I Sly", " ", "BI and", " ", "BI shy", "\n"]),
        ("2 * 3 * 4, 2*3*4, */* at 10:30:45 {T} **", ["2 * 3 * 4, 2*3*4, */* at 10:30:45 ", "{T}", " **"]),
        (r"\*a\* 2:gold::gold: {X}", ["*", "a", "*", " 2", "icon gold", "icon gold", " ", "✚"]),
        ("*a **b*** **c *d***", ["I a ", "BI b", " ", "B c ", "BI d"]),
        ("**Cost:**5 <B>**:coin:**</b>", ["B Cost:", "5 ", "icon coin"]),
        (r"a\n*b*\n:coin:", ["a", "\n", "I b", "\n", "icon coin"]),
    ],
)
def test_markup(gamedef, text, runs):
    write_game([f"{{name: A, text: '{text}'}}"], "layout: {icons: {X: ✚}}")

    def described(run):
        style = (
            "icon"
            if run.outline
            else "".join(mark for mark, on in zip("BI", (run.bold, run.italic), strict=True) if on)
        )
        return f"{style} {run.text}" if style else run.text

    assert [described(run) for run in faces()["A"].front.text] == runs


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4, +*/+*, X* and Y*, f***, ****1234****",
        "*Once a game. Deal 3** damage",
        "*Once a game. Rarity 3***",
        "snake_case, _a_ and __b__",
        "<b> <u>a</u> <http://a.b> &amp; &#35;",
        "C:\\games \\_ \\& \\",
        "`a` [b](c) ![d](e) ~~f~~",
        "# a\n- b  \n\n    c\n---",
    ],
)
def test_what_markdown_would_change_stays_text(text):
    assert marked_up(text, lambda name, has_colons: None) == (Run(text),)


def test_each_style_has_the_shipped_font_for_what_the_usual_one_lacks(gamedef, monkeypatch):
    install(monkeypatch)
    write_game(["{name: A, text: 'Ա **Ա** *Ա* ***Ա***'}"])
    gamedef("print", "game.yaml", "-o", "out.pdf")
    fonts = PdfReader("out.pdf").pages[0]["/Resources"]["/Font"].values()
    used = re.findall(r"DejaVuSans-?((?:Bold)?(?:Oblique)?)", " ".join(font["/BaseFont"] for font in fonts))
    assert sorted(used) == ["", "Bold", "BoldOblique", "Oblique"]


def test_a_designers_text_is_never_code(gamedef):
    text = '#panic("x") ] $ @a <b // "q" `r` = _s_ -- ... <script>'
    write_game([f"{{name: A, text: '{text}'}}"])
    assert not gamedef("print", "game.yaml", "-o", "out.pdf").stderr
    assert text in printed()
    ((front, _),) = card_svgs(load_definition("game.yaml")).values()
    assert front.startswith("<svg") and "script" not in front


def test_text_after_an_emoji_is_whole_and_a_flag_or_a_family_is_one_glyph(gamedef, monkeypatch):
    ligatures = "sub u1F1EB u1F1F7 by flag; sub u1F468 u200D u1F469 u200D u1F467 by family;"
    write_font("emoji.ttf", "🔥🇫🇷👨👩👧\u200d", f"feature ccmp {{ {ligatures} }} ccmp;")
    install(monkeypatch)
    write_game(['{name: A, text: "🔥 Deal 2 damage.\\nDraw two car\u00adds. 🇫🇷 👨\u200d👩\u200d👧"}'])
    assert not gamedef("print", "game.yaml", "-o", "out.pdf", "--font", "emoji.ttf").stderr
    assert "Deal 2 damage. Draw two cards." in printed().replace("\u00ad", "")
    (used,) = (
        each
        for each in PdfReader("out.pdf").pages[0]["/Resources"]["/Font"].values()
        if "Emoji" in each["/BaseFont"]
    )
    assert used["/ToUnicode"].get_data().count(b"> <D83") == 3


def test_an_option_shows_its_value_at_every_table_and_in_a_save(gamedef):
    more = "options: {stash_size: {default: 3}}\ncard: {stash_sizes: {default: 0}}"
    write_game(["{name: A, text: 'Keep {stash_size}, not {{stash_size}}.'}"], more)
    gamedef("print", "game.yaml", "-o", "out.pdf", "--set", "stash_size=5")
    assert "Keep 5, not {stash_size}." in printed()
    changed = with_table(load_definition("game.yaml"), options={"stash_size": 7})
    assert changed.cards[0].text == load_bundle(changed.bundle).cards[0].text == "Keep 7, not {stash_size}."
