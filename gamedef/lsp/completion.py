"""What could be typed at a place, and the edit that puts each in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from lsprotocol import types

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.language.guide.symbols import Symbol
from gamedef.lsp import card_text
from gamedef.lsp.buffers import Buffer
from gamedef.lsp.card_text import Offer
from gamedef.lsp.markup import described, escaped, needs_quotes, snippet_text
from gamedef.lsp.questions import Question
from gamedef.lsp.roles import Role
from gamedef.lsp.sites import Site, site_of_cursor
from gamedef.source.folders import SHEET_SUFFIXES, Folders, names_in, real
from gamedef.source.nodes import MapNode, fold_key

_Kind = types.CompletionItemKind
_KINDS = {
    "key": _Kind.Property,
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
    "file": _Kind.File,
    "phrase": _Kind.Snippet,
}


def completions(asked: Question, has_snippets: bool, as_markdown: bool) -> list[types.CompletionItem]:
    file = asked.buffer.file
    if not (found := site_of_cursor(file, asked.offset, asked.kind == "decklist", asked.cards)):
        return []
    (site, distances), items = found, dict[str, types.CompletionItem]()
    up_to_cursor = cache(lambda start: asked.buffer.range(start, asked.offset))
    role, owner = asked.role(site), site.steps[-1][0] if site.is_key else None
    present = set(map(fold_key, owner.entries)) if isinstance(owner, MapNode) else set()
    for offer in chain(_offers(role, present), _files(role, asked.buffer.path)):
        symbol, start = offer.symbol, asked.offset - distances[offer.start]
        if symbol.name in items or "\n" in file.text[start : asked.offset]:
            continue
        is_snippet = has_snippets and bool(offer.snippet)
        help = described([symbol], as_markdown, with_heading=False)
        items[symbol.name] = types.CompletionItem(
            symbol.name,
            kind=_KINDS.get(symbol.kind, _Kind.Variable),
            detail=symbol.detail or None,
            documentation=types.MarkupContent(types.MarkupKind.Markdown, help)
            if help and as_markdown
            else help or None,
            sort_text=f"{len(items):05}",
            insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
            text_edit=types.TextEdit(up_to_cursor(start), _inserted(offer, role.site, is_snippet)),
        )
    return list(items.values())


def _offers(role: Role, present: set[str]) -> Iterator[Offer]:
    """The keys that are `present` beside this one are not offered again."""
    site, table = role.site, role.table
    typed = site.text.value[: site.at]
    word = len(re.sub(r"\w+\Z", "", typed))
    yield from (Offer(key, 0) for key in role.keys() if fold_key(key.name) not in present)
    # Editors ask at each dot. After a full stop, the Enter that follows would take the first offer.
    if typed.endswith(".") and not (role.setting() and re.search(r"[^\W\d]\w*\.\Z|[])]\.\Z", typed)):
        return
    if role.is_card_text and table and role.module:
        yield from card_text.offers(table.phrasebook(role.module), typed)
        return
    names = role.values()
    if (setting := role.setting()) and table and table.guide:
        if (in_code := table.guide.offers(site.text, site.at, setting)) is not None:
            yield from (Offer(each, word) for each in in_code)
            return
        is_said = setting.form == "template" or re.search(r"\b(say|asking) +[\"'][^\"'\n]*\Z", typed)
        names = [] if is_said or typed.endswith(".") else [*table.cards(), *table.groups()]
    # A name may have several words, of which more than the last are typed.
    starts = [each.start() for each in re.finditer(r"(?<!\w)\S", typed)][-8:]
    for each in names:
        begun = (at for at in starts if each.name.casefold().startswith(typed[at:].casefold()))
        yield Offer(each, next(begun, word))


def _files(role: Role, path: Path) -> Iterator[Offer]:
    """Where a path can stand: the sheets, or the YAML files, in the folder that is typed so far."""
    is_sheet = role.schema.get("title") == "a sheet" or (role.record, role.key) == ("a sheet", "from")
    if role.site.is_key or not (is_sheet or role.key in ("packs", "library", "include")):
        return
    typed = role.site.text.value[: role.site.at]
    start = typed.rfind("/") + 1
    if not typed.startswith(("/", "\\")) and Folders([path]).allows(
        folder := real(path.parent / typed[:start])
    ):
        for name in names_in(folder):
            if name.lower().endswith(SHEET_SUFFIXES if is_sheet else YAML_SUFFIXES) and folder / name != path:
                yield Offer(Symbol(name, "file"), start)


def first_line(buffer: Buffer) -> list[types.CompletionItem] | None:
    """For a YAML file that is empty, or has only the start of that line."""
    text = buffer.file.text.rstrip()
    if buffer.path.suffix.lower() not in YAML_SUFFIXES or not "gamedef".startswith(text):
        return None
    return [
        types.CompletionItem("gamedef: 1", text_edit=types.TextEdit(buffer.range(0, len(text)), "gamedef: 1"))
    ]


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
