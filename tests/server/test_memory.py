"""A server runs for days, and the command seldom looks for cycles. So a game must be freed without that."""

import gc
import random
import weakref

import pytest

from gamedef.server.game_menu import Files
from server.browsers import in_a_loop, site

pytestmark = pytest.mark.usefixtures("no_speed_limit")


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("game", ["villains", "duel"])
@in_a_loop
async def test_moves_and_new_deals_leave_next_to_no_garbage(tmp_path, no_collector, game):
    async with site(tmp_path, files=Files(game, players=2), seats=("human", "random")) as web:
        (ann,), luck = await web.seat(web.server.table, 1), random.Random(1)
        table = web.server.house.room(web.server.table).table
        first = weakref.ref(table.match.session)
        gc.collect()
        await ann.until(lambda ann: ann.moves)
        await ann.do("read", text="hero")
        while not ann.state["result"]:
            await ann.move(luck.choice(ann.moves))
            await ann.until(lambda ann: ann.moves or ann.state["result"])
        await ann.do("start")
        assert first() is None
        # Each picture of the table once left 20 objects, and each reading of the files thousands.
        assert gc.collect() < 500
