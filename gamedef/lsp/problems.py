"""Says in which of an editor's files each diagnostic shows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from gamedef.checking.static import identity
from gamedef.lsp.buffers import Buffer, buffer_of, path_of
from gamedef.lsp.checks import Check
from gamedef.lsp.workspace import Workspace
from gamedef.source.diagnostics import Diagnostic
from gamedef.source.positions import SourceFile
from gamedef.source.render import plain


class Problem(NamedTuple):
    found: Diagnostic
    shown: types.Diagnostic


def problems(workspace: Workspace, codec: PositionCodec) -> dict[str, list[Problem]]:
    """By URI. A mistake in a game shows once, however many of its packs met it."""
    by_uri = defaultdict[str, dict[object, Problem]](dict)
    for check in workspace.checks.values():
        for buffer, problem in _placed(check, workspace, codec):
            # A check that has not caught up with an open file knows nothing of its present lines.
            if buffer.path not in workspace.buffers or check.stamps.get(buffer.path) is buffer:
                found = problem.found
                same = identity(replace(found, span=found.in_phrase or found.span))
                first = by_uri[buffer.uri].setdefault(same, problem).shown
                more = [*(first.related_information or ()), *(problem.shown.related_information or ())]
                first.related_information = [
                    each for at, each in enumerate(more) if each not in more[:at]
                ] or None
    return {uri: list(found.values()) for uri, found in by_uri.items()}


def _placed(check: Check, workspace: Workspace, codec: PositionCodec) -> Iterator[tuple[Buffer, Problem]]:
    """The checked file also tells of the first error in each other file, and of all that no editor can open."""
    home = workspace.buffers.get(check.path) or Buffer(check.path.as_uri(), check.path, "", codec)
    holders: dict[SourceFile, Buffer | None] = {}
    told = {home.uri}
    for found in check.diagnostics:
        span, related = found.in_phrase or found.span, None
        if span and span.file not in holders:
            is_there = span.file.text or path_of(span.file) in workspace.buffers
            holders[span.file] = buffer_of(span.file, workspace.buffers, codec) if is_there else None
        if span and (holder := holders[span.file]):
            problem = _problem(found, place := holder.range_of(span))
            if (
                found.in_phrase
                and found.span
                and (card := buffer_of(found.span.file, workspace.buffers, codec))
            ):
                said = types.Location(card.uri, card.range_of(found.span))
                problem.shown.related_information = [
                    types.DiagnosticRelatedInformation(said, "This card says it.")
                ]
            yield holder, problem
            if holder.uri in told or found.severity != "error":
                continue
            told.add(holder.uri)
            related = [types.DiagnosticRelatedInformation(types.Location(holder.uri, place), "It is here.")]
        problem = _problem(found, _mention(home, span.file.path if span else ""), f"{span}: " if span else "")
        problem.shown.related_information = related
        yield home, problem


def _mention(home: Buffer, other: str) -> types.Range:
    """Where the file names the other; else where it names its game; else its first line."""
    patterns = (re.escape(Path(other).name), r"(?m)^(for|include|content_from):.*", r".*")
    found = next(found for pattern in patterns if pattern and (found := re.search(pattern, home.file.text)))
    return home.range(*found.span())


def _problem(found: Diagnostic, place: types.Range, lead: str = "") -> Problem:
    severity = (
        types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning
    )
    message = plain(f"{lead}{found.message}\n{found.hint}".strip())
    return Problem(found, types.Diagnostic(place, message, severity, found.code, source="gamedef"))
