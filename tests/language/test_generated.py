"""Random well-typed scripts: nothing crashes, and every way of running one gives the same game."""

from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import gamedef
from scripts_for_tiny import RULES, Writer
from tiny import one_of_many

seeds = st.integers(0, 2**32)


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, phases=[Phase.generate]
    )


def play(game, seed, case=None, each_decision=lambda state: None):
    state = game.start(seed)
    try:
        if case is not None:
            state.apply(str(case))
        while not state.is_over:
            each_decision(state)
            state.apply(gamedef.RandomBot().choose(state.view(state.to_move)))
        return state.log(), state.scores()
    except gamedef.PlayError as error:
        fault = error.diagnostics[0]
        assert fault.code != "internal", fault.span.source
        return state.log(), (fault.code, fault.span.start)


def scripts(seed, count):
    writer = Writer(Random(seed))
    return [writer.script() for _ in range(count)]


@seeded(2)
@given(seeds)
def test_the_back_ends_agree(seed):
    native = one_of_many(scripts(seed, 7), "native", **RULES)
    interpreted = gamedef.Game(native.lowered, "interpreter")
    for case in range(7):
        for deal in range(4):
            assert play(native, deal, case) == play(interpreted, deal, case)


@seeded(8)
@given(seeds)
def test_pausing_changes_nothing_and_the_truth_stays_possible(seed):
    game = one_of_many(scripts(seed, 6), "interpreter", **RULES)

    def look(state):
        table = state._table
        assert all(table.could_be(p, card) >> card & 1 for p in range(3) for card in table.cards)
        try:
            state.view(2).sample(1)
        except gamedef.PlayError as error:  # these scripts peek at hidden cards, so other cards may fault
            assert error.diagnostics[0].code != "internal"

    for deal in range(12):
        _, paused = play(game, deal, each_decision=look)
        try:
            assert paused == tuple(seat.score.mean for seat in gamedef.simulate(game, 1, seed=deal).seats)
        except gamedef.PlayError as error:
            assert paused == (error.diagnostics[0].code, error.diagnostics[0].span.start)


@seeded(10)
@given(seeds)
def test_a_test_on_a_whole_set_is_the_test_on_each_card(seed):
    writer = Writer(Random(seed))
    tests = [writer.expression("truth", {"it": "card"}, 3) for _ in range(20)]
    at_once = [f'let found = cards where {test}\nsay "{{found}}"' for test in tests]
    in_turn = [
        f'let found as cards = []\nfor it in cards:\n  if {test}: found += it\nsay "{{found}}"'
        for test in tests
    ]
    game = one_of_many(at_once + in_turn, "interpreter", **RULES)
    for case, test in enumerate(tests):
        (one, ending), (other, other_ending) = (play(game, seed, each) for each in (case, case + 20))
        assert isinstance(ending[0], str) == isinstance(other_ending[0], str), test
        assert [line for line in one if line.kind == "say"] == [
            line for line in other if line.kind == "say"
        ], test
