"""The button Try it, on the page of the cards."""

import asyncio
import shutil
import threading
from pathlib import Path

import pytest

from gamedef.server import table
from gamedef.server.game_menu import Files
from gamedef.table import tryout_search
from server.browsers import in_a_loop, site

SETUP = {"game": "bazaar"}


@pytest.fixture
def bazaar(tmp_path, monkeypatch):
    monkeypatch.setattr(tryout_search, "why_no_native_code", lambda: "It would only take longer.")
    monkeypatch.setattr(tryout_search, "WORK_WITHOUT_NATIVE_CODE", 60_000)
    return Files(shutil.copy(Path(__file__).parents[1] / "play" / "bazaar.yaml", str(tmp_path)))


@in_a_loop
async def test_the_host_gets_a_new_table_which_follows_the_files_and_outlasts_a_restart(tmp_path, bazaar):
    async with site(tmp_path, files=bazaar) as web:
        ann, _ = await web.seat(web.server.table, 2)
        before = ann.state
        host = await web.visit(as_host=True)
        opened = await host.do("try", setup=web.server.table, card="bazaar/Hut", name="Dee")
        dee = await web.visit(opened["table"], opened["token"], as_host=True)
        assert "play Hut" in dee.moves and "`play Hut`" in dee.table["tryout"]["note"]
        await ann.catch_up()
        assert opened["table"] != web.server.table and ann.state == before
        watcher = await web.visit(opened["table"])
        assert watcher.table["tryout"] is None and "Hut" not in watcher.zone("hand", 1)
        assert (await watcher.ask("start"))["code"] == "not-host"
        assert (await watcher.ask("try", setup=SETUP, card="Hut", name="Eve"))["code"] == "not-host"

        file = Path(bazaar.game)
        file.write_text(file.read_text().replace("{name: Hut,", "{name: Hut, cost: 3,"))
        await dee.do("start")
        assert "play Hut" in dee.moves and dee.state["seats"][0]["variables"]["gold"] >= 3
    async with site(tmp_path, files=bazaar) as web:
        assert web.server.table != opened["table"]
        dee = await web.visit(opened["table"], opened["token"], as_host=True)
        await dee.move("play Hut")
        assert "Hut" in dee.zone("town", 1) and not dee.table["tryout"]["note"]
        # Once a friend plays there, the game is no longer the host's to set aside.
        await dee.do("seat", seat=2, player="human")
        await (await web.visit(opened["table"])).do("sit", name="Eve")
        await dee.do("start")
        assert dee.table["game"] == 2


@pytest.mark.long
@in_a_loop
async def test_one_card_is_looked_for_at_a_time_while_play_goes_on(tmp_path, bazaar, monkeypatch):
    began, may_end, find = threading.Event(), threading.Event(), table.find_position

    def slow(*arguments):
        began.set()
        assert may_end.wait(60)
        return find(*arguments)

    monkeypatch.setattr(table, "find_position", slow)
    async with site(tmp_path, files=bazaar) as web:
        ann, _ = await web.seat(web.server.table, 2)
        first, second = [await web.visit(as_host=True) for _ in range(2)]
        asking = asyncio.create_task(first.ask("try", setup=SETUP, card="Moon", name="Dee"))
        await asyncio.to_thread(began.wait, 60)
        assert (await second.ask("try", setup=SETUP, card="Hut", name="Dee"))["code"] == "too-fast"
        await ann.move("work")
        may_end.set()
        refusal = await asking
        assert refusal["code"] == "unplayable" and "Moon costs 99" in refusal["hint"]
        assert len((await second.do("games"))["tables"]) == 1
