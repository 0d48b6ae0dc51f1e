"""Speaks the protocol. Files are checked on another thread, one at a time and only as they now stand."""

from __future__ import annotations

import asyncio
import gc
import os
import sys
import time
from contextlib import redirect_stdout, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.lsp.buffers import Buffer, buffer_of, path_of
from gamedef.lsp.checks import check, forget_old_versions
from gamedef.lsp.completion import completions, first_line
from gamedef.lsp.fixes import edit_for
from gamedef.lsp.markup import described
from gamedef.lsp.meanings import meanings
from gamedef.lsp.problems import Problem, problems
from gamedef.lsp.questions import Question
from gamedef.lsp.workspace import Workspace
from gamedef.source.folders import CSV_SUFFIXES, real
from gamedef.source.nodes import tidy
from gamedef.source.positions import Span
from gamedef.source.render import plain
from gamedef.source.typed_lists import TYPED

_SUFFIXES = (*YAML_SUFFIXES, *CSV_SUFFIXES, *TYPED, ".json")
_PAUSE = 0.02
"""Seconds between an edit and its check, in which a request for completion gets its answer first."""
_NEXT_KEY = 0.12
"""Seconds after such a request in which no check begins, since one would halve the speed of the next."""
_LOOK_AT_DISK = 1.0
_TIDY_AFTER, _TIDY_BY = 16, 64
"""So many checks. Tidying takes as long as a check or two, so it waits for a pause in the typing if it can."""


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts: in applying a change, pygls takes more characters for line ends than editors do.
        super().__init__("gamedef", version("gamedef"), types.TextDocumentSyncKind.Full)
        self.files = Workspace()
        self.problems: dict[str, list[Problem]] = {}
        self._told: dict[str, tuple[Buffer | None, list[types.Diagnostic]]] = {}
        self._edited, self._checked = asyncio.Event(), asyncio.Condition()
        self.last_completion = 0.0
        self._checker: asyncio.Task[None] | None = None

    def edit(self, uri: str, text: str | None, version: int | None = None) -> None:
        """No text closes the file."""
        if path := _path(uri):
            if text is None:
                self.files.buffers.pop(path, None)
            else:
                self.files.edit(Buffer(uri, path, text, self.workspace.position_codec, version))
            self._checker = self._checker or asyncio.create_task(self._keep_checking())
            self._edited.set()

    async def question(self, uri: str, position: types.Position, is_typing: bool = False) -> Question | None:
        """Waits for the file's check. What one line changes is seldom needed on it, so a typist need not."""
        files, path = self.files, _path(uri)
        if not path or not (buffer := files.buffers.get(path)):
            return None
        offset = buffer.offset(position)

        def is_known() -> bool:
            return (is_typing and files.knows_all_but(buffer, offset)) or files.is_ready(path)

        self._edited.set()  # Something may have changed on disk.
        async with self._checked:
            await self._checked.wait_for(lambda: path not in files.buffers or is_known())
        if path not in files.checks or not files.is_ours(path):
            return None
        own = files.checks[path]
        check = files.table_for(path) or own
        read = [each for each, stamp in check.stamps.items() if stamp]
        return Question(buffer, offset, own.kind or "pack", check.table, read)

    def place(self, span: Span) -> types.Location:
        """A cell of a workbook can only lead to the workbook."""
        buffer = buffer_of(span.file, self.files.buffers, self.workspace.position_codec)
        if buffer is None:
            return types.Location(path_of(span.file).as_uri(), types.Range(*[types.Position(0, 0)] * 2))
        return types.Location(buffer.uri, buffer.range_of(span))

    def can(self, capability: str) -> Any:
        """What the editor says of it; or nothing, at whichever step it is silent."""
        found: Any = self.client_capabilities.text_document
        for step in capability.split("."):
            found = getattr(found, step, None)
        return found or ()

    async def _keep_checking(self) -> None:
        checked = 0
        while True:
            self._edited.clear()
            path = self.files.next_to_check()
            self._publish()
            async with self._checked:
                self._checked.notify_all()
            if path is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._edited.wait(), _LOOK_AT_DISK)
                await asyncio.sleep(_PAUSE)
            if checked >= (_TIDY_BY if path or self._edited.is_set() else _TIDY_AFTER):
                forget_old_versions()
                checked = 0
            if path is None:
                continue
            if (wait := self.last_completion + _NEXT_KEY - time.monotonic()) > 0:
                await asyncio.sleep(wait)
                continue
            checked += 1
            found = await asyncio.to_thread(
                check, path, dict(self.files.buffers), self.files.checks.get(path)
            )
            self.files.checks[path] = found
            if found.crash:
                message = f"gamedef went wrong in checking {path}. Please report this.\n{found.crash}"
                self.window_log_message(types.LogMessageParams(types.MessageType.Error, message))

    def _publish(self) -> None:
        """Each version of one of gamedef's files gets an answer. Any other file gets one only if it has changed."""
        files = self.files
        self.problems = problems(files, self.workspace.position_codec)
        opened = {buffer.uri: buffer for buffer in files.buffers.values()}
        ours = [uri for uri, buffer in opened.items() if files.is_ours(buffer.path)]
        for uri in dict.fromkeys([*self._told, *self.problems, *ours]):
            buffer, shown = opened.get(uri), [each.shown for each in self.problems.get(uri, ())]
            if self._told.get(uri) != (buffer, shown) and (not buffer or files.is_ready(buffer.path)):
                self._told[uri] = buffer, shown
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, shown, buffer.version if buffer else None)
                )
                if not shown and uri not in ours:
                    del self._told[uri]


def _path(uri: str) -> Path | None:
    name = to_fs_path(uri)
    return real(Path(name)) if name and "\0" not in name and name.lower().endswith(_SUFFIXES) else None


async def _complete(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    asked = await ls.question(params.text_document.uri, params.position, is_typing=True)
    has_snippets = bool(ls.can("completion.completion_item.snippet_support"))
    as_markdown = types.MarkupKind.Markdown in ls.can("completion.completion_item.documentation_format")
    if asked:
        ls.last_completion = time.monotonic()
        return completions(asked, has_snippets, as_markdown)
    path = _path(params.text_document.uri)
    return first_line(ls.files.buffers[path]) if path in ls.files.buffers else None


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    asked = await ls.question(params.text_document.uri, params.position)
    if not asked or not (found := meanings(asked)):
        return None
    as_markdown = types.MarkupKind.Markdown in ls.can("hover.content_format")
    markup = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
    return types.Hover(
        types.MarkupContent(markup, described(found[0], as_markdown)), asked.buffer.range_of(found[1])
    )


async def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    asked = await ls.question(params.text_document.uri, params.position)
    if not asked or not (found := meanings(asked)):
        return None
    span = found[0][-1].span
    return ls.place(span.written) if span else None


async def _quick_fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if not (asked := await ls.question(params.text_document.uri, params.range.start)):
        return []
    actions, first, last = [], params.range.start.line, params.range.end.line
    for found, shown in ls.problems.get(asked.buffer.uri, ()):
        # By lines, as most editors ask from wherever the cursor is on one.
        is_here = shown.range.start.line <= last and first <= shown.range.end.line
        if is_here and found.fix and not found.fix.span.cell:
            span, text = edit_for(found.fix)
            place, words = ls.place(span), plain(tidy(found.fix.text))
            added = words.removeprefix(found.fix.span.source)
            edit = types.WorkspaceEdit({place.uri: [types.TextEdit(place.range, text)]})
            title = f"Add {added}" if added == ":" else f"Change to {words[:60]}{'...' * (len(words) > 60)}"
            actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, [shown], True, edit=edit))
    return actions


def serve() -> None:
    """On stdin and stdout, until the editor says to stop."""
    server = Server()
    after_dots = types.CompletionOptions(trigger_characters=["."])
    quick = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, after_dots)(_complete)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick)(_quick_fixes)

    @server.feature(types.INITIALIZE)
    def start(params: types.InitializeParams) -> None:
        """Which files may be read depends on the current folder, and `validate` is run from the project's."""
        roots = [*(each.uri for each in params.workspace_folders or ()), params.root_uri]
        with suppress(OSError):
            os.chdir(to_fs_path(roots[0] or "") or ".")

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.edit(params.text_document.uri, params.text_document.text, params.text_document.version)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes[-1:]:
            server.edit(params.text_document.uri, change.text, params.text_document.version)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.edit(params.text_document.uri, None)

    # A request passes between threads several times, and each time waits this long for a check under way.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # What is imported stays, so collections need not look at it.
    protocol = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        server.start_io(sys.stdin.buffer, protocol)
