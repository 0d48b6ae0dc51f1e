"""An editor, on pytest-lsp's client. One server serves every test, and ends if it so much as lays out a game."""

import asyncio
import os
import re
import shutil
import sys
from itertools import count
from pathlib import Path

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

HERE = Path(__file__).parent
WATCHED = """
import os, sys
log = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
sys.addaudithook(lambda event, args: event == "open" and os.write(log, ascii(args[0]).encode() + b"\\n"))
from gamedef.compiled.engine import Engine
Engine.interpreter = Engine.machine = property(lambda engine: os._exit(3))
from gamedef_cli.main import main
main(["lsp", "--stdio"])
"""
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """Files go by their names in `folder`. In a text, `‸` is the cursor."""

    def __init__(self, root, encoding="utf-16", is_plain=False):
        self.root = self.folder = root
        self.encoding, self.texts, self.cursor, self._versions = encoding, {}, None, count(1)
        self.log = root.with_suffix(".opened")
        self._loop = asyncio.new_event_loop()
        command = [sys.executable, "-c", WATCHED, str(self.log)]
        self.client = self.wait(ClientServerConfig(command, server_env={**os.environ}).start())
        capabilities = types.ClientCapabilities() if is_plain else client_capabilities("visual-studio-code")
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.wait(
            self.client.initialize_session(types.InitializeParams(capabilities, root_uri=root.as_uri()))
        )

    def wait(self, answer):
        return self._loop.run_until_complete(asyncio.wait_for(answer, 60))

    def until(self, condition):
        async def watch():
            while not condition():
                await asyncio.sleep(0.01)

        self.wait(watch())

    def stop(self):
        self.wait(self.client.shutdown_session())
        self.wait(self.client.stop())
        self._loop.close()

    def uri(self, name):
        return (self.folder / name).as_uri()

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def saved(self, name):
        return (self.folder / name).read_bytes().decode()

    def type(self, name, text):
        """Opens the file, or changes it. Nothing is saved."""
        above, cursor, below = text.partition("‸")
        text, uri, version = above + below, self.uri(name), next(self._versions)
        self.cursor = (name, self.position(above)) if cursor else self.cursor
        if name in self.texts:
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            document = types.VersionedTextDocumentIdentifier(version=version, uri=uri)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
        else:
            item = types.TextDocumentItem(uri, "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text
        return self

    def close(self, name):
        del self.texts[name]
        document = types.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def position(self, above):
        codec, width = CODECS[self.encoding]
        lines = re.split(r"\r\n|[\r\n]", above)
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)

    def _index(self, text, position):
        codec, width = CODECS[self.encoding]
        start = [0, *(end.end() for end in re.finditer(r"\r\n|[\r\n]", text))][position.line]
        return start + len(text[start:].encode(codec)[: position.character * width].decode(codec))

    def words(self, name, range):
        text = self.texts[name] if name in self.texts else self.saved(name)
        return text[self._index(text, range.start) : self._index(text, range.end)]

    def edited(self, name, edit):
        text = self.texts[name] if name in self.texts else self.saved(name)
        return (
            text[: self._index(text, edit.range.start)]
            + edit.new_text
            + text[self._index(text, edit.range.end) :]
        )

    def _ask(self, method, params, at=None):
        name, position = at or self.cursor

        async def ask():
            return await method(params(types.TextDocumentIdentifier(self.uri(name)), position))

        return self.wait(ask())

    def diagnostics(self, name):
        """A hover is answered only once its file's check is up to date."""
        for each in self.texts:
            self._ask(self.client.text_document_hover_async, types.HoverParams, (each, types.Position(0, 0)))
        return list(self.client.diagnostics.get(self.uri(name), ()))

    def problems(self, name):
        return [(each.code, self.words(name, each.range)) for each in self.diagnostics(name)]

    def offers(self):
        items = self._ask(self.client.text_document_completion_async, types.CompletionParams)
        return {item.label: item for item in sorted(items or (), key=lambda item: item.sort_text)}

    def hover(self):
        return self._ask(self.client.text_document_hover_async, types.HoverParams)

    def definition(self):
        """The file's name, and the words there."""
        if place := self._ask(self.client.text_document_definition_async, types.DefinitionParams):
            name = place.uri.removeprefix(self.folder.as_uri() + "/")
            return name, place.range if name.startswith("file:") else self.words(name, place.range)
        return None

    def fixes(self, name, range):
        def params(document, _):
            return types.CodeActionParams(document, range, types.CodeActionContext([]))

        return self._ask(self.client.text_document_code_action_async, params, (name, None))


@pytest.fixture(scope="session")
def start_editor(tmp_path_factory):
    editors = []

    def start(**settings):
        editors.append(editor := Editor(tmp_path_factory.mktemp("project"), **settings))
        shutil.copy(HERE / "market.yaml", editor.root)
        return editor

    yield start
    for editor in editors:
        editor.stop()


@pytest.fixture(scope="session")
def running_editor(start_editor):
    return start_editor()


@pytest.fixture
def editor(running_editor, folders=count()):  # noqa: B008
    """In a new folder, which holds market.yaml."""
    editor = running_editor
    editor.folder = editor.root / f"test {next(folders)}"
    editor.save("market.yaml", (HERE / "market.yaml").read_text("utf-8"))
    yield editor
    for name in list(editor.texts):
        editor.close(name)
    faults, editor.client.log_messages = editor.client.log_messages, []
    assert not [each.message for each in (*faults, *editor.client.messages)]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == HERE:
            item.add_marker(pytest.mark.xdist_group("lsp"))
