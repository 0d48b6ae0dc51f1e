"""What can be typed."""

from pathlib import Path

import pytest

FAIR = """
gamedef: 1
game: fair
players: 3
card:
  color: {type: text, optional: true}
  number: {min: 1, max: 9, optional: true}
cards:
  - {name: red 2, color: red, number: 2}
  - {name: red 3, color: red, number: 3}
  - {name: blue 3, color: blue, number: 3}
  - {name: Copper}
  - {name: Copper Mine, text: "Dig [bold]deep[/bold]."}
  - {name: Café Owner}
zones:
  hand: {per: player, seen_by: owner, ordered: false}
  stall: {per: player}
variables:
  bid: {}
actions:
  give:
    label: give {card} to {target}
    choose: {card: me.hand, target: opponents}
    require:
      - rule: card.color != "blue"
        why: Blue cards are never given away.
    do: move card to target.stall
  keep:
    choose: {card: me.hand}
    do: move card to me.stall
  save:
    do: |
      choose amount in 0..40:
        bid = amount
setup: move cards where it != card("red 3") to seat(1).hand
flow: |
  repeat 2 times:
    seat(1) act give, keep, save
score: count(me.stall)
"""


@pytest.fixture
def fair():
    Path("fair.yaml").write_text(FAIR, encoding="utf-8")
    return "fair.yaml"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        (["KEEP  red 2"], "keep red 2"),
        (["give red 2 3"], "give red 2 to seat 3"),
        (["give seat 2 the red 2"], "give red 2 to seat 2"),
        (["keep r2"], "keep red 2"),
        (["keep copper"], "keep Copper"),
        (["keep mine"], "keep Copper Mine"),
        (["keep cafe"], "keep Café Owner"),
        (["give mine", "2"], "give Copper Mine to seat 2"),
        (["give mine", "3"], "give Copper Mine to seat 3"),
        (["give mine", "", "keep red"], "keep red 2"),
        (["blue 3", "1"], "keep blue 3"),
        (["save"], "save"),
    ],
)
def test_a_move_may_be_typed_loosely(play, fair, typed, move):
    assert play(fair, *typed).own == [move]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("give blue 3 to seat 2", "You can't give blue 3 to seat 2: Blue cards are never given away."),
        ("blue 3", "Blue cards are never given away."),
        ("why", "Blue cards are never given away."),
        ("give red 3", "No move uses red 3 just now."),
        ("kep coper", "Did you mean `keep copper`?"),
        ("hnit", "Did you mean `hint`?"),
        ("99", "The list runs from 1 to"),
        ("²", "The list runs from 1 to"),
        ("a " * 500, "There is no move"),
        ("card mine", "Copper Mine: Dig [bold]deep[/bold]."),
        ("undo", "You have made no move to take back."),
        ("/save fair.yaml", "is not a saved game, so it was left alone"),
        ("save nowhere/x.json", "there is no folder"),
    ],
    ids=lambda text: text[:20],
)
def test_an_answer_never_costs_the_turn(play, fair, typed, answer):
    game = play(fair, typed)
    assert answer in game.text and game.own == []
    assert Path(fair).read_text(encoding="utf-8") == FAIR


def test_numbers_on_offer_stand_for_themselves(play, fair):
    game = play(fair, "save", "1")
    assert "0 to 40" in game.text and game.own == ["save", "1"]


def test_typed_escape_codes_are_not_echoed(play, fair):
    assert "\x1b" not in play(fair, "\x1b[2Jx", "card \x1b]0;x").output


def test_undo_marks_the_game_only_after_a_reveal(play, fair):
    harmless = play(fair, "keep red 2", "undo", "keep copper")
    assert "Took back: keep red 2." in harmless.text
    assert harmless.own == ["keep Copper"] and not harmless.save["peeked"]
    after_a_draw = play("villains", "1", "undo")
    assert "Hidden cards were revealed" in after_a_draw.text
    assert after_a_draw.own == [] and after_a_draw.save["peeked"]


def test_an_answer_about_a_hidden_card_is_a_reveal(play):
    assert play("who-am-i", "above 3", "undo").save["peeked"]


def test_the_mark_outlasts_a_save(play, cli):
    play("villains", "1", "undo")
    assert "marked as peeked" in cli("run", "--resume", "game.json", "--headless").stdout


def test_undo_reaches_moves_made_before_the_save(play, cli, fair):
    play(fair, "keep red 2")
    assert "Took back: keep red 2." in cli("run", "--resume", "game.json", typed=["undo"]).stdout


def test_every_ask_can_be_typed_by_name_or_by_clan_and_number(sit):
    prompt = sit("villain-clans", players=6).prompt(1)
    matcher, moves = prompt.matcher, prompt.view.moves
    for move in moves[::13]:
        card, seat = move.cards[0], dict(move.args)["target"].split()[1]
        for typed in (f"ask {seat} {card.group} {card.fields['number']}", f"{card.name} from {seat}"):
            assert matcher.read(typed, moves).moves == (move,), typed


def test_many_moves_are_chosen_step_by_step(play):
    game = play("villain-clans", "1", "1", "3", players=6)
    assert all(step in game.text for step in ("which clan?", "Which villain do you ask", "Whom do you ask?"))
    assert len(game.own) == 1 and game.own[0].startswith("ask seat 3 for")


def test_a_choice_of_several_counts_down(play):
    Path("g.yaml").write_text("""
gamedef: 1
game: g
players: 2
flow: |
  seat(1) choose 2 pair in 1..9:
    say "pair"
  seat(1) choose 1..3 few in 1..9:
    say "few"
  seat(1) choose last in 1..9:
    say "last"
score: 0
""")
    shown = play("g.yaml", 1, 2, 3, "done", 4, players=2).stdout
    asked = [line.split("  ")[0] for line in shown.splitlines() if line.startswith("Choose")]
    assert asked == [
        "Choose 2 numbers (pair):",
        "Choose 1 more number (pair):",
        "Choose 1 to 3 numbers (few):",
        "Choose up to 2 more numbers (few):",
        "Choose a number (last):",
    ]


def test_save_test_keeps_the_last_move_that_stands_and_a_file_can_still_be_called_test(play, tmp_path):
    saves = ["save test", "save test.json", "save test 2.json", 'save "test 3"']
    moves = ["save test Early", "play Bribe", "play Toll", "undo", 'save test "A: #1"']
    result = play(str(Path(__file__).parents[1] / "keeping" / "workshop.yaml"), *saves, *moves, players=2)
    files = {"game.json", "test", "test.json", "test 2.json", "test 3", "a-1.test.yaml"}
    assert {each.name for each in tmp_path.iterdir()} == files and "You have made no move yet" in result.text
    assert '- name: "A: #1"' in (text := Path("a-1.test.yaml").read_text()) and "[play Bribe]" in text


def test_people_at_one_keyboard_get_no_test(cli, tmp_path):
    result = cli("run", "kuhn-poker", "--seats", "human", typed=["1", "save test Peek"])
    assert "only when you play alone" in " ".join(result.stdout.split()) and not list(tmp_path.glob("*.yaml"))
