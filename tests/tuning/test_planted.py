"""Packs with planted answers. In Tug of War one point of strength is worth 4.9 points of win share."""

import re
import shutil
from itertools import product
from pathlib import Path

import pytest

from gamedef.compiled.totals import Sums, Totals
from gamedef.pipeline import load
from gamedef.tuning import tables
from gamedef.tuning.goals import figures_of, read_goals

GIANTS = "tug.yaml --pack giants.yaml --pick Giant"
QUICK = f"{GIANTS} --seats smart --games 10000"
long = pytest.mark.long


def share(edge):
    """Of one who adds `edge` to a twenty-sided die, against one who adds nothing."""
    rolls = list(product(range(1, 21), repeat=2))
    return sum((mine + edge > theirs) + (mine + edge == theirs) / 2 for mine, theirs in rolls) / len(rolls)


def assert_measured(outcome, expected):
    (figure,) = outcome["figures"]
    assert abs(figure["value"] - expected) < 1.5 * (figure["high"] - figure["low"]) / 2


@pytest.mark.parametrize(
    ("table", "planted"),
    [
        pytest.param(QUICK, 7, id="too high"),
        pytest.param(
            f"{GIANTS} --seats learned:0.2 --games 10000", 0, marks=long, id="too low, for learners"
        ),
        pytest.param(GIANTS, 7, marks=long, id="with the judge"),
    ],
)
def test_a_number_too_high_or_too_low_is_put_right(tuned, plant, table, planted):
    fair = Path("giants.yaml").read_bytes()
    plant("boost: {default: 2", f"boost: {{default: {planted}")
    report = tuned(f"{table} --vary boost=0..9 --write")
    assert (report["best"], report["met"], report["written"]) == ({"boost": 2}, True, ["giants.yaml"])
    assert report["judge"]["bot"] == report["bots"][0] if table == GIANTS else report["judge"] is None
    assert (report["after"]["trainings"] >= 4) == report["bots"][0].startswith("learned")
    assert_measured(report["before"], share(planted - 2))
    assert_measured(report["after"], 0.5)
    assert Path("giants.yaml").read_bytes() == fair
    (chart,) = report["charts"]
    assert [point["at"] for point in chart["points"]] == list(range(10))
    assert all(abs(point["value"] - share(point["at"] - 2)) < 0.035 for point in chart["points"])


@long
def test_two_numbers_that_interact(tuned, plant):
    """Neither can mend it alone, as 12 is no multiple of 5 or 7."""
    plant("arms: {default: 3", "arms: {default: 5")
    plant("reach: {default: 4", "reach: {default: 7")
    report = tuned(f"{QUICK} --vary arms --vary reach")
    assert report["best"] in ({"arms": 2, "reach": 6}, {"arms": 3, "reach": 4}, {"arms": 4, "reach": 3})
    assert report["settings"] < report["grid"] / 2


@long
def test_of_several_answers_the_smallest_change_wins(tuned, plant):
    """Boots count double, so two steps of 10 do what four of 9 would."""
    plant("boost: {default: 2", "boost: {default: 6")
    assert tuned(f"{QUICK} --vary boost --vary boots")["best"] == {"boost": 6, "boots": -2}


@pytest.mark.parametrize(
    ("vary", "nearest", "edge"),
    [("boost=5..9", [5], 3), pytest.param("boots", [-2, -3], 1, marks=long)],
    ids=["out of range", "between two values"],
)
def test_it_says_when_no_setting_is_fair(tuned, plant, vary, nearest, edge):
    plant("boost: {default: 2", "boost: {default: 7")
    unfair = Path("giants.yaml").read_bytes()
    report = tuned(f"{QUICK} --vary {vary} --write", exits=1)
    assert not report["met"] and list(report["best"].values())[0] in nearest
    assert abs(abs(report["after"]["figures"][0]["value"] - 0.5) - (share(edge) - 0.5)) < 0.03
    assert Path("giants.yaml").read_bytes() == unfair


@long
def test_a_cards_field_and_the_report_in_words(cli, plant):
    plant("might: 3", "might: 5")
    text = cli(f"{QUICK} --vary Club.might=2..5 --seed 1").stdout
    assert "Change Club.might from 5 to 3. That meets `fair`." in text
    line = int(re.search(r"edit giants.yaml:(\d+); or run this again", text)[1])
    assert "might: 5" in Path("giants.yaml").read_text("utf-8").splitlines()[line - 1]
    rows = [line.split() for line in text.splitlines() if "*" in line]
    assert [(row[0], row[-1]) for row in rows if row[-1].isalpha()] == [("3", "best"), ("5", "now")]


@long
def test_a_fair_pack_is_left_alone_and_its_options_are_the_default(tuned):
    report = tuned(f"{QUICK} --set arms=3 --set reach=4 --set head_start=4")
    assert report["best"] == report["before"]["values"] == {"boost": 2, "boots": 0}
    assert "add --goal seats" in report["notes"][-1]


@long
def test_a_card_that_deck_lists_hold(tuned):
    """The faster list always wins, so only equal speeds are fair."""
    shutil.copy(Path(__file__).parents[1] / "decklists/race.yaml", ".")
    Path("goats.txt").write_text("6 Goat")
    Path("horses.txt").write_text("3 Horse\n3 Xerus")
    lists = "--decklist goats.txt --decklist horses.txt"
    assert tuned(f"race.yaml {lists} --seats random --vary Horse.speed=3..4")["best"] == {"Horse.speed": 4}


@long
def test_several_goals_at_several_sizes(tuned, plant):
    """A round is a turn for each, so only 10 give both two and three players from 20 to 30."""
    plant("head_start: {default: 0", "head_start: {default: 3", "tug.yaml")
    report = tuned("tug.yaml --seats smart --games 10000 --players 2-3 --goal seats --goal turns=20..30")
    assert report["best"] == {"head_start": 0, "rounds": 10}
    assert [(chart["goal"], chart["number"]) for chart in report["charts"]] == list(
        product(["seats", "turns=20..30"], ["head_start", "rounds"])
    )


@long
def test_a_solo_game_is_won_as_often_as_asked(tuned, cli):
    Path("solo.yaml").write_text(
        "{gamedef: 1, game: solo, players: 1, options: {need: {default: 2, min: 1, max: 20}},"
        "variables: {die: {}}, flow: die = random(1..20), wins: die >= need}"
    )
    assert tuned("solo.yaml --seats random --goal win=40%")["best"] == {"need": 13}
    assert "use --goal win=40%" in cli("solo.yaml --seats random").stderr


@long
def test_settings_that_break_the_game_are_passed_over(tuned, plant):
    plant("boost: {default: 2", "boost: {default: 4")
    plant("heroes:", "checks: [{require: boost < 8, why: Too much.}]\nheroes:")
    plant("2 * boots", "2 * boots + 0 * (1 // boost)")
    report = tuned(f"{QUICK} --vary boost")
    assert report["best"] == {"boost": 2}
    assert any("3 settings could not be played" in note for note in report["notes"])
    assert [point["at"] for point in report["charts"][0]["points"]] == list(range(1, 8))


def test_too_few_games_prove_nothing_and_jobs_change_nothing(tuned):
    words = f"{GIANTS} --seats smart --games 100 --vary boost=1..3"
    one, three = (tuned(f"{words} --jobs {jobs}", exits=1) | {"seconds": 0} for jobs in (1, 3))
    assert one == three and "can't show that a goal is met" in one["notes"][-1]


def test_a_figure_inside_the_goal_is_not_met_until_its_interval_is(tuned, plant):
    plant("boost: {default: 2", "boost: {default: 9")
    unfair = Path("giants.yaml").read_bytes()
    report = tuned(f"{GIANTS} --seats smart --games 1100 --vary boost=2..2 --write", exits=1)
    (figure,) = report["after"]["figures"]
    assert 0.47 < figure["value"] < 0.53 and not 0.47 <= figure["low"] <= figure["high"] <= 0.53
    assert (report["met"], figure["met"], Path("giants.yaml").read_bytes()) == (False, False, unfair)


def test_trainings_that_differ_keep_a_goal_from_being_met():
    def met(*percents):
        wins = [Sums(10**6, each * 10**4, each * 10**4) for each in percents]
        parts = [Totals({("won",): each}) for each in wins]
        (figure,) = figures_of(
            read_goals(["win=22..28%"]), load("tug.yaml", backend="interpreter"), (), parts
        )
        return figure.met

    assert met(25, 25, 25, 25) and not met(20, 30, 20, 30)


def test_an_interrupted_run_changes_nothing(cli, plant, monkeypatch):
    plant("boost: {default: 2", "boost: {default: 3")
    unfair, count = Path("giants.yaml").read_bytes(), tables._count

    def until_the_answer(bots, *rest):
        if bots.lineups[0].game.definition.bundle["options"]:
            raise KeyboardInterrupt
        return count(bots, *rest)

    monkeypatch.setattr(tables, "_count", until_the_answer)
    result = cli(f"{QUICK} --vary boost=2..3 --write")
    assert (result.exit_code, result.stdout, Path("giants.yaml").read_bytes()) == (130, "", unfair)


@long
def test_a_cluster_gives_the_same_report(tuned, plant):
    distributed = pytest.importorskip("distributed")
    plant("might: 3", "might: 4")
    words = f"{GIANTS} --seats learned:0.05 --games 10000 --vary Club.might=3..4 --vary boots=0..1"
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = tuned(f"{words} --cluster {cluster.scheduler_address}")
    assert remote["best"] == {"Club.might": 3, "boots": 0}
    assert remote | {"seconds": 0} == tuned(words) | {"seconds": 0}
