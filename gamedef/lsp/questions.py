"""A place in an open file, with all that is known of that file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gamedef.definitions.model import Card
from gamedef.lsp.buffers import Buffer
from gamedef.lsp.roles import Role
from gamedef.lsp.sites import Site
from gamedef.lsp.tables import Table


@dataclass(frozen=True)
class Question:
    buffer: Buffer
    offset: int
    kind: str
    table: Table | None
    files: Sequence[Path]
    """Those that its table is read from."""

    @property
    def cards(self) -> Sequence[Card]:
        return self.table.kinds if self.table else ()

    def role(self, site: Site) -> Role:
        module = self.table.module_of(self.buffer.file) if self.table else None
        return Role(site, self.kind, self.table, module)
