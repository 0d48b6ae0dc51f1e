import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from pypdf import PdfReader

from gamedef.definitions.layouts import COLORS
from gamedef.definitions.loading import load_bundle, load_definition, load_sheet
from gamedef.definitions.seating import with_table
from gamedef.printing.faces import faces_of
from gamedef.printing.markup import built_in_icons, spoken
from gamedef.printing.printout import card_svgs
from gamedef.source.diagnostics import Report

EXAMPLES = Path(__file__).parents[1] / "examples"
CARD_WIDTH, CARD_HEIGHT = 2.5 * 72, 3.5 * 72


def write_game(cards, more=""):
    head = "gamedef: 1\ngame: sample\nplayers: 2\nflow: end game\nscore: 0\ncards:\n"
    Path("game.yaml").write_text(head + "".join(f"  - {card}\n" for card in cards) + more, encoding="utf-8")


def faces(game="game.yaml", **table):
    return {face.name: face for face in faces_of(load_definition(game, **table), Report())}


def printed(path="out.pdf"):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def pixel(path, across, down):
    with Image.open(path) as picture:
        return picture.convert("RGB").getpixel((int(across * picture.width), int(down * picture.height)))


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


def cells(page):
    """The lines of text in each poker-size cell of a centred 3 by 3 grid, by column and row."""
    left = (float(page.mediabox.width) - 3 * CARD_WIDTH) / 2
    top = (float(page.mediabox.height) + 3 * CARD_HEIGHT) / 2
    found = {}

    def visit(text, matrix, text_matrix, font, size):
        if text.strip():
            across, up = text_matrix[4:]
            x, y = (across * matrix[n] + up * matrix[n + 2] + matrix[n + 4] for n in (0, 1))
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
    fronts = [face.front for face in faces("hearts").values()]
    suits = {"♣": COLORS["black"], "♠": COLORS["black"], "♥": COLORS["red"], "♦": COLORS["red"]}
    assert {(spoken(side.corner), spoken(side.suit)) for side in fronts} == {
        (rank, suit) for rank in [*"23456789JQKA", "10"] for suit in suits
    }
    assert all((side.design, side.color) == ("number", suits[spoken(side.suit)]) for side in fronts)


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
    result = gamedef(
        "print", "game.yaml", "-o", "out.pdf", *(["--font", "fonts/fox.ttf"] if source == "flag" else [])
    )
    assert ("U+72D0" in result.stderr) == (source == "nowhere")
    assert ("□" if source == "nowhere" else "狐") in printed()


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


def test_a_shop_gets_a_file_for_each_card_with_colour_out_to_the_bleed(gamedef):
    write_game(["{name: ../Coin, copies: 2}"], "layout: {color: '#123456'}")
    gamedef("print", "game.yaml", "--as", "png", "--bleed", "3.175", "-o", "shop")
    assert sorted(path.name for path in Path("shop").iterdir()) == ["001-coin.png", "002-coin.png"]
    with Image.open("shop/001-coin.png") as picture:
        assert (picture.size, round(picture.info["dpi"][0])) == ((825, 1125), 300)
    assert pixel("shop/001-coin.png", 0, 0) == pixel("shop/001-coin.png", 0.999, 0.999) == (0x12, 0x34, 0x56)

    again = ("print", "game.yaml", "--as", "png", "--once", "--size", "tarot", "--landscape", "--dpi", "40")
    assert "002-coin.png" in gamedef(*again, "-o", "shop").stderr
    with Image.open("shop/001-coin.png") as picture:
        assert picture.size == (190, 110)  # 4.75 by 2.75 inches
        picture.rotate(180).save("shop/001-coin.png")
    assert "left alone" in gamedef(*again, "-o", "shop", exits=2).stderr


def test_a_turned_card_has_its_back_turned_the_other_way(gamedef):
    write_game(["{name: Front, back: Back}"])
    gamedef("print", "game.yaml", "-o", "out.pdf", "--landscape")
    ways = {}
    for page in PdfReader("out.pdf").pages:
        page.extract_text(
            visitor_text=lambda text, matrix, *_: ways.setdefault(text.strip(), round(matrix[1]))
        )
    assert {ways["Front"], ways["Back"]} == {1, -1}


def test_tabletop_simulator_finds_each_card_on_its_sheet(gamedef):
    cards = [
        f"{{name: '[b]C{n}', shade: s{n}, copies: {1 + (n == 70)}, back: B{n // 71}}}" for n in range(72)
    ]
    shades = ", ".join(f"s{n}: '#{n:02x}0000'" for n in range(72))
    write_game(cards, f"card: {{shade: {{}}}}\nlayout: {{colors: {{{shades}}}}}")
    gamedef("print", "game.yaml", "--as", "tts", "--dpi", "20", "-o", "out")
    (deck,) = json.loads(Path("out/sample.json").read_text())["ObjectStates"]
    assert deck["Name"] == "DeckCustom" and deck["DeckIDs"] == [*range(100, 170), 200, 200, 201]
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
        assert sheet.mode == "RGB" and 4000 < sheet.width / 2 * 10 <= 4096 and sheet.height / 2 * 7 <= 4096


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


def test_the_manual_lists_the_icons_and_its_template_works(gamedef):
    page = (EXAMPLES.parents[1] / "docs/printing.md").read_text("utf-8")
    listed = set(re.findall(r"\w+", re.search("built-in icons are(.*?);", page, re.DOTALL)[1])) - {"and"}
    assert len({built_in_icons()[name].outline for name in listed}) == len(
        {*(run.outline for run in built_in_icons().values())}
    )
    Path("own").mkdir()
    Path("own/word.txt").write_text("Beside")
    back = '#let back(card) = read("word.txt")'
    Path("own/t.typ").write_text(re.search("```typst\n(.*?)```", page, re.DOTALL)[1] + back)
    Image.new("RGB", (9, 9)).save("art.png")
    write_game(["{name: '#panic()', text: '**Bold** $x$', art: art.png}"])
    gamedef("print", "game.yaml", "-o", "out.pdf", "--template", "own/t.typ", "--backs")
    assert printed() == "#panic() Bold $x$ Beside" and len(PdfReader("out.pdf").pages[0].images) == 1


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


def test_blurred_art_unknown_icons_and_missing_fonts_are_reported(gamedef):
    Image.new("RGB", (80, 112)).save("small.png")
    write_game(["{name: A, art: small.png}", "{name: B, text: 'Pay :mana:'}"], "layout: {font: No Such Font}")
    said = gamedef("print", "game.yaml", "-o", "out.pdf", "--paper", "card").stderr
    assert sorted(re.findall(r"warning\[(.*)]", said)) == ["low-resolution", "missing-font", "unknown-icon"]
    assert "32 dpi" in said and "Pay :mana:" in printed()


def test_an_option_shows_its_value_at_every_table_and_in_a_save(gamedef):
    more = "options: {stash_size: {default: 3}}\ncard: {stash_sizes: {default: 0}}"
    write_game(["{name: A, text: 'Keep {stash_size}, not {{stash_size}}.'}"], more)
    gamedef("print", "game.yaml", "-o", "out.pdf", "--set", "stash_size=5")
    assert "Keep 5, not {stash_size}." in printed()
    changed = with_table(load_definition("game.yaml"), options={"stash_size": 7})
    assert changed.cards[0].text == load_bundle(changed.bundle).cards[0].text == "Keep 7, not {stash_size}."


WASPS = "{name: Wasps, season: Summer, kind: Pest, price: 4, effect: Each rival., flavor: Nobody saw., ai_weight: 37}"
FIELDS = (
    "card: {season: {}, kind: {}, price: {type: number}, effect: {}, flavor: {}, ai_weight: {default: 0}}\n"
)


@pytest.mark.parametrize(
    ("layout", "places"),
    [
        ("", ["4", "Pest", "Each rival.", "Season: Summer", "Nobody saw.", "37"]),
        (
            "layout: {corner: '{price}g', subtitle: '{season} {kind}', text: flavor, hide: [ai_weight, effect]}",
            ["4g", "Summer Pest", "Nobody saw.", "", "", ""],
        ),
    ],
)
def test_fields_find_their_places_or_are_given_them(gamedef, layout, places):
    write_game([WASPS], FIELDS + layout)
    side = faces()["Wasps"].front
    badges = tuple(run for _, value, _ in side.stats for run in value)
    assert side.design == "rules"
    assert [*map(spoken, (side.corner, side.subtitle, side.text, side.facts, side.flavor, badges))] == places


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ("text: efect", "Did you mean `effect`"),
        ("title: '{nam}'", "Did you mean `name`"),
        ("hide: [weight]", "Did you mean `ai_weight`"),
        ("size: A0", "no size"),
        ("color: 'rgb(1)'", "no colour"),
        ("icons: {a: ../../a.png}", "outside-folder"),
        ("template: t.typ", "has no key"),
    ],
)
def test_a_mistake_in_a_layout_is_located(gamedef, layout, said):
    write_game([WASPS], f"{FIELDS}layout: {{{layout}}}")
    result = gamedef("print", "game.yaml", exits=1)
    assert "game.yaml:9:" in result.stderr and said in result.stderr


def test_layouts_are_layered_and_groups_differ_in_colour_but_not_in_back(gamedef):
    clans = "\n".join(
        f"  - {{name: {name}, cards: [{{name: {name}1, number: 1}}]{own}}}"
        for name, own in (("Aa", ""), ("Bb", ", layout: {color: '#010203', design: rules}"))
    )
    Path("pack.yaml").write_text(
        f"gamedef: 1\npack: a\nfor: villain-clans\nlayout: {{design: art}}\nclans:\n{clans}"
    )
    before, after = faces("villain-clans"), faces("villain-clans", packs=["pack.yaml"])
    assert all(after[name].front == face.front for name, face in before.items())
    assert (after["Aa1"].front.design, after["Bb1"].front.design, after["Bb1"].front.color) == (
        "art",
        "rules",
        "#010203",
    )
    assert (
        len({face.front.color for face in after.values()}) == 9
        and len({face.back for face in after.values()}) == 1
    )
    members = [
        (spoken(number), spoken(name), own) for number, name, own in after["Cutlass Kate"].front.members
    ]
    assert (
        members[:2] == [("1", "Captain Barnacle", False), ("2", "Cutlass Kate", True)] and len(members) == 6
    )


def test_a_family_or_a_field_may_still_be_called_layout(gamedef):
    more = "groups: {layout: {each: plan, fields: {layout: {}}}}\nlayout: [{name: P, layout: wide, cards: [{name: B}]}]"
    write_game(["name: A"], more)
    assert "2 cards" in gamedef("print", "game.yaml").stdout


@pytest.mark.parametrize("design", ["number", "rules", "art", "family"])
def test_every_design_holds_everything_at_any_size(gamedef, design):
    Image.new("RGB", (900, 900)).save("art.png")
    cards = f"[{WASPS}, {WASPS.replace('Wasps', 'Bees, art: art.png')}]"
    sizes = ("size: poker", "size: mini", "landscape: true", "size: 20x300", "size: 20x20")
    groups = "".join(
        f"  - {{name: G{n}, layout: {{{size}}}, cards: {cards}}}\n" for n, size in enumerate(sizes)
    )
    write_game([], f"{FIELDS}layout: {{design: {design}}}\ngroups: {{sets: {{each: set}}}}\nsets:\n{groups}")
    gamedef("print", "game.yaml", "-o", "out.pdf", "--paper", "card")
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("out.pdf").pages]
    assert len(pages) == 10
    for page in pages[:6]:
        assert all(words in page for words in ("4", "Pest", "Each rival.", "Summer", "Nobody saw.", "37"))


def test_the_heavy_libraries_wait_until_something_is_drawn():
    code = "import sys, gamedef.printing.printout; assert not {'typst', 'PIL'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_any_number_of_deck_lists_print_without_the_rest_of_the_pool(gamedef):
    cards = ["{name: Wolf}", "{name: Bear}", "{name: Elk}", "{name: Egg, supply: 2}"]
    write_game(cards, "groups: {decks: {each: deck, per: player}}\n")
    Path("pack.txt").write_text("for: game.yaml\n3 Wolf\n1 Bear\n", encoding="utf-8")
    for lists, words in ((1, ["pack.txt"]), (3, ["game.yaml", *["--decklist", "pack.txt"] * 3])):
        said = gamedef("print", *words, "-o", "out.pdf").stdout
        assert f"{4 * lists + 2} cards" in said and "stay out of the decks: 2" in said
        found = Counter(printed().split())
        assert [found[word] for word in ("Wolf", "Bear", "Elk", "Token")] == [3 * lists, lists, 0, 2]


def test_tokens_are_not_shuffled_into_a_tabletop_deck(gamedef):
    write_game(["{name: Wolf, copies: 3}", "{name: Egg, supply: 2}"])
    gamedef("print", "game.yaml", "--as", "tts", "--dpi", "20", "-o", "table")
    decks = json.loads(Path("table/sample.json").read_text(encoding="utf-8"))["ObjectStates"]
    assert [[card["Nickname"] for card in deck["ContainedObjects"]] for deck in decks] == [
        ["Wolf"] * 3,
        ["Egg"] * 2,
    ]


def test_a_sheet_alone_has_its_suits_prices_and_headers_as_written(gamedef):
    Path("cards.csv").write_text(
        "Suit,Cost,2 players\nHearts,$3,yes\nSpades,$4,no\nSpades,$5,no", encoding="utf-8"
    )
    hearts, spades, _ = (face.front for face in faces_of(load_sheet("cards.csv")[0], Report()))
    assert (spoken(hearts.suit), hearts.color, spoken(spades.suit)) == ("♥", COLORS["red"], "♠")
    assert (spoken(hearts.corner), spoken(hearts.facts)) == ("$3", "Suit: Hearts\n2 players")


def test_a_playing_card_shows_its_kind(gamedef):
    Path("cards.csv").write_text(
        "Suit,Rank,Kind\nHearts,2,Trump\nSpades,2,Plain\nSpades,3,Plain", encoding="utf-8"
    )
    gamedef("print", "cards.csv", "-o", "out.pdf")
    assert printed().count("Trump") == 1 and printed().count("Plain") == 2


@pytest.mark.parametrize(
    "game", ["blackjack", "holdem", "klaverjassen", "kuhn-poker", "leduc-poker", "pitch", "scopa", "sueca"]
)
def test_a_playing_card_stays_one_whatever_numbers_the_game_gives_it(game):
    faces = faces_of(load_definition(game), Report())
    assert {face.front.design for face in faces} == {"number"}
    assert {face.front.corner[0].text for face in faces if face.name.startswith("jack")} == {"J"}
