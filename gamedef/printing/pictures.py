"""Reads a card's art. Packs come from strangers, so only plain bitmap formats of modest size are opened."""

from __future__ import annotations

import io
import warnings

from PIL import Image, ImageOps

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_PIXELS = 50_000_000
PRINTED_PIXELS = 900
"""On the longer side: over 300 to the inch in the space that a card has."""


def read_picture(path: str) -> bytes | None:
    """The picture upright, on white and at print size; nothing if it can't be read."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                return None
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture.thumbnail((PRINTED_PIXELS, PRINTED_PIXELS))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    paper.save(data := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return data.getvalue()
