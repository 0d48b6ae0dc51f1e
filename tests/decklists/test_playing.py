"""Lists at the table. In race.yaml six Snails score 6, six Goats 12 and six Horses 18."""

import pickle
import shutil
from collections import Counter
from itertools import permutations
from pathlib import Path
from threading import Event

import pytest

import gamedef
from gamedef.playtest.report import plan_study

QUICK = ("--backend", "interpreter", "--seats", "random", "--seed", 1)


@pytest.fixture
def lists(desk):
    return [desk.write(f"lists/{name.lower()}s.txt", f"6 {name}") for name in ("Snail", "Goat", "Horse")]


def flags(*paths):
    return [word for path in paths for word in ("--decklist", path)]


@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_lists_are_seated_in_order_and_may_meet_themselves(lists, backend):
    game = gamedef.load("race.yaml", decklists=[lists[2], lists[0], lists[2]], backend=backend)
    summary = gamedef.simulate(pickle.loads(pickle.dumps(game)), 5, seed=1)
    assert [seat.score.mean for seat in summary.seats] == [18, 6, 18]
    assert {group.name: group.win_share for group in summary.groups} == {
        "Horses": 0.5,
        "Snails": 0,
        "Horses 2": 0.5,
    }


def test_the_games_own_lists_fill_the_other_seats(desk, lists):
    desk.change(
        "race.yaml", "per: player}\ncards", "per: player, lists: [lists/snails.txt, lists/goats.txt]}\ncards"
    )
    assert sorted(gamedef.load("race.yaml").start(1).view(1).groups[seat] for seat in (1, 2)) == [
        ("Goats",),
        ("Snails",),
    ]
    game = gamedef.load("race.yaml", decklists=lists[2:])
    met = {tuple(game.start(seed).view(1).groups[seat][0] for seat in (1, 2)) for seed in range(12)}
    assert met == {("Horses", "Snails"), ("Horses", "Goats")}
    report = desk.json("playtest", "race.yaml", *flags(lists[2]), "--games", 8, *QUICK)
    assert {(m["group"], m["against"], m["games"]) for m in report["settings"][0]["match_ups"]} == {
        ("Horses", "Snails", 4),
        ("Horses", "Goats", 4),
    }


def test_too_many_lists_too_few_and_a_bad_one(desk, lists):
    assert desk.run("run", "race.yaml", *flags(*lists, lists[0])).exit_code == 2
    assert "mirror match" in desk.run("run", "race.yaml", *flags(lists[0])).stderr
    refused = desk.run("simulate", "race.yaml", *flags(lists[0], desk.write("short.txt", "5 Goat")))
    assert (
        refused.exit_code == 1 and "short.txt:1:1: error[failed-check]: Short has 5 cards." in refused.stderr
    )
    assert "--decklist" in desk.run("run", "examples/swarm.yaml").stderr


def test_a_save_holds_its_lists(desk):
    table = ["drafts/duel/duel.yaml", *flags("examples/fortress.txt", "examples/swarm.yaml")]
    played = desk.json("run", *table, "--seed", 3, "--save", "game.json")
    shutil.rmtree("examples")
    shutil.rmtree("drafts")
    session = gamedef.Session.resume("game.json")
    assert session.state.is_over and list(session.state.scores()) == played["scores"]
    assert [session.view(1).groups[seat] for seat in (1, 2)] == [("Fortress",), ("Swarm",)]


def test_every_list_meets_every_other_from_each_seat_with_each_bot(lists):
    study = plan_study(
        "race.yaml", decklists=lists, players=[2], seats=["random", "search:1"], backend="interpreter"
    )
    lineup = study.settings[0].lineup
    batches = [range(5), range(5, 7), range(7, 12)]
    records = [record for games in batches for record in lineup.matches(1, Event()).records(games)]
    assert {record.scores for record in records[:6]} == set(permutations([6, 12, 18], 2))
    assert set(Counter((r.scores, lineup.bots_in(r.index)[0]) for r in records).values()) == {1}


def test_the_winner_is_ahead_whatever_the_scores(desk, lists):
    desk.change("race.yaml", "score: sum(me.track.speed)", "wins: sum(me.track.speed) == 6")
    report = desk.json("playtest", "race.yaml", *flags(*lists[:2]), "--games", 2, *QUICK)
    [pair] = report["settings"][0]["match_ups"]
    assert (pair["group"], pair["ahead"]["value"]) == ("Snails", 1)


def test_the_match_up_table(desk, lists):
    words = ["playtest", "race.yaml", *flags("lists"), "--games", 1, *QUICK]
    report = desk.json(*words)
    assert (report["games"], report["decklists"]) == (6, ["Goats", "Horses", "Snails"])
    [measures] = report["settings"]
    assert {(m["group"], m["against"], m["games"], m["ahead"]["value"]) for m in measures["match_ups"]} == {
        ("Horses", "Goats", 2, 1),
        ("Horses", "Snails", 2, 1),
        ("Goats", "Snails", 2, 1),
    }
    assert [seat["win_share"]["value"] for seat in measures["seats"]] == [0.5, 0.5]
    table = desk.run(*words, "--html", "report.html").stdout.partition("Match-up table")[2].splitlines()[1:5]
    assert [[word for word in row.split() if word[-1] in "s%-"] for row in table] == [
        ["Horses", "Goats", "Snails"],
        ["Horses", "-", "100.0%", "100.0%"],
        ["Goats", "0.0%", "-", "100.0%"],
        ["Snails", "0.0%", "0.0%", "-"],
    ]
    assert '<th scope="row">Goats</th><td>0.0% ± ' in Path("report.html").read_text()
