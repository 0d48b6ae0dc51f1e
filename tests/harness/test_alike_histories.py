"""In every game, two histories that a seat observed alike give it the same view, log, menu, errors and bot moves.

The second history branches from the first at a sample, and then follows it for as long as the seat can't tell.
"""

from random import Random

import pytest

import gamedef
from gamedef.definitions.files.headers import shipped_games
from gamedef.table.catalogue import Catalogue
from gamedef.table.matching import Matcher
from shipped import SWEPT_BY_DEFAULT, every_game
from tiny import tiny


def observed(state, seat):
    """What reaches the seat's eyes and ears, without what it concludes."""
    view = state.view(seat)
    sights = [[(c.name, c.group) if c.seen else c.back for c in zone.cards] for zone in view.zones]
    return view.log, sights, view.variables, view.to_move


def error(state, text):
    try:
        return state.find_move(text)
    except gamedef.IllegalMove as found:
        return found.message, found.hint


def given(state, seat, typed, bots):
    view = state.view(seat)
    all_of_it = {"view": view, "json": view.to_json()}
    if seat == state.to_move:
        matcher = Matcher(view, Catalogue(view))
        all_of_it["errors"] = [(error(state, text), matcher.read(text, view.moves)) for text in typed]
        all_of_it["bots"] = [bot.choose(view) for bot in bots]
    return all_of_it


def branch(real, seat, seed):
    """Other hidden cards and the same dice. The past is dropped from both, as a sample has none."""
    if real.world.unaware >> seat - 1 & 1:
        return None
    fake = real.view(seat).sample(seed)
    dice = real.game.engine.code.number("DICE")
    for at in range(dice, dice + real.game.players + 1):
        fake.world.cells[at] = real.world.cells[at]
    real.world.events.clear()
    fake.world.events.clear()
    fake._chosen = real._chosen = ()
    return fake if fake.to_move == real.to_move else None


def follow(fake, move, real, seat):
    """`fake` after a move that looks to the seat as `move` did in `real`, if there is one."""
    alike = [other for other in fake.legal_moves if other.action == move.action]
    for other in sorted(alike, key=lambda other: other.label != move.label)[
        : 1 if fake.to_move == seat else 3
    ]:
        after = fake.copy()
        after.apply(other)
        if observed(after, seat) == observed(real, seat):
            return after
    return None


def compare_histories(game, seat, decisions, bots):
    """Gives the number of times that it compared two games that truly differed."""
    random, real, fake, compared = Random(seat), game.start(3), None, 0
    names = sorted({card.name for zone in real.view(None).zones for card in zone.cards})
    for decision in range(decisions):
        fake = fake or branch(real, seat, decision)
        move = random.choice(real.legal_moves)
        real.apply(move)
        if real.is_over:
            real, fake = game.start(3, index=decision + 1), None
        if fake := fake and follow(fake, move, real, seat):
            typed = [
                "nonsense",
                *(f"{move.action} {name}" for name in random.sample(names, min(len(names), 2))),
            ]
            assert given(fake, seat, typed, bots) == given(real, seat, typed, bots), f"decision {decision}"
            if fake.view(None) != real.view(None):
                compared += 1
            else:  # A reshuffle with the same dice has made one game of the two.
                fake = None
    return compared


FOLLOWED_FURTHER = (
    "agram courier cuckoo durak intrigue klaverjassen pitch scarto schwimmen skitgubbe sueca whist".split()
)


@pytest.mark.parametrize("name", every_game(*SWEPT_BY_DEFAULT))
def test_alike_histories_give_a_seat_the_same(name):
    game = gamedef.load(name, backend="interpreter")
    bots = [gamedef.bot_named(game, each) for each in ("random", *(s.name for s in game.manifest.strategies))]
    hides = any(card.name is None for zone in game.start(3).view(game.players).zones for card in zone.cards)
    decisions = 50 if name in FOLLOWED_FURTHER else 14
    assert compare_histories(game, game.players, decisions, bots) >= hides


@pytest.mark.long
@pytest.mark.parametrize("name", sorted(shipped_games()))
def test_alike_histories_give_searching_bots_the_same(name):
    game = gamedef.load(name)
    compare_histories(game, 1, 40, [gamedef.bot_named(game, "search:10")])


def test_a_rule_that_peeks_is_caught():
    def game(options):
        setup = "move cards where it.rank to deck\nshuffle deck"
        return tiny(players=1, setup=setup, flow=f"take turns:\n  choose n in {options}: total = n")

    assert compare_histories(game("1..4"), 1, 10, []) == 10
    with pytest.raises(AssertionError):
        compare_histories(game("[0] + top(deck, 2).rank"), 1, 10, [])
