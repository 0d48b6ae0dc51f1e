"""No half-typed or broken file makes a request fail, or a check crash: the `editor` fixture hears of those."""

import random
import shutil

import pytest
from lsprotocol import types

from gamedef.source.folders import shipped_folder

SLIPS = [
    *"\"'{}[]():,.#|>-*&!\\\t\n\r\0 ",
    "🂡",
    "\u2028",
    "\ufeff",
    "e\u0301",
    "me.",
    "top(",
    ": ",
    "- ",
    "until ",
    "\n  ",
]
ROUNDS = 3
FILES = [
    "classics/kuhn-poker.yaml",
    "packs/villains/house-rules.yaml",
    "decks/party.yaml",
    "classics/parts/lives.yaml",
    "villains.yaml",
    "packs/villains/storybook.yaml",
    "packs/villain-clans/bad-company.csv",
    "classics/hearts.yaml",
    "classics/spades.yaml",
    "modern/belfry.yaml",
    "modern/sheets/belfry.csv",
    "modern/packs/duel/core.yaml",
    "modern/lists/duel/hunt.txt",
    "modern/lists/duel/swarm.yaml",
    "modern/intrigue.yaml",
]


def broken(text, rng):
    """With the cursor at the last slip."""
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        line_end = at + len(text[at:].partition("\n")[0])
        above, below = rng.choice(
            [
                (text[:at], ""),
                (text[:at], text[line_end:]),
                (text[:at] + rng.choice(SLIPS), text[line_end:]),
                (text[:at] + rng.choice(SLIPS), text[at:]),
                (text[:at], text[at + rng.randint(1, 40) :]),
            ]
        )
        text = above + below
    return f"{above}‸{below}"


@pytest.mark.long
def test_shipped_files_that_are_cut_short_or_have_slips(editor):
    shutil.copytree(shipped_folder("games"), editor.folder, dirs_exist_ok=True)
    rng, answers = random.Random(2), 0
    for name in FILES:
        for _ in range(ROUNDS):
            text = editor.type(name, broken(editor.saved(name), rng)).texts[name]
            places = [editor.position(text[: rng.randrange(len(text) + 1)]) for _ in range(3)]
            for position in (editor.cursor[1], *places, types.Position(rng.randrange(2000), 500)):
                editor.cursor = name, position
                offers, hover = editor.offers(), editor.hover()
                editor.definition(), editor.fixes(name, types.Range(position, position))
                assert all(
                    each.text_edit.range.start.line == each.text_edit.range.end.line
                    for each in offers.values()
                )
                answers += bool(offers) + bool(hover)
            for found in editor.diagnostics(name)[:2]:
                editor.words(name, found.range), editor.fixes(name, found.range)
        editor.close(name)
    assert answers > len(FILES) * ROUNDS
