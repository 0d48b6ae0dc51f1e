"""A test holds hidden cards, so the server writes one only for a host who is alone."""

from pathlib import Path

import pytest

from gamedef.server.game_menu import Files
from server.browsers import in_a_loop, site

pytestmark = pytest.mark.usefixtures("no_speed_limit")
WORKSHOP = Files(str(Path(__file__).parents[1] / "keeping" / "workshop.yaml"))


async def is_refused(browser, code="illegal"):
    await browser.catch_up()
    answer = await browser.ask("keep", name="Mine")
    return answer.get("code") == code and "text" not in answer and not browser.table["keeps_tests"]


@in_a_loop
async def test_a_host_alone_gets_one_and_then_no_seat_can_be_opened(tmp_path):
    async with site(tmp_path, files=WORKSHOP) as web:
        (ann,) = await web.seat(id := web.server.table, 1)
        assert "no move yet" in (await ann.ask("keep", name="Early"))["message"]
        await ann.move("play Bribe")
        assert "needs a name" in (await ann.ask("keep", name=" "))["message"]
        kept = await ann.do("keep", name="Bribe: 3")
        assert "moves: [play Bribe]" in kept["text"] and kept["file"] == "bribe-3.test.yaml"
        assert ann.table["keeps_tests"]

        bob = await web.visit(id)
        assert await is_refused(bob, "not-host") and await is_refused(ann), "Bob is watching"
        for answer in (await ann.ask("seat", seat=2, player="human"), await ann.ask("vacate", seat=2)):
            assert "nobody can sit down" in answer["message"]
        assert ann.table["seats"][1]["player"] != "human"


@in_a_loop
async def test_a_seat_that_was_open_before_the_test_is_not_offered(tmp_path):
    async with site(tmp_path, files=WORKSHOP) as web:
        (ann,) = await web.seat(id := web.server.table, 1)
        await ann.do("seat", seat=2, player="human")
        await ann.move("play Bribe")
        assert (await ann.do("keep", name="Bribe"))["about"] == "Kept your `play Bribe`."
        bob = await web.visit(id)
        assert bob.table["is_laid_open"]
        assert "seen this game's hidden cards" in (await bob.ask("sit", name="Bob"))["message"]


@in_a_loop
async def test_someone_who_has_played_counts_though_they_have_gone(tmp_path):
    async with site(tmp_path, files=WORKSHOP) as web:
        ann, bob = await web.seat(web.server.table, 2)
        await ann.move("play Bribe")
        assert await is_refused(ann) and await is_refused(bob, "not-host")
        await bob.socket.close()
        await ann.until(lambda browser: not browser.table["seats"][1]["connected"])
        await ann.do("seat", seat=2, player="random")
        assert await is_refused(ann), "a bot only stands in for Bob"
        await ann.do("vacate", seat=2)
        assert await is_refused(ann), "the game still holds what Bob was dealt"
