"""`--goal cards`, on a shop where a card's fair price is half its fame, and on games with faults planted."""

import json
import re
import shlex
from contextlib import nullcontext
from pathlib import Path

import pytest

from gamedef.playtest.report import plan_study, playtest
from gamedef.tuning import price_trials
from planted_games import SHOP_RULES, planted

SHOP = f"""
gamedef: 1
game: shop
players: 2
card: {{cost: {{min: 0, max: 8, default: 0}}, fame: {{min: 0}}}}
cards: wares.csv
{SHOP_RULES}"""
FAIR = "Name,Cost,Fame,Qty\r\n" + "".join(
    f"W{n},{cost},{2 * cost},2\r\n" for n, cost in enumerate((1, 1, 2, 2, 3, 3, 4, 4, 6, 6))
)
BARGAIN, SWINDLE = "Bargain, 1 ,12,2\r\n", "Swindle,7,4,2\r\n"
CARDS = "shop.yaml --goal cards --seats best --games 16000"


@pytest.fixture
def shop():
    def write(*rows, pack=None):
        Path("shop.yaml").write_text(SHOP)
        Path("wares.csv").write_bytes("".join([FAIR, *rows]).encode())
        Path("extra.yaml").write_text(f"gamedef: 1\npack: extra\nfor: shop.yaml\n{pack or ''}")

    return write


def sheet():
    return Path("wares.csv").read_bytes().decode().removeprefix(FAIR)


def test_the_outliers_get_their_fair_prices_and_nothing_else_changes(shop, cli, tuned):
    shop(BARGAIN, SWINDLE)
    result = cli(f"{CARDS} --seed 1 --write")
    assert result.exit_code == 0
    assert "Change Bargain.cost from 1 to 6 and Swindle.cost from 7 to 2. That meets" in result.stdout
    assert sheet() == "Bargain, 6 ,12,2\r\nSwindle,2,4,2\r\n"
    again = tuned(f"{CARDS} --write")
    assert (again["met"], again["best"], again["written"], again["settings"]) == (True, {}, [], 1)


def test_without_write_it_says_which_lines_to_change(shop, cli, monkeypatch):
    steps = []
    monkeypatch.setattr(
        "gamedef_cli.commands.tune.logged_progress", lambda _: nullcontext(lambda step, _: steps.append(step))
    )
    shop(BARGAIN, SWINDLE)  # after a header and ten wares
    assert "edit wares.csv:12 and wares.csv:13; or run this again" in cli(f"{CARDS} --seed 1").stdout
    assert sheet() == BARGAIN + SWINDLE
    assert steps and not re.search("[:%]", "".join(steps)), "the log adds a colon and the part done"


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("--vary W1.fame=1..4", "`W1.fame` is not one"),
        ("--vary W1.cost --vary w1.cost=0..3", "are one number"),
        ("--vary W1.cost --set W1.cost=2", "both set and varied"),
        ("--pack extra.yaml", "No card of `extra` is at this table with a price"),
    ],
)
def test_a_bad_request(shop, cli, words, error):
    shop()
    result = cli(f"{CARDS} {words}")
    assert result.exit_code == 2 and error in result.stderr


def test_too_few_games_prove_nothing(shop, tuned):
    shop(BARGAIN, SWINDLE)
    report = tuned(CARDS.replace("16000", "100"), exits=1)
    assert not report["met"] and "Allow more with --games" in report["notes"][0]


def test_ctrl_c_keeps_the_best_so_far_and_writes_nothing(shop, cli, monkeypatch):
    def stopped(*_):
        raise KeyboardInterrupt

    shop(BARGAIN, SWINDLE)
    monkeypatch.setattr(price_trials, "build", stopped)
    result = cli(f"{CARDS} --seed 1 --write")
    assert result.exit_code == 130 and sheet() == BARGAIN + SWINDLE
    assert "not confirmed" in result.stdout and "--set Bargain.cost=6" in result.stdout


@pytest.mark.long
def test_any_jobs_give_the_same(shop, tuned):
    shop(BARGAIN, SWINDLE)
    assert tuned(f"{CARDS} --jobs 1") | {"seconds": 0} == tuned(f"{CARDS} --jobs 3") | {"seconds": 0}


@pytest.mark.long
def test_only_a_named_packs_cards_change_and_the_playtest_names_the_rest(shop, tuned):
    shop(SWINDLE, pack="cards: [{name: Gift, fame: 10, copies: 2}]")
    step = playtest(plan_study("shop.yaml", packs=["extra.yaml"], seats=["best"]), 3000, seed=1).next_steps[1]
    offered = " ".join(shlex.split(step.command)[2:])
    assert tuned(f"{offered} --seats best --games 16000")["best"] == {"Gift.cost": 5, "Swindle.cost": 2}
    report = tuned(f"{CARDS} --pack extra.yaml --write")
    assert report["best"] == {"Gift.cost": 5} and "Swindle" in report["notes"][0]
    assert "{name: Gift, cost: 5, fame: 10" in Path("extra.yaml").read_text() and sheet() == SWINDLE


@pytest.mark.long
def test_a_card_that_no_price_in_its_range_mends(shop, tuned):
    shop(BARGAIN, SWINDLE)
    report = tuned(f"{CARDS} --vary Bargain.cost=0..2 --vary Swindle.cost --write", exits=1)
    assert report["best"] == {"Bargain.cost": 2, "Swindle.cost": 2} and sheet() == BARGAIN + SWINDLE
    assert list(report["left"]) == ["Bargain"] and "at 2 it still plays like 6" in report["left"]["Bargain"]
    assert report["notes"][-1].endswith("use --vary Swindle.cost=0..8")


@pytest.mark.long
def test_a_price_that_is_shared_with_a_fair_card_or_not_written_is_left(shop, tuned):
    pack = (
        "cards: [{name: Dud, cost: &low 1, fame: 2, copies: 2}, {name: Gem, cost: *low, fame: 12, copies: 2}]"
    )
    shop("Blank,,12,2\r\n", pack=pack)
    report = tuned(f"{CARDS} --pack extra.yaml --write", exits=1)
    assert "Give each its own" in report["left"]["Dud and Gem"] and not report["written"]
    assert "not written as a number of its own" in tuned(CARDS, exits=1)["left"]["Blank"]


@pytest.mark.long
def test_a_price_that_is_a_sum_at_two_sizes_of_table(shop, plant, tuned):
    shop(pack="cards: [{name: Gem, cost: 1, gems: 0, fame: 14, copies: 3}]")
    plant("players: 2", "players: {min: 2, max: 3}", "shop.yaml")
    plant("default: 0}, fame", "default: 0, price: true}, gems: {default: 0, price: true}, fame", "shop.yaml")
    report = tuned(
        f"{CARDS} --pack extra.yaml --players 2-3 --vary Gem.cost=0..4 --vary Gem.gems=0..2 --write"
    )
    assert "cost: 4, gems: 2," in Path("extra.yaml").read_text()
    assert [figure["players"] for figure in report["after"]["figures"]] == [2, 3]
    assert "Gem plays like 7. Its range ends at 6, which is near enough." in report["notes"]


@pytest.mark.long
def test_a_price_with_a_fault_is_passed_over(shop, plant, tuned):
    shop("Swindle,8,0,2\r\n")
    plant("  move cards to shop", "  move cards where 9 // it.cost > 0 to shop", "shop.yaml")
    report = tuned(CARDS, exits=1)
    assert report["best"]["Swindle.cost"] > 0
    assert any(note.startswith("Swindle.cost=0 could not be played") for note in report["notes"])


@pytest.mark.long
def test_learners_reprice_the_plants_and_a_fresh_playtest_names_only_the_combo(folder, tuned):
    game = planted(folder, "dealt", seed=3)
    report = tuned("planted.yaml --goal cards --seats learned:0.1 --games 30000 --write")
    cards = [json.loads(line[4:]) for line in game.path.read_text().splitlines() if line.startswith('  - {"')]
    cards = {card["name"]: card for card in cards}
    assert {name.split(".")[0] for name in report["best"]} == {*game.strong, *game.weak}
    for name, price in report["best"].items():
        name, field = name.split(".")
        assert cards[name][field] == price and abs(price - (cards[name]["fame"] - 1)) <= 1
    assert report["combos"] == [list(game.combo)] and report["after"]["trainings"] >= 4
    fresh = playtest(plan_study(game.path, seats=["learned:0.1"]), 8000, seed=2)
    assert [each.kind for each in fresh.findings if "card" in each.kind or each.kind == "combo"] == ["combo"]
