"""Completion, hover and definition: what could stand at a place, and what does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from gamedef.compiler import Symbol
from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.lsp import card_text
from gamedef.lsp.buffers import Buffer
from gamedef.lsp.card_text import Offer
from gamedef.lsp.markup import described, escaped, needs_quotes, snippet_text
from gamedef.lsp.roles import Role
from gamedef.lsp.sites import Site, site_at, site_of_cursor
from gamedef.lsp.tables import Table
from gamedef.source.nodes import MapNode, fold_key
from gamedef.source.positions import SourceFile, Span

_Kind = types.CompletionItemKind
_KINDS = {
    "key": _Kind.Property,
    "zone": _Kind.Folder,
    "field": _Kind.Field,
    "function": _Kind.Function,
    "action": _Kind.Event,
    "keyword": _Kind.Keyword,
    "value": _Kind.EnumMember,
    "option": _Kind.Constant,
    "type": _Kind.TypeParameter,
    "card": _Kind.Value,
    "group": _Kind.Struct,
    "game": _Kind.Module,
    "phrase": _Kind.Snippet,
}


@dataclass(frozen=True)
class Question:
    """A place in an open file, with all that is known of the file."""

    buffer: Buffer
    offset: int
    kind: str
    table: Table | None
    files: tuple[Path, ...]
    """Those that its table is read from."""

    def role(self, site: Site) -> Role:
        return Role(
            site, self.kind, self.table, self.table.module_of(self.buffer.file) if self.table else None
        )


def completions(asked: Question, has_snippets: bool, as_markdown: bool) -> list[types.CompletionItem]:
    file, table = asked.buffer.file, asked.table
    if not (
        found := site_of_cursor(file, asked.offset, asked.kind == "decklist", table.kinds if table else ())
    ):
        return []
    (site, distances), items = found, dict[str, types.CompletionItem]()
    markup = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
    ranges: dict[int, types.Range] = {}
    for offer in _offers(asked.role(site)):
        symbol, start = offer.symbol, asked.offset - distances[offer.start]
        if symbol.name in items or "\n" in file.text[start : asked.offset]:
            continue
        is_snippet = has_snippets and bool(offer.snippet)
        place = ranges.get(start) or ranges.setdefault(start, asked.buffer.range(start, asked.offset))
        help = described([symbol], as_markdown, with_heading=False)
        items[symbol.name] = types.CompletionItem(
            symbol.name,
            kind=_KINDS.get(symbol.kind, _Kind.Variable),
            detail=symbol.detail or None,
            documentation=types.MarkupContent(markup, help) if help else None,
            sort_text=f"{len(items):05}",
            insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
            text_edit=types.TextEdit(place, _inserted(offer, site, is_snippet)),
        )
    return list(items.values())


def _offers(role: Role) -> Iterator[Offer]:
    site, table = role.site, role.table
    typed = site.text.value[: site.at]
    word = len(re.sub(r"\w+\Z", "", typed))
    owner = site.steps[-1][0] if site.is_key else None
    present = set(map(fold_key, owner.entries)) if isinstance(owner, MapNode) else set()
    yield from (Offer(key, 0) for key in role.keys() if fold_key(key.name) not in present)
    if role.is_card_text and table and role.module:
        yield from (
            card_text.offers(table.phrasebook(role.module), typed)
            if table.phrasebook(role.module).phrases
            else ()
        )
        return
    names = role.values()
    if (setting := role.setting()) and table and table.guide:
        if (in_code := table.guide.offers(site.text, site.at, setting)) is not None:
            yield from (Offer(each, word) for each in in_code)
            return
        is_said = setting.form == "template" or re.search(r"\b(say|asking) +[\"'][^\"'\n]*\Z", typed)
        names = [] if is_said else [*table.cards(), *table.groups()]
    # A name may have several words, of which more than the last are typed.
    starts = [each.start() for each in re.finditer(r"(?<!\w)\S", typed)][-8:]
    for each in names:
        begun = (at for at in starts if each.name.casefold().startswith(typed[at:].casefold()))
        yield Offer(each, next(begun, word))


def _inserted(offer: Offer, site: Site, is_snippet: bool) -> str:
    """In quotes, if it is all of a value that YAML would misread."""
    name, text = offer.symbol.name, offer.snippet if is_snippet else offer.symbol.name
    style, is_all = site.style, offer.start == 0 and site.at == len(site.text.value)
    is_misread = needs_quotes(re.sub(r"(?<=.)\{\w+\}", "x", name), site.is_in_brackets)
    quotes = ""
    if is_all and ((style == "" and is_misread) or (style == "cell" and re.search('[,;"]', name))):
        style, quotes = "csv" if style else '"', '"'
    if is_snippet:  # The snippet's own backslashes are not the file's.
        text = re.sub(r"""\\\\|["']""", lambda sign: snippet_text(escaped(sign[0][0], style)), text)
    else:
        text = escaped(text, style)
    is_key = offer.symbol.kind == "key" or site.is_key
    return f"{quotes}{text}{quotes}{': ' * (is_key and not site.has_colon)}"


def meanings(asked: Question) -> tuple[list[Symbol], Span] | None:
    """What is named here, the innermost last, and the words that name it."""
    file, table = asked.buffer.file, asked.table
    if not (site := site_at(file, asked.offset, asked.kind == "decklist", table.kinds if table else ())):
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
        # In a script, letter case tells a local from a value.
        names.sort(key=lambda each: each.name not in value)
    here = (
        (each, found)
        for each in names
        if each.name and each.name.casefold() in value.casefold()
        for found in re.finditer(rf"(?<!\w){re.escape(each.name)}(?!\w)", value, re.IGNORECASE)
        if found.start() <= site.at <= found.end()
    )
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
