"""How soon a move reaches every seat when many tables play at once, and whether the server's memory grows.

    python benchmarks/serve.py [--game villains] [--tables 50] [--seconds 40] [--think 2]

A real `gamedef serve` runs in another process, on the loopback address, and saves each move. Four people sit
at each table. Whoever is to move thinks for a random time and makes a random move, and a finished game is
dealt again. A move's delay runs from its sending until the last of the four seats has the new state. The target is
100 ms, 95 times in 100.

Then a few tables play whole games without pausing, to show memory from one round of games to the next.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time

import aiohttp
import psutil

PLAYERS = 4
TARGET_MS = 100
FLAT = 1.05
"""The most that memory may grow by, over the second half of the rounds."""


class Seat:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket, self.state, self.arrived = socket, {}, 0.0
        self.inbox: asyncio.Queue[dict] = asyncio.Queue()
        self.reading = asyncio.create_task(self.read())

    async def read(self) -> None:
        """All the time, as a browser does, or the server's pings would go unanswered."""
        async for text in self.socket:
            message = json.loads(text.data)
            if message["type"] == "state":
                self.state, self.arrived = message, time.perf_counter()
            self.inbox.put_nowait(message)

    async def until(self, kind: str) -> dict:
        while (message := await self.inbox.get())["type"] != kind:
            if message["type"] == "refused":
                raise SystemExit(f"Refused: {message}")
        return message

    async def ask(self, kind: str, **fields: object) -> dict:
        await self.socket.send_json({"type": kind, **fields})
        return await self.until("ok")


class Table:
    def __init__(self, seats: list[Seat], luck: random.Random) -> None:
        self.seats, self.luck = seats, luck

    async def tell_all(self, asker: Seat, kind: str, **fields: object) -> float:
        """Gives the milliseconds until every seat had the new state."""
        sent = time.perf_counter()
        others = (seat.until("state") for seat in self.seats if seat is not asker)
        await asyncio.wait_for(asyncio.gather(asker.ask(kind, **fields), *others), 60)
        return 1000 * (max(seat.arrived for seat in self.seats) - sent)

    @property
    def is_over(self) -> bool:
        return bool(self.seats[0].state["result"])

    async def deal(self) -> None:
        await self.tell_all(self.seats[0], "start")

    async def move(self) -> float:
        mover = next(seat for seat in self.seats if seat.state["moves"])
        label = self.luck.choice(mover.state["moves"])["label"]
        return await self.tell_all(mover, "move", label=label, position=mover.state["position"])

    async def play_for(self, seconds: float, think: float) -> list[float]:
        delays, end = [], time.perf_counter() + seconds
        while (pause := self.luck.uniform(0, 2 * think)) < end - time.perf_counter():
            await asyncio.sleep(pause)
            if self.is_over:
                await self.deal()
            delays.append(await self.move())
        return delays

    async def play_out(self) -> None:
        while not self.is_over:
            await asyncio.gather(self.move(), asyncio.sleep(0.01))  # within the limit on messages
        await self.deal()


async def measure(link: str, server: psutil.Process, asked: argparse.Namespace) -> bool:
    url, token = re.search(r"(http://[^/]+)/.*#host=(\S+)", link).groups()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:

        async def visit(table: str | None) -> Seat:
            seat = Seat(await http.ws_connect(f"{url}/ws"))
            await seat.ask("hello", table=table, host=token)
            return seat

        host, tables = await visit(None), []
        for number in range(asked.tables):
            made = await host.ask("create", setup={"game": asked.game, "players": PLAYERS})
            seats = [await visit(made["table"]) for _ in range(PLAYERS)]
            for name, seat in enumerate(seats):
                await seat.ask("sit", name=str(name))
            tables.append(Table(seats, random.Random(number)))
            await tables[-1].deal()

        def megabytes() -> float:
            return server.memory_info().rss / 1e6

        spent, before = sum(server.cpu_times()[:2]), megabytes()
        played = await asyncio.gather(*(table.play_for(asked.seconds, asked.think) for table in tables))
        spent, delays = sum(server.cpu_times()[:2]) - spent, sorted(sum(played, []))
        p95 = delays[-(-95 * len(delays) // 100) - 1]
        print(f"{asked.tables} tables of {asked.game}: {len(delays):,} moves in {asked.seconds:g} s")
        print(
            f"  to every seat: median {statistics.median(delays):.0f} ms, 95% {p95:.0f} ms, most {delays[-1]:.0f} ms"
        )
        print(f"  the server's processor time: {1000 * spent / len(delays):.1f} ms a move")
        print(f"  its memory: {before:.0f} MB once dealt, {megabytes():.0f} MB after those moves")
        sizes = []
        for _ in range(asked.rounds):
            await asyncio.gather(*(table.play_out() for table in tables[: asked.racing]))
            sizes.append(megabytes())
        print(
            f"  after each round of {asked.racing} whole games: {', '.join(f'{size:.0f}' for size in sizes)} MB"
        )
        return p95 <= TARGET_MS and (not sizes or sizes[-1] <= FLAT * sizes[len(sizes) // 2 - 1])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", default="villains", help="One in which every move is seen by all.")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--think", type=float, default=2, help="The mean seconds between a table's moves.")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--racing", type=int, default=3, help="How many tables play those rounds.")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        flags = [
            "--port",
            "0",
            "--no-open",
            "--seed",
            "1",
            "--saves",
            folder,
            "--max-tables",
            str(asked.tables),
        ]
        with subprocess.Popen(
            [sys.executable, "-m", "gamedef_cli", "serve", *flags], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                is_met = asyncio.run(measure(server.stdout.readline(), psutil.Process(server.pid), asked))
            finally:
                server.terminate()
    print(f"95% within {TARGET_MS} ms, and flat memory: {'met' if is_met else 'MISSED'}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
