"""A running server, and people who use its pages by clicking."""

import asyncio
import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from aiohttp import ClientSession
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Cards overlap, and this corner of each shows.
CORNER = {"x": 7, "y": 7}
_NEXT_STEP = """() => document.querySelector('.result') ? 'over'
    : document.querySelector('.dock.active') ? 'move' : ''"""
_FIND_ANSWER = """luck => {
    const all = selector => [...document.querySelectorAll(selector)];
    const main = all('.choices .main:enabled').filter(each => each.textContent !== 'None' || luck < 0.3);
    const others = all(`.card.lit, .zone.lit > .cards, .seat.lit > button,
        .choices :is(.button, .picture):enabled:not(.back, .main, [aria-pressed=true])`);
    const answers = main.length ? main : others.length ? others : all('.choices .main:enabled');
    const answer = answers[Math.floor(luck * answers.length)];
    if (!answer) return null;
    answer.scrollIntoView({block: 'nearest'});
    const {left, top, width, height} = answer.getBoundingClientRect();
    const points = [[width / 2, height / 2], [7, height / 2], [7, 7], [2, 9]].map(([x, y]) => [left + x, top + y]);
    return points.find(point => answer.contains(document.elementFromPoint(...point)));
}"""
_OVERFLOWS = """width => document.documentElement.scrollWidth > width
    || [...document.querySelectorAll('.felt, .dock')].some(each => each.scrollWidth > each.clientWidth)"""


class Server:
    def __init__(self, folder, *arguments, port=0):
        command = [sys.executable, "-c", "from gamedef_cli.main import main; main()", "serve", *arguments]
        command += ["--port", port, "--no-open", "--seed", 1, "--pace", 0, "--saves", folder]
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, text=True, cwd=folder
        )
        self.link = next(
            found[0] for line in self.process.stdout if (found := re.search(r"http://\S+", line))
        )
        self.port, self.token = urlsplit(self.link).port, self.link.partition("#host=")[2]

    def open_table(self, game, seats=None, options=None):
        """Gives its link. This skips the host's form, whose page costs more than a few moves do."""

        async def create():
            address = f"http://127.0.0.1:{self.port}"
            async with (
                ClientSession() as client,
                client.ws_connect(f"{address}/ws", origin=address) as socket,
            ):

                async def ask(type, **fields):
                    await socket.send_json({"type": type, **fields})
                    answer = await socket.receive_json()
                    assert answer["type"] == "ok", answer
                    return answer

                await ask("hello", host=self.token)
                setup = {"game": game, "options": options or {}, "players": seats and len(seats)}
                bots = ["random"] * ((await ask("describe", setup=setup))["players"]["default"] - 1)
                return (await ask("create", setup=setup, seats=seats or ["human", *bots]))["link"]

        # Playwright keeps an event loop running in this thread.
        with ThreadPoolExecutor() as thread:
            return thread.submit(asyncio.run, create()).result()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Person:
    """One browser, which shares nothing with the others."""

    def __init__(self, browser, device, motion="reduce"):
        self.context = browser.new_context(**device, reduced_motion=motion)
        self.page, self.is_on_phone = self.context.new_page(), device.get("has_touch", False)
        self.page.set_default_timeout(60_000)
        self.dice, self.complaints, self.moves = random.Random(1), [], 0
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack))
        self.page.on("console", self._hear)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._count))

    def _count(self, frame):
        self.moves += json.loads(frame)["type"] == "move"

    def _hear(self, message):
        if message.type == "error" and "ERR_CONNECTION" not in message.text:
            self.complaints.append(message.text)

    def touch(self, locator, **where):
        (locator.tap if self.is_on_phone else locator.click)(**where)

    def press(self, name):
        self.touch(self.page.get_by_role("button", name=name, exact=True))

    def tap(self, card):
        self.touch(card, position=CORNER)

    def card(self, name, within=".table"):
        return self.page.locator(f'{within} button.card:is([aria-label="{name}"], [aria-label^="{name},"])')

    def sit(self, name, link=None):
        if link:
            self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Sit down")
        expect(self.page.get_by_label("Your name")).to_be_hidden()

    def host(self, server, link):
        self.sit("Ann", f"{link}#host={server.token}")

    def next_step(self):
        """`move`, `over`, or nothing while the others play."""
        return self.page.evaluate(_NEXT_STEP)

    def wait(self):
        self.page.locator(".result, .dock.active").first.wait_for()
        return self.next_step() or self.wait()

    def log(self):
        return self.page.locator(".margin .log li").all_text_contents()

    def take_hint(self):
        self.press("Hint")
        self.touch(self.page.locator(".note .button").first)

    def tap_at_random(self):
        """Taps lit things and buttons until a move has been sent."""
        before = self.moves
        for _ in range(40):
            place = self.page.evaluate(_FIND_ANSWER, self.dice.random())
            if self.moves > before:
                return
            if place:
                (self.page.touchscreen.tap if self.is_on_phone else self.page.mouse.click)(*place)
            else:  # a pick waits for the server's answer, and the dock changes when that comes
                self.page.wait_for_timeout(50)
        raise AssertionError(f"No move came of 40 tries: {self.page.locator('.dock').inner_text()}")

    def overflows(self):
        """Whether the page, or the felt, would have to be scrolled sideways."""
        return self.page.evaluate(_OVERFLOWS, self.page.viewport_size["width"])


def play_to_the_end(*people, hints):
    """By tapping at random. With `hints`, without which some games would hardly end, only every tenth move is."""
    while True:
        steps = [each.next_step() for each in people]
        if all(step == "over" for step in steps):
            return
        for each in (each for each, step in zip(people, steps, strict=True) if step == "move"):
            each.take_hint() if hints and each.moves % 10 else each.tap_at_random()
        if "move" not in steps:
            people[0].page.wait_for_timeout(150)
