"""Writes a person's last move as a test, and hands it over only once it has passed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from gamedef.checking.expectations import NOTHING_ELSE
from gamedef.checking.scenarios import run_pasted, run_text
from gamedef.definitions.model import Definition
from gamedef.keeping.drafting import Draft, Drafter
from gamedef.keeping.gauges import with_gauges
from gamedef.keeping.homes import Home, home_for, table_keys
from gamedef.keeping.plays import Play, plays_of
from gamedef.keeping.writing import test_text
from gamedef.runtime.narration import listing
from gamedef.runtime.saves import Save
from gamedef.source.characters import UNSAFE
from gamedef.source.diagnostics import Diagnostic, UsageError
from gamedef.source.nodes import counted, tidy
from gamedef.source.outputs import KEPT_TEST, write_file
from gamedef.starters.yaml_text import Data, comment
from gamedef.table.saving import file_name_for

_DRAFTS = 2
"""That are put to the runner, which compiles the game for each."""


@dataclass(frozen=True)
class KeptTest:
    name: str
    text: str
    """The entry for `tests`, indented as those of its file are."""
    home: Home
    about: str
    """Which move it is of, and what it leaves unchecked."""

    @property
    def where(self) -> str:
        place = "under `tests:` in" if self.home.has_tests else "under a new line, `tests:`, at the end of"
        return f"Paste it {place} {self.home.name}."

    @property
    def file_name(self) -> str:
        return f"{file_name_for(self.name.lower())}.test.yaml"

    def write(self) -> Path:
        """To a new file in the current folder. Raises `UsageError` or `OSError` if there can be none."""
        stem = self.file_name.removesuffix(".test.yaml")
        paths = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.test.yaml") for n in count(1))
        path = next(each for each in paths if not each.exists() and not each.is_symlink())
        # The remark may be pasted too, so it has no path of this machine.
        note = self.where.replace(self.home.name, Path(self.home.name).name)
        write_file(path, f"{self.home.indent}{comment(note)}\n{self.text}".encode(), KEPT_TEST)
        return path


def keep_test(definition: Definition, save: Save, seat: int, name: str) -> KeptTest:
    """Of this seat's last move, or the one that it answered. Raises `UsageError` if there is to be none."""
    name = tidy(UNSAFE.sub(" ", name))
    if not name:
        raise UsageError("A test needs a name.", "Say what it shows.")
    play, home, table, drafts = drafted(definition, save, seat)
    failures: tuple[Diagnostic, ...] = ()
    for draft in islice(drafts, _DRAFTS):
        text = written(name, table, draft, home)
        failures = _run(definition, home, text)
        # A game may have taken a word such as `count` for a name of its own.
        spans = [each.span for each in failures if each.span and each.code != "test-failed"]
        if unsayable := {span.file.line_text(span.line) for span in spans}:
            kept = [
                each
                for each in draft.expect
                if not any(each in line.replace("''", "'") for line in unsayable)
            ]
            text = written(
                name, table, replace(draft, expect=[each for each in kept if each != NOTHING_ELSE]), home
            )
            failures = _run(definition, home, text) if kept != draft.expect else failures
        if not failures:
            return KeptTest(name, text, home, " ".join([_story(play, draft, seat), *_caveat(draft)]))
    if not failures:
        raise UsageError(
            "No test could be found in which that move does the same.", "Try after another move."
        )
    hint = "If the files have changed since this game began, or --set changes a card, start a new game."
    raise UsageError(f"No test was kept, since it would fail in {home.name}: {failures[0].message}", hint)


def drafted(
    definition: Definition, save: Save, seat: int
) -> tuple[Play, Home, dict[str, Data], Iterator[Draft]]:
    """The test's play, its file, the keys that name its table, and ways to write the rest."""
    if all(move.seat != seat for move in save.moves):
        raise UsageError(
            "You have made no move yet.", "Make the move that the test is to show, and then ask again."
        )
    game, gauges = with_gauges(definition)
    plays = plays_of(save, game)
    while all(each.player != seat - 1 for each in plays[-1].decisions):
        plays.pop()
    last = plays[-1]
    own = [
        arg[0]
        for each in last.decisions
        if each.player == seat - 1
        for arg in each.args
        if isinstance(arg, tuple)
    ]
    kinds = own or [last.start.cards[card] for card in last.cards[:1]]
    home = home_for(definition, [kind.module for kind in kinds[:1]])
    drafts = Drafter(game, gauges, plays, home.module).drafts()
    return last, home, table_keys(definition, last.start, home), drafts


def _story(play: Play, draft: Draft, seat: int) -> str:
    own = [label for each, label in zip(play.decisions, draft.moves, strict=True) if each.player == seat - 1]
    kept = f"your {listing([f'`{label}`' for label in own])}"
    if draft.mover != seat:
        kept = f"seat {draft.mover}'s `{draft.moves[0]}`, with {kept}"
    later = counted(sum(len(step.moves) for step in draft.sequel), "more move")
    return f"Kept {kept}{f', and {later} to check what it does later' if draft.sequel else ''}."


def _caveat(draft: Draft) -> list[str]:
    if not draft.unchecked:
        return []
    return [
        f"It does not check what {listing(list(dict.fromkeys(draft.unchecked)))} will do later.",
        "For that, copy the test, add the `moves` that set the effect off, and `expect` what it does.",
    ]


def written(name: str, table: dict[str, Data], draft: Draft, home: Home) -> str:
    # `nothing else changes` looks back as far as the last `expect`.
    pause: list[Data] = [{"expect": f"seat {draft.mover} to move"}] if draft.lead_in else []
    moves, expect = [*draft.lead_in, *pause, *draft.moves], draft.expect
    for step in draft.sequel:
        checks: list[Data] = [{"expect": each} for each in expect]
        moves += [*checks, *step.moves]
        expect = list(dict.fromkeys(each for said in step.felt.values() for each in said))
    keys: dict[str, Data] = {
        "seed": "" if draft.seed in (None, 1) else str(draft.seed),
        "at": draft.at[0] if len(draft.at) == 1 else [*draft.at],
        "given": draft.given,
        "moves": moves,
        "expect": [*expect],
    }
    return test_text(
        name, table | {key: value for key, value in keys.items() if value}, home.indent, _caveat(draft)
    )


def _run(definition: Definition, home: Home, text: str) -> tuple[Diagnostic, ...]:
    if home.path:
        return run_pasted(home.path, home.with_test(text)).failures
    return run_text(definition, home.module, text).failures
