"""All that a seat is sent is recorded, and must be the same whatever is hidden from it."""

import json
from functools import cache
from itertools import zip_longest
from os.path import commonprefix
from random import Random

import pytest
from msgspec.structs import replace

import gamedef
from gamedef.compiled import events
from gamedef.definitions.files.headers import shipped_games
from gamedef.runtime.sight import Sight
from gamedef.server import match, pictures, table
from gamedef.server.game_menu import Files
from secret_scripts import Chooser, program, roles, write_game
from server.browsers import in_a_loop, site

pytestmark = pytest.mark.usefixtures("no_speed_limit")


def recording(browser, server):
    """Every byte, but for the random names of the server, the table, the cards' pictures and this browser.

    Each kind of message is listed apart: how they interleave shows how long others took, which nothing can hide.
    """
    kinds = {}
    for text in browser.sent:
        for name in (*server.house.rooms, *server.house.editions.by_key, browser.token, server.addresses.own):
            text = text.replace(name, "NAME")
        kinds.setdefault(json.loads(text)["type"], []).append(text)
    return kinds


def differences(first, second):
    """Of two lists of recordings: the places at which they part."""
    found = []
    for one, other in zip(first, second, strict=True):
        for kind in one.keys() | other.keys():
            for a, b in zip_longest(one.get(kind, []), other.get(kind, []), fillvalue=""):
                start = max(0, len(commonprefix([a, b])) - 80)
                found += [(kind, a[start:][:160], b[start:][:160])] if a != b else []
    return found


async def sit_down(web, players):
    """The host only watches, since the host's messages name the save."""
    host = await web.visit(web.server.table, as_host=True)
    seats = [await web.visit(web.server.table) for _ in range(players)]
    for number, seat in enumerate(seats, 1):
        await seat.do("sit", name=f"Player {number}")
    watcher = await web.visit(web.server.table)
    await host.do("start")
    return seats, watcher


# Real games that differ in the deal, in who is asked in secret, and in what they answer.


async def ambushed(folder, files, seed):
    async with site(folder / str(seed), files=files, seed=seed) as web:
        (me, *others), watcher = await sit_down(web, 4)
        luck = Random(seed)

        async def pry():
            for browser in (me, watcher):
                await browser.ask("why")
                await browser.ask("read", text="pass")
                await browser.ask("preview", labels=["pass"])
                await browser.ask("vote", agree=True)
                for count in range(8):
                    await browser.ask("move", label="Trap", position=f"1.0.0.{count}")

        async def answer_in_secret(done):
            for other in others:
                await other.catch_up()
                while (
                    other.moves and "walk 1" not in other.moves and done.get(other) != other.state["position"]
                ):
                    done[other] = other.state["position"]
                    await other.move("pass" if "pass" in other.moves else luck.choice(other.moves))
                    if other.state["submitted"] and luck.random() < 0.3:
                        await other.do("undo")

        done = {}
        for night in range(2):
            for seat in (me, *others):
                await seat.catch_up()
                await seat.move("walk 1")
                if seat is me:
                    await pry()
                    await me.do("undo")
                await answer_in_secret(done)
            await me.catch_up()
            await me.move("3")
            await pry()
            await me.move("done")
            await answer_in_secret(done)
            if night == 0:
                await me.catch_up()
                await me.move("walk 2")
                await me.do("undo")
                await answer_in_secret(done)
                for other in others:
                    await other.do("vote", agree=True)
        for browser in (me, watcher):
            await browser.catch_up()
        assert me.state["result"] and watcher.state["result"]
        history = web.server.house.room(web.server.table).table.match.session.state.history
        return [recording(browser, web.server) for browser in (me, watcher)], history


@cache
def seeds_by_hiding_place(path):
    """One for each place of the Trap: with seat 2, 3 or 4, or in the box."""
    game, seeds = gamedef.load(path, backend="interpreter"), {}
    for seed in range(1, 40):
        zones = game.start(seed).view(None).zones
        seeds.setdefault(next(z.seat for z in zones if "Trap" in [card.name for card in z.cards]), seed)
    assert set(seeds) == {2, 3, 4, None}
    return seeds


@in_a_loop
async def test_a_seat_and_a_spectator_are_sent_the_same_whoever_is_asked_in_secret(tmp_path, ambush):
    games = [await ambushed(tmp_path, ambush, seed) for seed in seeds_by_hiding_place(ambush.game).values()]
    assert len({tuple(seat for seat, _ in history) for _, history in games}) == 4
    for sent, _ in games:
        assert not differences(sent, games[0][0])
    assert len(games[0][0][0]["state"]) > 12


def count_every_move(self, seat):
    return f"{real_position(self, seat)}.{len(self.match.session.state.history) if self.match else 0}"


real_position = table.Table.position
LEAKS = {
    "who is asked to react": (match.Match, "is_held", lambda self, seat: False),
    "who chooses together": (match.Match, "waiting_for", lambda self, seat: self.session.state.to_move),
    "a counter of moves": (table.Table, "position", count_every_move),
    "the other hands": (pictures, "Sight", lambda world, player: Sight(world)),
    "the hands, to a spectator": (pictures, "Onlooker", Sight),
}


@pytest.mark.parametrize(
    "leak", [pytest.param(n, marks=[pytest.mark.long] * bool(at)) for at, n in enumerate(LEAKS)]
)
@in_a_loop
async def test_the_recording_shows_a_leak(tmp_path, ambush, monkeypatch, leak):
    monkeypatch.setattr(*LEAKS[leak])
    seeds = seeds_by_hiding_place(ambush.game)
    first, second = [(await ambushed(tmp_path, ambush, seeds[place]))[0] for place in (2, None)]
    assert differences(first, second)


# Shipped games. The second time, the server is handed another world at every moment: one with a different
# seed, history and hidden cards, which seat 1 can't tell from the real one.


def disguised(state, luck):
    if state.is_over:
        return state
    twin, cards = state.view(1).sample(luck.getrandbits(32)), list(state.world.cards)

    def blurred(event):
        is_hidden = (
            isinstance(event, events.Moved | events.Flipped | events.Revealed) and not event.known_to & 1
        )
        return replace(event, card=luck.choice(cards)) if is_hidden and event.card not in named else event

    # The log names a card by where it turns up next, and calls its going there routine.
    named = {arg for event in state.world.events if isinstance(event, events.Chose) for arg in event.args}
    cards = [card for card in cards if card not in named]
    twin.world.events, twin._chosen = list(map(blurred, state.world.events)), state._chosen
    twin.history = [(1, "?")] * luck.randint(1, 9) * bool(state.history)
    return twin


async def played(folder, name, moves):
    async with site(folder, files=Files(name), seed=7) as web:
        room = web.server.house.room(web.server.table)
        seats, watcher = await sit_down(web, room.table.game.players)
        luck = Random(name)
        for _ in range(moves):
            number = next((n for n in range(1, len(seats) + 1) if real_decision(room.table.match, n)), None)
            if number is None:
                break
            label = luck.choice(real_decision(room.table.match, number).legal_moves).label
            if number == 1:
                await seats[0].do("why")
                await seats[0].do("read", text=label[:4])
                await seats[0].do("preview", labels=[label])
            await seats[number - 1].do("move", label=label, position=room.table.position(number))
        for browser in (seats[0], watcher):
            await browser.catch_up()
        return [recording(browser, web.server) for browser in (seats[0], watcher)]


real_moment, real_decision = match.Match.moment, match.Match.decision


async def both_ways(folder, monkeypatch, name, moves):
    real, luck = await played(folder / "real", name, moves), Random(1)
    twin = cache(lambda state: state and disguised(state, luck))
    real_move = match.Match.move

    def move(self, seat, label):
        with monkeypatch.context() as patch:
            patch.setattr(match.Match, "decision", real_decision)
            real_move(self, seat, label)

    def shown(real_one):
        return lambda self, seat: twin(real_one(self, seat)) if seat in (1, None) else real_one(self, seat)

    monkeypatch.setattr(match.Match, "moment", shown(real_moment))
    monkeypatch.setattr(match.Match, "decision", shown(real_decision))
    monkeypatch.setattr(match.Match, "move", move)
    return real, await played(folder / "twin", name, moves)


QUICK = ["cell", "goofspiel"]


@pytest.mark.parametrize(
    "name",
    [name if name in QUICK else pytest.param(name, marks=pytest.mark.long) for name in shipped_games()],
)
@in_a_loop
async def test_what_is_sent_of_a_shipped_game_does_not_depend_on_hidden_cards(tmp_path, monkeypatch, name):
    real, twin = await both_ways(tmp_path, monkeypatch, name, 16)
    assert len(real[0]["state"]) > 1
    assert not differences(real, twin)


# Random programs, played again with other secret choices and with other hidden cards.


async def kept_out(folder, path, index, secrets, seed):
    """What the watcher and a spectator are sent, until the last decision: the end of the game reveals all."""
    async with site(folder, files=Files(str(path)), seed=seed) as web:
        seats, spectator = await sit_down(web, 3)
        room, watcher, chooser = web.server.house.room(web.server.table), roles(index)[0], Chooser(1, secrets)
        await seats[watcher - 1].do("move", label="0", position=room.table.position(watcher))
        while True:
            game = room.table.match
            number = next(n for n in (game.session.pending, 1, 2, 3) if game.decision(n))
            move = chooser.choose(game.decision(number).legal_moves)
            if move.action == "last":
                break
            await seats[number - 1].do("move", label=move.label, position=room.table.position(number))
        for browser in (seats[watcher - 1], spectator):
            await browser.catch_up()
        return [recording(browser, web.server) for browser in (seats[watcher - 1], spectator)]


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.long] * (n not in (8, 20))) for n in range(48)]
)
@in_a_loop
async def test_what_is_sent_of_a_random_program_does_not_depend_on_its_secrets(tmp_path, number):
    path = write_game(number, tmp_path, [program(number)])
    first, *others = [
        await kept_out(tmp_path / f"{secrets} {seed}", path, number, secrets, seed)
        for secrets, seed in [(0, 1), (1, 1), (0, 2)]
    ]
    assert len(first[0]["state"]) > 2
    assert [differences(first, other) for other in others] == [[], []], program(number)


@pytest.mark.long
@in_a_loop
async def test_the_other_world_shows_a_leak_in_the_order_of_a_hidden_zone(tmp_path, monkeypatch):
    monkeypatch.setattr(Sight, "_visible_order", lambda self, card: (0, card, False))
    monkeypatch.setattr(pictures.Catalogue, "sort", lambda self, cards, by=(): list(cards))
    real, twin = await both_ways(tmp_path, monkeypatch, "go-fish", 20)
    assert differences(real, twin)
