"""Slips of the pen in the shipped files give located messages or a game that plays, and never a traceback."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gamedef.backends.processor import why_unavailable
from gamedef.checking import validation
from gamedef.checking.scenarios import run_file
from gamedef.definitions.loading import load_file
from gamedef.kernel.rules import coverage
from gamedef.pipeline import build
from gamedef.playtest.running.simulation import simulate
from gamedef.source.codes import all_codes
from gamedef.source.diagnostics import GameError
from gamedef.source.render import render

GAMES = Path(__file__).parents[2] / "games"
SMALL = ["classics/kuhn-poker.yaml", "classics/leduc-poker.yaml", "classics/goofspiel.yaml"]
FILES = [
    *SMALL,
    "villains.yaml",
    "packs/villains/classic.yaml",
    "classics/euchre.yaml",
    "decks/mixed-coven.yaml",
]
STRAYS = ["", "0", "-1", "99999", "none", "me", "it", "[]", "{", ":", "|", '"', "#", "*a", "\t", "é", "not"]
SEEDED = {"derandomize": True, "deadline": None, "database": None}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return Path(shutil.copytree(GAMES, tmp_path_factory.mktemp("mutated") / "games"))


def mutate(text, dice):
    lines = text.split("\n")
    at = dice.choice([n for n, line in enumerate(lines) if ":" in line or line.startswith("    ")])
    words = list(re.finditer(r"\w+|\S", lines[at]))
    start, end = dice.choice(words).span()
    other = dice.choice(dice.choice([STRAYS, re.findall(r"\w+", text)]))
    swapped = [lines[at][:start] + other + lines[at][end:]]
    lines[at : at + 1] = dice.choice([[], [lines[at]] * 2, ["  " + lines[at]], *[swapped] * 5])
    return "\n".join(lines)


@pytest.mark.long
@settings(max_examples=60, **SEEDED)
@given(st.sampled_from(FILES), st.randoms(use_true_random=True))
def test_no_slip_gives_a_traceback(games, name, dice):
    path, original = games / name, (GAMES / name).read_text("utf-8")
    path.write_text(mutate(original, dice), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(validation, "MORE_WORK", 0)
        patch.setattr(coverage, "OVERTIME", 0)
        patch.setattr(coverage, "MAX_WORK", 50_000)
        found = list(validation.validate_file(path, games=1).diagnostics)
    if all(each.severity == "warning" for each in found):
        found += [failure for outcome in run_file(path) for failure in outcome.failures]
    path.write_text(original, "utf-8")
    for each in found:
        assert each.code in all_codes() and each.code != "internal"
        assert each.span and each.message in render(each)


@pytest.mark.skipif(bool(why_unavailable()), reason="needs native code")
@pytest.mark.long
@settings(max_examples=5, **SEEDED)
@given(st.sampled_from(SMALL), st.randoms(use_true_random=True))
def test_back_ends_agree_on_slips_that_compile(games, name, dice):
    original = (GAMES / name).read_text("utf-8")
    path = (games / name).with_name("mutant.yaml")
    rules = original[original.index("\nzones:") :].partition("\ntests:")[0]
    for _ in range(100):
        path.write_text(original.replace(rules, mutate(rules, dice)), "utf-8")
        try:
            definition = load_file(path)
            unchanged = build(load_file(GAMES / name)).engine.code.source
            if build(definition).engine.code.source != unchanged:
                break
        except GameError:
            continue
    else:
        assume(False)

    def outcome(backend):
        try:
            return replace(simulate(build(definition, backend), 20, seed=1, jobs=1), seconds=0, backend="")
        except GameError as error:
            return [each.code for each in error.diagnostics]

    assert outcome("interpreter") == outcome("native")
