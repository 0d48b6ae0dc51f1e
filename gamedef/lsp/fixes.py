"""Turns a diagnostic's fix into an edit that suits the quotes, or the lack of them, around its place."""

from __future__ import annotations

import re

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.lsp.markup import escaped, needs_quotes
from gamedef.lsp.sites import around
from gamedef.source.diagnostics import Fix
from gamedef.source.folders import SHEET_SUFFIXES
from gamedef.source.positions import Span
from gamedef.source.yaml_reader import read_yaml


def edit_for(fix: Fix) -> tuple[Span, str]:
    span, text, file = fix.span, fix.text, fix.span.file
    name = file.path.lower()
    if fix.form == "yaml":
        return span, text
    if not name.endswith((*YAML_SUFFIXES, ".json")):
        return _in_cell(fix) if name.endswith(SHEET_SUFFIXES) and not name.endswith(".txt") else (span, text)
    site = around(read_yaml(file).root, span.start, span.end)
    whole, style = (site.text.span, site.style) if site else (span, "")
    if fix.form == "word":
        inner = escaped("'", style)
        around_it = Span(file, span.start - len(inner), span.end + len(inner))
        if (
            "'" in text
            and around_it.start > whole.start - (not style)
            and around_it.source == f"{inner}{span.source}{inner}"
        ):
            span, text = around_it, f'"{text}"'  # A script's string can't hold its own quote.
        text = escaped(text, style)
    value = file.text[whole.start : span.start] + text + file.text[span.end : whole.end]
    if (
        not style
        and needs_quotes(value, bool(site and site.is_in_brackets))
        and not re.match(r"[-\[]", whole.source)
    ):
        return whole, '"{}"'.format(escaped(re.sub(r"\s*\n\s*", " ", value), '"'))
    return span, text


def _in_cell(fix: Fix) -> tuple[Span, str]:
    span, source = fix.span, fix.span.file.text
    is_quoted = source.count('"', 0, span.start) % 2
    is_whole = source[span.start - 1 : span.start] in ",;\t\n" and source[span.end : span.end + 1] in ",;\t\n"
    if fix.form == "word" and (is_quoted or (is_whole and re.search('[,;"]', fix.text))):
        return span, escaped(fix.text, "csv") if is_quoted else f'"{escaped(fix.text, "csv")}"'
    return span, fix.text
