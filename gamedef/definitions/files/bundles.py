"""The text of a table's files as JSON data, for pickles, the cluster and tuning. It is never stored."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from gamedef.definitions.files.sources import Request, Sources, Wanted
from gamedef.source.csv_reader import with_markdown_noted
from gamedef.source.diagnostics import Report, mistake
from gamedef.source.nodes import quoted
from gamedef.source.positions import SourceFile, Text


def bundle_of(sources: Sources, request: Request, packs: Iterable[SourceFile]) -> dict[str, object]:
    linked = {file for links in sources.links.values() for file in links.values()}
    packs = set(packs)
    files = sorted(
        {request.game, *packs, *linked, *request.decklists, *filter(None, [request.deck])}, key=sources.rank
    )
    index = {file: number for number, file in enumerate(files)}
    return {
        "files": [
            {
                "name": os.path.basename(file.path),
                "text": file.text,
                "links": {key: index[to] for key, to in sorted(sources.links.get(file, {}).items())},
                **({"sideboard": sources.sideboards[file]} if file in sources.sideboards else {}),
            }
            for file in files
        ],
        "game": index[request.game],
        "packs": sorted(index[pack] for pack in packs),
        "deck": index[request.deck] if request.deck else None,
        "decklists": [index[file] for file in request.decklists],
        "players": None,
        "options": {},
    }


class Bundle(Sources):
    def __init__(self, bundle: Mapping[str, Any]) -> None:
        super().__init__()
        files = [with_markdown_noted(SourceFile(each["name"], each["text"])) for each in bundle["files"]]
        self._ranks = {file: number for number, file in enumerate(files)}
        self.request = Request(
            files[bundle["game"]],
            tuple(files[number] for number in bundle["packs"]),
            None if bundle["deck"] is None else files[bundle["deck"]],
            tuple(files[number] for number in bundle["decklists"]),
        )
        # Links that this load has no need to follow are kept, so that the bundle comes out as it went in.
        for file, record in zip(files, bundle["files"], strict=True):
            self.links[file] = {key: files[number] for key, number in record["links"].items()}
            if "sideboard" in record:
                self.sideboards[file] = record["sideboard"]

    def _find(self, reference: Text, wanted: Wanted) -> SourceFile:
        message = f"The copy of the game is damaged: {quoted(reference.value)} is missing."
        raise mistake("damaged-bundle", message, None, "Use an earlier copy, or start a new game.")

    def picture(self, reference: Text, report: Report, noun: str = "picture") -> str | None:
        return None

    def rank(self, file: SourceFile) -> tuple[Any, ...]:
        return (self._ranks[file],)
