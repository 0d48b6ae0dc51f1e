"""Which trainings play as `learned`, on games so small that training is brief."""

import json
import re
import shlex
from dataclasses import replace

import pytest

from gamedef.compiled import learning
from gamedef.compiled.league import League
from gamedef.compiled.learning import Training, trained
from gamedef.pipeline import load
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.running.simulation import simulate
from gamedef.playtest.running.trials import Hosts

BRIEF = "learned:0.01"
HIGHER = """
gamedef: 1
game: higher
players: {min: 1, max: 3}
variables: {points: {per: player}}
flow: |
  for p in players:
    p choose size in 1..6:
      p.points = size + random(0..3)
score: me.points
"""

# One player bets. A safe bet always wins, but the long shot pays more.
BETS = """
gamedef: 1
game: bets
players: 2
variables: {chips: {per: player}}
flow: |
  let punter = seat(random(1..2))
  punter choose bet in ["long shot", "safe"]:
    let won = 1 if bet == "safe" else 20 if random(1..4) == 1 else -1
    punter.chips = won
    punter.left.chips = -won
score: me.chips
"""


@pytest.fixture(scope="module")
def higher(tmp_path_factory):
    (path := tmp_path_factory.mktemp("league") / "higher.yaml").write_text(HIGHER)
    return path


@pytest.fixture
def begun(monkeypatch):
    """The trainings that are started from here on."""
    found, begin = [], learning._begun
    monkeypatch.setattr(
        learning, "_begun", lambda machine, which: found.append(which) or begin(machine, which)
    )
    return found


@pytest.mark.parametrize("players", [2, pytest.param(1, marks=pytest.mark.long)])
def test_a_training_that_has_hardly_begun_is_beaten_and_its_equals_are_not(higher, players):
    raw, ripe = Training(0.05, 1, part=0.001), [Training(0.05, 2), Training(0.05, 3)]
    unbeaten, beaten = League(load(higher, players=players).engine).standings([raw, *ripe])
    assert (sorted(unbeaten), beaten) == (ripe, [raw])


def test_a_game_for_stakes_goes_by_what_is_won_and_not_by_how_often(tmp_path):
    (path := tmp_path / "bets.yaml").write_text(BETS)
    raw, ripe = Training(0.05, 1, part=0.001), Training(0.05, 2)
    table = plan_study(path, seats=["learned:0.05#2"]).settings[0].lineup
    assert League(table.game.engine).standings([raw, ripe])[0][0] == ripe
    # Half the time it is the one to bet, and then wins 1 where the long shot wins 4¼.
    careful = Hosts(table, 1, lambda *_: None).trial("plan:bet@bet:safe", 1000)
    assert careful.measure == "score" and careful.lead.low < (1 - 4.25) / 2 < careful.lead.high < 0


def test_a_finalist_has_the_weights_of_a_training_that_never_paused(higher, monkeypatch, begun):
    monkeypatch.setenv("GAMEDEF_CACHE", "off")
    one, other = (load(higher, players=2).engine for _ in range(2))
    best = League(one, jobs=2).champion(Training(0.01, 11))
    assert sorted(each.number for each in begun) == [11, 12, 13, 14] and best.part == 1
    assert bytes(trained(one, best).network) == bytes(trained(other, best).network)


@pytest.mark.long
def test_a_chosen_seed_trains_afresh_and_one_that_was_made_up_does_not(higher, begun):
    game = load(higher, players=2)
    first = simulate(game, 50, seats=BRIEF)
    begun.clear()
    assert replace(simulate(game, 50, seats=BRIEF, seed=first.seed), seconds=0) == replace(first, seconds=0)
    assert begun == []
    for seed in (71, 72):
        simulate(game, 1, seats=BRIEF, seed=seed)
    assert len({each.number for each in begun}) == 8


def test_a_pack_of_strategies_does_not_retrain(higher, begun):
    (pack := higher.with_name("bold.yaml")).write_text(
        "gamedef: 1\npack: bold\nfor: higher.yaml\ndefine: {twice: 2}\n"
        "strategies: {bold: {score: {size: twice * size}}}\n"
    )
    which = Training(0.01, 21)
    plain = bytes(trained(load(higher, players=2).engine, which).network)
    assert bytes(trained(load(higher, players=2, packs=[pack]).engine, which).network) == plain
    assert begun == [which]


@pytest.mark.long
def test_run_shows_the_games_that_learners_played_with_that_seed(higher, cli):
    """A roll that equals the size is a fault, so which game that stops depends on the training."""
    words = higher, "--players", 2, "--seats", BRIEF, "--format", "json", "--seed", 5
    scores = [
        json.loads(cli("run", *words, "--headless", "--index", n).stdout)["scores"][0] for n in range(8)
    ]
    assert (
        json.loads(cli("simulate", *words, "--games", 8).stdout)["seats"][0]["score"]["mean"]
        == sum(scores) / 8
    )
    (faulty := higher.with_name("faulty.yaml")).write_text(
        HIGHER.replace("size + random(0..3)", "1 // (random(1..60) - size)")
    )
    report = playtest(plan_study(faulty, players=[2], seats=[BRIEF]), 400, seed=5, worth=False)
    flags = shlex.split(re.findall("`(--headless.*)`", report.findings[0].text)[0])
    again = cli("run", faulty, "--players", 2, *flags)
    assert again.exit_code == 1 and report.diagnostics[0]["message"] in again.stderr
