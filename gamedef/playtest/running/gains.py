"""Sorts players by the cards that they gained: for a field such as faction, by the value that they gained most of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamedef.compiled.batches import Record
from gamedef.compiled.manifest import Manifest

MOST_VALUES = 8
"""Of a field that sorts cards, and does not name them."""


def leanings(manifest: Manifest, records: Sequence[Record]) -> Iterator[tuple[str, str, NDArray[Any]]]:
    """Each field and value, with who gained more cards of it than of any other: a truth for each game and seat.

    A group's cards come with the group, so only those of none count.
    """
    if not manifest.loose or not any(any(each.gained) for each in records):
        return
    words = np.array([each.gained for each in records], dtype="<u4").reshape(
        len(records), manifest.players, -1
    )
    gained = np.unpackbits(words.view(np.uint8), axis=2, bitorder="little")[:, :, : len(manifest.loose)]
    for field, type in manifest.field_types.items():
        if type.kind == "enum" and len(type.values) <= MOST_VALUES:
            printed = np.array([str(manifest.kinds[kind].fields.get(field)) for kind in manifest.loose])
            counts = np.stack([gained[:, :, printed == value].sum(axis=2) for value in type.values])
            leads = (counts == counts.max(axis=0)) & (counts > 0)
            for value, own in zip(type.values, leads & (leads.sum(axis=0) == 1), strict=True):
                yield field, value, own
