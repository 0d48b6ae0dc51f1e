"""Where a game is shown and moves are read: a terminal, or plain streams."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from io import BufferedReader
from typing import TYPE_CHECKING, TextIO

from rich.console import Console
from rich.text import Text

from gamedef.source.render import plain

if TYPE_CHECKING:
    from gamedef_cli.terminal.editor import Completions, Editor


class Window:
    """At a terminal, each screen replaces the last. Anywhere else, screens follow one another as plain text."""

    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.console = Console(file=out, highlight=False, markup=False, emoji=False)
        self.is_live = (
            sys.stdin.isatty() and out.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
        )

    @property
    def width(self) -> int:
        """One column short, since some consoles wrap on writing to the last."""
        return max(self.console.width - 1, 30)

    @property
    def height(self) -> int:
        """The rows above the prompt."""
        return max(self.console.height - 1, 10) if self.is_live else 10_000

    def can_show(self, text: str) -> bool:
        return text.encode(self.console.encoding, "ignore").decode(self.console.encoding) == text

    @contextmanager
    def taken_over(self, stay: bool = False) -> Iterator[None]:
        """The alternate screen keeps no scrollback, so no hand can be found there later.

        With `stay`, it is kept for the next such block, unless this one raises.
        """
        if self.is_live and not self.console.is_alt_screen:
            self.console.set_alt_screen(True)
        is_kept = False
        try:
            yield
            is_kept = stay
        finally:
            if self.is_live and not is_kept:
                self.clear()
                self.console.set_alt_screen(False)

    def clear(self) -> None:
        if self.console.legacy_windows:
            self.console.clear()
        else:
            # Some terminals answer `ESC[2J` by copying the screen to scrollback.
            self.out.write("\x1b[H\x1b[J")
        self.out.flush()

    def wrap(self, text: Text | str, indent: int = 0) -> list[Text]:
        """Rows after the first of each line are indented."""
        rows: list[Text] = []
        for line in (Text(text) if isinstance(text, str) else text).split(allow_blank=True):
            first, *rest = line.wrap(self.console, self.width)
            rows.append(first)
            if rest:
                more = line[len(first.plain.rstrip()) :]
                more = more[len(more.plain) - len(more.plain.lstrip()) :]
                indent = min(indent, self.width // 2)
                rows += [Text(" " * indent) + row for row in more.wrap(self.console, self.width - indent)]
        return rows

    def write(self, rows: Sequence[Text]) -> None:
        with self.console:
            for row in rows:
                row = row.copy()
                row.rstrip()
                safe = self._spelled(plain(row.plain))
                self.console.print(row if safe == row.plain else Text(safe), soft_wrap=True)

    def show(self, rows: Sequence[Text]) -> None:
        if self.is_live:
            self.clear()
        self.write(rows if self.is_live else [Text(), *rows])

    def page(self, rows: Sequence[Text], from_end: bool = False) -> str:
        """Shows a long text, a screenful at a time. Gives any words that were typed in place of a key."""
        if not self.is_live:
            self.write(rows)
            return ""
        last = max(len(rows) - self.height, 0)
        top = last if from_end else 0
        while True:
            self.show(rows[top : top + self.height])
            keys = [
                "Enter: more, q: return" if top < last else "Enter: return",
                *(["b: back"] if top else []),
            ]
            key = self.ask(f"-- {', '.join(keys)} -- ")
            if key == "b":
                top = max(top - self.height, 0)
            elif key or top >= last:
                return key if key[1:] and not key.isdigit() else ""
            else:
                top += self.height

    @property
    def has_input(self) -> bool:
        """Whether more has been piped in already. A program that keeps the pipe open isn't waited for."""
        try:
            was_blocking = os.get_blocking(descriptor := sys.stdin.fileno())
            os.set_blocking(descriptor, False)
            try:
                return isinstance(sys.stdin.buffer, BufferedReader) and bool(sys.stdin.buffer.peek(1))
            finally:
                os.set_blocking(descriptor, was_blocking)
        except (OSError, ValueError, AttributeError):  # Windows can't tell before Python 3.12
            return False

    def ask(self, prompt: str, seat: int | None = None, completions: Completions | None = None) -> str:
        """Raises `EOFError` at the end of input. Each seat has a history of its own."""
        if self.is_live:
            with nullcontext() if "_editor" in vars(self) else self._first_prompt(prompt):
                return self._editor.read(prompt, seat, completions)
        self.out.write(prompt)
        self.out.flush()
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding or "utf-8", "replace")
        if not line or not sys.stdin.isatty():
            self.write([Text(line.strip())])
        if not line:
            raise EOFError
        return line.strip().lstrip("\ufeff")

    @contextmanager
    def _first_prompt(self, prompt: str) -> Iterator[None]:
        """The editor is slow to import, so the prompt is shown first. Keys typed meanwhile wait for it, unread."""
        if sys.platform == "win32" or len(prompt) > self.width // 2:
            yield
            return
        import termios

        usual, waiting = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        waiting[0] &= ~(termios.IXON | termios.ICRNL)
        waiting[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, waiting)
        try:
            self.out.write(f"{plain(prompt)}\r")
            self.out.flush()
            yield
        finally:
            with suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

    @cached_property
    def _editor(self) -> Editor:
        from gamedef_cli.terminal.editor import Editor

        return Editor(self.out)

    def _spelled(self, text: str) -> str:
        """On a console without Unicode, letters lose their accents before they become `?`."""
        if self.can_show(text):
            return text
        bare = (each if self.can_show(each) else unicodedata.normalize("NFKD", each)[0] for each in text)
        return "".join(each if self.can_show(each) else "?" for each in bare)
