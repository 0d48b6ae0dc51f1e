"""Speaks the protocol. Files are checked on another thread, one at a time and only as they now stand."""

from __future__ import annotations

import asyncio
import os
import sys
from contextlib import redirect_stdout, suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.lsp.buffers import Buffer
from gamedef.lsp.checks import check
from gamedef.lsp.problems import Problem, problems
from gamedef.lsp.workspace import Workspace
from gamedef.source.folders import CSV_SUFFIXES, real
from gamedef.source.typed_lists import TYPED

_SUFFIXES = (*YAML_SUFFIXES, *CSV_SUFFIXES, *TYPED, ".json")
_PAUSE = 0.03
"""Seconds between an edit and its check, in which a request for completion gets its answer first."""
_LOOK_AT_DISK = 1.0


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts: in applying a change, pygls takes more characters for line ends than editors do.
        super().__init__("gamedef", version("gamedef"), types.TextDocumentSyncKind.Full)
        self.files = Workspace()
        self.problems: dict[str, list[Problem]] = {}
        self._told: dict[str, tuple[Buffer | None, list[types.Diagnostic]]] = {}
        self._edited, self._checked = asyncio.Event(), asyncio.Condition()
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

    async def _keep_checking(self) -> None:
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
                continue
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
        for uri in dict.fromkeys([*self.problems, *self._told, *ours]):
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


def serve() -> None:
    """On stdin and stdout, until the editor says to stop."""
    server = Server()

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
    protocol = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        server.start_io(sys.stdin.buffer, protocol)
