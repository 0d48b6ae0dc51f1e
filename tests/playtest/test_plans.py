"""How winners play, on games whose best plans are known by construction."""

import pytest

from gamedef.bots.agendas import search
from gamedef.compiled import learning
from gamedef.pipeline import load
from gamedef.playtest.output.markdown import report_markdown
from gamedef.playtest.output.page import report_page
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.running import trials
from gamedef.playtest.running.challenges import best_judge
from gamedef.playtest.running.simulation import simulate
from gamedef_cli.playtest_text import report_text

# Each player takes six cards, and a die adds luck. A set of one kind scores its worth times its size squared.
SETS = """
players: 2
card: {worth: {min: 0, max: 9}}
cards:
  - {name: Gold <b>, worth: 3, copies: 12}
  - {name: Gems, worth: %d, copies: 12}
  - {name: Mud, worth: 0, copies: 12}
zones: {supply: {ordered: false}, pile: {per: player, seen_by: owner}}
variables: {luck: {per: player}}
actions:
  take: {choose: {card: supply}, do: move card to me.pile}
setup: move cards to supply
flow: |
  repeat 6 times:
    for p in players: p act take
  for p in players: p.luck = random(1..20)
score: me.luck + sum(c.worth * count(me.pile where it.name == c.name) for c in me.pile)
"""

# Rock, paper and scissors, and two signs that always lose.
SIGNS = """
players: 2
variables: {shown: {per: player, seen_by: owner, min: 0, max: 4}}
flow: |
  for p in players:
    p secretly choose sign in 0..4:
      p.shown = sign
score: -1 if me.shown > 2 else 1 if me.shown == (me.left.shown + 1) % 3 else 0
"""

# Only an answer that equals the die scores, and a few rules can't say that of thirty faces.
ECHO = """
players: 2
variables: {die: {}, points: {per: player}}
flow: |
  repeat 3 times:
    for p in players:
      die = random(1..30)
      p choose echo in 1..30:
        if echo == die: p.points += 1
score: me.points
strategies: {parrot: {score: {echo: -abs(echo - die)}}}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The games are so small that a fraction of the usual work does, and `search` is left out."""
    monkeypatch.setattr(learning, "DECISIONS", 50_000)
    monkeypatch.setattr(search, "WORK", search.WORK // 15)
    monkeypatch.setattr(trials, "TRIAL_PLAYOUT_DECISIONS", 0)

    def write(text):
        (path := tmp_path / "planned.yaml").write_text(f"gamedef: 1\ngame: planned\n{text}")
        return path

    return write


def reported(path, **table):
    return playtest(plan_study(path, **table), 200, seed=1, worth=False)


@pytest.mark.long
def test_a_plan_that_beats_all_others_is_named_and_can_be_pasted(game):
    report = reported(path := game(SETS % 1))
    (plan,) = report.settings[0].plans
    assert plan.text in ("take Gold <b>", "take the card with the highest worth")
    assert plan.dominates and plan.win_share.high > 0.5 and report.verdict.endswith("One plan dominates.")
    assert [each.kind for each in report.findings if "plan" in each.kind] == ["dominant-plan"]
    assert "How winners play" in report_text(report, 100) and plan.text in report_text(report, 999)
    assert "<b>" not in report_page(report) and "    strategies:" in report_markdown(report)
    path.write_text(path.read_text() + plan.strategy)
    summary = simulate(load(path, backend="interpreter"), 5, seats="winning_plan", seed=1)
    assert summary.seats[0].score.mean > 3 * 6 * 6


@pytest.mark.long
def test_no_plan_dominates_where_there_are_two_equal_ways(game):
    report = reported(game(SETS % 3))
    one, other = report.settings[0].plans
    assert not (one.dominates or other.dominates) and "dominates" not in report.verdict
    assert one.rival == pytest.approx(0.5, abs=0.06)


@pytest.mark.long
def test_no_plan_dominates_where_each_has_its_answer(game):
    plans = reported(game(SIGNS)).settings[0].plans
    assert not any(each.dominates for each in plans) and plans[0].rival > 0.7


@pytest.mark.long
def test_a_plan_that_loses_badly_is_not_how_winners_play(game):
    report = reported(game(ECHO))
    assert report.judge.bot == "parrot" and report.settings[0].plans == ()
    assert "no tips on how to win" in report_text(report, 2000)


@pytest.mark.long
def test_a_solo_plan_is_measured_by_its_score_at_every_setting(game):
    rules = SETS.replace("players: 2", "players: {min: 1, max: 2}") % 1
    alone, pair = (m.plans for m in reported(game(rules), players=[1, 2]).settings)
    assert (alone[0].win_share, alone[0].dominates) == (None, False)
    assert alone[0].score == pytest.approx(3 * 6 * 6 + 10.5, abs=1)
    assert pair[0].bot == alone[0].bot and pair[0].win_share.high > 0.5


@pytest.mark.long
def test_a_challenger_that_is_beaten_in_its_turn_gives_way(game):
    """`bold` always beats those who lack a code, and `sly` mostly does; but `sly` mostly beats `bold` too."""
    path = game("""
players: 2
variables: {dialled: {per: player}, turned: {per: player}, die: {}}
flow: |
  for p in players:
    repeat 8 times:
      p choose digit in 0..9:
        p.dialled = p.dialled * 10 + digit
        p.turned += 1
  die = random(1..10)
score: 2 if me.dialled == 52963074 else (3 if die > 2 else 0) if me.dialled == 63074185 else 1
strategies:
  bold: {score: {digit: -abs(digit - (5 + 7 * me.turned) % 10)}}
  sly: {score: {digit: -abs(digit - (6 + 7 * me.turned) % 10)}}
""")
    judge = best_judge(plan_study(path, seats=["random"]).settings[0].lineup, 1, lambda *_: None)
    first, again = ({each.bot: each.result for each in own} for own in (judge.trials, judge.rematches))
    assert (first["bold"], first["sly"]) == (1, pytest.approx(0.8, abs=0.04))
    assert (judge.bot, again["bold"]) == ("sly", pytest.approx(0.2, abs=0.04))
