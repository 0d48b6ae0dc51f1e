"""What must hold of every game under games/, at every size of table. All but the usual size is `long`."""

from collections import Counter

import pytest

import gamedef
from gamedef.compiled.world import World
from gamedef.definitions.files.headers import shipped_games
from gamedef.definitions.loading import load_definition
from gamedef.kernel.subset import constants as k
from gamedef.kernel.subset.primitives import each
from gamedef.pipeline import build
from shipped import SWEPT_BY_DEFAULT, every_game


def tables():
    for name in sorted(shipped_games()):
        definition = load_definition(name)
        for players in range(definition.min_players, definition.max_players + 1):
            is_quick = players == definition.players and name in SWEPT_BY_DEFAULT
            marks = () if is_quick else pytest.mark.long
            yield pytest.param(name, players, id=f"{name}-{players}", marks=marks)


def load(name, players):
    try:
        return gamedef.load(name, players=players)
    except gamedef.GameError as error:
        # A game may allow a table that its own deck is too small for; a shipped deck then seats it.
        assert {found.code for found in error.diagnostics} == {"failed-check"}
    for deck in sorted((shipped_games()[name].parent / "decks").rglob("*.yaml")):
        try:
            return gamedef.load(name, deck=deck, players=players)
        except (gamedef.GameError, gamedef.UsageError):
            continue
    pytest.fail(f"no shipped deck seats {players} in {name}")


def step(machine, cells):
    machine.call("apply", cells, machine.call("luck", cells) * cells[k.MOVE_COUNT] >> 32)


def dealt(game, seed, mode):
    machine = game.engine.interpreter
    cells = machine.state()
    machine.call("deal", cells, game.picks(), seed, 0, mode)
    machine.call("advance", cells)
    return cells


def assert_cards_conserved(table):
    zones = [table.in_zone(zone) for zone in range(len(table.manifest.zones))]
    assert Counter(card for cards in zones for card in cards) == Counter(table.cards.keys())
    for zone, cards in enumerate(zones):
        assert sorted(cards) == list(each(table._set("ZONE_SET", zone)))
        assert all(table.zone_of(card) == zone for card in cards)


def results(summary):
    return (
        summary.games,
        summary.unfinished,
        summary.decisions,
        summary.branching,
        summary.seats,
        summary.groups,
    )


@pytest.mark.parametrize(("name", "players"), list(tables()))
def test_the_invariants_hold_and_the_back_ends_agree(name, players):
    game = load(name, players)
    machine, cells = game.engine.interpreter, dealt(game, 7, 0)
    copy = None
    while cells[k.STATUS] == k.WAITING:
        assert cells[k.MOVE_COUNT] > 0
        if cells[k.DECISIONS] % 25 == 1:
            assert_cards_conserved(World(game.manifest, machine, cells))
            copy = machine.copy(cells)
        step(machine, cells)
    assert cells[k.STATUS] == k.OVER
    assert_cards_conserved(World(game.manifest, machine, cells))
    while copy and copy[k.STATUS] == k.WAITING:
        step(machine, copy)
    assert copy in (None, cells)

    # Paused at every decision on CPython, or never paused and native, game 0 is the same game.
    first = gamedef.simulate(game, 1, seed=7)
    machine.call("judge", cells)
    assert first.backend == "native"
    assert [seat.score.mean for seat in first.seats] == [
        cells[machine.number("SCORES") + p] for p in range(players)
    ]
    assert (first.decisions.mean, first.branching) == (
        cells[k.DECISIONS],
        cells[k.OFFERED] / cells[k.DECISIONS],
    )
    slow = build(game.definition, "interpreter")
    assert results(gamedef.simulate(slow, 3, seed=8)) == results(gamedef.simulate(game, 3, seed=8))

    batch = gamedef.simulate(game, 300, seed=9, jobs=1)
    assert batch.unfinished == 0
    assert results(batch) == results(gamedef.simulate(game, 300, seed=9, jobs=2))


@pytest.mark.parametrize("name", every_game("villains", "villain-clans", "who-am-i", "fizzle", "lanterns"))
def test_players_know_only_what_they_could(name):
    """Checks the three properties of knowledge at several points of a game."""
    state = gamedef.load(name, backend="interpreter").start(3)
    players = state.game.players
    for decision in range(130):
        if state.is_over:
            break
        table = state.world
        for player in range(players):
            assert all(table.could_be(player, card) >> card & 1 for card in table.cards), (
                "the truth is always possible"
            )
        if decision in (1, 2, 9, 22, 47, 80, 129):
            for seat in {state.to_move, decision % players + 1}:
                assert_nothing_leaks(state, seat, decision)
        state.apply(gamedef.RandomBot().choose(state.view(state.to_move)))


def assert_nothing_leaks(state, seat, seed):
    view = state.view(seat)
    worlds = (view.sample(seed + 1000 * attempt) for attempt in range(50))
    # With other cards, another seat that is deciding may have nothing to decide; with some cards it has.
    world = next((each for each in worlds if seat == state.to_move or each.to_move == state.to_move), None)
    assert world, "some sample waits for the same seat"
    assert_cards_conserved(world.world)
    twin = world.view(seat)
    assert twin == view, "a sample looks the same"
    assert twin.sample(99).view(None) == view.sample(99).view(None), "equal views give equal samples"
