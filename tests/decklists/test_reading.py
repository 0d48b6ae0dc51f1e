"""The forms that a list may take."""

import pytest

from gamedef import GameError
from gamedef.definitions.loading import load_definition


def read(desk, text, name="mine.txt"):
    definition = load_definition("race.yaml", decklists=[desk.write(name, text)] * 2)
    cards = {card.name: card.copies for card in definition.lists.seated[0].cards}
    return cards, [(found.code, found.span.line) for found in definition.warnings]


def test_the_examples_hold_what_the_deck_file_builds(desk):
    def held(definition):
        return {g.name: {c.name: c.copies for c in g.cards} for g in definition.families[1].pool}

    lists = ["examples/swarm.yaml", "examples/fortress.txt"]
    definition = load_definition("drafts/duel/duel.yaml", decklists=lists)
    assert held(definition) == held(load_definition("drafts/duel/match.yaml"))
    assert not definition.warnings


@pytest.mark.parametrize(
    "text",
    "4 Goat|4x Goat|4X goat|4 x Goat|4×Goat|x4 Goat|Goat x4|Goat x 4|Goat 4x|Goat (4)|Goat (x4)|Goat: 4|Goat 4|"
    '4\tGoat|4,Goat|Goat;4|4,"Goat"|- 4 Goat|* Goat x4|4 Goat (M21) 123|4 Goat (M21) 12a *F*|4 [M21] Goat|'
    "4x Goat [M21]|Goat (M21) x4|4 Goat // fast|4 Goat  # 2 more?|3 Goat\nGoat|4 race/Goat|4 Goat\n0 Horse|"
    "Deck\n4 Goat|Animals (4)\n4 Goat|My list\n\nAnimals: 4\n4 Goat|# Title\n---\n4 Goat|"
    "About\nName Mine\n\nCompanion\n1 Horse\n\nDeck\n4 Goat".split("|"),
)
def test_four_goats(desk, text):
    assert read(desk, text) == ({"Goat": 4}, [])


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        ("1000 Legs", "1000 Legs", 1),
        ("2 1000 Legs", "1000 Legs", 2),
        ("Agent X2", "Agent X2", 1),
        ("Agent X2 x3", "Agent X2", 3),
        ("2 Xerus", "Xerus", 2),
        ("2 Hare // Tortoise // split", "Hare // Tortoise", 2),
        ("2 King’s Mule, Retired (ABC) 7", "King's Mule, Retired", 2),
    ],
)
def test_a_name_that_looks_like_more(desk, line, name, count):
    assert read(desk, line) == ({name: count}, [])


@pytest.mark.parametrize(
    "mark",
    "\nSideboard\n|Sideboard:\n|// Sideboard\n|\nSIDEBOARD (2)\n\n|SB: |Side deck - 2 cards\n|\nMaybeboard\n|"
    "\n2 Sideboard\n|\nSideboard (against rain)\n|## Sideboard\n".split("|"),
)
def test_a_sideboard_is_left_out(desk, mark):
    assert read(desk, f"4 Goat\n{mark}2 Horse") == ({"Goat": 4}, [])


@pytest.mark.parametrize(
    "cards",
    [
        "{Goat: 4}",
        "[4 Goat]",
        "[Goat x3, Goat]",
        "[{card: Goat, copies: 4}]",
        "|\n  3 Goat\n  // more\n  Goat",
    ],
)
def test_yaml_forms(desk, cards):
    text = f"gamedef: 1\ndecklist: Mine\ncards: {cards}\nsideboard: {{Horse: 2}}\n"
    assert read(desk, text, "mine.yaml") == ({"Goat": 4}, [])


YAML = "gamedef: 1\ndecklist: Mine\n"


@pytest.mark.parametrize(
    ("name", "text", "code", "line", "words"),
    [
        ("a.txt", "2 Goat\n2x Hrose (M21) 3", "unknown-name", 2, "`Hrose`. Did you mean `Horse`?"),
        ("a.txt", "2 Goat\n\nHrose\n2 Snail", "unknown-name", 3, "`Horse`"),
        ("a.txt", "2 Goat\nUnicorn", "unknown-name", 2, "`Unicorn`"),
        ("a.txt", "Unicorn x2\n2 Goat", "unknown-name", 1, "`Unicorn`"),
        ("a.txt", "2 Xenops\n2 Goat", "unknown-name", 1, "`Xenops`"),
        ("a.txt", "2 Goat\n-1 Snail", "unknown-name", 2, ""),
        ("a.txt", "2 Goat\n1.5 Snail", "unknown-name", 2, ""),
        ("a.txt", "2 Goat\n99999 Snail", "file-limit", 2, ""),
        ("a.txt", "// nothing", "missing-value", 1, ""),
        ("a.txt", "for: hearts\n2 Goat", "wrong-game", 1, ""),
        ("a.yaml", YAML + "cards:\n  Goat: two", "bad-value", 4, ""),
        ("a.yaml", YAML + "cards:\n  Goat: 2\n  Goat: 1", "duplicate-key", 5, ""),
        ("a.yaml", YAML + "cards: {Goat: 2}\nsidebord: {}", "unknown-key", 4, "`sideboard`"),
        ("a.yaml", "gamedef: 1\ndeck: Mine\nfor: race", "wrong-kind", 1, ""),
    ],
)
def test_a_mistake_is_shown_at_its_line(desk, name, text, code, line, words):
    with pytest.raises(GameError) as caught:
        read(desk, text, name)
    [found] = caught.value.diagnostics
    assert (found.code, found.span.file.path, found.span.line) == (code, name, line)
    assert words in f"{found.message} {found.hint}"


def test_a_set_code_chooses_among_cards_of_one_name(desk):
    for name, speed in (("old", 4), ("new", 5)):
        cards = f"[{{name: Yak, speed: {speed}}}, {{name: Ox, speed: 1}}]"
        desk.write(f"{name}.yaml", f"gamedef: 1\npack: {name}\nfor: race\ncards: {cards}")
    desk.change("race.yaml", "card:\n", "library: [old.yaml, new.yaml]\ncard:\n")
    definition = load_definition("race.yaml", decklists=[desk.write("a.txt", "4 Yak (NEW) 1\n2 Ox")] * 2)
    assert [card.fields["speed"] for card in definition.lists.seated[0].cards] == [5, 1]
    assert desk.found(desk.write("b.txt", "6 Yak"), "--for", "race.yaml") == [("ambiguous-name", "b.txt", 1)]


def test_a_list_fills_in_its_familys_fields(desk):
    desk.change(
        "race.yaml", "per: player}\ncards", 'per: player, fields: {rider: {}}, back: "{stable.rider}"}\ncards'
    )
    lists = [
        desk.write("a.txt", "Rider: Ann\n6 Goat"),
        desk.write("b.yaml", YAML + "rider: Bo\ncards: [6 Goat]"),
    ]
    seated = load_definition("race.yaml", decklists=lists).lists.seated
    assert [(each.fields["rider"], each.cards[0].back) for each in seated] == [("Ann", "Ann"), ("Bo", "Bo")]
    assert desk.found(desk.write("c.txt", "6 Goat"), "--for", "race.yaml") == [("missing-key", "c.txt", 1)]
