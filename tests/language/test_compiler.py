"""The checker's recovery, the records of operations, and what the lowering must get right beyond values."""

import inspect

import pytest

import gamedef
from gamedef.definitions.loading import load_definition
from gamedef.language.checker import check
from gamedef.language.typed.operations import LIST, KernelOp
from tiny import said, tiny


def checked(tmp_path, script):
    path = tmp_path / "game.yaml"
    lines = "".join(f"  {line}\n" for line in script.strip("\n").split("\n"))
    path.write_text(f"gamedef: 1\ngame: g\nplayers: 2\nzones: {{deck: {{}}}}\nscore: 0\nflow: |\n{lines}")
    program = check(load_definition(path))
    return program, [(found.code, found.span.line - 6) for found in program.diagnostics]


def test_a_mistake_leaves_the_rest_of_the_program_checked(tmp_path):
    program, found = checked(tmp_path, "shuffle dekc\nlet n = count(deck)")
    assert found == [("unknown-name", 1)]
    assert program.flow.body[1].variable.type.kind == "number"


def test_a_statement_that_cannot_be_read_hides_no_other_mistake_and_causes_none(tmp_path):
    script = """
let n = 3 +
if n = 2:
  shuffle nothing_here
else:
  shuffle deck
for p in players:
  move top(deck)
  shuffle dekc
repeat n times: shuffle deck
say "{m}"
"""
    assert checked(tmp_path, script)[1] == [
        ("syntax", 1),
        ("syntax", 2),
        ("syntax", 7),
        ("unknown-name", 8),
        ("unknown-name", 10),
    ]


def test_a_define_that_is_partly_unreadable_is_one_mistake():
    with pytest.raises(gamedef.GameError) as caught:
        tiny(define={"worth": "if total > 1: return 2\nreturn 1 +"}, flow="total = worth + 1")
    assert [found.code for found in caught.value.diagnostics] == ["syntax"]


@pytest.mark.parametrize("op", [op for op in KernelOp if op.record.gives], ids=lambda op: op.name)
def test_a_kernel_function_takes_what_its_record_says(op):
    fills_a_list = op.record.gives is LIST
    assert len(inspect.signature(op.record.kernel).parameters) == 1 + len(op.record.takes) + fills_a_list


@pytest.mark.parametrize(
    ("choice", "count"),
    [
        ("choose k in 1..300", 300),
        ("choose k in 1..2048", 2048),
        ("choose k in 1..total", 600),
        ("choose k in (n * 2 for n in 1..400)", 400),
        ("secretly choose k in 1..total", 600),
        ("may choose 2 k in 1..300", 301),
    ],
)
def test_a_choice_can_have_as_many_options_as_the_manual_says(choice, count):
    assert len(tiny(flow=f"total = 600\nseat(1) {choice}: small = 1").start(1).legal_moves) == count


def test_more_options_than_that_are_refused():
    with pytest.raises(gamedef.PlayError) as caught:
        tiny(flow="seat(1) choose k in 1..2100: small = 1").start(1)
    assert caught.value.diagnostics[0].code == "too-many-moves"


@pytest.mark.parametrize(
    ("flow", "backend", "blamed"),
    [
        ("take turns until total:\n  tidy", "interpreter", "take turns"),
        ("take turns until total:\n  tidy", "native", "take turns"),
        ("while not total:\n  move cards to pile\n  tidy", "interpreter", "while not total"),
        ("repeat 900000000 times:\n  tidy", "interpreter", "repeat"),
        ("take turns:\n  while true:\n    tidy", "interpreter", "while true"),
    ],
)
def test_the_loop_that_never_ends_is_blamed(flow, backend, blamed):
    with pytest.raises(gamedef.PlayError) as caught:
        tiny(backend, define={"tidy": "while pile:\n  move top(pile) to deck"}, flow=flow).start(1)
    assert caught.value.diagnostics[0].code == "endless-loop"
    assert caught.value.diagnostics[0].span.source.startswith(blamed)


def test_each_family_has_fields_of_its_own():
    game = tiny(
        players=2,
        groups={
            "runners": {"each": "runner", "per": "player", "fields": {"lead": {"default": 0}}},
            "tracks": {"each": "track", "draw": 1, "fields": {"bends": {"type": "number", "list": True}}},
        },
        runners=[{"name": "Hare", "lead": 4}, {"name": "Tortoise"}],
        tracks=[{"name": "Sand", "bends": [1, 2]}],
        score="me.runner.lead + sum(tracks.bends)",
    )
    assert game.start(1, pick=["Tortoise", "Hare"]).scores() == (3, 7)


DEAL = 'move [card("red 1"), card("blue 4"), card("joker", 1)] to seat(1).hand\ntotal = 5'


@pytest.mark.parametrize(
    ("score", "lines"),
    [
        ("sum(me.hand.rank)", ["points for red 1 and blue 4: 5"]),
        ("total - me.coins", ["total: 5", "coins: -2"]),
        ("10 - sum(me.hand.rank)", ["points: 10", "points for red 1 and blue 4: -5"]),
        ("let busted = total > 4\nreturn max(me.hand.rank) if busted else 0", ["busted: yes", "hand: 4"]),
        ("let busted = total > 9\nreturn max(me.hand.rank) if busted else 0", ["busted: no"]),
        ("count(me.hand) // 2 + bonus", ["hand: 1", "bonus: 6"]),
    ],
)
def test_a_score_is_explained_in_the_designers_words_and_never_in_source_text(score, lines):
    state = tiny(define={"bonus": "total + 1"}, flow=DEAL, score=score).start(1)
    assert list(state.explain_score(1)) == lines


def test_a_rule_that_looks_at_a_score_does_not_tell_what_made_it():
    game = tiny(flow=f'{DEAL}\nif score(seat(1)) > 4: say "ahead"', score="sum(me.hand.rank)")
    assert said(game.start(1)) == ["ahead"]
