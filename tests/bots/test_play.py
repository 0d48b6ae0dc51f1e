"""How well the bots play, and that they always finish."""

import pytest

from gamedef.bots.roster import bot_named
from gamedef.compiled.faults import PlayError
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.source.diagnostics import GameError, UsageError

ONE_AGAINST_RANDOM = ["smart", "random", "random", "random"]


@pytest.mark.long
def test_smart_beats_random_bots(villains, clans, first_share):
    assert first_share(villains, ONE_AGAINST_RANDOM, 400, rotate=True) >= 0.95
    assert first_share(clans, ONE_AGAINST_RANDOM, 100, rotate=True) >= 0.95
    assert first_share(load("who-am-i"), ONE_AGAINST_RANDOM, 500, rotate=True) >= 0.8


def test_more_search_beats_less(villains, first_share):
    assert first_share(villains, ["search:300", *["search:10"] * 3], 24, rotate=True) > 0.55


NIM = """
    variables:
      heap: {min: 0, max: 7, default: 7}
      took_last: {default: false, per: player}
    flow: |
      take turns until heap == 0:
        choose amount in 1..min(2, heap):
          heap -= amount
          me.took_last = heap == 0
    score: 1 if me.took_last else 0
"""


@pytest.mark.parametrize(("winner", "move"), [("highest", "1"), ("lowest", "2")])
def test_search_expects_its_opponent_to_play_well(tiny, winner, move):
    """To take the last, leave a multiple of three: 6 of 7. To avoid it, leave one more than that: 4 of 6."""
    heap = 7 if winner == "highest" else 6
    game = tiny(NIM.replace("default: 7", f"default: {heap}") + f"    winner: {winner}\n")
    assert {bot_named(game, "search:300").choose(game.start(seed).view(1)).label for seed in range(4)} == {
        move
    }


def test_partners_work_together(tiny):
    """Seats 1 and 3 win only if 3 repeats the number that 1 named; 0 settles for a draw."""
    rules = """
        variables:
          named: {min: 0, max: 4, default: 0}
          echoed: {min: 0, max: 4, default: 0}
        flow: |
          seat(1) choose call in 0..4:
            named = call
          seat(3) choose echo in 1..4:
            echoed = echo
        score: |
          if named == 0:
            return 0
          return 1 if (named == echoed) == (me.seat % 2 == 1) else 0
    """
    records = play_matches(tiny(rules, players=4), ["search:300"], seed=1, first=0, count=4)
    assert [record.winners for record in records] == [(1, 3)] * 4


DAWDLE = """
    variables:
      done: {default: false}
      waits: {min: 0, max: 100000, default: 0}
    actions:
      wait: {do: COUNT}
      finish: {do: done = true}
    flow: |
      take turns until done:
        act wait, finish
    score: 0
    max_decisions: 2000
    strategies:
      dawdler:
        score: {wait: 1}
    smart: dawdler
"""


def test_a_bot_that_finds_itself_in_the_same_position_tries_something_else(tiny):
    records = play_matches(tiny(DAWDLE.replace("COUNT", "waits = 0")), ["smart"], seed=1, first=0, count=20)
    assert all(record.finished and 4 < record.decisions < 30 for record in records)


def test_a_stall_ends_even_if_no_position_comes_twice(tiny):
    (record,) = play_matches(tiny(DAWDLE.replace("COUNT", "waits += 1")), ["smart"], seed=1, first=0, count=1)
    assert record.finished and record.decisions > 1000


def test_smart_bots_finish_every_game_of_clans(clans):
    assert max(r.decisions for r in play_matches(clans, ["smart"], seed=2, first=0, count=60)) < 400


def test_smart_searches_where_its_strategy_is_silent(tiny):
    rules = """
        variables:
          points: {min: 0, max: 9, default: 0, per: player}
        flow: |
          seat(1) choose way in 1..2:
            seat(1) choose prize in 1..9:
              seat(1).points = prize
        score: me.points
        strategies:
          partial:
            score: {way: way}
        smart: partial
    """
    game = tiny(rules)

    def prizes(bot):
        return {record.scores[0] for record in play_matches(game, [bot], seed=1, first=0, count=20)}

    assert min(prizes("smart")) >= 7
    assert len(prizes("partial")) > 4


def test_a_fault_that_is_only_imagined_stops_nothing(tiny):
    """The player can't tell that `divisor` is never 0, and so imagines worlds in which it is."""
    rules = """
        variables:
          divisor: {min: 0, max: 1, default: 1, seen_by: nobody}
          points: {min: 0, max: 9, default: 0, per: player}
        flow: |
          seat(1) secretly choose one in 0..1:
            divisor = max(one, 1)
          seat(2) choose prize in [1, 9]:
            seat(2).points = prize // divisor
        score: me.points
        strategies:
          divider:
            score: {prize: prize // divisor}
    """
    for bot in ("search:40", "divider"):
        records = play_matches(tiny(rules), ["random", bot], seed=1, first=0, count=10)
        assert {record.scores for record in records} == {(0, 9)}


def test_a_strategy_that_always_faults_is_shown_to_its_author(tiny):
    game = tiny(NIM + "    strategies:\n      broken:\n        score:\n          amount: 1 // (heap - 7)\n")
    for play in (
        lambda: play_matches(game, ["broken"], seed=1, first=0, count=1),
        lambda: bot_named(game, "broken").choose(game.start(1).view(1)),
    ):
        with pytest.raises(PlayError) as error:
            play()
        (diagnostic,) = error.value.diagnostics
        assert diagnostic.code == "division-by-zero"
        assert "heap - 7" in diagnostic.span.file.text[diagnostic.span.start : diagnostic.span.end]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("gredy", "Did you mean `greedy`?"),
        ("human", "random, search, smart, learned, greedy"),
        *((f"search:{count}", "search:1000") for count in ("", "0", "-5", "many", "²", "9" * 5000)),
    ],
    ids=range(8),
)
def test_a_wrong_name_gets_a_hint(villains, name, hint):
    with pytest.raises(UsageError) as error:
        bot_named(villains, name)
    assert hint in error.value.hint


def test_a_wrong_smart_is_the_files_mistake(tiny):
    with pytest.raises(GameError, match="clever"):
        bot_named(tiny(NIM + "    smart: clever\n"), "smart")


def test_hints_rank_every_move_by_the_strategys_scores(tiny):
    game = tiny(NIM + "    strategies:\n      big:\n        score: {amount: 10 * amount}\n")
    ranked = bot_named(game, "BIG").rank(game.start(1).view(1))
    assert [(move.label, worth) for move, worth in ranked] == [("2", 20), ("1", 10)]
    with pytest.raises(UsageError):
        bot_named(game, "big").rank(game.start(1).view(2))


def test_a_packs_strategy_never_replaces_the_games(tmp_path):
    pack = tmp_path / "shy.yaml"
    pack.write_text("gamedef: 1\npack: shy\nfor: villains\nstrategies:\n  greedy:\n    score: {hide: 99}\n")
    game = load("villains", packs=[pack], backend="interpreter")
    view = game.start(1).view(1)
    assert bot_named(game, "shy/greedy").rank(view)[0][1] == 99
    assert bot_named(game, "smart").rank(view)[0][1] <= 6
