"""What a learner is told of a view: all that the seat knows of the players' decks, in no order of the file's."""

import random
from collections import Counter
from pathlib import Path

import pytest
import yaml

from gamedef.compiled.features import FeatureReader
from gamedef.kernel.subset.primitives import each
from gamedef.pipeline import load

KINGDOM = Path(__file__).parents[2] / "benchmarks" / "games" / "kingdom.yaml"
THEFT = """
    cards: [{name: Ant, copies: 4}, {name: Bee, copies: 4}, {name: Cat, copies: 4}]
    zones:
      supply: {ordered: false}
      deck: {per: player, seen_by: nobody}
      hand: {per: player, seen_by: owner, ordered: false}
    setup: |
      move cards to supply
      move first(supply where it == card("Ant"), ANTS) to seat(1).deck
      move first(supply where it == card("Bee"), 5 - ANTS) to seat(1).deck
      shuffle seat(1).deck
    flow: |
      seat(2) choose wait in 1..2: draw 1 from seat(1).deck to seat(2).hand
      seat(1) choose wait in 1..2: shuffle seat(1).deck
    score: 0
"""


def names(game, cards):
    kinds = game.engine.code.constants["SLOT_KIND"]
    return Counter(game.definition.cards[kinds[card]].name for card in cards)


def known(game, state, viewer, holder):
    cards = game.engine.interpreter.call("known_holding", state.world.cells, viewer, holder)
    return names(game, each(cards))


def features(game, state):
    return sorted(FeatureReader(game.engine).rows(state.world, state.to_move - 1, True))


def test_all_know_the_list_of_each_deck_that_was_built_in_the_open():
    game, moves = load(KINGDOM, backend="interpreter"), random.Random(1)
    state, zones = game.start(1), game.manifest.zones
    for _ in range(60):
        state.apply(moves.choice(state.legal_moves))
    for holder in (0, 1):
        held = [c for n, zone in enumerate(zones) if zone.owner == holder for c in state.world.in_zone(n)]
        assert len(names(game, held)) > 3
        assert known(game, state, 0, holder) == known(game, state, 1, holder) == names(game, held)
    other = state.view(state.to_move).sample(1)
    assert other.view(None) != state.view(None) and features(game, other) == features(game, state)


def test_decks_that_differ_only_in_their_counts_are_told_apart(tiny):
    games = [
        tiny(THEFT.replace("ANTS", ants).replace("{ordered: false}", "{seen_by: nobody}")) for ants in "23"
    ]
    assert features(games[0], games[0].start(1)) != features(games[1], games[1].start(1))


def test_a_card_that_is_taken_unseen_could_have_been_of_any_kind_in_the_deck(tiny):
    game, taken = tiny(THEFT.replace("ANTS", "3")), set()
    for seed in range(8):
        state = game.start(seed)
        state.apply(state.legal_moves[0])
        (card,) = (card.name for card in state.view(2).zone("hand", 2).cards)
        taken.add(card)
        assert (known(game, state, 0, 0), known(game, state, 0, 1)) == ({"Ant": 2, "Bee": 1}, {})
        assert known(game, state, 1, 0) == Counter(Ant=3, Bee=2) - Counter([card])
        assert known(game, state, 1, 1) == {card: 1}
    assert taken == {"Ant", "Bee"}


def crowded(seed):
    """More fields, traits, variables and `define`s than a learner takes, declared in the order of this seed."""
    fields, variables = [f"f{n:02}" for n in range(20)], [f"v{n}" for n in range(6)]
    parts = {
        "card": {name: {"min": 0, "max": 9} for name in fields},
        "zones": {"pile": {}, "tray": {}, "hand": {"per": "player"}, "bag": {"per": "player"}},
        "variables": {name: {"per": "player", "default": n} for n, name in enumerate(variables)},
        "define": {f"d{n:02}": f"me.v0 + {n}" for n in range(14)},
    }
    parts = {
        key: dict(random.Random(seed).sample(list(part.items()), len(part))) for key, part in parts.items()
    }
    cards = [{"name": f"C{c}", **{f: 1 + (c + n) % 3 for n, f in enumerate(fields)}} for c in range(3)]
    return parts | {
        "gamedef": 1,
        "game": "crowded",
        "players": 2,
        "cards": random.Random(seed).sample(cards, 3),
        "setup": 'move card("C0") to seat(1).hand\nmove card("C1") to pile\nmove card("C2") to seat(2).bag',
        "flow": "take turns until pile:\n  me.v5 = me.v0 + d13 + sum(cards.f19)\n"
        "seat(1) choose n in 1..2: shuffle pile",
        "score": " + ".join(f"d{n:02}" for n in range(14)),
    }


@pytest.mark.parametrize("seed", [1, 2])
def test_the_order_of_declarations_changes_nothing_that_it_sees(tmp_path, seed):
    found = []
    for order in (0, seed):
        (path := tmp_path / f"crowded-{order}.yaml").write_text(
            yaml.safe_dump(crowded(order), sort_keys=False)
        )
        game = load(path, backend="interpreter")
        state, machine = game.start(1), game.engine.interpreter
        terms = [machine.call("run_term", machine.copy(state.world.cells), 0, n, 0, 0) for n in range(12)]
        found.append((features(game, state), terms))
        assert terms == [13, *range(11)], "the most used, and then by name"
    assert found[0] == found[1]
