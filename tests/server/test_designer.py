"""The host's form, the cards' faces, and the page that follows the files."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from gamedef.server.game_menu import Files
from server.browsers import in_a_loop, site

PACK = """gamedef: 1
pack: extra
for: ambush.yaml
options: {loud: {type: truth, default: false, help: Bark.}}
cards:
  - name: Dog
    abilities:
      - after: walk
        in: hand
        do: say "Woof"
  - name: Cat
"""


@pytest.mark.long
@in_a_loop
async def test_the_form_offers_the_packs_beside_a_game_and_their_options(tmp_path, ambush):
    (tmp_path / "extra.yaml").write_text(PACK)
    async with site(tmp_path, files=ambush) as web:
        host = await web.visit(as_host=True)
        menu = await host.do("games")
        own, *shipped = menu["games"]
        assert (own["name"], own["is_own"], own["packs"]) == (
            "ambush",
            True,
            [{"name": "extra", "title": "extra"}],
        )
        assert menu["default"]["game"] == "ambush" and menu["tables"][0]["id"] == web.server.table
        villains = next(game for game in shipped if game["name"] == "villains")
        assert "storybook" in str(villains["packs"]) and "classic" not in str(villains["packs"])
        setup = {"game": "ambush", "packs": ["extra"], "options": {"loud": True}}
        (option,) = (await host.do("describe", setup=setup))["options"]
        assert (option["name"], option["type"], option["value"]) == ("loud", "truth", True)
        assert (await host.ask("describe", setup=setup | {"players": 9}))["code"] == "bad-game"
        guest = await web.visit((await host.do("create", setup=setup))["table"])
        dog = next(kind for kind in guest.last["about"]["kinds"] if kind["name"] == "Dog")
        front, back = [await web.http.get(web.url + dog[side]) for side in ("front", "back")]
        assert front.content_type == "image/svg+xml" and front.headers["Content-Encoding"] == "gzip"
        assert (await front.text()).startswith("<svg") and await front.text() != await back.text()


@in_a_loop
async def test_the_cards_page_follows_the_files_and_shows_mistakes_in_place(tmp_path, ambush):
    pack = tmp_path / "extra.yaml"
    pack.write_text(PACK)
    async with site(tmp_path, files=replace(ambush, packs=(str(pack),))) as web:
        host = await web.visit(as_host=True)

        async def page_when(holds):
            await host.until(lambda host: "cards" in host.last and holds(host.last["cards"]))
            page = host.last["cards"]
            return page, {card["name"]: card for card in page["cards"]}

        def errors(page):
            return [each for each in page["diagnostics"] if each["severity"] == "error"]

        await host.do("watch_cards", setup=(await host.do("games"))["default"])
        _, first = await page_when(lambda page: not errors(page))
        pack.write_text(PACK.replace('say "Woof"', "me.stepz += 1"))
        page, cards = await page_when(errors)
        (mistake,) = errors(page)
        assert (Path(mistake["file"]).name, mistake["line"]) == ("extra.yaml", 10) and "^^^" in mistake[
            "excerpt"
        ]
        assert [
            name for name, card in cards.items() if page["diagnostics"].index(mistake) in card["diagnostics"]
        ] == ["Dog"]
        pack.write_text(PACK + "  - [")
        page, cards = await page_when(lambda page: page["is_stale"])
        assert errors(page) and "Dog" in cards
        del host.last["cards"]
        await host.do("watch_cards", setup=web.server.table)
        assert "Dog" in (await page_when(errors))[1]
        # A file that is named but missing is watched for, too.
        pack.write_text(PACK[: PACK.index("cards:")] + "cards: more/cards.csv\n")
        await page_when(lambda page: "cards.csv" in str(errors(page)))
        (tmp_path / "more").mkdir()
        (tmp_path / "more/cards.csv").write_text("name,text\nCat,Purrs.\n")
        _, cards = await page_when(lambda page: not errors(page))
        assert cards["Cat"]["text"] == "Purrs." and cards["Cat"]["front"] != first["Cat"]["front"]


@pytest.mark.long
@in_a_loop
async def test_the_cards_page_puts_a_packs_cards_first_and_says_whose_words_dont_fit(tmp_path):
    pack = tmp_path / "joker.yaml"
    cards = f"cards:\n  - name: Joker\n    rank: jack\n    text: {'Wild, and then some. ' * 300}\n"
    pack.write_text(f"gamedef: 1\npack: joker\nfor: kuhn-poker\n{cards}")
    async with site(tmp_path, files=Files("kuhn-poker", packs=(str(pack),))) as web:
        host = await web.visit(as_host=True)
        await host.do("watch_cards", setup=(await host.do("games"))["default"])
        await host.until(lambda host: "text-overflow" in str(host.last.get("cards")))
        page = host.last["cards"]
        found = {
            card["name"]: [page["diagnostics"][at]["code"] for at in card["diagnostics"]]
            for card in page["cards"]
        }
        assert list(found) == ["Joker", "jack", "queen", "king"]
        assert [name for name, codes in found.items() if "text-overflow" in codes] == ["Joker"]
        assert not page["is_stale"]
