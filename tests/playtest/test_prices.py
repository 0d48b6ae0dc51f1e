"""Strength and price, on games whose faults are planted and on one small enough to work out."""

import json
import re
import shlex
from dataclasses import replace

import pytest

import gamedef
from gamedef.playtest.analysis.limits import not_judged
from gamedef.playtest.analysis.prices import CARD_KINDS, card_steps, cards_in_line
from gamedef.playtest.output import digest, sections
from gamedef.playtest.output.markdown import report_markdown
from gamedef.playtest.output.page import report_page
from gamedef.playtest.pricing.appraisal import _curve
from gamedef.playtest.pricing.appraiser import Appraiser
from gamedef.playtest.pricing.effects import Effect, strengths
from gamedef.playtest.pricing.experiments import Bars
from gamedef.playtest.pricing.market import candidates
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.statistics.intervals import Estimate
from gamedef.source.diagnostics import GameError
from gamedef_cli.output import logged_progress
from gamedef_cli.playtest_text import report_text
from planted_games import SHAPES, SHOP_RULES, planted

STALL = """
gamedef: 1
game: stall
players: 2
card: {{{fields}}}
cards:
  - {{name: "Ware {{a}}", for_each: {{a: 1..6}}, b: 1, copies: 2}}
zones: {{shop: {{ordered: false}}, hand: {{per: player, ordered: false}}, pile: {{}}}}
variables: {{purse: {{per: player}}, gems: {{per: player}}, total: {{}}}}
define:
  due(card): max(card.a - 1, 0)
  pay(n as number): me.purse -= n
actions:
  {action}
setup: move cards to shop
flow: |
  for p in players: p may act go
score: me.purse
"""
PLAIN = "a: {min: 0}, b: {min: 0}"


def stall(tmp_path, action, fields=PLAIN):
    (path := tmp_path / "stall.yaml").write_text(STALL.format(action=f"go: {{{action}}}", fields=fields))
    return path


@pytest.mark.parametrize(
    ("action", "price"),
    [
        ("choose: {card: shop where it.a <= me.purse}", ("a",)),
        ("choose: {card: me.hand}, require: me.purse >= due(card), do: pay(due(card))", ("a",)),
        (
            "choose: {card: me.hand}, require: [card.a <= me.purse, card.b <= me.gems], "
            'do: "me.purse -= card.a\\nme.gems -= card.b"',
            ("a", "b"),
        ),
        ("choose: {card: me.hand}, require: card.a > top(pile).a", ()),
        ("choose: {card: shop}, require: card.a < top(pile).a", ()),
        ("choose: {card: shop}, require: total + card.a <= 31, do: total += card.a", ()),
        ("choose: {card: me.hand}, do: me.left.purse -= card.a", ()),
    ],
    ids=["compared", "paid-through-defines", "two-goods", "rank", "lower-rank", "fixed-limit", "damage"],
)
def test_the_price_is_what_the_rules_hold_against_a_players_means(tmp_path, action, price):
    assert gamedef.load(stall(tmp_path, action)).manifest.price == price


def test_a_game_may_say_what_its_price_is_or_is_not(tmp_path):
    action = "choose: {card: shop where it.a <= me.purse}"
    assert gamedef.load(stall(tmp_path, action, "a: {min: 0}, b: {min: 0, price: true}")).manifest.price == (
        "b",
    )
    assert (
        gamedef.load(stall(tmp_path, action, "a: {min: 0, price: false}, b: {min: 0}")).manifest.price == ()
    )
    with pytest.raises(GameError, match="`price` does not go with the type `truth`"):
        gamedef.load(stall(tmp_path, action, PLAIN + ", c: {type: truth, price: true}"))


@pytest.mark.parametrize("game", ["hearts", "goofspiel", "villains"])
def test_no_time_goes_on_cards_that_are_not_meant_to_be_equal(game):
    assert candidates(plan_study(game).settings[0].lineup) == []


PICK = """
gamedef: 1
game: pick
players: 2
card: {{cost: {{min: 0}}, fame: {{min: 0}}}}
cards:
{cards}
"""
WARES = [(1, 2), (1, 2), (2, 4), (2, 4), (3, 6), (3, 6), (4, 8), (4, 8), (8, 16), (8, 16), (1, 14), (7, 4)]
"""Price and fame. A player buys one card, and wins with a chance of its fame in 20. The last two are mispriced."""


@pytest.fixture(scope="module")
def pick(tmp_path_factory):
    cards = (
        f"  - {{name: W{n}, cost: {cost}, fame: {fame}, copies: 2}}" for n, (cost, fame) in enumerate(WARES)
    )
    (path := tmp_path_factory.mktemp("pick") / "pick.yaml").write_text(
        PICK.format(cards="\n".join(cards)) + SHOP_RULES
    )
    return path


@pytest.fixture(scope="module")
def picked(pick):
    return playtest(plan_study(pick, seats=["best"]), 4000, seed=1)


def named(report, kind):
    return sorted(each.subjects for each in report.findings if each.kind == kind)


def test_the_figures_are_those_that_the_rules_give(picked):
    cards = {card.name: card for card in picked.settings[0].cards}
    # Without W10, a player has the best of the rest that aren't barred too, as each is one time in eight.
    rest = sum(fame * (1 - 1 / 64) / 64**n for n, fame in enumerate((8, 6, 4, 2)))
    assert cards["W10"].strength.low < (14 - rest) / 20 < cards["W10"].strength.high
    assert cards["W10"].strength.reach < 0.06 and not cards["W0"].strength.beyond(0)
    assert [round(cards[name].plays_like) for name in ("W10", "W11", "W4")] == [7, 2, 3]
    assert [card.price for card in cards.values()] == [cost for cost, _ in WARES]
    assert all(card.worth is None for card in cards.values()), "they have no rules to leave out"


def test_a_card_that_is_too_dear_is_told_from_one_that_is_seldom_reached(picked):
    standings = {card.name: card.standing for card in picked.settings[0].cards if card.standing}
    assert standings == {"W8": "seldom reached", "W9": "seldom reached", "W10": "strong", "W11": "weak"}
    assert (named(picked, "strong-card"), named(picked, "weak-card")) == ([("W10",)], [("W11",)])
    assert picked.verdict.count("Not balanced: W10 is too strong; W11 is too weak.") == 1


def test_the_next_step_is_an_edit_that_mends_them(picked, cli):
    step = picked.next_steps[0]
    assert "W10's cost from 1 to 7 (pick.yaml:17)" in step.text and "W11's cost from 7 to 2" in step.text
    words = [
        *shlex.split(step.command)[1:],
        "--seats",
        "best",
        "--games",
        4000,
        "--seed",
        2,
        "--format",
        "json",
    ]
    again = json.loads(cli(*words).stdout)
    assert again["settings"][0]["pricing"] and not [x for x in again["findings"] if x["kind"] in CARD_KINDS]
    assert "The cards' prices are in line." in again["verdict"] and "in line" not in picked.verdict


def test_the_chart_names_the_outliers(picked):
    chart = re.search('aria-label="Strength against price".*?</svg>', report_page(picked), re.S)[0]
    assert ">W10<" in chart and ">W11<" in chart and ">W4<" not in chart


def test_the_short_report_says_what_it_leaves_out_and_where_that_is(picked):
    (table,) = (each for each in digest.tables(picked, "all.html") if each.name == "prices")
    assert [row.cells for row in table.rows[:2]] == [("W10", "1", "7"), ("W11", "7", "2")]
    assert table.rest == f"The other {len(WARES) - len(table.rows)} are in line; all.html lists them all."


def altered(report, **cards):
    """With every card at its price and in line, but for these changes."""
    (m,) = report.settings
    fair = (replace(card, standing=None, plays_like=card.price) for card in m.cards)
    m = replace(m, cards=tuple(replace(card, **cards.get(card.name, {})) for card in fair))
    return replace(report, settings=(m,), findings=(), next_steps=(), verdict="")


@pytest.mark.parametrize(
    ("name", "like", "reach", "advice"),
    [
        # A step of price is worth 0.1, so each reach is ten times as much in prices.
        (
            "W6",
            1.8,
            0.07,
            "from 4 to 3 (pick.yaml:13). W6 could play like anything from 1 to 3, so go no further",
        ),
        ("W6", 1.8, 0.03, "from 4 to 2 (pick.yaml:13). To try"),
        (
            "W2",
            6,
            0.15,
            "from 2 to 4 (pick.yaml:9). W2 could play like anything from 4 to 8, so go no further",
        ),
        ("W2", 6, 0.07, "from 2 to 6 (pick.yaml:9). To try"),
    ],
)
def test_a_vague_price_is_approached_with_caution(pick, picked, name, like, reach, advice):
    lead = (like - WARES[int(name[1:])][0]) / 10
    figures = {"plays_like": like, "per_copy": Estimate(lead, lead - reach, lead + reach)}
    report = altered(picked, **{name: {**figures, "standing": "strong" if lead > 0 else "weak"}})
    step = next(card_steps(plan_study(pick), report.settings, ()))
    assert advice in step.text and step.command.endswith(f"{name}.cost={advice.split()[3]}")


def test_cards_that_were_not_judged_are_named_and_counted(pick, picked):
    untold = {"plays_like": None, "per_copy": None}
    report = altered(picked, W10=untold, W11=untold, W4={"plays_like": 3.7})
    (table,) = (each for each in digest.tables(report) if each.name == "prices")
    assert [(row.cells, row.flag) for row in table.rows] == [(("W4", "3", "4"), "near enough")]
    assert "9 are in line and 2 are not judged" in table.rest
    assert "Not judged: W10 and W11. A card is judged by giving it" in table.rest
    assert cards_in_line(report.settings, ()).startswith("Only 10 of the 12 cards could be judged")
    assert "the strength of W10 and W11" in not_judged(plan_study(pick), report.settings)


def test_cards_that_are_all_in_line_get_no_table(picked):
    for text in (report_text(altered(picked), 200), report_markdown(altered(picked))):
        assert "The 12 are in line" in text and "Plays like" not in text


def test_a_card_without_rules_does_not_fail_to_fire(picked):
    (m,) = altered(picked, W0={"has_rules": True}).settings
    (table,) = (each for each in sections.sections_of(m, m) if each.name == "cards")
    fired = {row.cells[0]: row.cells[-1] for row in table.rows}
    assert (fired["W0"], fired["W1"]) == ("0%", "nothing to fire")


def test_only_an_interruption_is_told_as_an_early_end(picked):
    assert sections.summary(replace(picked, stopped_by="time")) == sections.summary(picked)
    assert "interrupted" in sections.summary(replace(picked, stopped_by="interrupt"))[0]


def test_a_step_that_starts_again_does_not_seem_to_go_backwards(capsys):
    with logged_progress("", log_seconds=-1) as progress:
        for step, done in [("Trying", 0.03), ("Looking", 0.01), ("Trying", 0), ("Trying", 0.5)]:
            progress(step, done)
    told = ["Trying: 3%.", "Looking: 1%.", "Trying, round 2: 0%.", "Trying, round 2: 50%."]
    assert capsys.readouterr().err.splitlines() == told


def test_the_page_has_no_column_or_chart_that_says_nothing(picked):
    page = report_page(picked)
    assert ">Played<" in page and "fired" not in page.lower(), "no card has rules"
    assert 'aria-label="Decisions"' not in page, "every game has two"


def test_a_bargain_is_found_among_cards_whose_gifts_scatter(pick):
    # Of each two wares, one pays off early and one late, so gifts lie far to both sides of the line.
    market = Appraiser(1).laboratory(plan_study(pick, seats=["best"]).settings[0].lineup).market
    wares = {kind: WARES[int(market.manifest.kinds[kind].name[1:])] for kind in sorted(market.taken_by)}
    values = {
        kind: Effect(fame / 20 + 0.3 * (-1) ** kind * (fame != 14), 0.01) for kind, (_, fame) in wares.items()
    }
    (bargain,) = (kind for kind in wares if wares[kind] == (1, 14))

    def out_of_line(strength):
        strengths = {kind: Effect(strength if kind == bargain else 0.02, 0.01) for kind in wares}
        curve = _curve(market, values, strengths)
        return [kind for kind in wares if curve.reach(kind, values[kind]) > 1]

    assert (out_of_line(0.15), out_of_line(0.04)) == ([bargain], [])


def test_any_workers_and_either_back_end_give_the_same(pick, picked):
    assert playtest(plan_study(pick, seats=["best"]), 4000, seed=1, jobs=3).settings == picked.settings
    labs = (
        Appraiser(1).laboratory(plan_study(pick, seats=["best"], backend=backend).settings[0].lineup)
        for backend in ("native", "interpreter")
    )
    native, interpreted = (strengths(lab.run("Barring cards", Bars(frozenset([10])), 160)) for lab in labs)
    assert native == interpreted and native[10].value > 0.15


def test_too_few_games_measure_nothing_and_say_how_many_would(pick):
    report = playtest(plan_study(pick, seats=["best"]), 200, seed=1)
    assert all(card.strength is None for card in report.settings[0].cards)
    assert any("single cards" in each and "--games" in each for each in report.not_judged)


def gate(tmp_path, pick, cards, games=4000):
    (pack := tmp_path / "extra.yaml").write_text(f"gamedef: 1\npack: extra\nfor: {pick}\ncards: [{cards}]")
    study = plan_study(pick, packs=[pack], judge=[pack], seats=["best"], options={"W10.cost": 7})
    return playtest(study, games, seed=1, max_win_gap=5).gate


@pytest.mark.long
def test_the_gate_stops_a_pack_of_plain_cards_only_for_a_strong_one(tmp_path, pick):
    dud = "{name: Dud, cost: 4, fame: 0, copies: 2}"
    broken = gate(tmp_path, pick, dud + ", {name: Bomb, cost: 2, fame: 12, copies: 2}")
    assert not broken.passed and [each.subjects for each in broken.failures] == [("Bomb",)]
    assert broken.text.startswith("Gate failed: Bomb is ")
    fair = dud + ", {name: Bomb, cost: 4, fame: 8, copies: 2}"
    assert gate(tmp_path, pick, fair).passed
    unproven = gate(tmp_path, pick, fair, games=100)
    assert not unproven.passed and "Bomb" in unproven.undecided and "--games" in unproven.text


@pytest.mark.long
@pytest.mark.parametrize("shape", SHAPES)
def test_the_plants_are_found_and_nothing_else(tmp_path, shape):
    game = planted(tmp_path, shape, seed=7)
    report = playtest(plan_study(game.path, seats=["greedy"]), 10_000, seed=1)
    assert (named(report, "strong-card"), named(report, "weak-card")) == ([game.strong], [game.weak])
    assert [tuple(sorted(each)) for each in named(report, "combo")] == [game.combo]
    assert {card.name: card.price for card in report.settings[0].cards if card.strength} == game.prices
    assert "Balanced" not in report.verdict


@pytest.mark.long
@pytest.mark.parametrize("shape", ["market", "supply"])
def test_learners_tell_no_twins_apart(tmp_path, shape):
    game = planted(tmp_path, shape, seed=7, plants=(), twins=True)
    report = playtest(plan_study(game.path, seats=["learned:0.25"]), 10_000, seed=1)
    assert not [each for each in report.findings if each.kind in CARD_KINDS]
    for price in set(game.prices.values()):
        twins = [card.strength for card in report.settings[0].cards if card.price == price]
        assert max(each.low for each in twins) < min(each.high for each in twins)


@pytest.mark.long
def test_learners_find_the_plants(tmp_path):
    game = planted(tmp_path, "market", seed=8)
    report = playtest(plan_study(game.path, seats=["learned:0.25"]), 10_000, seed=1)
    assert (named(report, "strong-card"), named(report, "weak-card")) == ([game.strong], [game.weak])
    assert [tuple(sorted(each)) for each in named(report, "combo")] == [game.combo]
