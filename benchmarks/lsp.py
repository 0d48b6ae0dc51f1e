"""Times `gamedef lsp` through a real client, and watches its memory. Exits 1 if a Villains pack misses a target.

Errors must follow an edit within 300 ms, and completion within 100 ms, nineteen times in twenty. Completion is
asked for right after the edit, as an editor does, so it competes with the check of the edit before.
Memory must be level over 1,000 edits. On a busy machine, `--processor-time` goes by the server's own.
"""

import argparse
import asyncio
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from gamedef.source.folders import shipped_folder

ERRORS_MS, COMPLETION_MS, GROWTH_MB = 300, 100, 5
EDITS = 1000
VILLAINS = "packs/villains/classic.yaml"
# Each file, the line under which to type, and what is typed there, a letter at a time.
TYPING = {
    VILLAINS: (
        "          for p in opponents:\n",
        "            move top(p.pile where it.color == red) to me.hand",
    ),
    "modern/duel.yaml": ("setup: |\n", "  shuffle seat(1).library"),
    "modern/packs/duel/grimoire.yaml": (
        "cards: grimoire.csv\n",
        "abilities: [{after: turn, do: me.mana = 0}]",
    ),
    "modern/kingdom.yaml": ("setup: |\n", "  shuffle seat(1).deck"),
}


class Editor(LanguageClient):
    def __init__(self, games, by_processor):
        super().__init__("benchmark", "1")
        self.games, self.by_processor, self.version, self.waiting = games, by_processor, 0, {}

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def told(params):
            if waiting := self.waiting.pop(params.version, None):
                waiting.set_result(params.diagnostics)

    async def start(self):
        await self.start_io(sys.executable, "-m", "gamedef_cli", "lsp")
        self.server = psutil.Process(self._server.pid)
        await self.initialize_async(
            types.InitializeParams(types.ClientCapabilities(), root_uri=self.games.as_uri())
        )

    def now(self):
        return 1000 * (sum(self.server.cpu_times()[:2]) if self.by_processor else time.perf_counter())

    def open(self, name):
        self.uri, text = (self.games / name).as_uri(), (self.games / name).read_text("utf-8")
        line, typed = TYPING[name]
        self.above, self.below = text[: text.index(line) + len(line)], text[text.index(line) + len(line) :]
        self.version += 1
        item = types.TextDocumentItem(self.uri, "yaml", self.version, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self._errors()

    def close(self):
        self.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(self.uri)))

    def type(self, line):
        """Gives the errors, to wait for."""
        self.version += 1
        change = types.TextDocumentContentChangeWholeDocument(f"{self.above}{line}\n{self.below}")
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return self._errors()

    def _errors(self):
        self.waiting = {self.version: asyncio.get_running_loop().create_future()}
        return self.waiting[self.version]

    def complete(self, line):
        place = types.Position(self.above.count("\n"), len(line))
        return self.text_document_completion_async(
            types.CompletionParams(types.TextDocumentIdentifier(self.uri), place)
        )


def summary(times):
    slow = sorted(times)[int(0.95 * (len(times) - 1) + 0.5)]
    return slow, f"{statistics.median(times):4.0f} /{slow:4.0f}"


async def time_typing(editor, name):
    """Each edit by itself, and then all of them at ten letters a second."""
    assert not await editor.open(name)
    whole = TYPING[name][1]
    lines = [whole[:end] for end in range(len(whole) - len(whole.lstrip()) + 1, len(whole) + 1)]
    errors, completions, found, offered = [], [], 0, 0
    for line in lines if name == VILLAINS else lines[::4]:
        began = editor.now()
        found += bool(await editor.type(line))
        errors.append(editor.now() - began)
    for line in lines:
        began, key = editor.now(), time.perf_counter()
        last = editor.type(line)
        offered += bool(await editor.complete(line))
        completions.append(editor.now() - began)
        await asyncio.sleep(max(0, key + 0.1 - time.perf_counter()))
    assert not await last and found > len(errors) / 2 and offered > len(lines) / 2
    behind = editor.now() - began
    (errors, errors_text), (completions, completions_text) = summary(errors), summary(completions)
    print(f"{name:34}{errors_text:>12}{completions_text:>14}{behind:16.0f}")
    editor.close()
    return errors, completions


async def growth(editor):
    """In megabytes, between the most in the second fifth of the edits and in the last. Each is checked."""
    await editor.open(VILLAINS)
    sizes, typed = [], TYPING[VILLAINS][1]
    for number in range(EDITS):
        line = f"{typed[: 13 + number % 60]}  # {number}"
        errors = editor.type(line)
        if number % 10 == 0:
            await editor.complete(line.partition("  #")[0])
        await errors
        sizes.append(editor.server.memory_info().rss / 1e6)
    early, late = max(sizes[EDITS // 5 : 2 * EDITS // 5]), max(sizes[-EDITS // 5 :])
    print(
        f"Memory: {sizes[0]:.0f} MB at the first edit, {early:.0f} by edit {2 * EDITS // 5}, {late:.0f} by {EDITS}."
    )
    editor.close()
    return late - early


async def main(games, flags):
    editor = Editor(games, flags.processor_time)
    await editor.start()
    grown = (
        0 if flags.no_memory else await growth(editor)
    )  # first, as a larger game would leave room to grow into
    print(f"{'Milliseconds: median / 95th':34}{'errors':>12}{'completion':>14}{'after last key':>16}")
    (errors, completion), *_ = [await time_typing(editor, name) for name in TYPING]
    await editor.shutdown_async(None)
    editor.exit(None)
    await editor.stop()
    targets = {
        "errors": errors <= ERRORS_MS,
        "completion": completion <= COMPLETION_MS,
        "memory": grown <= GROWTH_MB,
    }
    if missed := [name for name, is_met in targets.items() if not is_met]:
        print(f"Missed: {', '.join(missed)}.")
    return bool(missed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processor-time", action="store_true")
    parser.add_argument("--no-memory", action="store_true", help="Leave out the 1,000 edits.")
    with tempfile.TemporaryDirectory() as folder:
        games = shutil.copytree(shipped_folder("games"), Path(folder, "games"))
        sys.exit(asyncio.run(main(games, parser.parse_args())))
