"""A guest brings a deck list."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from gamedef.printing.printout import card_svgs
from gamedef.server.game_menu import Files
from gamedef.source.diagnostics import Report
from server.browsers import in_a_loop, site

GAME = """
gamedef: 1
game: zoo
players: 2
library: [pool.yaml]
groups:
  decks: {each: deck, per: player, lists: [pets.txt, farm.txt]}
zones: {hand: {per: player, seen_by: owner}}
checks:
  - {for: d in decks, require: count(d.cards) == 2, why: A deck has two cards.}
setup: |
  for p in players: move p.deck.cards to p.hand
flow: |
  for p in players:
    p choose card in p.hand:
      say "done"
score: 0
"""
POOL = "gamedef: 1\npack: pool\nfor: zoo.yaml\ncards: [{name: Cat}, {name: Cow}, {name: Bär}, {name: Owl}]\n"


@pytest.fixture
def zoo(tmp_path):
    texts = {"zoo.yaml": GAME, "pool.yaml": POOL, "pets.txt": "2 Cat", "farm.txt": "2 Cow"}
    for name, text in (texts | {"a.txt": "Cat\nOwl", "b.txt": "Cow\nOwl"}).items():
        (tmp_path / name).write_text(text, "utf-8")
    return Files(str(tmp_path / "zoo.yaml"))


async def bring(web, browser, data, name="mine.txt"):
    address, body = (
        f"{web.url}/t/{browser.table['id']}/decklist",
        data.encode() if isinstance(data, str) else data,
    )
    response = await web.http.post(
        address, params={"name": name}, headers={"Seat-Token": browser.token}, data=body
    )
    await browser.catch_up()
    return await response.json()


def planned(browser):
    return [seat["planned"] for seat in browser.table["seats"]]


async def hands(*seats):
    for seat in seats:
        await seat.catch_up()
    return [sorted(seat.zone("hand", seat.table["you"])) for seat in seats]


@in_a_loop
async def test_a_list_outlasts_restarts_before_and_after_the_deal(tmp_path, zoo):
    async with site(tmp_path, files=zoo) as web:
        id, (ann, bob) = web.server.table, await web.seat(web.server.table, 2, start=False)
        await ann.do("pick", group="Pets")
        await bring(web, bob, "2 Cow")
        # As Notepad saves it, under the name of the list that Ann has picked.
        edited = "gamedef: 1\r\ndecklist: Pets\r\nfor: zoo\r\ncards: {Bär: 1, Owl: 1}\r\n".encode("utf-16")
        assert await bring(web, bob, edited, "../../pets.yaml") == {"type": "ok", "diagnostics": []}
        await ann.catch_up()
        assert planned(ann) == ["Pets", "Pets 2"]
        assert len(list((tmp_path / "saves/tables").glob("*.lists/*/*"))) == 1
    for has_begun in (False, True):
        async with site(tmp_path) as web:
            ann, bob = await web.visit(id, ann.token, as_host=True), await web.visit(id, bob.token)
            await ann.do("start")
            assert await hands(ann, bob) == [["Cat", "Cat"], ["Bär", "Owl"]]
            if has_begun:
                assert (await bring(web, bob, "2 Owl"))["message"] == "The game has begun."
                for seat in (ann, bob):
                    await seat.catch_up()
                    await seat.move()
                assert (await ann.ask("pick", group="Pets 2"))["code"] == "illegal"
                await bob.do("pick", group="Farm")
                await ann.do("start")
                assert await hands(ann, bob) == [["Cat", "Cat"], ["Cow", "Cow"]]
                await ann.do("close", table=id)
    assert not list((tmp_path / "saves/tables").glob("*.lists"))


@in_a_loop
async def test_mistakes_go_to_the_sender_alone_and_tell_nothing_of_the_hosts_files(tmp_path, zoo):
    (tmp_path / "diary.yaml").write_text("dear: [diary")
    async with site(tmp_path, files=zoo) as web:
        ann, bob = await web.seat(web.server.table, 2, start=False)
        heard = len(ann.sent)
        for text, code, line in [
            ("1 Cat\n1 Owk", "unknown-name", 2),
            ("3 Cat", "failed-check", 1),
            ("600 Cat", "file-limit", 1),
            ("", "missing-value", 1),
            (f"for: {tmp_path}/diary.yaml\n2 Cat", "wrong-game", 1),
            ("gamedef: 1\ndecklist: X\nfor: ../../../../diary.yaml\ncards: {Cat: 2}", "wrong-game", 3),
            (b"PK\x03\x04", "bad-encoding", 1),
        ]:
            answer = await bring(web, bob, text, "pasted")
            assert [(each["code"], each["line"]) for each in answer["diagnostics"]] == [(code, line)], text
            assert "dear" not in json.dumps(answer) and "zoo.yaml" not in json.dumps(answer)
        assert (await bring(web, bob, "2 Cat\n" + "#" * 1_000_000))["code"] == "too-large"
        await ann.catch_up()
        assert len(ann.sent) == heard + 1
        assert (await bring(web, await web.visit(web.server.table), "2 Cat"))["code"] == "not-seated"

        await bring(web, bob, "2 Owl")
        (tmp_path / "pool.yaml").write_text(POOL.replace("Owl", "Emu"), "utf-8")
        refusal = await ann.ask("start")
        assert "Player 2’s deck list" in refusal["message"] and "Owl" not in json.dumps(refusal)


@in_a_loop
async def test_a_pick_leaves_the_other_seat_its_list_and_a_freed_seat_keeps_nothing(tmp_path, zoo):
    async with site(
        tmp_path, files=replace(zoo, decklists=(f"{tmp_path}/a.txt", f"{tmp_path}/b.txt"))
    ) as web:
        ann, bob = await web.seat(web.server.table, 2, start=False)
        assert planned(ann) == ["A", "B"]
        await bob.do("pick", group="A")
        assert planned(bob) == ["B", "A"]
        await ann.do("vacate", seat=2)
        await bob.do("sit", name="Bob")
        await ann.do("pick", group="Farm")
        assert planned(ann) == ["Farm", "B"]
        await ann.do("start")
        assert await hands(ann, bob) == [["Cow", "Cow"], ["Cow", "Owl"]]


@in_a_loop
async def test_a_game_with_no_lists_of_its_own_waits_for_everyones(tmp_path, zoo):
    Path(zoo.game).write_text(GAME.replace(", lists: [pets.txt, farm.txt]", ""))
    async with site(tmp_path, files=zoo) as web:
        ann, bob = await web.seat(web.server.table, 2, start=False)
        assert ann.table["takes_lists"] and not ann.table["pickable"]
        await bring(web, bob, "2 Owl")
        assert (await ann.ask("start"))["message"] == "Every seat needs a deck list."
        await bring(web, ann, "2 Cat")
        await ann.do("start")
        assert await hands(ann, bob) == [["Cat", "Cat"], ["Owl", "Owl"]]


@in_a_loop
async def test_a_list_goes_with_a_pick_of_another_family(tmp_path, zoo):
    heroes = "groups:\n  heroes: {each: hero, per: player}\n"
    Path(zoo.game).write_text(GAME.replace("groups:\n", heroes) + "heroes: [{name: Ajax}, {name: Zoe}]\n")
    async with site(tmp_path, files=zoo) as web:
        ann, bob = await web.seat(web.server.table, 2, start=False)
        await bring(web, bob, "2 Owl")
        await bob.do("pick", group="Ajax")
        await ann.do("start")
        assert (await hands(bob))[0] == ["Owl", "Owl"]
        assert sorted(bob.state["seats"][1]["groups"]) == ["Ajax", "Mine"]


@in_a_loop
async def test_the_cards_page_has_the_pool_and_marks_a_mistake_on_a_card_that_no_list_holds(tmp_path, zoo):
    owl = "\n  - name: Owl\n    abilities: [{after: hoot, in: hand, do: end game}]\n"
    (tmp_path / "pool.yaml").write_text(POOL[: POOL.index("[")] + "\n  - name: Cat\n  - name: Cow" + owl)
    async with site(tmp_path, files=zoo) as web:
        host = await web.visit(as_host=True)
        await host.do("watch_cards", setup=web.server.table)
        await host.until(lambda host: "cards" in host.last)
        page = host.last["cards"]
        found = {
            card["name"]: [page["diagnostics"][at]["severity"] for at in card["diagnostics"]]
            for card in page["cards"]
        }
        assert found == {"Cat": [], "Cow": [], "Owl": ["error"]}


@pytest.mark.long
def test_words_that_dont_fit_are_reported_where_the_card_is_written(tmp_path, zoo):
    (tmp_path / "pool.yaml").write_text(
        POOL.replace("Cat", f"Cat, text: {'Purrs and purrs. ' * 400}"), "utf-8"
    )
    card_svgs(zoo.load(), report := Report())
    assert [(each.code, Path(each.span.file.path).name) for each in report.diagnostics] == [
        ("text-overflow", "pool.yaml")
    ]
