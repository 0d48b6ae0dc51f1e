"""Times reading and checking 5,000 cards against 200 phrases, beside the same cards with scripts.

Each figure is processor time, with no cache. The hostile cards nest and chain their sentences, and start as many
phrases as they can. Exits with 1 if text takes more than twice as long as scripts.
"""

from __future__ import annotations

import argparse
import csv
import gc
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gamedef.compiler import checked
from gamedef.definitions.loading import load_definition

GAME = """\
gamedef: 1
game: many
players: 2
card:
  effect: {type: script, %s}
zones:
  field: {per: player}
variables:
  gold: {per: player}
  hurt: {per: card}
flow: "take turns: run top(me.field).effect"
score: me.gold
packs: [%s]
"""
SHARED = [
    '{says: "If rich, {x as sentence}", does: "if me.gold > 5: run x"}',
    '{says: "{x as sentence} and {y as sentence}", does: "run x\\nrun y"}',
    "{says: an enemy, is: target, from: me.left.field}",
    "{says: all enemies, is: target, each: me.left.field}",
]
VERBS = 98
PER_SHEET = 1000
Card = tuple[str, str]
"""Its text, and the script that says the same."""


def word(number: int) -> str:
    return "".join("bdfgklmnpr"[int(digit)] + "a" for digit in f"{number:02}")


def sentence(dice: random.Random) -> Card:
    verb, n = dice.randrange(VERBS), dice.randint(1, 9)
    if dice.random() < 0.5:
        return f"gain {n} {word(verb)}s", f"me.gold += {n} * {verb}"
    words, head = dice.choice([("an enemy", "choose"), ("all enemies", "for")])
    return f"deal {n} {word(verb)} to {words}", f"{head} t in me.left.field:\n  t.hurt += {n} * {verb}"


def ordinary(dice: random.Random) -> Card:
    texts, scripts = zip(*(sentence(dice) for _ in range(dice.randint(1, 3))), strict=True)
    return " ".join(f"**{text.capitalize()}**." for text in texts), "\n".join(scripts)


def hostile(dice: random.Random) -> Card:
    text, script = sentence(dice)
    for _ in range(5):
        more, lines = sentence(dice)
        text = f"if rich, {more} and {text}"
        script = "if me.gold > 5:\n  " + f"{lines}\n{script}".replace("\n", "\n  ")
    return text, script


def seconds(folder: Path, cards: list[Card], as_text: bool) -> float:
    packs = []
    for start in range(0, len(cards), PER_SHEET):
        with (folder / f"{start}.csv").open("w", newline="") as file:
            rows = [
                (f"Card {number}", text, "" if as_text else script)
                for number, (text, script) in enumerate(cards[start : start + PER_SHEET], start)
            ]
            csv.writer(file).writerows([("name", "text", "effect"), *rows])
        (folder / f"{start}.yaml").write_text(f"gamedef: 1\npack: p{start}\nfor: many\ncards: {start}.csv\n")
        packs.append(f"{start}.yaml")
    phrases = SHARED + [
        phrase
        for verb in range(VERBS)
        for phrase in (
            f'{{says: "Gain {{n as number}} {word(verb)}(s).", does: me.gold += n * {verb}}}',
            f'{{says: "Deal {{n as number}} {word(verb)} to {{t as target}}.", does: t.hurt += n * {verb}}}',
        )
    ]
    game = GAME % ("from: text" if as_text else "optional: true", ", ".join(packs))
    game += "phrases:\n" + "".join(f"  - {phrase}\n" for phrase in phrases) if as_text else ""
    (folder / "many.yaml").write_text(game)
    gc.collect()
    began = time.process_time()
    definition = load_definition(folder / "many.yaml")
    checked(definition)
    assert all(card.fields["effect"] for card in definition.cards)
    return time.process_time() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=5000)
    parser.add_argument("--hostile", type=int, default=5000, help="how many hostile cards")
    given = parser.parse_args()
    os.environ["GAMEDEF_CACHE"] = "off"
    passed = True
    runs: list[tuple[Callable[[random.Random], Card], int]] = [
        (ordinary, given.cards),
        (hostile, given.hostile),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        seconds(Path(scratch), [ordinary(random.Random(0))], as_text=True)  # for the imports and the parser
        for make, count in runs:
            dice = random.Random(1)
            cards = [make(dice) for _ in range(count)]
            scripts, text = (seconds(Path(scratch), cards, as_text) for as_text in (False, True))
            times = f"scripts {scripts:.1f} s, text {text:.1f} s: {text / scripts:.2f} times"
            print(f"{count:,} {make.__name__} cards: {times}", flush=True)
            passed &= text <= 2 * scripts
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
