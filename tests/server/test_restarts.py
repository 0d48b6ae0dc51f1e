"""No acknowledged move is lost, and a game keeps the rules that it began with."""

import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from click.testing import CliRunner

from gamedef import GameError, UsageError
from gamedef.server import table
from gamedef_cli.main import main
from server.browsers import Site, in_a_loop, site


@asynccontextmanager
async def killed_afterwards(folder):
    flags = ["ambush.yaml", "--port", "0", "--no-open", "--seed", "1", "--backend", "interpreter"]
    command = [sys.executable, "-m", "gamedef_cli", "serve", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        async with aiohttp.ClientSession() as http:
            try:
                url, id, token = re.search(
                    r"(http://\S+)/t/(\S+)#host=(\S+)", server.stdout.readline()
                ).groups()
                yield Site(http, url, token), id
            finally:
                server.kill()


async def walk(seats, among):
    for seat in among:
        await seat.catch_up()
        await seat.move("walk 1")
        for other in seats:
            await other.catch_up()
            if "pass" in other.moves:
                await other.move("pass")


def rewrite(files, old, new):
    Path(files.game).write_text(Path(files.game).read_text().replace(old, new))


@in_a_loop
async def test_a_killed_server_comes_back_with_its_seats_moves_and_rules(tmp_path, ambush):
    async with killed_afterwards(tmp_path) as (web, id):
        seats = await web.seat(id, 4)
        await walk(seats, seats)
        await seats[0].catch_up()
        used = seats[0].state["position"]
        await seats[0].move("4")
        before, log, host_token = seats[0].state, seats[0].log, web.host_token
    rewrite(ambush, "me.steps += far", "me.steps += 10 * far")
    async with killed_afterwards(tmp_path) as (web, again):
        assert (again, web.host_token) == (id, host_token)
        seats = [await web.visit(id, seat.token, as_host=seat is seats[0]) for seat in seats]
        ann, unlogged = seats[0], {"events": None, "events_from": None}
        assert (
            ann.state | unlogged == before | unlogged and ann.log == log and ann.state["submitted"] == ["4"]
        )
        assert not (await ann.do("move", label="4", position=used))["made"]
        for night in range(2):
            for seat in seats:
                await seat.catch_up()
                while seat.moves and seat.state["together"]:
                    await seat.move()
            await walk(seats, [] if night else seats)
        await ann.catch_up()
        assert [seat["score"] for seat in ann.state["result"]["seats"]] == [2] * 4
        replayed = CliRunner().invoke(main, ["replay", str(tmp_path / ann.table["save"])])
        assert replayed.exit_code == 0 and "Seat 4 scores 2" in replayed.output
        await ann.do("start")
        await walk(seats, [ann])
        await ann.catch_up()
        assert ann.state["seats"][0]["variables"]["steps"] == 10


@in_a_loop
async def test_a_secret_question_stays_secret_over_a_restart(tmp_path, ambush):
    async with site(tmp_path, files=ambush) as web:
        id, seats = web.server.table, await web.seat(web.server.table, 4)
        holder = next(seat for seat in seats if seat.zone("hand", seat.table["you"]) == ["Trap"])
        await seats[0].move("walk 1")
    async with site(tmp_path) as web:
        ann, holder = [await web.visit(id, seat.token) for seat in (seats[0], holder)]
        assert "pass" in holder.moves and not ann.moves
        assert ann.state["waiting_for"] == 1 and ann.state["zones"] == seats[0].state["zones"]


@in_a_loop
async def test_a_move_that_cannot_be_saved_is_refused_and_not_made(tmp_path, ambush, monkeypatch):
    def full(*args, **options):
        raise OSError(28, os.strerror(28))

    async with site(tmp_path, files=ambush) as web:
        ann, *_ = await web.seat(web.server.table, 4)
        with monkeypatch.context() as patch:
            patch.setattr(table, "write_save", full)
            assert (await ann.ask("move", label="walk 1", position=ann.state["position"]))[
                "code"
            ] == "unsaved"
        await ann.move("walk 2")
        assert web.server.house.room(web.server.table).table.match.session.state.history == [(1, "walk 2")]


@in_a_loop
async def test_damaged_files_cost_only_their_own_tables(tmp_path, ambush):
    async with site(tmp_path, files=ambush) as web:
        ann, *_ = await web.seat(web.server.table, 4)
        other = (await ann.do("create", setup={"game": "ambush"}))["table"]
    Path(ann.table["save"]).write_text('{"gamedef_save": 1, "se')
    (tmp_path / "saves/tables/junk.json").write_text("[")
    async with site(tmp_path) as web:
        ann = await web.visit(ann.table["id"], ann.token, as_host=True)
        assert ann.table["phase"] == "broken" and "damaged" in ann.table["problem"]
        assert (await web.visit(other)).table["phase"] == "lobby"


@in_a_loop
async def test_a_broken_file_stops_the_server_only_if_no_game_is_under_way(tmp_path, ambush, caplog):
    async with site(tmp_path, files=ambush) as web:
        id, (ann, *_) = web.server.table, await web.seat(web.server.table, 4)
    rewrite(ambush, "zones:", "zones: [")
    async with site(tmp_path, files=ambush) as web:
        assert web.server.table == id and "ambush.yaml:" in caplog.text
        ann = await web.visit(id, ann.token, as_host=True)
        await ann.move("walk 1")
        await ann.do("watch_cards", setup=(await ann.do("games"))["default"])
        await ann.until(lambda ann: "cards" in ann.last)
        assert ann.last["cards"]["is_stale"]
        await ann.do("close", table=id)
    with pytest.raises(GameError):
        async with site(tmp_path, files=ambush):
            pass


@in_a_loop
async def test_two_servers_never_share_a_folder(tmp_path):
    async with site(tmp_path):
        with pytest.raises(UsageError, match="Another `gamedef serve`"):
            async with site(tmp_path):
                pass
