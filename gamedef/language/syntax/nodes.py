"""The syntax tree: what was written, before any name means anything."""

from __future__ import annotations

from msgspec import Struct

from gamedef.source.positions import Span, Text


class Node(Struct, frozen=True, eq=False):
    kind: str
    """A rule of grammar.lark, or `name`, `number` or `string`."""
    children: tuple[Node, ...]
    words: tuple[str, ...]
    """The rule's own keywords and symbols, in order."""
    text: Text
    start: int
    end: int
    depth: int = 0

    @property
    def span(self) -> Span:
        return self.text.at(self.start, self.end)

    @property
    def source(self) -> str:
        return self.text.value[self.start : self.end]

    def part(self, kind: str) -> Node | None:
        """The optional part of this kind, if it was written."""
        return next((child for child in self.children if child.kind == kind), None)

    def parts(self, kind: str) -> list[Node]:
        return [child for child in self.children if child.kind == kind]

    def unquoted(self) -> Text:
        return self.text.part(self.start + 1, self.end - 1)
