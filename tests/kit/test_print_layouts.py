"""Where fields go on a card: the designs, layouts and templates."""

import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from gamedef.definitions.loading import load_definition, load_sheet
from gamedef.definitions.sections.layouts import COLORS
from gamedef.printing.faces import faces_of
from gamedef.printing.markup import built_in_icons, spoken
from gamedef.source.diagnostics import Report
from printed_cards import faces, printed, write_game
from tiny import ROOT

WASPS = "{name: Wasps, season: Summer, kind: Pest, price: 4, effect: Each rival., flavor: Nobody saw., ai_weight: 37}"
FIELDS = (
    "card: {season: {}, kind: {}, price: {type: number}, effect: {}, flavor: {}, ai_weight: {default: 0}}\n"
)


def test_playing_cards_get_a_rank_and_a_suit_in_the_corner():
    fronts = [face.front for face in faces("hearts").values()]
    suits = {"♣": COLORS["black"], "♠": COLORS["black"], "♥": COLORS["red"], "♦": COLORS["red"]}
    assert {(spoken(side.corner), spoken(side.suit)) for side in fronts} == {
        (rank, suit) for rank in [*"23456789JQKA", "10"] for suit in suits
    }
    assert all((side.design, side.color) == ("number", suits[spoken(side.suit)]) for side in fronts)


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


def test_a_field_may_be_called_layout(gamedef):
    more = "groups: {plans: {each: plan, fields: {layout: {}}}}\nplans: [{name: P, layout: wide, cards: [{name: B}]}]"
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
    said = gamedef("print", "game.yaml", "-o", "out.pdf", "--paper", "card", "--draft").stderr
    # Only on the last two sizes, 20 mm wide, may anything be cut.
    assert set(re.findall(r"game.yaml:(\d+):\d+: warning.text-overflow", said)) <= {"14", "15"}
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("out.pdf").pages]
    assert len(pages) == 10
    for page in pages[:6]:
        assert all(words in page for words in ("4", "Pest", "Each rival.", "Summer", "Nobody saw.", "37"))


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


def test_the_manual_lists_the_icons_and_its_template_works(gamedef):
    page = (ROOT / "docs/printing.md").read_text("utf-8")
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


def test_a_die_shows_its_faces_and_a_default_is_no_big_number(gamedef):
    cards = ["{name: Die, faces: [hit, miss]}", "{name: Feather}", "{name: Air, weight: 0}"]
    cards.append("{name: 'Stone {weight}', for_each: {weight: 0..1}}")
    write_game(cards, "card: {weight: {default: 0}}")
    drawn = {name: (face.front.design, bool(face.front.corner)) for name, face in faces().items()}
    assert drawn["Die"] == drawn["Feather"] == ("rules", False)
    assert drawn["Air"] == drawn["Stone 0"] == drawn["Stone 1"] == ("number", True)
    gamedef("print", "game.yaml", "-o", "out.pdf")
    assert printed().count("miss") == 2  # on its tile, and in the list
    write_game(["{name: Joker}", "{name: Die, faces: 1..6, rank: 3}"], "card: {rank: {default: 1}}")
    assert {face.front.design for face in faces().values()} == {"rules"}
