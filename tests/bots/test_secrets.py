"""Bots use all that their seat has seen, and nothing else."""

import pytest

from gamedef.bots.roster import bot_named
from gamedef.playtest.running.matches import play_matches

SHELLS = """
    card:
      prize: {min: 0, max: 1}
    cards:
      - {name: Pea, prize: 1}
      - {name: Shell, prize: 0, copies: 3}
    zones:
      row: {seen_by: nobody, ordered: ORDERED}
      taken: {seen_by: everyone}
    setup: |
      move cards to row
      shuffle row
      PEEK
    flow: |
      seat(1) choose shell in row:
        move shell to taken
    score: sum(taken.prize) if me == seat(1) else 0
    strategies:
      peeker:
        score: {shell: shell.prize}
      gambler:
        score: {shell: chance(shell.prize == 1)}
      idle:
        score: {shell: 0}
"""


def peas_found(game, bot, games):
    return sum(record.scores[0] for record in play_matches(game, [bot], seed=1, first=0, count=games))


@pytest.mark.parametrize("ordered", ["true", "false"])
@pytest.mark.parametrize("bot", ["peeker", "gambler", "idle", "search:12", "learned:0.01"])
def test_no_bot_finds_a_hidden_card_more_often_than_luck_does(tiny, bot, ordered):
    game = tiny(SHELLS.replace("ORDERED", ordered).replace("PEEK", ""))
    # One in four of 100, within three standard deviations.
    assert 12 <= peas_found(game, bot, 100) <= 38


@pytest.mark.parametrize("bot", ["peeker", "gambler", "search:12"])
def test_bots_remember_a_card_that_they_saw_put_down(tiny, bot):
    peek = 'move card("Pea") to taken\n      move taken under row'
    game = tiny(SHELLS.replace("ORDERED", "true").replace("PEEK", peek))
    assert peas_found(game, bot, 10) == 10


def test_chance_is_a_percentage(tiny):
    rules = (
        SHELLS.replace("ORDERED", "true").replace("PEEK", "").replace("shell.prize == 1", "top(row).prize")
    )
    game = tiny(rules)
    odds = [bot_named(game, "gambler").rank(game.start(seed).view(1))[0][1] for seed in range(20)]
    assert sum(odds) / 20 == pytest.approx(25, abs=3)


PENNIES = """
    variables:
      hidden: {min: 0, max: 3, default: 0, per: player, seen_by: owner}
      guessed: {min: 0, max: 3, default: 0}
    flow: |
      seat(1) secretly choose number in 0..3:
        seat(1).hidden = number
      seat(2) choose guess in 1..3:
        guessed = guess
    score: |
      if seat(1).hidden == 0:
        return 0
      return 1 if (guessed == seat(1).hidden) == (me == seat(2)) else 0
    strategies:
      threes:
        score: {number: number}
"""


def test_search_does_not_read_a_secret_choice(tiny, first_share):
    assert first_share(tiny(PENNIES), ["threes", "search:20"], 100) == pytest.approx(2 / 3, abs=0.14)


def test_search_does_not_fear_that_its_own_secret_is_read(tiny):
    """Hiding a number wins two times in three, and 0 draws; but to a reader of secrets a number always loses."""
    game = tiny(PENNIES)
    chosen = [bot_named(game, "search:600").choose(game.start(seed).view(1)).label for seed in range(5)]
    assert "0" not in chosen


@pytest.mark.parametrize("name", ["villains", "clans"])
def test_equal_views_give_equal_rankings(request, name):
    game = request.getfixturevalue(name)
    bots, dice = [bot_named(game, each) for each in ("smart", "search:40")], game.engine.code.number("DICE")
    state, differed = game.start(5), 0
    for decision in range(40):
        seat = state.to_move
        view = state.view(seat)
        if decision % 4 == 0:
            other = view.sample(decision)
            other.world.cells[dice + seat] = state.world.cells[dice + seat]
            twin = other.view(seat)
            assert (twin, twin.luck) == (view, view.luck)
            assert [bot.rank(twin) for bot in bots] == [bot.rank(view) for bot in bots]
            differed += other.view(None) != state.view(None)
        state.apply(bots[0].choose(view))
    assert differed == 10


def test_thinking_leaves_the_game_and_its_dice_alone(villains):
    state = villains.start(3)
    before = state.world.cells[:]
    bot = bot_named(villains, "search:50")
    assert bot.rank(state.view(1)) == bot.rank(state.view(1))
    assert state.world.cells[:] == before
