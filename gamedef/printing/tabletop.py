"""Sheets of cards and a saved object for Tabletop Simulator.

The format is that of kb.tabletopsimulator.com/custom-content: save-file-format, custom-deck and asset-creation.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from PIL import Image

from gamedef.printing.faces import Face
from gamedef.printing.markup import spoken
from gamedef.printing.pictures import drawn_picture, marked_png
from gamedef.printing.typst_renderer import Renderer

_COLUMNS, _ROWS = 10, 7
_TEXTURE = 4096
_CODE = re.compile(r"\[(/?(?:[bius]|su[bp]|-|[0-9a-f]{6,8}))\]", re.IGNORECASE)


def tabletop_files(
    faces: Sequence[Face],
    renderer: Renderer,
    title: str,
    stem: str,
    folder: Path,
    dpi: int,
    own_decks: set[str],
) -> dict[str, bytes]:
    """Each of the groups in `own_decks` is a deck of its own, as is each kind of token and each size of card."""
    # The game's own dialogue allows no sheet smaller than two by two.
    largest = max(faces, key=lambda face: max(face.front.size))
    if (resolution := min(dpi, int((_TEXTURE / 2 - 1) / max(largest.front.size) * 25.4))) < dpi:
        message = (
            f"Cards of this size fit a sheet of {_TEXTURE:,} pixels at {resolution} dpi, so that is used."
        )
        renderer.report.warn("low-resolution", message, largest.span, f"Give `--dpi {resolution}`.")
    pictures = renderer.each_side("png", resolution)
    # The game knows a sheet by its number alone, so a pack's must differ from its game's.
    first = 100 + crc32("\n".join([title, stem, *(face.name for face in faces)]).encode()) % 900_000
    piles: dict[tuple[str, tuple[float, float]], list[Face]] = {}
    for face in faces:
        owner = face.group if face.group in own_decks else ""
        name = f"{owner} {face.name}".strip() if face.is_token else owner
        piles.setdefault((name, face.front.size), []).append(face)
    files: dict[str, bytes] = {}

    def url(name: str, sides: list[int], columns: int, rows: int) -> str:
        files[name] = marked_png(_sheet([pictures[side] for side in sides], columns, rows), resolution)
        return "file:///" + (folder.absolute() / name).as_posix().lstrip("/")

    objects, number = [], 0
    for place, ((group, size), pile) in enumerate(piles.items()):
        cards, sheets, (width, height) = [], {}, _upright(pictures[renderer.front(pile[0])]).size
        across, down = min(_COLUMNS, _TEXTURE // width), min(_ROWS, _TEXTURE // height)
        for start in range(0, len(pile), across * down):
            batch, number = pile[start : start + across * down], number + 1
            columns, rows = max(2, min(across, len(batch))), max(2, -(-len(batch) // across))
            backs = [renderer.back(face) for face in batch]
            differ = len(set(backs)) > 1
            sheets[str(first + number)] = sheet = {
                "FaceURL": url(
                    f"faces-{number}.png", [renderer.front(face) for face in batch], columns, rows
                ),
                "BackURL": url(
                    f"backs-{number}.png", *((backs, columns, rows) if differ else (backs[:1], 1, 1))
                ),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,  # or the last place on the sheet would be taken for a hidden card's face
                "UniqueBack": differ,
            }
            for at, face in enumerate(batch):
                card = _object("Card", face.name, place, size) | {
                    "Description": _inert(spoken(face.front.text))
                }
                cards += [
                    card | {"CardID": 100 * (first + number) + at, "CustomDeck": {str(first + number): sheet}}
                ] * face.copies
        deck = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        objects.append(_object("DeckCustom", group or title, place, size) | deck if cards[1:] else cards[0])
    save = {"Note": "Made by gamedef", "SaveName": title, "ObjectStates": objects}
    return files | {f"{stem}.json": json.dumps(save, indent=1).encode()}


def _object(kind: str, name: str, place: int, size: tuple[float, float]) -> dict[str, object]:
    """Face down, in rows of six. At a scale of 1, any card is as tall as a poker card."""
    position = {"posX": 3.5 * (place % 6), "posY": 1, "posZ": -4.5 * (place // 6)}
    scale = round(max(size) / 88.9, 2)
    transform = position | {
        "rotX": 0,
        "rotY": 180,
        "rotZ": 180,
        "scaleX": scale,
        "scaleY": 1,
        "scaleZ": scale,
    }
    return {"Name": kind, "Transform": transform, "Nickname": _inert(name), "SidewaysCard": size[0] > size[1]}


def _upright(png: bytes) -> Image.Image:
    """A sideways card lies on its sheet as the others do."""
    card = drawn_picture(png)
    return card.rotate(90, expand=True) if card.width > card.height else card


def _inert(text: str) -> str:
    """The game would obey `[b]` and the like in a tooltip."""
    return _CODE.sub(r"(\1)", text)


def _sheet(pictures: list[bytes], columns: int, rows: int) -> Image.Image:
    cards = list(map(_upright, pictures))
    width, height = cards[0].size
    sheet = Image.new("RGB", (columns * width, rows * height))
    for at, card in enumerate(cards):
        sheet.paste(card, (at % columns * width, at // columns * height))
    return sheet
