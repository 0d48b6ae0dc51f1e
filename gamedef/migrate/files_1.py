"""The files that a format 1 save embeds, read with the meaning that they had when it was written."""

from __future__ import annotations

from collections.abc import Mapping

from gamedef.definitions.loading import load_bundle
from gamedef.definitions.model import Definition


def definition_of(bundle: Mapping[str, object]) -> Definition:
    return load_bundle(bundle)
