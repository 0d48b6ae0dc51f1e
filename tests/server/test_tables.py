"""People at a table: sitting down, moving, choosing together, taking back, and giving way to bots."""

import asyncio
import threading
from pathlib import Path

import pytest

import gamedef
from gamedef.bots.bot import RandomBot
from gamedef.server.game_menu import Files
from server.browsers import in_a_loop, site

pytestmark = pytest.mark.usefixtures("no_speed_limit")
POINTING = """
gamedef: 1
game: pointing
players: 3
cards: [{name: Coin}]
zones: {pot: {}}
variables: {points: {per: player}}
flow: |
  for round in 1..2:
    (players where round == 2 or it.seat < 3) together may choose number in 1..3:
      it.points += number
score: me.points
"""


def game_file(folder, text):
    (folder / "game.yaml").write_text(text)
    return Files(str(folder / "game.yaml"))


def scores(browser):
    return {seat["seat"]: seat["score"] for seat in browser.state["result"]["seats"]}


async def caught_up(*browsers):
    for browser in browsers:
        await browser.catch_up()


@in_a_loop
async def test_two_people_and_a_bot_play_to_the_end_and_again(tmp_path):
    async with site(tmp_path, files=game_file(tmp_path, POINTING), seats=("human", "random", "human")) as web:
        ann, bob = await web.seat(web.server.table, 2)
        assert (ann.table["you"], bob.table["you"]) == (1, 3)
        while not ann.state["result"]:
            for browser in (bob, ann):
                await browser.catch_up()
                if browser.moves:
                    await browser.move()
        await bob.until(lambda bob: bob.state["result"])
        await ann.until(lambda ann: ann.state["result"])
        saved = gamedef.Session.resume(ann.table["save"], backend="interpreter").state
        assert saved.is_over and scores(ann) == scores(bob) == dict(enumerate(saved.scores(), 1))
        assert [event["text"] for event in bob.log if event["kind"] == "move"] == [
            line.text for line in saved.log(3) if line.kind == "move"
        ]
        assert bob.table["save"] is None
        first = ann.table["save"]
        await bob.do("rematch")
        assert bob.table["phase"] == "over"
        await ann.do("rematch")
        assert (ann.table["game"], ann.state["events_from"], ann.state["result"]) == (2, 0, None)
        assert ann.table["save"] != first and Path(first).exists()


@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
@in_a_loop
async def test_simultaneous_choices_are_made_in_any_order_and_never_a_round_early(tmp_path, backend):
    async with site(tmp_path, files=game_file(tmp_path, POINTING), backend=backend) as web:
        ann, bob, cat = await web.seat(web.server.table, 3)
        assert sorted(ann.moves) == sorted(bob.moves) == ["1", "2", "3", "pass"] and not cat.moves
        await bob.move("1")
        assert bob.state["submitted"] == ["1"] and not bob.moves
        await bob.do("undo")
        assert bob.table["undo"] is None and bob.state["submitted"] == []
        await bob.move("3")
        await ann.move("pass")
        await caught_up(bob, cat)
        await asyncio.gather(cat.move("2"), bob.move("2"), ann.move("1"))
        await ann.catch_up()
        assert scores(ann) == {1: 1, 2: 5, 3: 2}


@in_a_loop
async def test_cards_are_passed_at_the_same_time_in_hearts(tmp_path):
    async with site(tmp_path, files=Files("hearts")) as web:
        seats = await web.seat(web.server.table, 4)
        gifts = [seat.zone("hand", number)[:3] for number, seat in enumerate(seats, 1)]
        for number, at in [
            (4, 0),
            (2, 0),
            (4, 1),
            (4, 2),
            (1, 0),
            (3, 0),
            (1, 1),
            (1, 2),
            (3, 1),
            (3, 2),
            (2, 1),
            (2, 2),
        ]:
            await seats[number - 1].catch_up()
            assert len(seats[number - 1].moves) == 13 - at
            await seats[number - 1].move(gifts[number - 1][at])
        await caught_up(*seats)
        for number, seat in enumerate(seats, 1):
            assert set(gifts[number - 2]) <= set(seat.zone("hand", number)) and not seat.state["submitted"]


ROUND_THE_TABLE = """
gamedef: 1
game: bids
players: 2
cards: [{name: Coin}]
zones: {pot: {}}
variables: {bid: {per: player, seen_by: owner, min: 0, max: 3}}
flow: |
  for p in players:
    p secretly choose number in 1..3:
      p.bid = number
      if number == 3: say "{p} whistles"
score: me.bid
"""


@in_a_loop
async def test_an_early_answer_is_asked_for_again_if_there_is_news_before_its_turn(tmp_path):
    async with site(tmp_path, files=game_file(tmp_path, ROUND_THE_TABLE)) as web:
        ann, bob = await web.seat(web.server.table, 2)
        await bob.move("1")
        await ann.move("2")
        assert scores(ann) == {1: 2, 2: 1}
        await ann.do("start")
        await bob.catch_up()
        await bob.move("1")
        await ann.move("3")
        await bob.catch_up()
        await bob.move("2")
        assert scores(bob) == {1: 3, 2: 2}


@in_a_loop
async def test_a_repeated_or_late_move_does_nothing_and_nobody_moves_for_another(tmp_path, ambush):
    async with site(tmp_path, files=ambush) as web:
        ann, bob, *_ = await web.seat(web.server.table, 4)
        watcher, position = await web.visit(web.server.table), ann.state["position"]
        assert (await bob.ask("move", label="walk 1", position=bob.state["position"]))["code"] == "illegal"
        assert (await watcher.ask("move", label="walk 1", position=position))["code"] == "not-seated"
        assert (await watcher.ask("sit", seat=1, name="Eve"))["code"] == "illegal"
        assert (await ann.ask("move", label="walk 3", position=position))["hint"] == "That is too far."
        assert (await ann.ask("move", label=f"save {tmp_path}/x", position=position))["code"] == "illegal"
        answers = [await ann.do("move", label="walk 2", position=position) for _ in range(2)]
        assert [answer["made"] for answer in answers] == [True, False]
        assert gamedef.Session.resume(ann.table["save"]).state.history == [(1, "walk 2")]


@in_a_loop
async def test_looking_things_up(tmp_path):
    async with site(tmp_path, files=Files("cribbage")) as web:
        ann, bob = await web.seat(web.server.table, 2)
        first, second, *rest = bob.moves
        assert len(rest) == 4 and bob.state["left_to_choose"] == [2, 2]
        assert (await bob.do("read", text=first.upper()))["moves"] == [first]
        assert set((await bob.do("hint"))["moves"]) <= set(bob.moves)
        after = await bob.do("preview", labels=[first])
        assert [move["label"] for move in after["moves"]] == [second, *rest]
        assert (await bob.do("preview", labels=[first, second]))["moves"] == []
        await bob.move(first)
        assert [term["text"] for term in bob.state["chosen"]] == [first]


@in_a_loop
async def test_a_move_is_taken_back_only_if_the_others_agree(tmp_path):
    async with site(tmp_path, files=Files("kuhn-poker")) as web:
        ann, bob = await web.seat(web.server.table, 2)
        before, told = ann.state, list(ann.log)
        assert (await ann.ask("undo"))["code"] == "illegal"
        await ann.move()
        await ann.do("undo")
        assert ann.table["undo"] == {"seat": 1, "agreed": [1], "waiting": [2]}
        await bob.do("vote", agree=False)
        assert bob.table["undo"] is None and bob.moves
        await ann.do("undo")
        await bob.do("vote", agree=True)
        await ann.catch_up()
        assert (ann.state["moves"], ann.log, bob.moves) == (before["moves"], told, [])
        assert not (await ann.do("move", label=ann.moves[0], position=before["position"]))["made"]
        assert gamedef.Session.resume(ann.table["save"]).state.history == []


@in_a_loop
async def test_the_host_gives_an_abandoned_seat_to_a_bot_and_back(tmp_path):
    async with site(tmp_path, files=game_file(tmp_path, POINTING)) as web:
        ann, bob, cat = await web.seat(web.server.table, 3)
        await bob.socket.close()
        await ann.until(lambda ann: not ann.table["seats"][1]["connected"])
        await ann.move("3")
        assert (await cat.ask("seat", seat=2, player="random"))["code"] == "not-host"
        assert (await ann.ask("seat", seat=2, player="nobody"))["type"] == "refused"
        await ann.do("seat", seat=2, player="random")
        await cat.until(lambda cat: cat.moves)
        back = await web.visit(web.server.table, bob.token)
        assert back.table["you"] is None and not back.moves
        await ann.do("seat", seat=2, player="human")
        await back.catch_up()
        assert back.table["you"] == 2 and back.moves


@pytest.mark.long
@in_a_loop
async def test_people_pick_their_groups_and_bots_take_the_free_seats(tmp_path):
    async with site(tmp_path, files=Files("villains", players=3), pick=("Jafar",)) as web:
        ann, bob = await web.seat(web.server.table, 2, start=False)
        for name in ("", "x" * 25, "player 1", "a\x1b[2Jb"):
            assert (await bob.ask("sit", name=name))["code"] == "illegal"
        await bob.do("sit", seat=3, name="<b>Bob</b>")
        await bob.do("pick", group="Maleficent")
        for group in ("Maleficent", "Nobody"):
            assert (await ann.ask("pick", group=group))["code"] == "illegal"
        await ann.do("start")
        seats = [(seat["player"], seat["name"]) for seat in ann.table["seats"]]
        assert seats == [("human", "Player 1"), ("smart", None), ("human", "<b>Bob</b>")]
        assert [seat["groups"] for seat in ann.state["seats"]][::2] == [["Jafar"], ["Maleficent"]]


@in_a_loop
async def test_a_bot_that_never_answers_stalls_no_other_table_and_can_be_replaced(tmp_path, monkeypatch):
    released, choose = threading.Event(), RandomBot.choose
    monkeypatch.setattr(RandomBot, "choose", lambda self, view: released.wait() and choose(self, view))
    async with site(tmp_path, files=Files("kuhn-poker"), seats=("random", "human")) as web:
        (host,) = await web.seat(web.server.table, 1)
        ann, bob = await web.seat((await host.do("create", setup={"game": "kuhn-poker"}))["table"], 2)
        await ann.move()
        await bob.until(lambda bob: bob.moves)
        assert not host.moves
        await host.do("seat", seat=1, player="search:1")
        await host.until(lambda host: host.moves)
        released.set()
        await host.move()


@in_a_loop
async def test_rules_that_break_down_stop_only_their_table_and_only_the_host_reads_why(tmp_path):
    files = game_file(tmp_path, POINTING.replace("+= number", "+= 6 // (number - 1)"))
    async with site(tmp_path, files=files) as web:
        ann, bob, _ = await web.seat(web.server.table, 3)
        other = await web.seat((await ann.do("create", setup={"game": "pointing"}))["table"], 3)
        await ann.move("1")
        await bob.move("2")
        await ann.catch_up()
        assert ann.table["phase"] == bob.table["phase"] == "broken" and not bob.moves
        assert "game.yaml:11" in ann.table["problem"] and "game.yaml" not in bob.table["problem"]
        await other[0].move("2")
        game_file(tmp_path, POINTING)
        await ann.do("start")
        assert ann.table["phase"] == "playing" and ann.moves


@in_a_loop
async def test_a_spectator_sees_no_hand_though_every_other_player_does(tmp_path):
    async with site(tmp_path, files=Files("lanterns", players=2)) as web:
        ann, _ = await web.seat(web.server.table, 2)
        watcher = await web.visit(web.server.table)
        assert all(ann.zone("hand", 2)) and not any(ann.zone("hand", 1))
        assert watcher.zone("hand", 1) == watcher.zone("hand", 2) == ann.zone("hand", 1)
        assert not any(name in str(watcher.state["zones"]) for name in ann.zone("hand", 2))


@pytest.mark.long
@pytest.mark.parametrize("name", ["villains", "evil-plans", "golf", "fizzle", "duel"])
@in_a_loop
async def test_a_browser_that_stays_has_the_same_table_and_log_as_the_seats_view(tmp_path, name):
    """It is sent only new events, and zones are drawn again only when they change."""

    def facts(card):
        listed = {name: value for name, value in card.get("variables", {}).items() if name not in unshown}
        return card.get("name") or "", card.get("face_up", True), repr(listed)

    async with site(tmp_path, files=Files(name, players=2)) as web:
        seats = await web.seat(web.server.table, 2)
        match = web.server.house.room(web.server.table).table.match
        unshown = match.session.state.game.manifest.showing.unshown
        for _ in range(60):
            if not match.session.pending:
                break
            browser = seats[match.session.pending - 1]
            await browser.catch_up()
            view = match.session.view(match.session.pending).to_json()
            for sent, zone in zip(browser.state["zones"], view["zones"], strict=True):
                assert sorted(map(facts, sent["cards"])) == sorted(map(facts, zone["cards"]))
                could = sorted(len(card["could_be"]) for card in zone["cards"])
                assert sorted(card.get("could", 0) for card in sent["cards"]) == could
            assert [event["type"] for event in browser.log] == [event["type"] for event in view["events"]]
            await browser.move(RandomBot().choose(match.session.view(match.session.pending)).label)
