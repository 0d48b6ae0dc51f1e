"""One decision of a human, as a conversation: what they type, and what they are told, until it gives a move."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gamedef.runtime.game import IllegalMove, state_behind
from gamedef.runtime.labels import is_label
from gamedef.runtime.pieces import Move, Refusal
from gamedef.runtime.questions import YOUR_MOVE
from gamedef.source import limits
from gamedef.source.diagnostics import GameError
from gamedef.source.nodes import fold
from gamedef.table import lookups
from gamedef.table.catalogue import Catalogue, notes, tokens
from gamedef.table.matching import Matcher, Reading
from gamedef.table.menus import Menu, build_menu
from gamedef.table.results import story
from gamedef.table.session import Session

QUIT_WORDS = ("quit", "exit", "q")
_COMMANDS = list(dict.fromkeys(usage.split()[0] for usage in lookups.COMMANDS))
_SHORT = {"?": "help", "cards": "card"} | dict.fromkeys(QUIT_WORDS, "quit")
_TAKE_WORDS = ("card", "look", "why", "save", "help")


class Quit(Exception):
    """The player wants to stop."""


@dataclass(frozen=True)
class Reply:
    lines: Sequence[str] = ()
    is_page: bool = False
    """Whether it may be too long to stand under the menu."""
    newest_last: bool = False
    test: str = ""
    """The name under which the front end is to keep the last move as a test."""


def test_named(typed: str) -> str:
    """The NAME of `save test NAME`. `save test` and `save test 2.json` name files for a save."""
    found = re.fullmatch(r"/?save +test +(?:([\"'])(.+)\1|(.+)(?<!\.json))", typed.strip(), re.IGNORECASE)
    return found[2] or found[3] if found else ""


class Prompt:
    def __init__(
        self,
        session: Session,
        seat: int,
        fits: Callable[[Menu], bool] = lambda menu: True,
        catalogue: Catalogue | None = None,
    ) -> None:
        """A front end with little room, or few symbols, gives its own `fits` and `catalogue`."""
        self.session, self.seat, self.view = session, seat, session.view(seat)
        self.catalogue = catalogue or Catalogue(self.view)
        if not self.view.moves:
            raise IllegalMove(f"It is not seat {seat}'s decision.")
        self.catalogue.follow(self.view)
        self.matcher, self._position, self._fits = Matcher(self.view, self.catalogue), session.position, fits
        self._go_to([self.view.moves])

    @property
    def is_open(self) -> bool:
        """False once a move is made or taken back."""
        return self._position == self.session.position

    @property
    def is_narrowed(self) -> bool:
        return len(self._steps) > 1

    @property
    def how_many(self) -> str:
        """To follow the question, in a choice of several items. One that the game has not worded says that itself."""
        manifest = self.view.game.manifest
        choices = (manifest.choices.index(each.choice) for each in state_behind(self.view).offered)
        if all(manifest.showing.askings[number].question is None for number in choices):
            return ""
        fewest, most = self.view.left_to_choose or (0, 0)
        if fewest == most:
            return f" {most} to go" if most else ""
        if most >= limits.CARDS:  # a subset of any size
            return f" at least {fewest} more" if fewest else ""
        return f" {fewest} to {most} more" if fewest else f" up to {most} more"

    @property
    def reminder(self) -> str:
        """To stand under the question: what is picked so far, and whether others choose at the same time."""
        picked = [term.text + notes([term.note]) for term in self.view.chosen]
        told = [f"So far: {', '.join(picked)}."] if picked else []
        if any(move.together for move in self.view.moves):
            told.append("Choices are made at the same time, in secret.")
        return " ".join(told)

    def completions(self, text: str) -> list[str]:
        word, space, rest = text.lstrip("/").partition(" ")
        if word == "card" and space:
            names = dict.fromkeys(card.name for zone in self.view.zones for card in zone.cards if card.name)
            return [f"card {name}" for name in names if fold(name).startswith(fold(rest))]
        commands = [name for name in _COMMANDS if text and name.startswith(text.lower())]
        return self.matcher.completions(text, self._steps[-1]) + commands

    def answer(self, text: str) -> Reply:
        """Makes a move, steps towards one, or obeys a command. Raises `Quit`."""
        typed, moves = " ".join(text.split()), self.view.moves
        if not self.is_open:
            return Reply(["The game has moved on."])
        if not typed or (typed.lower() == "back" and self.is_narrowed):
            if len(moves) == 1:
                return self._narrow(moves)
            self._go_to(self._steps[:-1] or self._steps)
            return Reply()
        if item := self.menu.pick(typed):
            return self._narrow(item.moves)
        if exact := tuple(move for move in moves if is_label(typed, move)):
            return self._narrow(exact)
        if typed.isdigit() and self.menu.is_numbered:
            return Reply([f"The list runs from 1 to {len(self.menu.items)}."])
        return self._command(typed) or self._loosely(typed)

    def _go_to(self, steps: list[tuple[Move, ...]]) -> None:
        """`steps` has the moves left after each step towards one."""
        self._steps, self.menu = steps, build_menu(self.catalogue, steps[-1], self._fits)
        if len(steps) == 1 and self.view.question != YOUR_MOVE:
            words = self.view.question
            self.menu = replace(
                self.menu, question=words if words.endswith(("?", ".", ":", "!")) else f"{words}:"
            )

    def _narrow(self, moves: tuple[Move, ...]) -> Reply:
        if len(moves) == 1:
            self.session.submit(self.seat, moves[0])
        elif set(moves) != set(self._steps[-1]):
            self._go_to([*self._steps, moves])
        return Reply()

    def _read(self, typed: str) -> Reading:
        reading = self.matcher.read(typed, self._steps[-1])
        return reading if reading.moves or not self.is_narrowed else self.matcher.read(typed, self.view.moves)

    def _loosely(self, typed: str) -> Reply:
        reading = self._read(typed)
        actions = {move.action for move in reading.moves}
        others = [refusal for refusal in reading.refusals if refusal.move.action not in actions]
        if len(reading.moves) == 1 and (others or len(typed) == 1):
            # The player may have meant the move that is forbidden, so the one that is left needs a yes.
            self._go_to([*self._steps, reading.moves])
            return Reply(_reasons(others)[:2])
        if reading.moves:
            return self._narrow(reading.moves)
        return Reply(_reasons(reading.refusals)[:3] or self._puzzled(typed))

    def _puzzled(self, typed: str) -> list[str]:
        quoted = typed if len(typed) <= 40 else f"{typed[:37]}..."
        said = " ".join(tokens(typed))
        named = [
            card for card in self.catalogue.cards if f" {' '.join(tokens(card.name or ''))} " in f" {said} "
        ]
        usable = {card.name for move in self.view.moves for card in move.cards}
        if named and not any(card.name in usable for card in named):
            name = max((card.name or "" for card in named), key=len)
            about = (
                lookups.card_page(self.view, self.catalogue, name) if tokens(name) == tokens(typed) else []
            )
            return [f"No move uses {name} just now.", *about[:1]]
        if better := self.matcher.corrected(typed, _COMMANDS):
            return [f"There is no move `{quoted}`. Did you mean `{better}`?"]
        return [f"There is no move `{quoted}` just now. Choose from the list, or type `help`."]

    def _command(self, typed: str) -> Reply | None:
        word, _, rest = typed.removeprefix("/").partition(" ")
        word, view, catalogue = _SHORT.get(word.lower(), word.lower()), self.view, self.catalogue
        if word not in _COMMANDS or (rest and word not in _TAKE_WORDS):
            return None
        if rest and not typed.startswith("/") and any(word in tokens(m.label)[:1] for m in view.moves):
            if self._read(typed).moves:
                return None
        match word:
            case "help" | "card" if rest or word == "card":
                return Reply(lookups.card_page(view, catalogue, rest), is_page=True)
            case "help":
                return Reply(lookups.help_page(view), is_page=True)
            case "rules":
                return Reply(lookups.rules_page(view, catalogue), is_page=True)
            case "look":
                return Reply(lookups.look_page(view, catalogue, rest), is_page=True)
            case "log":
                return Reply(story(view.log) or ["Nothing has happened yet."], is_page=True, newest_last=True)
            case "why":
                return Reply(self._why(rest), is_page=True)
            case "hint":
                best, *others = (move.label for move in self.session.hint(self.seat)[:3])
                return Reply(
                    [f"Hint: {best}. Next best: {'; '.join(others)}." if others else f"Hint: {best}."]
                )
            case "undo":
                return Reply([self._undo()])
            case "save" if name := test_named(typed):
                return Reply(test=name)
            case "save":
                hint = ["To keep your last move as a test, type `save test NAME`."] * (fold(rest) == "test")
                return Reply([self._save(rest.strip("\"'").replace("\0", "")), *hint])
        raise Quit

    def _why(self, text: str) -> list[str]:
        typed = " ".join(word for word in tokens(text) if word not in ("not", "cant", "i"))
        if not typed:
            return _reasons(self.matcher.refusals) or ["No rule forbids a move just now."]
        reading = self.matcher.read(typed, self.view.moves)
        allowed = [f"You can {move.label}." for move in reading.moves[:3]]
        return allowed + _reasons(reading.refusals) or self._puzzled(typed)

    def _undo(self) -> str:
        try:
            label, learned = self.session.undo(self.seat)
        except IllegalMove as error:
            return error.message
        mark = (
            " Hidden cards were revealed after it, so this game is now marked as peeked." if learned else ""
        )
        return f"Took back: {label}.{mark}"

    def _save(self, name: str) -> str:
        try:
            return f"Saved as {self.session.save(os.path.expanduser(name) if name else None)}."
        except GameError as error:
            return f"{error.diagnostics[0].message} {error.diagnostics[0].hint}"


def _reasons(refusals: Sequence[Refusal]) -> list[str]:
    """Each different reason once, with a move that it forbids."""
    first = {refusal.why: refusal.move for refusal in reversed(refusals)}
    whys = dict.fromkeys(refusal.why for refusal in refusals)
    return [f"You can't {first[why].label}: {why}" for why in whys]
