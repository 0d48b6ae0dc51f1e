"""Taking a quick fix gives a file without that error."""

import json
import re
import shutil
from pathlib import Path

import pytest

CORPUS = Path(__file__).parent.parent / "corpus"
PACK = "gamedef: 1\npack: extra\nfor: market\n"
CARD = PACK + "cards:\n  - name: Tax\n    "
STYLES = {
    "plain": lambda script: f"{CARD}effect: {script}\n",
    "double": lambda script: f"{CARD}effect: {json.dumps(script)}\n",
    "single": lambda script: CARD + "effect: '{}'\n".format(script.replace("'", "''")),
    "block": lambda script: f"{CARD}effect: |\r\n      say '🂡'\r\n      {script}\r\n",
}


def fixed(editor, name, text):
    """The file that the one fix changes, as it then is."""
    (found,) = editor.type(name, text).diagnostics(name)
    (action,) = editor.fixes(name, found.range)
    ((uri, (edit,)),) = action.edit.changes.items()
    target = uri.rpartition("/")[2]
    editor.type(target, editor.edited(target, edit))
    assert editor.problems(name) == []
    return editor.texts[target]


@pytest.mark.long
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "wrong, right",
    [
        ("me.glod += 1", "me.gold += 1"),
        ("gold += 1", "me.gold += 1"),
        ('flip card("Smiths Anvil", 1)', 'flip card("Smith\'s Anvil", 1)'),
        ("flip card('Smiths Anvil', 1)", 'flip card("Smith\'s Anvil", 1)'),
        ('pay((deck where it.name == "Tax").count)', 'pay(count((deck where it.name == "Tax")))'),
    ],
)
def test_in_each_style_of_scalar(editor, style, wrong, right):
    assert fixed(editor, "extra.yaml", STYLES[style](wrong)) == STYLES[style](right)


@pytest.mark.parametrize(
    "wrong, right",
    [
        ("effect: pay(len(deck))", "effect: pay(count(deck))"),
        ("effect: shufle deck", "effect: shuffle deck"),
        ("effect: pay(round / 2)", "effect: pay(round // 2)"),
        ("effect: pay(sum(3..1))", "effect: pay(sum(1..3))"),
        ("effect: top(deck).effect", "effect: run top(deck).effect"),
        ("effect: total = 1", "effect: let total = 1"),
        ("effect: |\n      if deck\n        pay(1)", "effect: |\n      if deck:\n        pay(1)"),
        ("cots: 1", "cost: 1"),
        ("suit: 'dark stra'", "suit: 'dark star'"),
        ("text: Gian 2 gold.", "text: Gain 2 gold."),
        ("text: Guard. Gain 2 glod.", "text: Guard. Gain 2 gold."),
        ("back: Rule 1: pay", 'back: "Rule 1: pay"'),
        ("back: We are #1", 'back: "We are #1"'),
        ("back: " + "Long " * 20 + '"words": x', "back: '" + "Long " * 20 + '"words": x\''),
        ("for_each: {cost: 3..1}\n    back: x", "for_each: {cost: 1..3}\n    back: x"),
    ],
)
def test_each_sort_of_hint(editor, wrong, right):
    card = CARD.replace("Tax", "Tax {cost}")
    assert fixed(editor, "extra.yaml", f"{card}{wrong}\n") == f"{card}{right}\n"


@pytest.mark.parametrize(
    "wrong, right",
    [
        ("  - {back: {cost} is dear., name: A}", '  - {back: "{cost} is dear.", name: A}'),
        ("  - {name: A, back: Block: a theft.}", '  - {name: A, back: "Block: a theft."}'),
        ("\t- name: A", "  - name: A"),
    ],
)
def test_slips_of_yaml(editor, wrong, right):
    assert fixed(editor, "extra.yaml", f"{PACK}cards:\n{wrong}\n") == f"{PACK}cards:\n{right}\n"


def test_a_name_that_needs_quotes_gets_them(editor):
    editor.save("market.yaml", editor.saved("market.yaml").replace("Copper Coin", '"Coin, Copper"'))
    deck = "gamedef: 1\ndeck: few\nfor: market\nwithout: [{}]\n"
    assert fixed(editor, "deck.yaml", deck.format("Coin Copper")) == deck.format('"Coin, Copper"')


def test_a_slip_in_a_phrase_is_mended_in_the_phrase(editor):
    text = PACK + "phrases: [{says: Tithe., does: me.glod -= 1}]\ncards: [{name: Tax, text: Tithe.}]\n"
    assert fixed(editor, "extra.yaml", text) == text.replace("glod", "gold")


@pytest.mark.long
def test_in_a_sheet_and_a_deck_list(editor):
    editor.save("extra.yaml", PACK + "cards: extra.csv\n")
    assert fixed(editor, "extra.csv", 'name,suit\nTax,"mon"\n') == 'name,suit\nTax,"moon"\n'
    assert fixed(editor, "extra.csv", "name,suitt\nTax,moon\n") == "name,suit\nTax,moon\n"
    assert fixed(editor, "list.txt", "for: duel\n2 Aley Cat\n") == "for: duel\n2 Alley Cat\n"


@pytest.mark.long
def test_every_fix_in_the_corpus_removes_its_error(editor):
    shutil.copytree(CORPUS, editor.folder, dirs_exist_ok=True)
    tried = 0
    for path in sorted([*CORPUS.glob("files/*.yaml"), *CORPUS.glob("scripts/*.yaml")]):
        name, text = path.relative_to(CORPUS).as_posix(), re.sub(r"(?m)^#>.*", "", path.read_bytes().decode())
        for found in editor.type(name, text).diagnostics(name):
            actions = [
                each
                for each in editor.type(name, text).fixes(name, found.range)
                if each.diagnostics[0] == found
            ]
            assert actions or "Did you mean `" not in found.message, name
            for action in actions:
                editor.type(name, editor.edited(name, *action.edit.changes[editor.uri(name)]))
                same = [
                    each
                    for each in editor.diagnostics(name)
                    if each.range.start.line == found.range.start.line
                ]
                assert not [
                    each for each in same if each.message == found.message or "syntax" in each.code
                ], name
                tried += 1
        editor.close(name)
    assert tried >= 30
