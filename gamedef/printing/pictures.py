"""Reads a card's art. Packs come from strangers, so only plain formats of modest size are opened."""

from __future__ import annotations

import io
import os
import re
import warnings
from dataclasses import dataclass

from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_PIXELS = 50_000_000
_SVG_BYTES = 10_000_000
_LINK = re.compile(rb"""<!ENTITY|<(?:\w+:)?(?:image|feImage)\b[^>]*?href\s*=\s*["'](?!#|data:image/[pjgw])""")


@dataclass(frozen=True)
class Picture:
    data: bytes
    suffix: str
    pixels: tuple[int, int] | None = None
    """As it was given; nothing for a drawing."""
    is_opaque: bool = False


def read_picture(path: str, pixels: int) -> Picture | None:
    """Upright, with no more than `pixels` on its shorter side; nothing if it can't be read."""
    if not os.path.isfile(path):  # opening a pipe could wait for ever
        return None
    try:
        if path.lower().endswith(".svg"):
            with open(path, "rb") as stream:
                data = stream.read(_SVG_BYTES + 1)
            is_plain = len(data) <= _SVG_BYTES and b"<svg" in data and not _LINK.search(data)
            return Picture(data, "svg") if is_plain else None
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                return None
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                picture = picture.convert("I").point(lambda level: level * (1 / 257))
            picture, is_photo = picture.convert("RGBA"), opened.format != "PNG"
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    size, is_opaque = picture.size, picture.getchannel("A").getextrema()[0] == 255
    picture.thumbnail((longest := max(size) * pixels // min(size), longest))
    stored = io.BytesIO()
    if is_opaque and (is_photo or not picture.getcolors(4096)):
        picture.convert("RGB").save(stored, "JPEG", quality=92, subsampling=0)
        return Picture(stored.getvalue(), "jpg", size, True)
    picture.save(stored, "PNG", compress_level=1)
    return Picture(stored.getvalue(), "png", size, is_opaque)


def drawn_picture(png: bytes) -> Image.Image:
    """Of Typst's, which may be larger than Pillow trusts a stranger's to be."""
    with warnings.catch_warnings(action="ignore"):
        return Image.open(io.BytesIO(png)).convert("RGB")


def marked_png(picture: Image.Image, dpi: float) -> bytes:
    """With our mark, and the resolution, from which print shops take the size."""
    mark = PngInfo()
    mark.add_text("Software", "gamedef")
    picture.save(data := io.BytesIO(), "PNG", pnginfo=mark, dpi=(dpi, dpi), compress_level=3)
    return data.getvalue()
