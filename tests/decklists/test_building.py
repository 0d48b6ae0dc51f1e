"""`gamedef build`, on generated games whose best list follows from their rules."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from gamedef.building import arena, builder
from gamedef.building.builder import build_list, pool_for
from gamedef.building.results import BuildReport, MatchUp
from gamedef.compiled import learning
from gamedef.playtest.statistics.intervals import Estimate
from gamedef_cli.build_text import build_text

CLANS = ("red", "green", "blue")
QUICK = ("--seats", "random", "--backend", "interpreter", "--seed", 1, "--jobs", 1)


def write_game(cards, lists, checks, score, card_checks=(), **more):
    """Nothing is decided: `score` compares the lists, with a die for luck."""
    for name, lines in lists.items():
        Path(f"{name}.txt").write_text("\n".join(lines))
    family = {"each": "deck", "per": "player", "lists": [f"{name}.txt" for name in lists]}
    game = {
        "gamedef": 1,
        "game": "made",
        "players": 2,
        "card": {"might": {"default": 0}, "clan": {"one_of": ["red", "green", "blue"], "default": "red"}},
        "cards": cards,
        "groups": {"decks": family | more.pop("family", {})},
        "checks": [{"for": "d in decks", "require": check, "why": f"Not {check}."} for check in checks]
        + [{"for": ["d in decks", "c in d.cards"], "require": check, "why": "No."} for check in card_checks],
        "variables": {"luck": {"per": "player"}},
        "flow": "for p in players:\n  p.luck = random(1..12)",
        "score": score,
    }
    Path("made.yaml").write_text(json.dumps(game | more, indent=1))


def planted(seed, kinds, size, **more):
    """Cards of might 4 to 6, but for a strong one, and a useless one that the game's own list holds."""
    random = Random(seed)
    strong, useless, *rest = random.sample([f"Card {n}" for n in range(kinds)], kinds)
    might = {name: random.randint(4, 6) for name in rest} | {strong: 10, useless: 0}
    write_game(
        [{"name": name, "might": might[name]} for name in sorted(might)],
        {"stock": [f"2 {name}" for name in [useless, *rest][: size // 2]]},
        [f"count(d.cards) == {size}"],
        "sum(me.deck.cards.might) + 2 * me.luck",
        ["count(d.cards where it.name == c.name) <= 2"],
        **more,
    )
    return strong, useless


def circle():
    """Red beats green, which beats blue, which beats red."""
    write_game(
        [{"name": clan.title(), "clan": clan, "might": n} for n, clan in enumerate(("blue", "green", "red"))],
        {"stock": ["1 Green"]},
        ["count(d.cards) == 1"],
        "1 if (3 + sum(me.deck.cards.might) - sum(me.left.deck.cards.might)) % 3 == 1 else 0",
    )


def test_it_takes_the_strong_card_and_writes_a_legal_list(desk):
    strong, useless = planted(1, kinds=4, size=2)
    found = desk.json("build", "made.yaml", "-o", "best.yaml", "--games", 240, *QUICK)
    assert found["cards"] == {strong: 2}
    # It leads by 20, and the dice make up 22 at most: one tie in 72 games, and one loss in 144.
    assert found["win_share"]["low"] < 1 - 2 / 144 <= found["win_share"]["high"]
    assert desk.run("validate", "best.yaml").exit_code == 0
    assert f"{strong}: 2" in Path("best.yaml").read_text()
    assert useless not in Path("best.yaml").read_text()


def test_it_says_when_lists_chase_each_other(desk):
    circle()
    result = desk.run("build", "made.yaml", "--games", 150, *QUICK)
    assert "found:\n  1 Red\n" in result.stdout
    assert (
        "chase each other: counter 1 beats the find, which beats Stock, which beats counter 1."
        in result.stdout
    )


def test_ctrl_c_in_the_first_games_keeps_the_best_so_far(desk, monkeypatch):
    def stopped(*words, real=arena.run_batches, **flags):
        return replace(real(*words, **flags), stopped_by="interrupt")

    circle()
    monkeypatch.setattr(arena, "run_batches", stopped)
    desk.write("best.txt", "1 Blue")
    result = desk.run("build", "made.yaml", "-o", "best.txt", "--games", 100, *QUICK, "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["stopped"], found["cards"], found["win_share"]) == (
        130,
        True,
        {"Red": 1},
        None,
    )
    assert Path("best.txt").read_text().endswith("for: made.yaml\n\n1 Red\n")


def test_ctrl_c_before_any_game_replaces_no_list(desk, monkeypatch):
    def stopped(*words, **flags):
        raise KeyboardInterrupt

    circle()
    monkeypatch.setattr(arena, "run_batches", stopped)
    desk.write("best.txt", "1 Blue")
    result = desk.run("build", "made.yaml", "-o", "best.txt", *QUICK)
    assert (result.exit_code, Path("best.txt").read_text()) == (130, "1 Blue")
    assert "began from this list:\n  1 Green" in result.stdout


def test_a_card_that_breaks_the_rules_is_told_of_and_left(desk):
    write_game(
        [{"name": "Ant", "might": 2}, {"name": "Bee", "might": 1}, {"name": "Void"}],
        {"stock": ["1 Ant"]},
        ["count(d.cards) == 1"],
        "100 // sum(me.deck.cards.might) + me.luck",
    )
    result = desk.run("build", "made.yaml", "--games", 60, *QUICK, "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["cards"], found["first_fault"]["cards"]) == (1, {"Bee": 1}, {"Void": 1})


def test_cards_of_one_name_are_told_apart(desk):
    write_game(
        [{"name": "Ant"}], {"stock": ["1 made/Ant"]}, ["count(d.cards) == 1"], "sum(me.deck.cards.might)"
    )
    desk.write("big.yaml", "{gamedef: 1, pack: big, for: made.yaml, cards: [{name: Ant, might: 5}]}")
    found = desk.json("build", "made.yaml", "--pack", "big.yaml", "-o", "best.txt", "--games", 30, *QUICK)
    assert (found["cards"], found["win_share"]["value"]) == ({"big/Ant": 1}, 1)
    assert "It has cards of `big`" in Path("best.txt").read_text()


@pytest.mark.parametrize("name", ["made.yaml", "race.yaml", "stock.txt", "shopping.txt", "notes.md"])
def test_it_replaces_nothing_but_a_deck_list_that_it_does_not_read(desk, name):
    circle()
    desk.write("shopping.txt", "2 eggs\n6 apples\n")
    desk.write("notes.md", "1 Red")
    before = Path(name).read_bytes()
    result = desk.run("build", "made.yaml", "-o", name)
    assert (result.exit_code, Path(name).read_bytes()) == (2, before)
    assert "left alone" in result.stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["hearts"], "is not played with deck lists"),
        (["race.yaml"], "nothing to build against"),
        (["made.yaml", "--seats", "serch"], "Did you mean `search`?"),
    ],
)
def test_a_request_that_cannot_be_met_is_explained(desk, words, said):
    circle()
    result = desk.run("build", *words)
    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize("lists", [{}, {"stock": ["1 Ant"]}])
def test_checks_that_no_list_can_meet_are_explained(desk, lists):
    write_game([{"name": "Ant"}], lists, ["count(d.cards) == 1", "count(d.cards) == 2"], "me.luck")
    result = desk.run("build", "made.yaml")
    assert (result.exit_code, "No list was found that the checks accept" in result.stderr) == (1, True)


@pytest.mark.long
@pytest.mark.parametrize(("seed", "players"), [(2, 2), (3, 3)])
def test_plants_at_random_are_found_in_a_larger_pool(desk, seed, players):
    strong, useless = planted(seed, kinds=14, size=8, players=players)
    found = build_list(pool_for("made.yaml"), 4000, bot="random", seed=seed, backend="interpreter")
    assert (found.cards[strong], sum(found.cards.values()), max(found.cards.values())) == (2, 8, 2)
    assert useless not in found.cards


@pytest.mark.long
def test_it_crosses_to_a_better_faction_within_a_budget_and_says_that_it_rules(desk):
    cards = [
        {"name": f"{clan} {n}", "clan": clan, "might": n + 3 * (clan == "blue")}
        for clan in ("red", "green", "blue")
        for n in range(4)
    ]
    write_game(
        cards,
        {"stock": ["side: red", "2 red 1", "1 red 3"]},
        ["count(d.cards) == 3", "all(d.cards where it.clan == d.side)", "sum(d.cards.might) <= 14"],
        "sum(me.deck.cards.might) + me.luck",
        family={"fields": {"side": {"one_of": ["red", "green", "blue"]}}},
    )
    found = desk.json("build", "made.yaml", "-o", "best.txt", "--games", 5000, *QUICK)
    might = {card["name"]: card["might"] for card in cards}
    assert sum(might[name] * count for name, count in found["cards"].items()) == 14
    assert (found["fields"], found["verdict"]) == ({"side": "blue"}, "rules")
    assert desk.run("validate", "best.txt").exit_code == 0


@pytest.mark.long
def test_it_learns_which_cards_each_hero_may_hold(desk):
    """No hero is named after a clan, and neither clan has cards enough without the green ones."""
    random = Random(5)
    cards = [{"name": f"Card {n}", "clan": CLANS[n % 3], "might": random.randint(4, 6)} for n in range(12)]
    cards[random.choice(range(2, 12, 3))]["might"] = 20
    write_game(
        cards,
        {"stock": ["hero: ann", *(f"2 Card {n}" for n in (0, 3, 6, 1, 4))]},
        ["count(d.cards) == 10"],
        "sum(me.deck.cards.might) + 2 * me.luck",
        family={"fields": {"hero": {"one_of": ["ann", "bob"]}}},
        card_checks=[
            "count(d.cards where it.name == c.name) <= 2",
            "c.clan == green or c.clan == (red if d.hero == ann else blue)",
        ],
    )
    found = desk.json("build", "made.yaml", "-o", "best.yaml", "--games", 3000, *QUICK)
    strong = max(cards, key=lambda card: card["might"])["name"]
    assert (found["fields"], found["cards"][strong]) == ({"hero": "bob"}, 2)
    assert desk.run("validate", "best.yaml").exit_code == 0


@pytest.mark.long
def test_a_seed_gives_one_result_on_any_workers_with_a_card_that_is_set(desk):
    distributed = pytest.importorskip("distributed")
    _, useless = planted(4, kinds=4, size=2)
    desk.write("mine.txt", "1 Card 0\n1 Card 1")
    words = [
        "build",
        "made.yaml",
        "--against",
        "mine.txt",
        "--set",
        f"{useless}.might=30",
        "--games",
        200,
        *QUICK[:-2],
    ]
    alone = desk.json(*words, "--jobs", 1)
    assert (alone["cards"], alone["against"][0]["name"]) == ({useless: 2}, "Mine")
    assert desk.json(*words, "--jobs", 3) == alone
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert desk.json(*words, "--cluster", cluster.scheduler_address) == alone


@pytest.mark.long
def test_one_learner_plays_every_round_and_finds_a_card_that_takes_skill(desk, monkeypatch):
    """At random, the Bow is worth less than the Club. Aimed, it always wins."""
    write_game(
        [{"name": "Bow", "might": 1}, {"name": "Club", "clan": "blue"}, {"name": "Twig"}],
        {"stock": ["1 Club"]},
        ["count(d.cards) == 1"],
        "me.luck + 5 * count(me.deck.cards where it.clan == blue)",
        actions={
            "shoot": {
                "choose": {"aim": "1..6"},
                "do": "me.luck = 20 * sum(me.deck.cards.might) if aim == 4 else 0",
            }
        },
        flow="take turns:\n  act shoot\n  if me.seat == 2:\n    end game",
    )
    trainings = []
    real = learning._trained
    monkeypatch.setattr(learning, "_trained", lambda *words: trainings.append(words[1]) or real(*words))
    monkeypatch.setattr(builder, "usual_challenges", lambda cards: (0, 0))
    monkeypatch.setenv("GAMEDEF_CACHE", "off")
    found = build_list(pool_for("made.yaml"), 300, bot="learned:0.05#1", seed=1)
    assert (found.cards, found.win_share.low > 0.9) == ({"Bow": 1}, True)
    assert len(trainings) == 2  # for the search, and for the measurement


def test_a_printed_interval_is_never_narrower_than_the_measured_one():
    won = Estimate(0.61, 0.586, 0.634)
    report = BuildReport(
        "race", 1, "random", {"Goat": 2}, {}, won, (MatchUp("Hares", won, 1600),), games=1600
    )
    assert "61% ± 3 against Hares" in build_text(report, None)
