"""Finds a font for every character: DejaVu Sans first, then those given, then the computer's own."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from fontTools.ttLib import TTFont
from fpdf import FPDF

from gamedef.source.diagnostics import UsageError

FAMILY = "cards"
EMPTY_BOX = "□"


def install_fonts(pdf: FPDF, text: str, given: Sequence[Path] = ()) -> set[str]:
    """Makes `pdf` ready to draw this text in `FAMILY`, and gives the characters that it cannot."""
    regular, bold = _dejavu("DejaVuSans.ttf"), _dejavu("DejaVuSans-Bold.ttf")
    pdf.add_font(FAMILY, "", regular)
    pdf.add_font(FAMILY, "B", bold)
    wanted = {char for char in text if not char.isspace() and not is_invisible(char)}
    missing = wanted - _characters(regular)
    # The bold face lacks a few characters that the regular one has.
    pdf.add_font("regular", "", regular)
    fallbacks = ["regular"]

    def fall_back_on(path: Path, characters: set[str]) -> None:
        if missing & characters:
            pdf.add_font(name := f"fallback{len(fallbacks)}", "", path)
            fallbacks.append(name)
            missing.difference_update(characters)

    for path in given:
        try:
            fall_back_on(path, _characters(path))
        except Exception:  # fontTools has no one error for a damaged file
            raise UsageError(
                f"`{path}` is not a font that can be read.", "Give a .ttf or .otf file."
            ) from None
    for path, characters in _best_installed(missing) if missing else ():
        try:
            fall_back_on(path, characters)
        except Exception:
            continue
    pdf.set_fallback_fonts(fallbacks, exact_match=False)
    return missing


def is_invisible(char: str) -> bool:
    """Joiners and variation selectors steer their neighbours, and need no glyph."""
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"


def needs_shaping(text: str) -> bool:
    """Whether letters join, stack or run right to left. Shaping is slow, so other text goes without."""
    return any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char) in ("Mn", "Mc")
        for char in text
        if not char.isascii()
    )


def installed_fonts() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    return findSystemFonts()


def _best_installed(missing: set[str]) -> list[tuple[Path, set[str]]]:
    """Those that have most of the characters come first, so that one name is not set in three fonts."""

    def useful() -> Iterator[tuple[Path, set[str]]]:
        for path in map(Path, installed_fonts()):
            try:
                # macOS has a font that claims every character, and draws a placeholder for each.
                if "lastresort" not in path.name.lower() and (found := missing & _characters(path)):
                    yield path, found
            except Exception:
                continue

    def rank(font: tuple[Path, set[str]]) -> tuple[object, ...]:
        name = font[0].name.lower()
        return -len(font[1]), "regular" not in name, "sans" not in name, len(name), name

    return sorted(useful(), key=rank)


def _dejavu(name: str) -> Path:
    """matplotlib ships these. It is found without being imported, which is slow."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / name


def _characters(path: Path) -> set[str]:
    with path.open("rb") as stream:
        return set(map(chr, TTFont(stream, fontNumber=0, lazy=True).getBestCmap()))
