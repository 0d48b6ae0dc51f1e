"""Turns a workbook's bytes into the text that `tabs.py` describes."""

from __future__ import annotations

import io
import zipfile
import zlib

from gamedef.source import limits
from gamedef.source.diagnostics import mistake
from gamedef.source.positions import SourceFile, Span
from gamedef.source.workbooks.package import Package, TooLarge

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, SyntaxError, EOFError, OSError),
    *(LookupError, ValueError, TypeError, AttributeError, ArithmeticError, RuntimeError),
)


def workbook_text(data: bytes, path: str) -> SourceFile:
    span = Span(SourceFile(path, ""), 0, 0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "content.xml" in (package := Package(archive)):
                from gamedef.source.workbooks.ods import grids
            else:
                from gamedef.source.workbooks.xlsx import grids
            return SourceFile(path, "".join(line for grid in grids(package) for line in grid.lines()))
    except TooLarge as error:
        hint = f"Keep the cards in a workbook of their own, in at most {limits.CSV_COLUMNS} columns."
        raise mistake("file-limit", f"This workbook {error}.", span, hint) from None
    except _DAMAGE:
        message = (
            "This workbook is damaged, is locked with a password, or is of another kind than its name says."
        )
        hint = "Open it, and save it again as .xlsx, .ods or CSV, without a password."
        raise mistake("unreadable-file", message, span, hint) from None
