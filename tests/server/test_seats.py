"""A seat changes hands only on purpose, and what was done in it stays done by whoever did it."""

import pytest

from gamedef.server.game_menu import Files
from server.browsers import in_a_loop, site

pytestmark = pytest.mark.usefixtures("no_speed_limit")
COUNTING = """
gamedef: 1
game: counting
players: 2
cards: [{name: Coin}]
zones: {pot: {}}
flow: |
  repeat 3:
    for p in players:
      p choose number in 1..2:
        say "{p} counts"
score: 0
"""


@pytest.fixture
def counting(tmp_path):
    (tmp_path / "counting.yaml").write_text(COUNTING)
    return Files(str(tmp_path / "counting.yaml"))


async def play(*browsers):
    for browser in browsers:
        await browser.until(lambda browser: browser.moves)
        await browser.move()


def movers(browser):
    return [event.get("by", event["seat"]) for event in browser.log if event["kind"] == "move"]


@in_a_loop
async def test_a_bot_only_stands_in_and_the_past_keeps_its_names_over_a_restart(tmp_path, counting):
    async with site(tmp_path, files=counting) as web:
        id, (ann, bob) = web.server.table, await web.seat(web.server.table, 2)
        await play(ann, bob)
        assert (await bob.ask("seat", seat=1, player="random"))["code"] == "not-host"
        assert (await ann.ask("seat", seat=2, player="nobody"))["type"] == "refused"
        await ann.do("seat", seat=2, player="random")
        await play(ann)
        await ann.until(lambda ann: ann.moves)
        assert movers(ann) == [1, "Player 2", 1, 2]
        assert [each["text"] for each in ann.log if each["kind"] == "say"][1] == "Player 2 counts"
    async with site(tmp_path) as web:
        ann, bob = await web.visit(id, ann.token, as_host=True), await web.visit(id, bob.token)
        watcher = await web.visit(id)
        assert (bob.table["you"], bob.table["lent"], watcher.table["lent"]) == (None, 2, None)
        assert (await watcher.ask("reclaim"))["code"] == "not-seated"
        await bob.do("reclaim")
        assert bob.table["you"] is None and bob.table["seats"][1]["wants_back"]
        await ann.do("seat", seat=2, player="human")
        assert (await watcher.ask("sit", seat=2, name="Eve"))["code"] == "illegal"
        await play(ann, bob)
        assert movers(bob) == [1, 2, 1, "Bot 2", 1, 2]


@in_a_loop
async def test_only_the_host_frees_a_seat_for_someone_else(tmp_path, counting):
    async with site(tmp_path, files=counting) as web:
        ann, bob = await web.seat(web.server.table, 2)
        eve = await web.visit(web.server.table)
        await play(ann, bob)
        await ann.do("seat", seat=2, player="human")
        assert (await eve.ask("sit", name="Eve"))["code"] == "illegal"
        assert (await eve.ask("vacate", seat=2))["code"] == "not-host"
        await ann.do("vacate", seat=2)
        await eve.do("sit", name="Eve")
        await play(ann, eve)
        assert movers(eve) == [1, "Player 2", 1, 2]
        assert (await bob.ask("reclaim"))["code"] == "not-seated"


@in_a_loop
async def test_nobody_takes_a_name_that_the_table_uses(tmp_path, counting):
    async with site(tmp_path, files=counting) as web:
        guest = await web.visit(web.server.table)
        for name in ("You", "bot 4", "Seat  1", "Free seat", "Ｙｏｕ", "Y\u200bou", "\u200b"):
            assert (await guest.ask("sit", name=name))["code"] == "illegal", name
        await guest.do("sit", name="Youssef")


@in_a_loop
async def test_every_vote_has_an_outcome_and_asking_twice_is_no_mistake(tmp_path, counting):
    async with site(tmp_path, files=counting) as web:
        ann, bob = await web.seat(web.server.table, 2)
        await ann.do("start")
        outcomes = []
        for agree in (False, True, None):
            if ann.moves:
                await ann.move()
            for _ in range(2):
                await ann.do("undo")
            for _ in range(0 if agree is None else 2):
                await bob.do("vote", agree=agree)
            if agree is None:
                await play(bob)
            await ann.catch_up()
            outcomes.append(tuple(ann.table["last_vote"].values()))
        assert outcomes == [(1, 1, "refused", 2), (2, 1, "allowed", 2), (3, 1, "overtaken", 2)]
        assert ann.table["game"] == 1 and bob.table["has_host"]
        await ann.socket.close()
        await bob.until(lambda bob: not bob.table["has_host"])
