"""A plan, written as a strategy, loads without a warning and plays the very same games."""

from threading import Event

import pytest
from click.testing import CliRunner

from gamedef.bots.agendas.naming import name_of
from gamedef.bots.agendas.scripting import strategy_of
from gamedef.compiled.agenda_rounds import MatchRounds
from gamedef.compiled.agendas import HIGHEST, Condition, Rule
from gamedef.compiled.manifest import NONE
from gamedef.compiled.thinking import Plan
from gamedef.compiled.vocabulary import vocabulary_of
from gamedef.kernel.search import agendas as kernel
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef_cli.main import main

# It has every sort of gauge, with values that may be `none` and names that need quotes. `trail` follows every move.
BAZAAR = """
gamedef: 1
game: bazaar
players: 3
card:
  cost: {min: -2, max: 9, optional: true}
  hue: {one_of: [deep red, blue, 7], optional: true}
  rare: {type: truth}
cards:
  - {name: Fool's Gold, cost: -2, hue: deep red, copies: 9}
  - {name: 'The "Rock": #1', cost: 9, hue: blue, rare: true, copies: 3}
  - {name: Mud, copies: 3}
  - {name: Tin, cost: 1, hue: 7, copies: 3}
zones:
  supply: {ordered: false}
  shelf: {per: player, ordered: false}
  stall: {per: player, count: 2}
variables:
  round: {}
  trail: {per: player}
  purse: {per: player}
  taste: {per: hue}
  fashion: {type: hue}
  is_wet: {type: truth}
  chips: {per: card}
actions:
  buy:
    choose: {item: supply}
    do: |
      move item to (me.shelf if is_wet else me.stall[1 + round % 2])
      note(count(supply) + 5 * count(supply where it.name == item.name) + item.chips)
      fashion = item.hue
      if item.hue != none: taste[item.hue] += 1
      me.purse += 1
  "on":
    choose: {whom: players, amount: 0..2, is_loud: [true, false], way: '["up", "down"]'}
    do: |
      note(whom.seat + 4 * amount + (64 if is_loud else 0) + (128 if way == "up" else 0))
      whom.purse += amount
  paint:
    choose: {hue: every(hue)}
    do: note(position(hue))
  browse:
    do: |
      may choose item in supply: item.chips += 1
      choose 0..2 gift in me.shelf: move gift to supply
      choose mixed in 1..2: note(mixed)
      choose mixed in opponents: note(mixed.seat)
define:
  note(n as number): me.trail = (me.trail * 31 + n) % 100003
setup: move cards to supply
flow: |
  take turns until round == 12:
    round += 1
    is_wet = random(1..2) == 1
    act buy, on, paint, browse
score: me.trail
"""


def plans_for(vocabulary, readings):
    """Each gauge in every sort of condition and as a preference. The thresholds are readings that do come up."""
    verbs = {verb.name: Rule(number) for number, verb in enumerate(vocabulary.verbs)}
    for number, gauge in enumerate(vocabulary.gauges[1:], 1):
        verb = next(n for n, each in enumerate(vocabulary.verbs) if number in each.gauges)
        seen = sorted(set(readings[number]) - {NONE}) if not gauge.is_argument else (0, 1, 2)
        middle = min(seen[len(seen) // 3], len(gauge.values) - 2 if gauge.values else HIGHEST)
        exactly, above = Condition(number, middle, middle), Condition(number, lowest=middle + 1)
        rest = (
            verbs["browse"],
            verbs["pass"]._replace(conditions=(above,) * (not gauge.is_of_move)),
            verbs["item"],
        )
        yield Rule(verb, (exactly,)), *rest, verbs["gift"]
        if gauge.is_ordered or gauge.kind == "player":
            yield Rule(verb, (Condition(number, highest=middle),)), *rest, verbs["mixed"]
        if gauge.is_of_move and gauge.kind != "label":
            yield Rule(verb, (above,), number, -1), verbs["done"], *rest
            yield Rule(verb, (), number, 1), *rest


@pytest.fixture(scope="module")
def pasted(tmp_path_factory):
    """The game with every plan in its file, and each plan's names as a plan and as a strategy."""
    (path := tmp_path_factory.mktemp("bazaar") / "bazaar.yaml").write_text(BAZAAR)
    game = load(path, backend="native")
    manifest, diary = game.manifest, MatchRounds(game.engine, [Plan()], [], 1, Event()).diary(1e6)
    plans = {f"plan_{n}": plan for n, plan in enumerate(plans_for(vocabulary_of(manifest), diary.readings))}
    texts = (strategy_of(manifest, plan, name, "A test.") for name, plan in plans.items())
    path.write_text(BAZAAR + "strategies:\n" + "".join(text.removeprefix("strategies:\n") for text in texts))
    return path, {name_of(manifest, plan): name for name, plan in plans.items()}


def test_every_sort_of_gauge_and_value_is_tried(tmp_path):
    (path := tmp_path / "bazaar.yaml").write_text(BAZAAR)
    gauges = vocabulary_of(load(path, backend="interpreter").manifest).gauges
    assert {each.sort for each in gauges} == {
        n for name, n in vars(kernel).items() if name.endswith("_GAUGE")
    }
    assert {each.kind for each in gauges} == {"number", "truth", "enum", "label", "player"}


@pytest.mark.long
def test_the_strategies_pass_strict_validation(pasted):
    result = CliRunner().invoke(main, ["validate", str(pasted[0]), "--strict"])
    assert result.exit_code == 0, result.output


@pytest.mark.long
def test_each_strategy_plays_the_games_of_its_plan(pasted):
    game, seen = load(pasted[0], backend="native"), set()
    for plan, strategy in pasted[1].items():
        one, other = (play_matches(game, [bot], seed=1, first=0, count=12) for bot in (plan, strategy))
        assert one == other, plan
        seen.add(tuple(one))
    assert len(seen) > len(pasted[1]) / 2, "the plans must differ in play, or agreeing would show nothing"
