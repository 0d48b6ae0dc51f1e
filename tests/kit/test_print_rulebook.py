"""What `print --rulebook` says, read back from the PDF."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from gamedef.definitions.files.headers import shipped_games
from gamedef.definitions.sections.prose import headings_of, prose_lines
from printed_cards import cells, printed, write_game

FAIR = """\
gamedef: 1
game: fair
title: The Fair
players: {min: 2, max: 5}
rules: |
  Buy the most.

  Setup
  Take {purse} :coin: each, and **never** lend
  them.

  | Players | Rounds |
  |---|---|
  | 2 | 8 |
options:
  purse: {default: 7}
  haggling: {default: false, help: Prices may be argued.}
card:
  effect: {type: script, from: text}
cards:
  - {name: Bun, copies: 4, text: Sticky 2.}
  - {name: Ticket, supply: 6}
  - {name: Lucky Die, faces: 1..6, copies: 2}
groups:
  traders: {each: trader, per: player, cards: [{name: Stall, copies: 2}]}
traders:
  - {name: Baker, text: Buns cost you nothing., cards: [{name: Oven}]}
  - {name: Florist, cards: [{name: Rose, copies: 3}]}
  - {name: Tinker, cards: [{name: Pot}]}
variables:
  gold_won: {per: player}
  jam: {per: card, help: It sticks.}
  bookkeeping: {shown: false}
actions:
  buy_card: {label: "buy {card} ({me.gold_won + 1} gold)", help: Pay for a card., choose: {card: cards}, do: end game}
  tip_off: {label: "tell on {rival}", choose: {rival: opponents}, do: end game}
phrases:
  - {says: "Sticky {n as number}.", does: me.gold_won += n, reminder: "It stays for {n} turns."}
  - {says: "Omen: (When|If) {then as sentences}", does: run then, reminder: It waits.}
  - {says: Plain words., does: me.gold_won += 1}
flow: seat(1) act buy_card, tip_off
score: 0
"""
NIGHT = """\
gamedef: 1
pack: night
title: Night Market
for: fair
options: {fee: {default: 1}}
cards: [{name: Lamp, copies: 1}, {name: Bun, replace: true, copies: 4}]
abilities:
  - {text: "Pay {fee} to stay.", before: [turn, buy_card], do: me.gold_won -= fee}
actions:
  doze: {help: "Do nothing for {fee}.", offered_with: buy_card, do: end game}
phrases:
  - {says: Dim., does: me.gold_won += 1, reminder: Nobody sees it.}
"""


@pytest.fixture
def fair(gamedef):
    Path("fair.yaml").write_text(FAIR)
    Path("night.yaml").write_text(NIGHT)
    return gamedef


def last_sheet(path="out.pdf"):
    return [" ".join(" ".join(lines).split()) for lines in cells(PdfReader(path).pages[-1]).values()]


def letters(path="out.pdf"):
    return "".join(printed(path).replace("\u200b", "").split())


def test_it_says_all_that_the_files_tell_players_and_no_script(fair):
    result = fair("print", "fair.yaml", "--rulebook", "--set", "purse=9", "--set", "haggling=true")
    book = printed("fair-rulebook.pdf")
    for wanted in (
        "Rules for 2 to 3 players",  # there are three traders
        "Take 9 each, and never lend them. Players Rounds 2 8",
        "Haggling: yes, in place of the usual no. Prices may be argued.",
        "The Fair 4 cards, 6 tokens, 2 dice",
        "Baker 3 cards, 1 rules card",
        "Florist 5 cards",
        "In all 24 printed cards",
        "For each player Gold won For each card Jam It sticks.",
        "Keywords Omen It waits. Sticky N It stays for N turns.",
        "Every trader has 2 × Stall",
        "Buns cost you nothing.",
        "Faces: 1, 2, 3, 4, 5, 6",
    ):
        assert wanted in book
    assert not re.search(r"[{}_*|]|:coin:|Purse|Bookkeeping|Plain words", book)
    assert [each.title for each in PdfReader("fair-rulebook.pdf").outline][2] == "Setup"
    assert f"{len(PdfReader('fair-rulebook.pdf').pages)} pages of A4" in result.stdout
    assert "only the names of `tip_off`. Give each action a `help`" in " ".join(result.stdout.split())
    assert ": 24 cards on" in fair("print", "fair.yaml").stdout
    assert "Rules for" in printed("fair-rulebook.pdf")


def test_a_pack_brings_its_game_and_each_player_gets_a_reference_card(fair):
    result = fair(
        "print", "night.yaml", "--rulebook", "--players", "2", "--set", "fee=3", "--paper", "letter"
    )
    book = printed("night-rulebook.pdf")
    assert "Buy the most." in book and "Rules for 2 players" in book and "In all 25 printed" in book
    assert "Night Market 5 cards In place of the cards of the same name: Bun." in book
    assert "New rules Pay 3 to stay. New actions Doze Do nothing for 3. New keywords Dim" in book
    assert "unwritten-rule" not in result.stderr
    assert {round(page.mediabox.height) for page in PdfReader("night-rulebook.pdf").pages} == {11 * 72}
    cards = last_sheet("night-rulebook.pdf")
    assert len(cards) == 2
    for card in cards:
        assert "Buy Pay for a card. Tell on … Doze Do nothing for 3. Omen It waits. Sticky N" in card
        assert "Dim Nobody sees it. Pay 3 to stay." in card


def test_counters_and_keywords_have_the_names_that_players_see(fair):
    more = """\
  turns: {shown: false, help: Of all players.}
  buys_left: {help: One a turn.}
shows: {table: {Round: (turns + 1) // 2, Buys: buys_left}}
actions:
"""
    phrases = """\
phrases:
  - {says: "Copy a(n) {c as card}.", does: end game, reminder: It is a twin.}
  - {says: "Dig {n as number} card(s).", does: end game, reminder: From below.}
  - {says: "Look at a(n) {c as card}(s).", does: end game, reminder: In secret.}
"""
    Path("fair.yaml").write_text(FAIR.replace("actions:\n", more).replace("phrases:\n", phrases))
    fair("print", "fair.yaml", "--rulebook", "-o", "out.pdf")
    assert "For the table Round Buys One a turn." in printed() and "Of all players" not in printed()
    assert "Keywords Copy It is a twin. Dig N cards From below. Look at a … In secret." in printed()


def test_show_lines_up_a_table_and_says_resets_in_words(fair):
    marks = "  a: {per: card, resets: [turn, zone]}\n  b: {per: card, resets: zone}\nactions:\n"
    game = FAIR.replace("| 2 | 8 |\n", "| 二 | **8** |\n  then stop.\n").replace("actions:\n", marks)
    Path("fair.yaml").write_text(game, "utf-8")
    shown = fair("show", "fair.yaml").stdout
    assert "\n| Players | Rounds |\n| 二      | 8      |\nthen stop.\n" in shown
    words = " ".join(shown.split())
    assert "resets each turn and when the card changes zone" in words and "resets when the card" in words


def test_a_short_list_is_not_split_between_columns(gamedef):
    keywords = "".join(
        f"  - {{says: {word}., does: end game, reminder: It is so.}}\n" for word in ("Aa", "Bb")
    )
    columns = set()
    for count in range(19, 25):
        rules = "".join(f"  Rule {n} is here.\n\n" for n in range(count))
        write_game(
            ["name: Coin"],
            f"card: {{effect: {{type: script, from: text}}}}\nrules: |\n{rules}phrases:\n{keywords}",
        )
        gamedef("print", "game.yaml", "--rulebook", "-o", "out.pdf")
        found = {
            word: across > 0
            for (across, _), lines in cells(PdfReader("out.pdf").pages[0]).items()
            for word in lines
        }
        assert found["Aa"] == found["Bb"]
        columns.add(found["Aa"])
    assert len(columns) == 2  # the list has crossed the foot of the column


def test_a_deck_sets_the_table_and_a_deck_list_is_listed(gamedef):
    write_game(
        ["{name: Wolf, text: It howls.}", "{name: Bear}"], "groups: {decks: {each: deck, per: player}}\n"
    )
    Path("pack.txt").write_text("for: game.yaml\n3 Wolf\n1 Bear\n")
    gamedef("print", "pack.txt", "--rulebook", "-o", "out.pdf")
    assert "3 × Wolf, Bear" in printed() and "It howls." in printed()
    Path("fair.yaml").write_text(FAIR)
    Path("two.yaml").write_text(
        "gamedef: 1\ndeck: two\nfor: fair\nplayers: 2\noptions: {purse: 4}\nwithout: [Tinker]\n"
    )
    gamedef("print", "two.yaml", "--rulebook", "-o", "out.pdf")
    assert "Take 4 each" in printed() and "Tinker" not in printed() and len(last_sheet()) == 2


def test_what_is_not_written_is_said_to_be_missing(fair):
    write_game(["name: Coin"])
    assert "Add `rules: |`" in fair("print", "game.yaml", "--rulebook", "-o", "out.pdf").stderr
    assert "have not been written down" in printed() and "The highest score wins." in printed()
    Path("cards.csv").write_text("Name,Qty,Text\nElk,3,It runs.\n")
    assert "new game --from" in fair("print", "cards.csv", "--rulebook", "-o", "out.pdf").stderr
    assert "3 × Elk It runs." in printed() and not re.search("player|wins", printed())
    Path("night.yaml").write_text(
        NIGHT.replace('text: "Pay {fee} to stay.", ', "").replace('help: "Do nothing for {fee}.", ', "")
    )
    said = fair("print", "night.yaml", "--rulebook", "-o", "out.pdf").stderr
    assert "Give it a `text`" in said and "Give it a `help`" in said


@pytest.mark.parametrize(
    "flags",
    ["--as png", "--paper card", "--bleed 3", "--dpi 90", "--once", "--no-backs", "--template fair.yaml"],
)
def test_flags_for_cards_are_refused(fair, flags):
    said = fair("print", "fair.yaml", "--rulebook", *flags.split(), exits=2).stderr
    assert flags.split()[0] in said and "does not go with --rulebook" in said
    assert len(list(Path().iterdir())) == 2


def test_it_replaces_only_what_print_wrote(fair):
    assert "goes with --rulebook" in fair("print", "fair.yaml", "--players", "2", exits=2).stderr
    Path("fair-rulebook.pdf").write_bytes(b"%PDF-1.4 mine")
    fair("print", "fair.yaml", "--rulebook", exits=2)
    assert Path("fair-rulebook.pdf").read_bytes() == b"%PDF-1.4 mine"


def test_words_stay_words_and_on_the_page(gamedef):
    typst = '#panic("x") $a$ @b <c> [d] = e // f \\u{41}'
    write_game(["name: Coin"], f"rules: |\n  {typst}\n\n  - {'W' * 300}\n  - Ход: возьмите карту.\n")
    gamedef("print", "game.yaml", "--rulebook", "-o", "out.pdf")
    assert typst in printed() and "W" * 300 in letters() and "возьмите карту" in printed()
    lines = PdfReader("out.pdf").pages[0].extract_text().replace("\u200b", "").splitlines()
    assert max(line.count("W") for line in lines) <= 25  # a W is 3.5 mm wide, and a column 86


@pytest.mark.parametrize(
    ("words", "code"), [("Pay :manna:.", "unknown-icon"), ("Pay \U0010fffc.", "missing-glyph")]
)
def test_rules_that_cannot_be_drawn_fail_it(gamedef, words, code):
    write_game(["name: Coin"], f"rules: '{words}'\n")
    said = gamedef("print", "game.yaml", "--rulebook", "-o", "out.pdf", exits=1).stderr
    assert code in said and "game.yaml:8" in said and not Path("out.pdf").exists()
    gamedef("print", "game.yaml", "--rulebook", "-o", "out.pdf", "--draft")
    assert "Pay" in printed()


@pytest.mark.parametrize("kinds", [30, pytest.param(1000, marks=pytest.mark.long)])
def test_a_large_game_loses_nothing(gamedef, kinds):
    rules = "".join(f"  Rule {n} has {'many words, ' * 30}and ends{n}.\n\n" for n in range(kinds // 10))
    keywords = "".join(
        f"  - {{says: Word{n}x., sets: {{odd: true}}, reminder: It means thing {n} and no more.}}\n"
        for n in range(100)
    )
    write_game(
        [f"{{name: Card {n}z, lore: Says {n}.}}" for n in range(kinds)],
        f"card: {{odd: {{type: truth}}, lore: {{}}}}\nrules: |\n{rules}phrases:\n{keywords}",
    )
    said = gamedef("print", "game.yaml", "--rulebook", "-o", "out.pdf").stderr
    book, on_cards = printed(), set(re.findall(r"Word\d+x", " ".join(last_sheet())))
    assert all(f"Card {n}z Says {n}." in book for n in range(kinds))
    assert all(f"ends{n}." in book for n in range(kinds // 10))
    assert all(f"Word{n}x It means thing {n} and no more." in book for n in range(100))
    assert f"only in the booklet: {100 - len(on_cards)}." in said and "The rulebook has the rest" in book


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "Setup\nDeal five cards to each of the\nPirates.",
            ["Setup", "Deal five cards to each of the Pirates."],
        ),
        (
            "Deal five cards each, one at a time.\nThen play.",
            ["Deal five cards each, one at a time. Then play."],
        ),
        ("Deal.\nThen play until nobody has a card.", ["Deal.", "Then play until nobody has a card."]),
        ("**A:** it is first.\n**B:** it is next.", ["**A:** it is first.", "**B:** it is next."]),
        ("Do one:\n- draw a card\n  and stop\n2. pass", ["Do one:", "- draw a card and stop", "2. pass"]),
        ("## The end\nscores count.", ["## The end", "scores count."]),
        ("カードを一枚\n引く。", ["カードを一枚引く。"]),
    ],
)
def test_only_lines_that_were_wrapped_are_joined(text, lines):
    assert prose_lines(text) == lines


def test_short_lines_are_headings_only_above_longer_ones():
    lines = ["Setup", "Deal five each.", "Draw one", "Play one", "Most points wins"]
    assert headings_of(lines) == ["Setup", "", "", "", ""]
    assert headings_of(["## Ties, if any", "Share"]) == ["Ties, if any", ""]


@pytest.mark.long
@pytest.mark.parametrize("game", shipped_games())
def test_every_shipped_game_has_a_whole_rulebook(gamedef, game):
    assert not gamedef("print", game, "--rulebook", "-o", "out.pdf").stderr
    assert not re.search("[{}`_]", printed()) and "Reference" in last_sheet()[0]
