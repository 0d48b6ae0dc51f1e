"""`simulate` against win rates worked out from the rules, and the default bots against random play."""

from functools import cache
from itertools import combinations, product
from math import comb, prod, sqrt
from statistics import fmean

import pytest

import gamedef

ROLLS = list(product(range(1, 7), repeat=3))
MIGHTS = range(8, 16)


def play(name, games, seats="random", **table):
    game = gamedef.load(name, **table)
    return gamedef.simulate(game, games, seed=1, seats=[seats] * game.players, jobs=1)


def about(share, games):
    """Within four standard errors."""
    return pytest.approx(share, abs=4 * sqrt(share * (1 - share) / games))


def survival(chances):
    """Four wounds kill, so a delver must beat five of the eight monsters, in whatever order they come."""
    fights = (fight for fight in product((True, False), repeat=8) if sum(fight) >= 5)
    return sum(prod(p if won else 1 - p for p, won in zip(chances, fight, strict=True)) for fight in fights)


@cache
def reaches(total, dice):
    return fmean(sum(roll) >= total for roll in product(range(1, 7), repeat=dice))


def best_chance(might):
    def after(roll):
        kept = (dice for size in range(4) for dice in combinations(roll, size))
        return max(reaches(might - sum(dice), 3 - len(dice)) for dice in kept)

    return fmean(map(after, ROLLS))


def random_chance(might, kept):
    """Each step stops or picks up one more die. Dice that show the same face are one move."""
    rests = [kept[: kept.index(face)] + kept[kept.index(face) + 1 :] for face in set(kept)]
    return fmean([reaches(might - sum(kept), 3 - len(kept)), *(random_chance(might, rest) for rest in rests)])


def test_a_random_delver_wins_as_often_as_the_dice_allow():
    exact = survival([fmean(random_chance(might, roll) for roll in ROLLS) for might in MIGHTS])
    assert play("delve", 500_000).seats[0].win_share == about(exact, 500_000)


def test_the_smart_delver_is_within_three_points_of_perfect_play():
    perfect = survival([best_chance(might) for might in MIGHTS])
    assert perfect - 0.03 < play("delve", 5_000, "smart").seats[0].win_share < perfect + 0.02


@pytest.mark.parametrize(
    ("players", "moles", "teams"), [(5, 2, (2, 3, 2, 3, 3)), (6, 2, (2, 3, 4, 3, 4)), (7, 3, (2, 3, 3, 4, 4))]
)
def test_the_sides_of_cell_win_as_often_as_coin_tosses_would_have_it(players, moles, teams):
    approved = sum(comb(players, ayes) for ayes in range(players // 2 + 1, players + 1)) / 2**players
    sent = 1 - (1 - approved) ** 5

    def success(mission):
        size, allowed = teams[mission], 1 if (players, mission) == (7, 3) else 0
        return sum(
            comb(moles, aboard) * comb(players - moles, size - aboard) * comb(aboard, sabotages) / 2**aboard
            for aboard in range(min(moles, size) + 1)
            for sabotages in range(allowed + 1)
        ) / comb(players, size)

    def loyal_win(successes, failures):
        if 3 in (successes, failures):
            return successes == 3
        p = success(successes + failures)
        return sent * (p * loyal_win(successes + 1, failures) + (1 - p) * loyal_win(successes, failures + 1))

    loyal, summary = loyal_win(0, 0), play("cell", 20_000, players=players)
    sides = {side.name: side.win_share for side in summary.sides}
    assert sides == {"loyal": about(loyal, 20_000), "moles": about(1 - loyal, 20_000)}
    each = (moles * (1 - loyal) + (players - moles) * loyal) / players
    assert [seat.win_share for seat in summary.seats] == [about(each, 20_000)] * players


@pytest.mark.long
def test_lanterns_is_lost_at_random_and_often_won_by_its_bots():
    assert [seat.win_share for seat in play("lanterns", 500).seats] == [0, 0, 0]
    (share,) = {seat.win_share for seat in play("lanterns", 40, "smart").seats}
    assert 0.3 < share < 1


@pytest.mark.long
@pytest.mark.parametrize("name", ["conveyor", "fizzle"])
def test_a_seats_win_rate_is_the_share_of_games_that_it_wins_when_replayed(name):
    game = gamedef.load(name)
    wins = [0] * game.players
    for index in range(20):
        session = gamedef.Session(game, ["random"], seed=1, index=index)
        while session.step():
            pass
        table, scores = session.state.view(None), session.state.scores()
        if name == "fizzle":
            assert len(session.state.winners()) == 1
            lines = [line.text for line in session.state.log(None)]
            standings = [f"Seat {seat} takes a Bomb, and is out" not in lines for seat in range(1, 5)]
        else:
            standings = [(scores[seat - 1], len(table.zone("sweets", seat).cards)) for seat in range(1, 5)]
        wins = [won + (standing == max(standings)) for won, standing in zip(wins, standings, strict=True)]
    assert [seat.win_share for seat in play(name, 20).seats] == pytest.approx([won / 20 for won in wins])
