"""A table at work: its requests and its bots take turns, each in a thread, so that no table waits for another."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from gamedef.bots.bot import Bot
from gamedef.definitions.model import Definition
from gamedef.keeping.keeper import keep_test
from gamedef.runtime.game import State
from gamedef.runtime.saves import Save
from gamedef.server import pictures
from gamedef.server import requests as ask
from gamedef.server.ahead import preview
from gamedef.server.guest_lists import checked_list
from gamedef.server.requests import Json, Refused
from gamedef.server.roster import may_keep_tests
from gamedef.server.screens import Screen, Screens
from gamedef.server.seating import owned_seat
from gamedef.server.table import Table
from gamedef.server.threads import in_thread
from gamedef.source.diagnostics import Diagnostic
from gamedef.table.catalogue import Catalogue
from gamedef.table.matching import Matcher
from gamedef.table.refusals import all_refusals
from gamedef.table.session import HUMAN, SMART, Session

T = TypeVar("T")
MAX_SCREENS = 60
_RETRY_SECONDS = 2


class Room:
    def __init__(self, table: Table, pace: float) -> None:
        self.table, self._pace = table, pace
        self.screens: list[Screen] = []
        self._pictures, self._turn = Screens(table), asyncio.Lock()
        self._is_restored = table.edition is not None
        self.is_closed = False
        self._bots: asyncio.Task[None] | None = None
        self._thinker: tuple[int, str] | None = None
        self._prepared = 0
        self._hinting: set[str] = set()
        self._bringing: set[str] = set()

    async def join(self, screen: Screen) -> None:
        # Spectators can't crowd out a player who comes back.
        if screen.is_host or owned_seat(self.table.record, screen.token):
            rivals = [each for each in self.screens if each.token == screen.token]
        else:
            rivals = self.screens
        if len(rivals) >= MAX_SCREENS:
            raise Refused("too-many", f"This table has {MAX_SCREENS} browsers at it already.")
        self.screens.append(screen)
        await self.refresh()

    async def leave(self, screen: Screen) -> None:
        if screen in self.screens:
            self.screens.remove(screen)
            if not self.is_closed:
                await self.refresh()

    async def refresh(self) -> None:
        await self._change(lambda: None)

    async def close(self) -> None:
        async with self._turn:
            self.is_closed = True
            if self._bots:
                self._bots.cancel()

    async def answer(self, request: ask.Request, token: str) -> Json:
        if not isinstance(request, ask.Hint | ask.Read | ask.Why | ask.Preview):
            return await self._change(partial(self.table.obey, request, token))
        async with self._turn:
            decision, match = self.table.decision(token), self.table.match
        if not decision or not match:
            return {"moves": [], "refusals": [], "left_to_choose": None, "chosen": []}
        if not isinstance(request, ask.Hint):
            return await in_thread(partial(_look_up, request, decision))
        if token in self._hinting:
            raise Refused("too-fast", "Your hint is on its way.")
        self._hinting.add(token)
        thinking = in_thread(lambda: match.session.bot(SMART).rank(decision.view(decision.to_move)))
        thinking.add_done_callback(lambda _: self._hinting.remove(token))
        return {"moves": [move.label for move, _ in (await asyncio.shield(thinking))[:3]]}

    async def keep(self, request: ask.Keep, screen: Screen) -> Json:
        """Who is here is looked at twice, since someone may come while the test is being written."""
        table = self.table

        def allowed() -> tuple[Definition, Save, int]:
            seat = table.seat_of(screen.token)
            if not (
                seat and table.match and table.edition and may_keep_tests(table, screen, list(self.screens))
            ):
                hint = "It is only for a host who plays against bots, with nobody watching."
                raise Refused("illegal", "A test holds everyone's hidden cards.", hint)
            return table.edition.definition, table.match.session.as_save(), seat

        test = await in_thread(partial(keep_test, *await self._change(allowed), request.name))
        await self._change(lambda: allowed() and table.obey(request, screen.token))
        return {"text": test.text, "about": test.about, "where": test.where, "file": test.file_name}

    async def bring_list(
        self, token: str, name: str, body: Callable[[], Awaitable[bytes]]
    ) -> list[Diagnostic]:
        """Gives its warnings. Nothing is read from someone with no seat, and the table goes on meanwhile."""
        table = self.table
        seat = await self._change(partial(table.list_bringer, token))
        if token in self._bringing:
            raise Refused("too-fast", "Your last list is still being checked.")
        self._bringing.add(token)
        try:
            others = [
                c.decklist.name for at, c in enumerate(table.record.chairs, 1) if c.decklist and at != seat
            ]
            checked = await in_thread(partial(checked_list, table.record.files, name, await body(), others))
            await self._change(partial(table.take_list, token, checked))
        finally:
            self._bringing.remove(token)
        return checked.warnings

    async def _change(self, work: Callable[[], T]) -> T:
        """Goes on though the asker is cancelled, since its thread would."""
        return await asyncio.shield(self._take_turn(work))

    async def _take_turn(self, work: Callable[[], T]) -> T:
        def run(screens: list[Screen]) -> tuple[T, list[tuple[Screen, str]]]:
            if not self._is_restored:
                self._is_restored = True
                self.table.restore()
            return work(), self._pictures.updates(screens)

        async with self._turn:
            if self.is_closed:
                raise Refused("no-table", "The host has closed this table.")
            answer, updates = await in_thread(partial(run, list(self.screens)))
            for screen, message in updates:
                screen.send(message)
            self._wake_bots()
        return answer

    def _wake_bots(self) -> None:
        """A bot is left to finish its thought, unless the host has given its seat to another."""
        thinker, match = self._thinker, self.table.match
        if match and self._prepared != self.table.record.game:
            self._prepared = self.table.record.game
            in_thread(partial(_prepare, match.session))
        if self._bots and thinker and self.table.record.chairs[thinker[0] - 1].player != thinker[1]:
            self._bots.cancel()
            self._bots = self._thinker = None
        if self.table.waiting_bot and (not self._bots or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while True:
            async with self._turn:
                match, self._thinker = self.table.match, self.table.waiting_bot
                if not match or not self._thinker:
                    return
                state, bot = match.session.state, match.session.bot(self._thinker[1])
                # A pause would show that a bot had been asked in secret.
                ready = asyncio.get_running_loop().time() + (self._pace if match.is_open else 0)
            outcome: str | Exception
            try:
                outcome = await in_thread(partial(_choose, bot, state))
            except Exception as error:
                outcome = error
            await asyncio.sleep(ready - asyncio.get_running_loop().time())
            try:
                await self._change(partial(self._bot_moves, state, self._thinker, outcome))
            except Refused:
                await asyncio.sleep(_RETRY_SECONDS)  # the disk may have room by then
            except Exception as error:
                logging.getLogger(__name__).exception("gamedef went wrong. Please report this.")
                self.table.break_down(error)

    def _bot_moves(self, state: State, thinker: tuple[int, str], outcome: str | Exception) -> None:
        table = self.table
        if table.match and table.match.session.state is state and table.waiting_bot == thinker:
            if isinstance(outcome, Exception):
                table.break_down(outcome)
            else:
                table.move_bot(outcome)


def _prepare(session: Session) -> None:
    """Compiles the bots while people think. Whatever goes wrong does so again, in the open, at a bot's move."""
    with suppress(Exception):
        for name in set(session.seats) - {HUMAN}:
            session.bot(name).prepare(session.game)


def _choose(bot: Bot, state: State) -> str:
    return bot.choose(state.view(state.to_move)).label


def _look_up(request: ask.Read | ask.Why | ask.Preview, decision: State) -> Json:
    if isinstance(request, ask.Why):
        return {"refusals": pictures.refusals(all_refusals(decision.view(decision.to_move)))}
    if isinstance(request, ask.Preview):
        after = preview(decision, request.labels)
        return pictures.offer(after) | {
            "refusals": pictures.refusals(all_refusals(after.view(after.to_move)) if after else ())
        }
    view = decision.view(decision.to_move)
    reading = Matcher(view, Catalogue(view)).read(request.text, view.moves)
    return {"moves": [move.label for move in reading.moves], "refusals": pictures.refusals(reading.refusals)}
