"""Words that would be cut or unreadable fail `print`, but neither a draft nor play."""

import json
import os
import re
from pathlib import Path

import pytest

from gamedef.definitions.loading import load_definition
from gamedef.printing.printout import Order, card_svgs, print_cards
from gamedef.source.diagnostics import GameError, Report
from printed_cards import printed, write_game
from tiny import ROOT

ENDLESS = "Draw a card. " * 500
FAULTS = {
    "rules": ("text-overflow", f"text: {ENDLESS}", ""),
    "back": ("text-overflow", f"back: {ENDLESS[:900]}", ""),
    "one wide word": (
        "text-overflow",
        f"cost: {'W' * 20}",
        "card: {cost: {default: ''}}\nlayout: {corner: cost}",
    ),
    "character": ("missing-glyph", 'text: "Pay \\U0010FF00."', ""),
    "unknown icon": ("unknown-icon", "text: 'Pay :mana:'", ""),
    "missing icon": ("bad-picture", "text: 'Pay :mana:'", "layout: {icons: {mana: lost.png}}"),
    "unreadable icon": ("bad-picture", "text: 'Pay {T}'", "layout: {icons: {T: torn.png}}"),
}
FONTS = ["No Such Font", "lost.ttf", "torn.ttf"]


def write_faulty(fault):
    code, words, more = FAULTS[fault]
    Path("torn.png").write_text("no picture")
    write_game(["name: Sound", f"name: Faulty\n    {words}"], more)
    return code


@pytest.mark.parametrize("fault", FAULTS)
def test_print_names_the_card_and_writes_nothing_unless_it_is_a_draft(gamedef, fault):
    code = write_faulty(fault)
    result = gamedef("print", "game.yaml", "-o", "out.pdf", exits=1)
    (error,) = re.findall(r".*error\[.*", result.stderr)
    assert error.startswith(f"game.yaml:8:11: error[{code}]") and "`Faulty`" in error
    assert "--draft" in result.stderr and not result.stdout and not os.path.exists("out.pdf")

    said = gamedef("print", "game.yaml", "-o", "out.pdf", "--draft").stderr
    assert error.replace("error[", "warning[") in said and "error[" not in said
    assert "Sound" in printed() and "Faulty" in printed()


@pytest.mark.parametrize(
    ("more", "where"),
    [
        ("title: Dicey ?", "in `title`"),
        ("layout: {footer: '{name} ? 2031'}", "in `footer`"),
        ("groups: {clans: {each: clan}}\nclans: [{cards: [{name: Elk}], name: Wild ?}]", "in the name `Wild"),
        (
            "card: {effect: {type: script, from: text}}\n"
            "phrases: [{says: Odd., does: end game, reminder: 'It is **very** ?.'}]",
            "in `reminder`",
        ),
    ],
)
def test_a_character_is_reported_once_where_it_is_written(gamedef, more, where):
    decoys = '# ?\nsetup: say "?"\n'
    write_game(
        ["{name: Die, text: Odd.}", "{name: Coin, text: Odd.}"], (decoys + more).replace("?", "\U0010ff00")
    )
    last_line = len(Path("game.yaml").read_text("utf-8").splitlines())
    for flags in ([], ["--rulebook"]):
        (error,) = re.findall(r".*error\[.*", gamedef("print", "game.yaml", *flags, exits=1).stderr)
        assert error.startswith(f"game.yaml:{last_line}:") and where in error


def test_characters_share_a_message_only_with_those_of_their_own_text(gamedef):
    write_game(["{name: Die, text: \U0010ff00 \U0010ff01}"], "title: Dicey \U0010ff02\n")
    card, title = re.findall(r".*error\[.*", gamedef("print", "game.yaml", exits=1).stderr)
    assert re.findall(r"U\+\w+|`.*`", card) == ["U+10FF00", "U+10FF01", "`Die`"]
    assert re.findall(r"U\+\w+|`.*`", title) == ["U+10FF02", "`title`"]


@pytest.mark.parametrize("font", FONTS)
def test_no_other_font_stands_in_for_the_layouts(gamedef, font):
    Path("torn.ttf").write_text("no font")
    write_game(["name: Coin"], f"layout: {{font: {font}}}")
    said = gamedef("print", "game.yaml", "-o", "out.pdf", exits=1).stderr
    assert re.search(r"game.yaml:8:16: error\[missing-font].*`Coin`", said) and not os.path.exists("out.pdf")
    gamedef("print", "game.yaml", "-o", "out.pdf", "--draft")
    assert "Coin" in printed()


@pytest.mark.parametrize("format", ["pdf", "png", "svg", "tts"])
def test_every_format_is_refused_and_an_earlier_print_is_kept(gamedef, format):
    command = ("print", "game.yaml", "--as", format, "--dpi", "20")

    def written():
        return {path: path.read_bytes() for path in Path().rglob("*.*") if path.suffix != ".yaml"}

    write_faulty("rules")
    gamedef(*command, exits=1)
    assert sorted(os.listdir()) == ["game.yaml", "torn.png"]
    write_game(["name: Sound", "name: Faulty"])
    gamedef(*command)
    write_faulty("rules")
    before = written()
    gamedef(*command, exits=1)
    assert written() == before

    with pytest.raises(GameError, match="text-overflow.*`Faulty`"):
        print_cards(load_definition("game.yaml"), Order(format, dpi=20))
    draft = print_cards(load_definition("game.yaml"), Order(format, dpi=20, draft=True))
    assert draft.files and [(each.severity, each.code) for each in draft.warnings] == [
        ("warning", "text-overflow")
    ]


@pytest.mark.parametrize("fault", FAULTS)
def test_the_game_is_still_played_and_its_cards_drawn(gamedef, fault):
    code, report = write_faulty(fault), Report()
    gamedef("run", "game.yaml", "--headless", "--backend", "interpreter")
    assert [card.name for card in card_svgs(load_definition("game.yaml"), report)] == ["Sound", "Faulty"]
    assert [each.code for each in report.diagnostics] == [code]


def test_a_back_that_is_not_printed_fails_nothing(gamedef):
    write_faulty("back")
    assert not gamedef("print", "game.yaml", "--no-backs").stderr


def test_the_hint_for_an_unknown_icon_keeps_the_text(gamedef):
    write_faulty("unknown icon")
    rewrite = re.search(r"write `(.*?)`", gamedef("print", "game.yaml", exits=1).stderr)[1]
    write_game([f"{{name: A, text: 'Pay {rewrite}'}}"])
    gamedef("print", "game.yaml", "-o", "out.pdf")
    assert "Pay :mana:" in printed()


@pytest.mark.parametrize("flags", [[], ["--landscape"], ["--bleed", "3"], ["--as", "svg"]], ids=str)
def test_words_that_run_off_a_templates_card_fail_too(gamedef, flags):
    page = (ROOT / "docs/printing.md").read_text("utf-8")
    ornament = "#let back(card) = place(dx: -30mm, dy: -30mm, text(90pt)[Ornament])"
    Path("own.typ").write_text(re.search("```typst\n(.*?)```", page, re.DOTALL)[1] + ornament)
    texts = {"Short": "Draw.", "Long": ENDLESS[:1500], "Last": "**Draw** a card."}
    write_game(json.dumps({"name": name, "text": text, "copies": 4}) for name, text in texts.items())
    said = gamedef("print", "game.yaml", "--template", "own.typ", "--backs", *flags, exits=1).stderr
    assert re.findall(r"error\[(.*)]: The words on (.*) don't", said) == [("text-overflow", "`Long`")]
