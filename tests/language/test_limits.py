"""Scripts written to hang or break the compiler are refused, or stopped, with a located error."""

import pytest

import gamedef
from gamedef.compiled.events import Changed
from tiny import tiny


def nested(head, depth):
    return (
        "".join(f"{' ' * level}{head.format(level)}\n" for level in range(depth)) + " " * depth + "total = 1"
    )


def chain(count, link):
    return {"f0(card)": "card.rank == 1"} | {f"f{n}(card)": link.format(f"f{n - 1}") for n in range(1, count)}


CASES = {
    "brackets": ("too-complex", {"flow": f"total = {'(' * 3000}1{')' * 3000}"}),
    "a long sum": ("too-complex", {"flow": "total = " + "+".join("1" * 5000)}),
    "a long list": ("too-complex", {"flow": f"total = sum([{','.join('1' * 20000)}])"}),
    "nested loops": ("too-complex", {"flow": nested("for n{} in 1..2:", 25)}),
    "a tower of calls": (
        "too-complex",
        {"define": chain(150, "{0}(card)"), "flow": "kept = cards where f149(it)"},
    ),
    "too many cards": ("too-complex", {"cards": [{"name": name, "copies": 600} for name in "ab"]}),
    "loops that multiply": ("endless-loop", {"flow": nested("for c{} in cards:", 12)}),
    "calls that double": (
        "endless-loop",
        {"define": chain(28, "{0}(card) == {0}(card)"), "flow": "kept = cards where f27(it)"},
    ),
    "a huge range": ("endless-loop", {"flow": "total = count(1..1000000000)"}),
    "endless bookkeeping": (
        "endless-loop",
        {"players": 16, "flow": "while true:\n  move cards to bag\n  move bag to deck"},
    ),
    "too many moves": (
        "too-many-moves",
        {"actions": {"a": {"choose": {"x": "1..200", "y": "1..200"}}}, "flow": "take turns: act a"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused(name):
    code, changes = CASES[name]
    with pytest.raises(gamedef.GameError) as caught:
        tiny(**changes).start(1)
    assert [each.code for each in caught.value.diagnostics] == [code]
    assert caught.value.diagnostics[0].span.file.path.endswith("tiny.yaml")


def fault_of(flow, backend="interpreter"):
    with pytest.raises(gamedef.PlayError) as caught:
        state = tiny(backend, flow=flow).start(1)
        while True:
            state.apply(state.legal_moves[0])
    return caught.value.diagnostics[0]


def test_the_steps_of_a_whole_game_have_a_limit_of_their_own():
    found = fault_of(
        "while true:\n  repeat 400000: total = 1\n  seat(1) choose n in 1..2: total = n", "native"
    )
    assert "50,000,000 steps" in found.message


def test_a_long_count_is_kept_as_one_change():
    world = tiny("native", flow="repeat 5000: total += 2\nseat(1) choose n in 1..2: total = n").start(1).world
    assert [(e.before, e.after) for e in world.events if isinstance(e, Changed)] == [(0, 10_000)]


def test_picks_that_are_too_many_to_look_through_are_refused_with_the_rewrite():
    found = fault_of("seat(1) choose 12 ns in 1..20 where it < 12 and it not in ns: total = 1", "native")
    assert (found.code, found.span.source) == ("partial-choice", "ns in 1..20 where it < 12 and it not in ns")
    assert "subsets(" in found.hint


@pytest.mark.parametrize("event", ['say "{total}"', "shuffle deck", "show deck to players"])
def test_too_much_to_tell_between_two_decisions_is_refused(event):
    found = fault_of(f"repeat 900000: {event}")
    assert "1,000,000 steps" in found.message and "takes 20" in found.hint
