"""Reads a card's art. Packs come from strangers, so only plain formats of modest size are opened."""

from __future__ import annotations

import io
import os
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from xml.parsers import expat

from PIL import Image, ImageCms, ImageOps
from PIL.PngImagePlugin import PngInfo

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_PIXELS = 50_000_000
_SVG_BYTES = 10_000_000
_EMBEDDED = re.compile(r"#|data:image/[pjgw]")


@dataclass(frozen=True)
class Picture:
    data: bytes
    suffix: str
    pixels: tuple[int, int] | None = None
    """As it was given; nothing for a drawing."""
    is_opaque: bool = False
    loses_words: bool = False
    """Whether a drawing has words in HTML, which Typst leaves out."""


def read_picture(path: str, pixels: int) -> Picture | None:
    """Upright, with no more than `pixels` on its shorter side; nothing if it can't be read."""
    if not os.path.isfile(path):  # opening a pipe could wait for ever
        return None
    try:
        if path.lower().endswith(".svg"):
            with open(path, "rb") as stream:
                data = stream.read(_SVG_BYTES + 1)
            return _drawing(data) if len(data) <= _SVG_BYTES and b"<svg" in data else None
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                return None
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                picture = picture.convert("I").point(lambda level: level * (1 / 257))
            picture, is_photo = _in_srgb(picture, opened.info.get("icc_profile")), opened.format != "PNG"
    except (OSError, ValueError, SyntaxError, LookupError, expat.ExpatError, Image.DecompressionBombError):
        return None
    size, is_opaque = picture.size, picture.getchannel("A").getextrema()[0] == 255
    picture.thumbnail((longest := max(size) * pixels // min(size), longest))
    stored = io.BytesIO()
    if is_opaque and (is_photo or not picture.getcolors(4096)):
        picture.convert("RGB").save(stored, "JPEG", quality=92, subsampling=0)
        return Picture(stored.getvalue(), "jpg", size, True)
    picture.save(stored, "PNG", compress_level=1)
    return Picture(stored.getvalue(), "png", size, is_opaque)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """As RGBA. A profile that is damaged, or not for this picture, is ignored, as viewers do."""
    plain = picture.convert("RGBA")
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):
            colors = picture.convert({"CMYK": "CMYK", "L": "L", "LA": "L", "I": "L"}.get(picture.mode, "RGB"))
            own, srgb = ImageCms.getOpenProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            if shown := ImageCms.profileToProfile(colors, own, srgb, outputMode="RGB"):
                plain = Image.merge("RGBA", (*shown.split(), plain.getchannel("A")))
    plain.info.pop("icc_profile", None)
    return plain


def _drawing(svg: bytes) -> Picture:
    """Raises `ValueError` if it names another file. Illustrator's entities, which are short and plain, may stay."""
    svg = svg.replace(b"data:img/", b"data:image/")  # as Photoshop writes it
    parser, tags, words, uses = expat.ParserCreate(), list[str](), list[str](), svg.count(b"&")

    def declared(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or re.search("[&<]", value) or len(value) * uses > _SVG_BYTES:
            raise ValueError(name)

    def opened(tag: str, attributes: dict[str, str]) -> None:
        tags.append(tag.rpartition(":")[2])
        links = [link for key, link in attributes.items() if key.endswith("href")]
        if tags[-1] in ("image", "feImage") and not all(map(_EMBEDDED.match, links)):
            raise ValueError(tag)

    parser.EntityDeclHandler, parser.StartElementHandler = declared, opened
    parser.EndElementHandler = lambda tag: tags.pop()
    parser.CharacterDataHandler = lambda text: words.append(
        text.strip() if "foreignObject" in tags[:99] else ""
    )
    parser.Parse(svg, True)
    return Picture(svg, "svg", loses_words=any(words))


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
