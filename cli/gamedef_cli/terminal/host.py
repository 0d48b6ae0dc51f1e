"""Shows a session to the people at one keyboard, from the first screen to the scores."""

from __future__ import annotations

import time

from rich.text import Text

from gamedef.runtime.game import View
from gamedef.source.diagnostics import UsageError
from gamedef.table.menus import Menu
from gamedef.table.news import news, since_last_move
from gamedef.table.prompt import QUIT_WORDS, Prompt, Quit, test_named
from gamedef.table.results import PEEKED, standings, verdict
from gamedef.table.session import Session
from gamedef_cli.terminal.board import Board
from gamedef_cli.terminal.layout import clipped, heading, packed
from gamedef_cli.terminal.paint import Painter
from gamedef_cli.terminal.screen import screen
from gamedef_cli.terminal.window import Window

_REDRAW_SECONDS = 0.25
_MENU_ROWS = 6
_NOTE_ROWS = 4


class Host:
    def __init__(self, window: Window, session: Session) -> None:
        self.window, self.session, self.painter = window, session, Painter(window, session.view(1))
        self.alone = None if session.humans[1:] else session.humans[0]
        self.watching = self.alone
        """The seat that has the keyboard."""
        self._note: list[str] = []
        self._notices_shown, self._drawn = 0, 0.0

    def play(self, note: str = "") -> None:
        self._note = [note] if note else []
        while seat := self.session.state.to_move:
            if not self.session.pending:
                self._wait()
            if not self.session.step():
                self._hand_over(seat)
                self._decide(self.prompt(seat))

    def prompt(self, seat: int) -> Prompt:
        return Prompt(
            self.session,
            seat,
            lambda menu: len(self.painter.menu(menu)) <= _MENU_ROWS,
            self.painter.catalogue,
        )

    def draw(self, prompt: Prompt, shown: Menu | None = None) -> None:
        """A screen that can't be cleared gets only what has changed since the menu `shown`."""
        window, notices = self.window, self.session.notices
        lines = [*self._note, *dict.fromkeys(notices[self._notices_shown :])]
        self._note, self._notices_shown = [], len(notices)
        note = [row for line in lines for row in window.wrap(self.painter.paint(line, "bold"), 2)]
        keys = "Enter: go back" if prompt.is_narrowed else "help rules look hint undo quit"
        question = Text.assemble((prompt.menu.question, "bold"), prompt.how_many)
        if (room := window.width - question.cell_len - len(keys)) > 1:
            question.append(" " * room + keys, "dim")
        items = clipped(self.painter.menu(prompt.menu), window.height // 2, window.width, "... Tab lists")
        reminder = window.wrap(self.painter.paint(prompt.reminder), 2) if prompt.reminder else []
        foot = [*window.wrap(question), *reminder, *items, *note]
        if window.is_live or shown is None:
            self._show(prompt.view, foot)
        else:
            window.write(note if prompt.menu == shown else foot)

    def ending(self) -> list[Text]:
        """Only what every human saw, since this stays in the scrollback."""
        window, session, paint, state = self.window, self.session, self.painter.paint, self.session.state
        last = news(since_last_move(state.events(*session.humans), self.alone), self.alone)[-6:]
        rows = [row for who, text in last for row in window.wrap(paint(who + text), 4)]
        what = "the scores" if session.game.manifest.has_score else "the result"
        rows.append(heading(window, f"{session.game.title}, seed {state.seed}: {what}"))
        for result, reasons in standings(state, session.seats, self.alone):
            rows += window.wrap(Text(result, "bold"))
            rows += packed(window, map(paint, reasons), Text("    "), "; ") if reasons else []
        rows += [heading(window, ""), *window.wrap(Text(verdict(state, self.alone), "bold"))]
        return rows + (window.wrap(PEEKED) if session.peeked else [])

    def linger(self) -> None:
        """After the scores, so that the move that ended the game can be kept too."""
        window = self.window
        while self.alone and (window.is_live or window.has_input):
            window.write(
                [Text("Press Enter to leave, or type `save test NAME` to keep your last move.", "dim")]
            )
            name = test_named(window.ask("> "))
            if not name:
                return
            window.write([row for line in self._keep_test(name) for row in window.wrap(Text(line))])

    def _keep_test(self, name: str) -> list[str]:
        from gamedef.keeping.keeper import keep_test

        if not self.alone:
            return ["A test holds everyone's hidden cards, so it can be kept only when you play alone."]
        self.window.write([Text("Writing the test, and running it...", "dim")])
        try:
            test = keep_test(self.session.game.definition, self.session.as_save(), self.alone, name)
            return [test.about, f"The test passes, and is in {test.write()}. {test.where}"]
        except UsageError as error:
            return [f"{error.message} {error.hint}"]
        except OSError as error:
            return [f"`{error.filename}` can't be written: {error.strerror}."]

    def _decide(self, prompt: Prompt) -> None:
        window, shown, typed_ahead = self.window, None, ""
        while prompt.is_open:
            typed, typed_ahead = typed_ahead, ""
            if not typed:
                self.draw(prompt, shown)
                shown = prompt.menu
                self.session.prepare_bots()
                typed = window.ask("> ", prompt.seat, prompt.completions)
            reply = prompt.answer(typed)
            if reply.test:
                self._note = self._keep_test(reply.test)
                continue
            indents = [(self.painter.paint(line), 6 if line.startswith(" ") else 0) for line in reply.lines]
            rows = [row for line, indent in indents for row in window.wrap(line, indent)]
            if reply.is_page and len(rows) > _NOTE_ROWS:
                typed_ahead = window.page(rows, reply.newest_last)
            else:
                self._note = list(reply.lines)

    def _show(self, view: View, foot: list[Text]) -> None:
        title = f"{view.game.title}: you are seat {view.seat}{' (peeked)' if self.session.peeked else ''}"
        self.window.show(screen(Board(self.painter, view, self.session.seats), title, foot))

    def _wait(self) -> None:
        """It doesn't say for whom, since being asked to react can give a card away."""
        if self.window.is_live and self.watching and time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self._show(self.session.view(self.watching), self.window.wrap("Waiting for the others..."))
            self._drawn = time.monotonic()

    def _hand_over(self, seat: int) -> None:
        window = self.window
        if window.is_live and seat != self.watching:
            if self.watching:
                self._show(self.session.view(self.watching), window.wrap(f"Seat {seat} is next."))
                self._pause("Press Enter to hide your cards. ")
            title = heading(window, self.session.game.title)
            window.show([title, Text(), Text(f"Pass the keyboard to seat {seat}.", "bold"), Text()])
            self._pause(f"Seat {seat}, press Enter when nobody else is looking. ")
        self.watching = seat

    def _pause(self, prompt: str) -> None:
        if self.window.ask(prompt).lower() in QUIT_WORDS:
            raise Quit
