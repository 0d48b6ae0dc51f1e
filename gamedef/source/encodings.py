"""Turns a file's bytes into text. A file that is not Unicode is ambiguous, so its reading is shown."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

import chardet

from gamedef.source.characters import normalized
from gamedef.source.diagnostics import Diagnostic, mistake, warning
from gamedef.source.nodes import quoted
from gamedef.source.positions import SourceFile, Span

# Python's codecs also unescape and decompress, which no file may ask for.
_CODE_PAGE = re.compile(r"cp\d|iso8859|iso2022|mac-|koi8|shift_jis|euc_|gb|big5|tis|utf-8")
_STATEMENT = re.compile(r"""^( *)["']?encoding["']? *: *["']?([\w-]{1,30})(?![\w./-])""", re.I | re.M | re.A)
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
"""Without ISO's pages, Polish, Czech, Greek or Russian saved on Linux is misread; with DOS's, short Western texts."""
_AS_WINDOWS_MEANS = {"shift_jis": "cp932", "gb2312": "gb18030", "euc_kr": "cp949"}
"""Files that go by these names hold more characters than the standards have."""
_SAVE_AS_UTF8 = 'Save the file as UTF-8 (in a spreadsheet, "CSV UTF-8")'


def decode(data: bytes, path: str, owner: SourceFile | None = None) -> tuple[SourceFile, Diagnostic | None]:
    """The file, and a warning if its encoding was guessed. `owner` is the YAML file that names a sheet.

    What is Unicode is read as such whatever is stated, so that saving a file as UTF-8 always mends it.
    """
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        message = "This is a workbook or a word processor's document, not plain text."
        hint = f"{_SAVE_AS_UTF8}. A workbook is read if it is saved as, and named, .xlsx or .ods."
        raise mistake("bad-encoding", message, Span(SourceFile(path, ""), 0, 0), hint)
    found = chardet.detect(data, encoding_era=_ERAS, max_bytes=len(data) or 1)
    # A file with control characters gets no answer. It is refused at the first of them.
    encoding = (found["encoding"] or "utf-8").lower()
    if encoding.startswith(("ascii", "utf")):
        return _read(data, path, "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding), None
    stated = _stated(data.decode("latin-1").replace("\r", "\n")) or _stated(owner.text if owner else "")
    if code_page := _code_page(stated):
        return _read(data, path, code_page), None
    file = _read(data, path, encoding)
    return file, _guess(file, stated, owner)


def _stated(text: str) -> str:
    """Found without parsing, since it is needed before the file can be read. A card's field is indented further."""
    return min(_STATEMENT.findall(text), key=lambda found: len(found[0]), default=("", ""))[1]


def _code_page(name: str) -> str | None:
    with suppress(LookupError):
        codec = codecs.lookup(re.sub("(?i)^windows-", "cp", name)).name
        return _AS_WINDOWS_MEANS.get(codec, codec) if _CODE_PAGE.match(codec) else None
    return None


def _read(data: bytes, path: str, encoding: str) -> SourceFile:
    try:
        return SourceFile(path, normalized(data.decode(encoding)), encoding=encoding)
    except UnicodeDecodeError:
        file = SourceFile(path, normalized(data.decode(encoding, errors="replace")))
    at = file.text.find("\N{REPLACEMENT CHARACTER}")
    message = f"This file is read as {encoding}, but here it is damaged or in another encoding."
    raise mistake("bad-encoding", message, Span(file, at, at + 1), f"{_SAVE_AS_UTF8}, and check its letters.")


def _guess(file: SourceFile, stated: str, owner: SourceFile | None) -> Diagnostic:
    words = _FOREIGN_WORD.finditer(file.text)
    word = Span(file, *max((each.span() for each in words), key=lambda at: at[1] - at[0], default=(0, 0)))
    cause = f"There is no encoding {quoted(stated)}" if stated else "This file is not in UTF-8"
    message = f"{cause}, so it was read as {file.encoding}, which gives {quoted(word.source)}."
    hint = f"{_SAVE_AS_UTF8}."
    if owner or not file.path.lower().endswith(".json"):
        place = f"in `{owner.path}`" if owner else "at the top of this file"
        hint += (
            f" Or, if that word is right, put the line `encoding: {file.encoding}` {place}; if not, name another, "
            "such as `windows-1252` (Western), `windows-1250` (Central European), `mac-roman`, "
            "or `cp850` or `cp866` (DOS)."
        )
    return warning("guessed-encoding", message, word, hint)
