"""One mistake gives one message, with a hint, at the place marked `»`."""

import re
from pathlib import Path

import pytest

from gamedef.definitions.assembly.assembler import ContentError
from gamedef.definitions.loading import load_definition, load_file
from gamedef.source.codes import files, phrases
from gamedef.source.diagnostics import GameError

ROOT = Path(__file__).parents[2]


def card(lines):
    return "cards:\n  - name: A\n    number: 1\n" + "".join(f"    {line}\n" for line in lines.split("\n"))


YAML = [
    (card("text: Draw »#2"), "text-needs-quotes", '"Draw #2"'),
    ("cards:\n  - name: »#1 Fan\n    number: 1", "text-needs-quotes", '"#1 Fan"'),
    ("cards: [{name: »Late Fee, Esq., number: 1}]", "text-needs-quotes", '"Late Fee, Esq."'),
    ("cards: [{name: A, number: 1, text: »Eat, drink, sleep}]", "text-needs-quotes", '"Eat, drink, sleep"'),
    (card("text: Attack»: each player"), "text-needs-quotes", '"Attack: each player"'),
    (card("text: Choose one»:"), "text-needs-quotes", '"Choose one:"'),
    ("checks:\n  - require: 1\n    why: »{card} is low", "text-needs-quotes", '"{card} is low"'),
    (card("back: »{guild}"), "text-needs-quotes", '"{guild}"'),
    (card("text: »[Rare] Draw"), "text-needs-quotes", '"[Rare] Draw"'),
    (card('text: »"Boo" she said'), "text-needs-quotes", "'\"Boo\" she said'"),
    (card("text: »*Flash* Draw"), "text-needs-quotes", '"*Flash* Draw"'),
    (card("text: »@home"), "text-needs-quotes", '"@home"'),
    (card("text:»\xa0Draw"), "yaml-syntax", "no-break"),
    (card("text: »!!python/object/apply:os.getcwd []"), "text-needs-quotes", "tag"),
    (card("effect:\n  »shuffle stock\n  draw 1 from stock to stock"), "script-needs-bar", "effect: |"),
    (card("effect: »>\n  shuffle stock\n  shuffle stock"), "script-needs-bar", "effect: |"),
    (card("effect:\n  »for p in players:\n    shuffle stock"), "script-needs-bar", "effect: |"),
    (card("»effect:\n  shuffle stock\n  if stock:\n    shuffle stock"), "script-needs-bar", "effect: |"),
    (card("»effect:\n  if stock:\n    shuffle stock\n  shuffle stock"), "script-needs-bar", "effect: |"),
    (card("effect: »if stock:\n  shuffle stock"), "script-needs-bar", "effect: |"),
    (card("effect:\n  »- shuffle stock\n  - shuffle stock"), "script-needs-bar", "effect: |"),
    (card("effect: »| shuffle stock"), "text-needs-quotes", "next line"),
    (card("»number: 2"), "duplicate-key", "line 6"),
    (card("»Number: 2"), "duplicate-key", "line 6"),
    ("cards:\n»\t- name: A", "tab-indent", "spaces"),
    ("cards:\n  - name: A\n»\tnumber: 1", "tab-indent", "spaces"),
    ("cards:\n  - name: A\n»\xa0\xa0\xa0\xa0number: 1", "yaml-syntax", "no-break"),
    ("cards:\n  - name: A\n   »number: 1", "yaml-syntax", "line up"),
    ("cards:\n  - name: A\n      »number: 1", "yaml-syntax", "line up"),
    ("cards:\n  - name»:A\n    number: 1", "yaml-syntax", "space after"),
    (card("»copies:2"), "yaml-syntax", "space after"),
    (card("traits: »[flies\ntext: B"), "yaml-syntax", "never closed"),
    (card('text: »"Draw\ncopies: 2'), "yaml-syntax", "never closed"),
    (card('art: "C:»\\pictures"'), "yaml-syntax", "single quotes"),
    (card("text: »*missing"), "yaml-syntax", "anchor"),
    ("cards: &loop [»*loop]", "yaml-syntax", "anchor"),
    ("---\n»cards: []", "yaml-syntax", "second"),
    ("»<<<<<<< ours\ntitle: A\n=======\ntitle: B\n>>>>>>> theirs", "yaml-syntax", "conflict"),
    (card("text: a»\x1b[31m"), "control-character", "U+001B"),
    (card('text: "a»\\e[31m"'), "control-character", "U+001B"),
    (card("text: a»\u202eb"), "control-character", "U+202E"),
]
PACKS = [
    ("»guidls: []", "unknown-key", "`guilds`"),
    ("»flow: say 1", "unknown-key", "`guilds`"),
    ("cards: [{»nmae: A, number: 1}]", "unknown-key", "`name`"),
    ("cards: [{name: A, »numbr: 1}]", "unknown-key", "`number`"),
    ("cards: [{name: A, »value: 1}]", "unknown-key", "`number`"),
    ("cards: [{name: A, »number:1}]", "unknown-key", "`number: 1`"),
    ("cards: [{»number: 1}]", "missing-key", "`name`"),
    ("cards: [{name: »A}]", "missing-key", "from 1 to 6"),
    ("cards: [{»name: , number: 1}]", "missing-value", "`name`"),
    ("cards: [»Copper]", "bad-value", "- name: Copper"),
    ("cards:\n  »name: A\n  number: 1", "bad-value", "`- `"),
    ("cards: [{name: A, number: »7}]", "bad-value", "at most 6"),
    ("cards: [{name: A, number: »1.5}]", "bad-value", "whole number"),
    ("cards: [{name: A, number: »1.000}]", "bad-value", "thousands"),
    ("cards: [{name: A, number: »[1, 2]}]", "bad-value", "one value"),
    (card("copies: »two"), "bad-value", "whole number"),
    (card("copies: »5000"), "bad-value", "1,024"),
    (card("mood: »angy"), "bad-value", "`angry`"),
    (card("traits: »flies, swims"), "bad-value", "[flies, swims]"),
    (card('text: "Worth {»numbr}"'), "unknown-name", "`number`"),
    ('cards: [{name: "A {»rank}", number: 1}]', "unknown-name", "{{rank}}"),
    ("cards: [{name: A, number: 1}, {name: »a, number: 2}]", "duplicate-name", "copies: 2"),
    ("cards: [{name: »A, for_each: {number: 1..3}}]", "duplicate-name", "for_each"),
    ('cards: [{name: "A {number}", for_each: {number: »1..9}}]', "bad-value", "at most 6"),
    ('cards: [{name: "A {number}", for_each: {number: »6..1}}]', "bad-value", "1..6"),
    ('cards: [{name: "A {number}", for_each: {number: »1..999999999}}]', "file-limit", "1024"),
    ('cards: [{name: "A {number}", for_each: {»numbr: 1..3}}]', "unknown-key", "`number`"),
    ('cards: [{name: "A {number}", for_each: {»number: []}}]', "missing-value", "no card"),
    ('cards: [{name: "{a}{b}", number: 1, for_each: {a: 1..99, »b: 1..99}}]', "file-limit", "1024"),
    (card("for_each: {»number: [1, 2]}"), "duplicate-key", "twice"),
    (card("abilities: [»{after: play, do: say 1}]"), "bad-ability", "`in:`"),
    ("abilities: [{after: play, do: say 1, »in: stock}]", "bad-ability", "card"),
    ("abilities: [{before: a, »after: b, do: say 1}]", "bad-ability", "two abilities"),
    ("abilities: [{modify: a, »do: say 1}]", "bad-ability", "`to`"),
    ("abilities: [»{do: say 1}]", "bad-ability", "`instead_of`"),
    ("abilities: [{»afer: play, do: say 1}]", "unknown-key", "`after`"),
    ("abilities: [{»after: play}]", "missing-key", "`do`"),
    ("guilds: [{name: A}, {name: »a}]", "duplicate-name", "guild"),
    ("guilds: »missing.csv", "unreadable-file", "does not exist"),
    ("guilds: »Bakers", "unreadable-file", "- name:"),
    ("zones: {»draw pile: }", "bad-name", "`draw_pile`"),
    ("zones: {hand: {seen_by: »owner}}", "bad-value", "per: player"),
    ("zones: {hand: {per: »playr, seen_by: owner}}", "bad-value", "`player`"),
    ("zones: {hand: {ordered: »maybe}}", "bad-value", "`true` or `false`"),
    ("zones: »[hand, pile]", "bad-value", "name: value"),
    ("variables: {gold: »5}", "bad-value", "`default`"),
    ("variables: {gold: {min: »3, max: 1}}", "bad-field", "above"),
    ("variables: {gold: {max: 3, default: »4}}", "bad-value", "at most 3"),
    ("variables: {gold: {default: »2000000000}}", "bad-value", "1,000,000,000"),
    ("options: {»speed: {min: 1}}", "missing-key", "default"),
    ("options: {speed: {type: »int, default: 1}}", "bad-field", "`number`"),
    ("options: {speed: {type: text, »max: 1}}", "bad-field", "text"),
    ("options: {speed: {one_of: [a, »A], default: a}}", "duplicate-name", "twice"),
    ("actions: {go: {require: [{»why: No.}]}}", "missing-key", "`rule`"),
    ("actions: {go: {»do: }}", "missing-value", "`do`"),
    ("tests: [{name: t, players: »9}]", "bad-value", "2 to 8"),
    ("tests: [{name: t, options: {»round: 2}}]", "unknown-name", "`rounds`"),
    ("tests: [{name: t, moves: [»{refused: a, expect: b}]}]", "bad-value", "one thing"),
]
DECKS = [
    ("players: »9", "bad-value", "2 to 8"),
    ("options: {rounds: »10}", "bad-value", "at most 9"),
    ("packs: [»cost]", "unknown-name", "`coast`"),
    ("packs: [»cost.yaml]\nguilds: [Divers, Sailors]", "unreadable-file", "`coast.yaml`"),
    ("packs: [»guilds.yaml]", "wrong-kind", "is a game"),
    ("guilds: [»Bakrs]", "unknown-name", "`Bakers`"),
    ("guilds: [Bakers, »town/bakers]", "duplicate-name", "twice"),
    ("packs: [coast]\nguilds: [»Pirates]", "ambiguous-name", "`coast/Pirates` or `town/Pirates`"),
    ("packs: [coast]\nwithout: [»Pirates]", "ambiguous-name", "`coast/Pirates` or `town/Pirates`"),
    ("without: [»Divers]", "unknown-name", "in play"),
    ("guilds: [{name: Mix, cards: [»Perl]}]", "unknown-name", "`Pearl`"),
    ("guilds: [{name: Mix, cards: [Pearl, »coast/Divers/Pearl]}]", "duplicate-name", "copies: 2"),
]
GAMES = [
    ("winner: »most", "bad-value", "`highest`"),
    ("include: [»x.yaml]", "include-cycle", "x.yaml -> x.yaml"),
    ("content_from: »x.yaml", "include-cycle", "circle"),
    ("content_from: »gilds", "unknown-name", "`guilds`"),
    ("packs: [»town.yml]", "unreadable-file", "`town.yaml`"),
    ("card: {»name: {type: text}}", "bad-name", "built in"),
    ("»crad: {cost: {min: 0}}\ncards: [{name: A, cost: 1}]", "unknown-key", "`card`"),
    ("card: {cost: {type: »numbr}}\ncards: [{name: A, cost: 1}]", "bad-field", "`number`"),
    ("card: {cost: »number}\ncards: [{name: A, cost: 1}]", "bad-value", "`type`"),
    ("card: »[cost]\ncards: [{name: A, cost: 1}]", "bad-value", "name: value"),
    ("card: {cost: {»standard: 1}}\ncards: [{name: A}]", "unknown-key", "`default`"),
    ("groups: {teams: {each: team, fields: »[mascot]}}\nteams: [{name: A, mascot: B}]", "bad-value", "keys"),
    ("groups: {»actions: {each: action}}", "bad-name", "top of a file"),
    ("groups: {»teams: {per: table}}", "missing-key", "`each`"),
    ("groups: {»piles: {each: pile, draw: 2}}\npiles: [{name: A}]", "too-few-groups", "only 1 is"),
    ("groups: {piles: {each: pile, per: player, »draw: 2}}", "bad-value", "each seat"),
    ("display: {colors: {hearts: »redd}}", "bad-value", "`red`"),
    ("display: {sort: [»rank]}", "unknown-name", "rank"),
]
HEADERS = [
    ("gamedef: »2\npack: p\nfor: guilds\nnovelty: 1", "newer-format", "Upgrade"),
    ("»pack: p\nfor: guilds", "missing-key", "`gamedef`"),
    ("»gamedef: 1\nfor: guilds", "wrong-kind", "`pack: NAME`"),
    ("»gamedef: 1\npack: p", "missing-key", "`for:`"),
    ("»```yaml\ngamedef: 1\n```", "yaml-syntax", "Markdown"),
    ("»", "wrong-kind", "empty"),
    ("gamedef: 1\ngame: g\nplayers: »2..6\nflow: a\nscore: 0", "bad-value", "{min: 2, max: 6}"),
    ("gamedef: 1\ngame: g\nplayers: »17\nflow: a\nscore: 0", "bad-value", "1 to 16"),
    ("gamedef: 1\ngame: g\nplayers: {min: 2, max: 3, default: »4}\nflow: a\nscore: 0", "bad-value", "2 to 3"),
]
CSV = [
    ("»Bakers,1,Miller", "bad-csv", "header"),
    ("»guild,number,name\n", "bad-csv", "no cards"),
    ("»guild,name\nA,B\nA,C", "missing-key", "`number`"),
    ("guild,»numbr,name\nA,1,B", "unknown-key", "`number`"),
    ("guild,number,name,»Name\nA,1,B,C", "duplicate-key", "two"),
    ("guild,number,name\nA,1,Late Fee, »Esq.", "bad-csv", "quotes"),
    ('guild,number,name\nA,1,»"Late Fee\nA,2,B', "bad-csv", "pair up"),
    ("guild,number,name\nA,1,B\n»,2,C", "missing-value", "merged cells"),
    ("guild,number,name\n»A,1,", "missing-value", "no name"),
    ("guild,number,name\nA,,»B", "missing-key", "`number`"),
    ("guild;number;name\nA;»1,5;B", "bad-value", "whole number"),
    ("guild,number,name,copies\nA,1,B,»x", "bad-value", "whole number"),
    ("guild,motto,number,name\nA,Up,1,B\nA,»Down,2,C", "bad-value", "line 2"),
]
CASES = [
    (kind, *case)
    for kind, cases in [
        ("pack", YAML + PACKS),
        ("deck", DECKS),
        ("game", GAMES),
        (None, HEADERS),
        ("csv", CSV),
    ]
    for case in cases
]


@pytest.mark.parametrize(("kind", "marked", "code", "words"), CASES)
def test_a_mistake_gives_one_located_message(write, kind, marked, code, words):
    name = "x.csv" if kind == "csv" else "x.yaml"
    write("x.yaml", "guilds: x.csv", "pack")
    write(name, marked + "\n", kind)
    place = Path(name).read_text(encoding="utf-8").index("»")
    write(name, marked.replace("»", "") + "\n", kind)
    with pytest.raises(GameError) as caught:
        load_file("x.yaml")
    assert len(caught.value.diagnostics) == 1, str(caught.value)
    found = caught.value.diagnostics[0]
    assert (found.code, found.span.file.path, found.span.start) == (code, name, place), str(found)
    assert found.hint
    assert words in f"{found.message} {found.hint}"


def test_independent_mistakes_come_in_one_run_in_reading_order(write):
    write(
        "a.yaml",
        """\
        cards:
          - name: A
            text: Attack: all
            number: 9
          - name: B
            numbr: 2
            text: Draw #2
        """,
        "pack",
    )
    write("b.yaml", "guilds: [{name: G, moto: x}]", "pack")
    with pytest.raises(GameError) as caught:
        load_definition("guilds.yaml", packs=["b.yaml", "a.yaml"])
    assert [(d.span.file.path, d.span.line, d.code) for d in caught.value.diagnostics] == [
        ("a.yaml", 6, "text-needs-quotes"),
        ("a.yaml", 7, "bad-value"),
        ("a.yaml", 9, "unknown-key"),
        ("a.yaml", 10, "text-needs-quotes"),
        ("b.yaml", 4, "unknown-key"),
    ]
    assert [card.name for card in caught.value.definition.cards] == ["A", "B"]


def test_nothing_partial_is_offered_when_a_declaration_is_wrong(write):
    with pytest.raises(GameError) as caught:
        load_file(write("a.yaml", "variables: {gold: {min: x}}", "pack"))
    assert not isinstance(caught.value, ContentError)


def test_a_pack_for_another_game_says_only_that(write):
    write("other.yaml", "gamedef: 1\npack: other\nfor: chess\npieces: [{name: Rook}]\n")
    with pytest.raises(GameError) as caught:
        load_definition("guilds.yaml", packs=["other.yaml"])
    assert [(d.code, d.span.source) for d in caught.value.diagnostics] == [("wrong-game", "chess")]


def test_the_codes_explained_are_the_codes_used():
    sources = [*(ROOT / "gamedef/source").rglob("*.py"), *(ROOT / "gamedef/definitions").rglob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    used = set(re.findall(r'(?:Diagnostic|error|warn|warning|mistake|refusal)\(\s*"([a-z-]+)",', text))
    assert used == {*files.CODES, *phrases.CODES, "too-complex"}  # which is explained with the scripts
