"""Says which parts of a definition one file wrote."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.definitions.model import Card, Definition, Group, Module
from gamedef.source.positions import Span


@dataclass(frozen=True)
class Authorship:
    """Warnings are about the file being checked: not its game, the packs it loads or the parts it includes."""

    module: Module | None
    is_everything: bool = False
    """For a table that is being played, at which every file counts."""

    def wrote(self, span: Span, holder: Card | Group | None = None) -> bool:
        if self.module is None:
            return self.is_everything
        span = span.written
        in_spreadsheet = not span.file.path.lower().endswith(YAML_SUFFIXES)
        its_own = holder is not None and holder.module == self.module.name
        return span.file is self.module.span.file or (in_spreadsheet and its_own)


def library_texts(definition: Definition) -> list[str]:
    """Those of the packs that were read, and whose rules are not at this table."""
    files = definition.bundle.get("files")
    playing = {os.path.basename(module.span.file.path) for module in definition.modules}
    texts = [file["text"] for file in files if file["name"] not in playing] if isinstance(files, list) else []
    return [text for text in texts if re.search(r"(?m)^pack:", text)]
