"""A game without its packs is played at their table only where that is the very same game."""

from collections import Counter
from threading import Event

import pytest

from gamedef.pipeline import load
from gamedef.playtest.report import plan_study
from gamedef.playtest.running.matches import Lineup

GIANT = "heroes: [{name: Giant, bonus: 10, cards: [{name: Club, copies: 3, worth: 2}]}]\n"


def tables(game, pack, **table):
    (setting,) = plan_study(game, packs=[pack], seats=["random"], backend="interpreter", **table).settings
    return setting.lineup, setting.without_packs


def names(lineup, record):
    return tuple(lineup.game.manifest.pool[group].name for group in record.groups)


def test_its_games_are_those_of_the_game_alone(roll_off, pack):
    lineup, without = tables(roll_off, pack(GIANT))
    assert without.game is lineup.game
    alone = load(roll_off, backend="interpreter")
    for record in without.matches(1, Event()).records(range(12)):
        same = Lineup(alone, without.seats, names(without, record), rotate=False)
        (expected,) = same.matches(1, Event()).records([record.index])
        assert (record.scores, record.offered) == (expected.scores, expected.offered)


def test_every_seating_of_the_games_own_groups_is_as_likely(roll_off, pack):
    _, without = tables(roll_off, pack(GIANT), pick=["Giant"])
    seatings = Counter(tuple(without.picks_in(index)) for index in range(6000))
    assert "Giant" not in {without.game.manifest.pool[group].name for each in seatings for group in each}
    assert len(seatings) == 4 * 3
    assert all(abs(count - 500) < 4 * 21.4 for count in seatings.values())  # four standard deviations


def test_a_pick_of_the_games_own_stays(roll_off, pack):
    _, without = tables(roll_off, pack(GIANT), pick=["Giant", "Ash"])
    assert all("Ash" in names(without, each) for each in without.matches(1, Event()).records(range(12)))


@pytest.mark.parametrize(
    "rule",
    [
        "abilities: [{modify: score, to: value + 1}]",
        "actions: {nap: {offered_with: use, do: me.points += 1}}",
        "cards: [{name: Spare}]",
    ],
)
def test_a_pack_that_does_more_is_left_out_altogether(roll_off, pack, rule):
    _, without = tables(roll_off, pack(GIANT + rule))
    assert [module.name for module in without.game.definition.modules] == ["roll-off"]


def test_so_is_one_that_adds_to_a_family_of_which_all_play():
    (setting,) = plan_study("villain-clans", packs=["wild-places"], seats=["random"]).settings
    assert len(setting.without_packs.game.manifest.pool) < len(setting.lineup.game.manifest.pool)
