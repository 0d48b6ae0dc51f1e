"""Whatever is chosen in secret, and whichever card is hidden, the seat that is kept out is given the same.

Each random program of `secret_scripts` is played once, again with other secret choices, and again with one hidden card
changed. tests/server/test_leaks.py does the same to what browsers are sent.
"""

import re
from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

import gamedef
from gamedef.compiled.engine import Engine
from gamedef.compiled.events import Items
from gamedef.compiled.world import World
from gamedef.language.syntax.parser import parse
from gamedef.source.positions import SourceFile, Span, Text
from secret_scripts import (
    PER_GAME,
    TABLE,
    Chooser,
    copying_program,
    lasting_program,
    program,
    roles,
    with_a_card_changed,
    write_game,
)
from tiny import ROOT

USUAL_GAMES = range(2)


def given(state, seat):
    """Bots get samples, whose cards must lie alike. What they imagine of variables is their own affair."""
    view = state.view(seat)
    sample = view.sample(0).view(None).zones if view.moves else ()
    return view.to_json() | {"sample": [[card.name for card in zone.cards] for zone in sample]}


def watched(state, chooser, seat):
    """Each new thing that the seat is given, at the moments at which it knows whose decision it is.

    The end of the game reveals all, so each program has a last decision before it.
    """
    moments = []
    while not state.is_over:
        if state.view(seat).to_move:
            moments.append(given(state, seat))
        state.apply(chooser.choose(state.legal_moves))
    return [moment for moment, _ in groupby(moments)]


def first_difference(one, other, path=""):
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        inside = (first_difference(one[key], other[key], f"{path}.{key}") for key in one)
    elif isinstance(one, list) and isinstance(other, list):
        pairs = enumerate(zip([*one, "the end"], [*other, "the end"], strict=False))
        inside = (first_difference(a, b, f"{path}[{n}]") for n, (a, b) in pairs)
    else:
        return None if one == other else f"{path}: {one} against {other}"[:400]
    return next(filter(None, inside), None)


def leaks(game, index, case, deal):
    """The differences that the watcher could see, and how many of the other games truly differed."""
    watcher, keeper, _ = roles(index)
    start = game.start(deal)
    starts = [(start.copy(), 0), (start.copy(), 1), (with_a_card_changed(start, keeper, Random(deal)), 0)]
    seen = []
    for state, secrets in starts:
        state.apply(str(case))
        seen.append(watched(state, Chooser(deal, secrets), watcher))
    truths = [(state.history, state.view(None).zones) for state, _ in starts]
    found = [first_difference(seen[0], other) for other in seen[1:]]
    return list(filter(None, found)), sum(truth != truths[0] for truth in truths[1:])


def check(index, folder, deals):
    game, differed = gamedef.load(write_game(index, folder), backend="interpreter"), 0
    for case in range(PER_GAME):
        for deal in deals:
            found, count = leaks(game, index, case, deal + case)
            assert not found, f"deal {deal + case} of\n{program(index * PER_GAME + case)}"
            differed += count
    assert differed > PER_GAME * len(deals)


@pytest.mark.parametrize("index", USUAL_GAMES)
def test_secrets_change_nothing_for_the_seat_that_is_kept_out(index, tmp_path):
    check(index, tmp_path, [1])


@pytest.mark.long
@pytest.mark.parametrize("index", range(USUAL_GAMES.stop, 12))
def test_nor_do_they_in_many_more_programs(index, tmp_path):
    check(index, tmp_path, [1, 100])


@pytest.mark.parametrize("index", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2))])
def test_nor_do_they_where_hidden_cards_are_copied(index, tmp_path):
    scripts = [copying_program(index * PER_GAME + n) for n in range(PER_GAME)]
    variables = TABLE["variables"] | {"damage": {"per": "card", "resets": "zone"}}
    path = write_game(index, tmp_path, scripts, {"max_copies": 8, "variables": variables})
    game = gamedef.load(path, backend="interpreter")
    for case, script in enumerate(scripts):
        assert not leaks(game, index, case, 1 + case)[0], script


@pytest.mark.parametrize("index", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2))])
def test_nor_do_they_where_effects_last(index, tmp_path):
    scripts = [lasting_program(index * PER_GAME + n) for n in range(PER_GAME)]
    game = gamedef.load(write_game(index, tmp_path, scripts), backend="interpreter")
    for case, script in enumerate(scripts):
        assert not leaks(game, index, case, 1 + case)[0], script


@pytest.mark.long
def test_the_back_ends_keep_the_same_secrets(tmp_path):
    games = [gamedef.load(write_game(0, tmp_path), backend=backend) for backend in ("interpreter", "native")]
    for case in range(PER_GAME):
        for seat in (1, 2, 3):
            states = [game.start(case) for game in games]
            for state in states:
                state.apply(str(case))
            one, other = (watched(state, Chooser(case, 0), seat) for state in states)
            assert one == other


def kinds_in(node):
    return {node.kind}.union(*map(kinds_in, node.children))


def test_the_usual_programs_use_every_statement():
    grammar = (ROOT / "gamedef/language/syntax/grammar.lark").read_text("utf-8")
    rules = re.findall(r"^_s(?:tatement|imple):((?:.|\n +\|)*)", grammar, re.MULTILINE)
    every = set(re.findall(r"\b[a-z]\w+", " ".join(rules)))
    used = set()
    scripts = [*map(program, range(len(USUAL_GAMES) * PER_GAME)), *map(lasting_program, range(PER_GAME))]
    for script in [*scripts, TABLE["abilities"][0]["do"]]:
        used |= kinds_in(parse(Text(script, Span(SourceFile("", script), 0, len(script))), "script")[0])
    assert len(every) > 25 and every - used == set()


WITHOUT = {
    "hands that can be rearranged": "is_heap(S, player, zone): return zone >= ORDERED_ZONES",
    "hidden places in a pile": "mix_pile(S, zone, cards, outsiders): pass",
    "quiet shows": "keep_from(S, outsiders, audience): return -1",
    "secret conditions": "off_path(S): return 0",
    "hidden faces": "note_face(S, card): pass",
    "abilities in hands": "is_found(S, card, cards): return cards & bit(card) != 0",
    "secret variables": "note_variable(S, holder, by_owner, by_others): pass",
    "hidden marks": "note_mark(S, card, by_owner, by_others): pass",
    "a secret seat to move": "note_decision(S): pass",
    "unseen secret choices": "note_secret_choice(S, player, outsiders): tell(CONFIDED), tell(player), tell(-1)",
}


@pytest.mark.parametrize(
    "guard", [pytest.param(name, marks=[pytest.mark.long] * bool(at)) for at, name in enumerate(WITHOUT)]
)
def test_the_programs_show_a_leak_without(guard, tmp_path):
    """One function of the kernel is replaced by a careless one."""

    def leaks_in(index):
        game = gamedef.load(write_game(index, tmp_path), backend="interpreter")
        code = replace(game.engine.code, source=f"{game.engine.code.source}\ndef {WITHOUT[guard]}")
        careless = gamedef.Game(game.definition, Engine(game.manifest, code, "interpreter"), None)
        return any(leaks(careless, index, case, 1 + case)[0] for case in range(PER_GAME))

    assert any(map(leaks_in, USUAL_GAMES))


def test_the_programs_show_a_leak_in_figures_that_go_by_nobodys_knowledge(tmp_path, monkeypatch):
    figure = World.figure
    monkeypatch.setattr(
        World, "figure", lambda *args: (told := figure(*args)) and Items(told.type, told.items)
    )
    game = gamedef.load(write_game(0, tmp_path, ["total += 1"]), backend="interpreter")
    assert any(".shown." in found for found in leaks(game, 0, 0, 1)[0])


REVEALING = [
    "keeper secretly choose sn in 1..9: total = sn",
    "keeper secretly choose sc in keeper.hand: move sc to table",
    "keeper secretly choose sn in 1..9:\n  let told = sn\n  say '{told}'",
    "show keeper.hand + deck + bag to watcher",
    "for n in 1..13: announce(any(keeper.hand where it.rank == n))",
    "keeper secretly choose sn in 0..3: draw sn from deck to bag",
]


def test_each_form_that_is_meant_to_reveal_is_seen_to(tmp_path):
    game = gamedef.load(write_game(0, tmp_path, REVEALING), backend="interpreter")
    for case, script in enumerate(REVEALING):
        assert any(leaks(game, 0, case, deal)[0] for deal in range(8)), script
