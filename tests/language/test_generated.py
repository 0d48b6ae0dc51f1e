"""Random well-typed programs: nothing crashes, and every way of running one gives the same game.

benchmarks/random_scripts.py compares thousands.
"""

from random import Random

import pytest

import gamedef
from forms_for_tiny import RULES
from gamedef.compiler import checked
from gamedef.definitions.loading import load_definition
from gamedef.language.typed.operations import OPS, Command
from gamedef.language.typed.tree import Apply, Do, Stmt, expressions, statements
from observations import batches_for, differences, fault, observe
from scripts_for_tiny import PER_GAME, Place, Writer, write_game
from tiny import one_of_many, said

CI_GAMES = range(100 // PER_GAME)


def compared(path, numbers, batches):
    interpreted = observe(path, "interpreter", numbers, batches)
    assert differences(interpreted, observe(path, "native", numbers, batches)) == {}
    return interpreted


@pytest.mark.long
@pytest.mark.parametrize("index", CI_GAMES)
def test_the_back_ends_agree_on_a_hundred_programs(index, tmp_path):
    numbers = range(index * PER_GAME, (index + 1) * PER_GAME)
    seen = compared(write_game(index, tmp_path), numbers, batches_for(index))
    finished = [number for number in numbers if " scores " in seen[f"program {number}"][-1]]
    assert len(finished) > PER_GAME / 2, "programs that fault at once try little"


def test_the_back_ends_agree_on_a_small_game(tmp_path):
    """Small games are optimised harder than large ones."""
    numbers = range(4 * PER_GAME, 4 * PER_GAME + 5)
    compared(write_game(4, tmp_path, numbers), numbers, [])


def test_the_hundred_programs_use_every_operation(tmp_path):
    used = set()
    for index in CI_GAMES:
        program = checked(load_definition(write_game(index, tmp_path)))
        for function in program.functions:
            used |= {expr.op for expr in expressions(function.body) if isinstance(expr, Apply)}
            used |= {
                each.command if isinstance(each, Do) else type(each) for each in statements(function.body)
            }
    assert {*OPS, *Command, *Stmt.__subclasses__()} - {Do} - used == set()


def test_a_changed_rule_is_a_difference(tmp_path):
    path = write_game(0, tmp_path, [0])
    before = observe(path, "interpreter", [0])
    path.write_text(path.read_text().replace("draw 2 from deck to pile", "draw 3 from deck to pile"))
    assert list(differences(before, observe(path, "interpreter", [0]))) == ["program 0"]


def play(state, each_decision=lambda state: None):
    try:
        while not state.is_over:
            each_decision(state)
            state.apply(gamedef.RandomBot().choose(state.view(state.to_move)))
        return None if state.is_unfinished else state.scores()
    except gamedef.PlayError as error:
        assert error.diagnostics[0].code != "internal"
        return fault(error)


@pytest.mark.parametrize("index", CI_GAMES)
def test_pausing_changes_nothing_and_the_truth_stays_possible(index, tmp_path):
    game = gamedef.load(write_game(index, tmp_path), backend="interpreter")

    def look(state):
        table = state.world
        assert all(table.could_be(p, card) >> card & 1 for p in range(game.players) for card in table.cards)
        try:
            state.view(state.to_move if table.unaware & 2 else 2).sample(1)
        except gamedef.PlayError as error:  # these scripts peek at hidden cards, so other cards may fault
            assert error.diagnostics[0].code != "internal"

    for deal in range(40):
        paused = play(game.start(deal), look)
        try:
            batch = gamedef.simulate(game, 1, seed=deal)
            assert paused == (None if batch.unfinished else tuple(seat.score.mean for seat in batch.seats))
        except gamedef.PlayError as error:
            assert paused == fault(error)


@pytest.mark.parametrize("seed", range(8))
def test_a_test_on_a_whole_set_is_the_test_on_each_card(seed):
    writer = Writer(Random(seed))
    tests = [writer.expression("truth", Place({"it": "card"}).pure(), 2) for _ in range(20)]
    at_once = [f'let found = cards where {test}\nsay "{{found}}"' for test in tests]
    in_turn = [
        f'let found as cards = []\nfor it in cards:\n  if {test}: found += it\nsay "{{found}}"'
        for test in tests
    ]
    pebbles = [{"name": "pebble", "copies": 130}] * (seed % 2)  # so many that one copy may answer for all
    game = one_of_many(at_once + in_turn, "interpreter", **RULES | {"cards": RULES["cards"] + pebbles})

    def found(case):
        state = game.start(seed)
        try:
            state.apply(str(case))
        except gamedef.PlayError as error:
            assert error.diagnostics[0].code != "internal"
            return "a fault"
        return said(state)

    for case, test in enumerate(tests):
        assert found(case) == found(case + 20), test
