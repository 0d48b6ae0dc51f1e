"""A game depends on its seats, seed and index, and on nothing about how it is run."""

import json
from concurrent.futures import CancelledError
from dataclasses import replace
from threading import Event

import pytest
from click.testing import CliRunner

from gamedef.bots.bot import Bot
from gamedef.bots.roster import bot_named
from gamedef.compiled.faults import PlayError
from gamedef.compiled.totals import WHOLE_WIN
from gamedef.pipeline import load
from gamedef.playtest.running.matches import Lineup, play_matches
from gamedef.playtest.running.simulation import simulate
from gamedef.source.diagnostics import UsageError
from gamedef_cli.commands.simulate import command

MIXED = ["smart", "search:6", "random", "greedy"]


def figures(summary):
    return replace(summary, seconds=0, backend="")


def test_both_back_ends_play_the_same_games(villains, clans):
    for game, seats in ((villains, MIXED), (clans, ["smart", "random", "random", "random"])):
        slow = load(game.name, backend="interpreter")
        both = [Lineup(each, seats).matches(4, Event()) for each in (slow, game)]
        interpreted, native = [(list(each.records(range(7, 8))), each.card_counts()) for each in both]
        assert interpreted == native


def test_bots_replay_any_game_of_a_batch(villains):
    bots = [bot_named(villains, name) for name in MIXED]
    for record in play_matches(villains, MIXED, seed=9, first=0, count=3)[1:]:
        state, offered = villains.start(9, index=record.index), 0
        while seat := state.to_move:
            offered += len(state.legal_moves)
            state.apply(bots[seat - 1].choose(state.view(seat)))
        assert (state.scores(), state.winners()) == (record.scores, record.winners)
        assert (len(state.history), offered) == (record.decisions, record.offered)


def test_jobs_and_bot_objects_change_nothing(villains):
    assert figures(simulate(villains, 40, seats=MIXED, seed=2)) == figures(
        simulate(villains, 40, seats=MIXED, seed=2, jobs=3)
    )
    objects = [bot_named(villains, name) for name in MIXED]
    assert figures(simulate(villains, 3, seats=objects, seed=2)) == figures(
        simulate(villains, 3, seats=MIXED, seed=2)
    )


def test_rotation_moves_bots_and_their_picks_together(villains):
    lineup = Lineup(villains, MIXED, ("Scar",))
    records = list(lineup.matches(1, Event()).records(range(3, 9)))
    seats = [lineup.bots_in(record.index).index("smart") for record in records]
    assert seats == [3, 0, 1, 2, 3, 0]
    assert {villains.manifest.pool[r.groups[seat]].name for r, seat in zip(records, seats, strict=True)} == {
        "Scar"
    }


RACE = """
    card:
      points: {min: 0, max: 9}
      effect: {type: script, optional: true}
    cards:
      - {name: One, points: 1}
      - {name: Two, points: 2, effect: 'say "Two!"'}
      - {name: Three, points: 3}
      - {name: Four, points: 4}
      - {name: Nine, points: 9}
    zones:
      pool: {seen_by: everyone}
      pile: {per: player, seen_by: everyone}
    actions:
      take:
        choose:
          card: pool where it.points < 9
        do: |
          move card to me.pile
          run card.effect
    setup: move cards to pool
    flow: |
      take turns until count(pool) == 1:
        act take
    score: sum(me.pile.points)
    strategies:
      modest:
        score: {take: -card.points}
"""


def test_a_record_tells_what_happened(tiny):
    """The seats take 1, 2, 3 and 4 in turn, so the score goes 1-0, 1-2, 4-2, 4-6."""
    game = tiny(RACE)
    matches = Lineup(game, ("modest", "modest")).matches(1, Event())
    record, _ = matches.records(range(2))
    counts = matches.card_counts()

    def by_card(use, what):
        return [counts[use, what, kind] for kind in range(5)]

    assert (record.scores, record.winners, record.lead_changes) == ((4, 6), (2,), 3)
    assert (record.decisions, record.offered, record.turns, record.real_choices) == (4, 10, 4, 3)
    assert by_card("playable", "games") == [2, 2, 2, 2, 0]
    assert by_card("playable", "seats") == [2, 4, 4, 4, 0]
    assert by_card("played", "seats") == [2, 2, 2, 2, 0]
    assert by_card("played", "wins") == [0, 2 * WHOLE_WIN, 0, 2 * WHOLE_WIN, 0]
    assert by_card("fired", "wins") == [0, 2 * WHOLE_WIN, 0, 0, 0]


def test_copies_of_a_card_count_once_in_a_game(tiny):
    game = tiny(RACE.replace("{name: One,", "{name: One, copies: 3,"))
    matches = Lineup(game, ("modest", "modest")).matches(1, Event())
    matches.totals(range(1))
    assert [matches.card_counts()["played", what, 0] for what in ("games", "seats")] == [1, 2]


def test_random_matches_are_the_games_of_a_random_batch(tiny):
    game = tiny(RACE)
    records = play_matches(game, ["random"], seed=3, first=0, count=50)
    assert simulate(game, 50, seed=3).seats[0].score.mean == sum(r.scores[0] for r in records) / 50


def test_an_unfinished_game_has_no_winner(tiny):
    game = tiny(RACE + "    max_decisions: 2\n")
    (record,) = play_matches(game, ["search:5"], seed=1, first=0, count=1)
    assert (record.finished, record.winners, record.scores) == (False, (), (0, 0))
    assert simulate(game, 3, seats="modest").unfinished == 3


def test_a_batch_can_be_stopped(tiny):
    stop = Event()
    stop.set()
    with pytest.raises(CancelledError):
        Lineup(tiny(RACE), ("search", "search")).matches(1, stop).totals(range(10**9))


def test_a_fault_in_a_batch_can_be_played_again(tiny):
    game = tiny(RACE.replace("setup: move", "setup: |\n      let n = 1 // random(0..19)\n      move"))
    with pytest.raises(PlayError) as error:
        simulate(game, 500, seats="modest", seed=1)
    index = error.value.index
    assert len(play_matches(game, ["modest"], seed=1, first=0, count=index)) == index > 0
    with pytest.raises(PlayError):
        game.start(1, index=index)


def test_a_bot_written_in_python_takes_a_seat(tiny):
    class Biggest(Bot):
        def choose(self, view):
            return max(view.moves, key=lambda move: move.cards[0].fields["points"])

    summary = simulate(tiny(RACE), 2, seats=[Biggest(), "modest"])
    assert [(seat.bot, seat.score.mean) for seat in summary.seats] == [("Biggest", 7), ("modest", 3)]
    for wrong in (
        {"seats": Biggest(), "cluster": "anywhere"},
        {"seats": [Biggest]},
        {"seats": ["modest"] * 3},
    ):
        with pytest.raises(UsageError):
            simulate(tiny(RACE), 2, **wrong)


def test_the_command_seats_bots():
    arguments = "villains --players 2 --games 2 --seats smart,random --backend interpreter --format json"
    result = CliRunner().invoke(command, [*arguments.split(), "--seed", "1"], catch_exceptions=False)
    assert [seat["bot"] for seat in json.loads(result.stdout)["seats"]] == ["smart", "random"]


def test_a_cluster_gives_the_local_figures(tiny):
    distributed = pytest.importorskip("distributed")
    game, seats = tiny(RACE), ["search:5", "random"]
    with distributed.LocalCluster(
        n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        far = simulate(game, 60, seats=seats, seed=1, cluster=cluster.scheduler_address)
    assert figures(far) == figures(simulate(game, 60, seats=seats, seed=1))
