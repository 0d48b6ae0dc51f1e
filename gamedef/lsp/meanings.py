"""What is named at a place, for hover and for going to its definition."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.language.guide.symbols import Symbol
from gamedef.lsp import card_text
from gamedef.lsp.questions import Question
from gamedef.lsp.roles import Role
from gamedef.lsp.sites import site_at
from gamedef.source.positions import SourceFile, Span


def meanings(asked: Question) -> tuple[list[Symbol], Span] | None:
    """What is named here, the innermost last, and the words that name it."""
    file, table = asked.buffer.file, asked.table
    if not (site := site_at(file, asked.offset, asked.kind == "decklist", asked.cards)):
        return None
    role, value = asked.role(site), site.text.value
    if role.is_card_text and table and role.module:
        offset = site.offset(min(site.at, len(value) - 1)) if value else -1
        return card_text.meaning(table, role.module, role.records["a card"][0], site.text, offset)
    names = [
        *(role.keys() if site.is_key else ()),
        *role.declarations(),
        *_files(asked, role),
        *role.values(),
    ]
    if (setting := role.setting()) and table and table.guide:
        in_code = table.guide.meanings(site.text, site.at, setting)
        names = [*table.cards(), *table.groups()] if in_code is None else in_code
    here = (
        (each, found)
        for each in names
        if each.name and each.name.casefold() in value.casefold()
        for found in re.finditer(rf"(?<!\w){re.escape(each.name)}(?!\w)", value, re.IGNORECASE)
        if found.start() <= site.at <= found.end()
    )
    # The longest; of those, one in the same letter case; of those, the first.
    if best := max(here, key=lambda each: (len(each[1][0]), each[0].name == each[1][0]), default=None):
        return None if best[0].kind == "keyword" else ([best[0]], site.text.at(*best[1].span()))
    return None


def _files(asked: Question, role: Role) -> Iterator[Symbol]:
    """A path, or the name of a game or a part, leads to its file."""
    written = role.site.text.value.strip()
    if role.site.is_key or not (asked.table and written):
        return
    if role.key == "for" and role.record.endswith(" file"):
        yield Symbol(written, "game", asked.table.definition.title, span=asked.table.definition.span)
    by_name = role.key in ("include", "content_from")
    for path in asked.files:
        is_named = by_name and path.stem == written and path.suffix.lower() in YAML_SUFFIXES
        if is_named or path.as_posix().endswith(f"/{written.lstrip('./')}"):
            yield Symbol(written, "file", "a file", span=Span(SourceFile(str(path), ""), 0, 0))
