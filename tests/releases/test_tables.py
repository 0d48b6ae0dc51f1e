"""The browser tables that a release stored open whole: seats, moves, and the answers that wait to be played."""

import json
import shutil
from pathlib import Path

import pytest

from server.browsers import in_a_loop, site
from shipped import RELEASES


@pytest.fixture
def release():
    return 2


@pytest.fixture
def folder(release, tmp_path, monkeypatch):
    shutil.copytree(RELEASES / f"{release}/served", tmp_path, dirs_exist_ok=True, copy_function=shutil.copy)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def stored(game, phase):
    records = ((path, json.loads(path.read_text())) for path in Path("saves/tables").glob("*.json"))
    return next((p, r) for p, r in records if (r["files"]["game"], r["phase"]) == (f"{game}.yaml", phase))


async def come_back(web, record):
    return [await web.visit(record["id"], chair["token"]) for chair in record["chairs"] if chair["token"]]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


@in_a_loop
async def test_answers_given_together_are_kept_and_opening_rewrites_nothing(folder):
    before, (_, record) = contents(folder), stored("ambush", "playing")
    async with site(folder) as web:
        seats = await come_back(web, record)
        hands = [seat.zone("hand", number) for number, seat in enumerate(seats, 1)]
        assert hands == [["Lamp", "Rope"], ["Sheep"], ["Trap"], ["Wolf"]]
        assert [seat.state["submitted"] for seat in seats] == [["4", "2"], [], [], []]
        assert contents(folder) == before
        await seats[3].move("1")
    async with site(folder) as web:
        *_, wolf = await come_back(web, record)
        await wolf.move("done")
        history = web.server.house.room(record["id"]).table.match.session.state.history
        assert sorted(history[-4:]) == [(1, "2"), (1, "4"), (4, "1"), (4, "done")]


@pytest.mark.parametrize("release", [2, 3])
@in_a_loop
async def test_secret_answers_given_early_are_played_in_their_turn(folder):
    """Seat 2 has bid a Coin and seat 3 a Gem. Only a Gem scores."""
    async with site(folder) as web:
        first, *others = await come_back(web, stored("bids", "playing")[1])
        assert [seat.state["submitted"] for seat in others] == [["Coin"], ["Gem"]]
        await first.move("Coin")
        await first.catch_up()
        assert {seat["seat"]: seat["score"] for seat in first.state["result"]["seats"]} == {1: 0, 2: 0, 3: 1}


@in_a_loop
async def test_a_table_that_has_not_begun_keeps_its_people(folder):
    async with site(folder) as web:
        seats = await come_back(web, stored("bids", "lobby")[1])
        assert [(seat.table["you"], seat.table["phase"]) for seat in seats] == [(1, "lobby"), (2, "lobby")]


@pytest.mark.parametrize("release", [3])
@in_a_loop
async def test_a_guests_list_waits_for_the_deal(folder):
    async with site(folder) as web:
        record = stored("zoo", "lobby")[1]
        host, guest = await come_back(web, record)
        await (await web.visit(record["id"], host.token, as_host=True)).do("start")
        await guest.until(lambda guest: guest.state)
        assert guest.zone("hand", 2) == ["Owl", "Owl"]


@pytest.mark.parametrize("release", [3])
@in_a_loop
async def test_a_seat_that_changed_hands_keeps_its_list_and_an_open_vote(folder):
    """Player 2 brought a list, and Player 3 took the seat. Player 1 has moved, and asks to take it back."""
    before = contents(folder)
    async with site(folder) as web:
        first, second = await come_back(web, stored("zoo", "playing")[1])
        assert [seat["name"] for seat in first.table["seats"]] == ["Player 1", "Player 3"]
        assert sorted(second.zone("hand", 2)) == ["Bär", "Owl"] and not first.moves
        assert contents(folder) == before
        await second.do("vote", agree=True)
        await first.catch_up()
        assert first.moves == ["Cow"]


@pytest.mark.parametrize(("change", "cause"), [({"version": 3}, "newer gamedef"), ({"chairs": 1}, "chairs")])
@in_a_loop
async def test_a_newer_or_damaged_table_is_explained_and_left_alone(folder, caplog, change, cause):
    path, record = stored("bids", "playing")
    path.write_text(text := json.dumps(record | change))
    async with site(folder) as web:
        answer = await (await web.connect()).ask("hello", table=record["id"], token=None, host=None)
    assert "can't be opened" in answer["message"] and cause in caplog.text and path.read_text() == text
