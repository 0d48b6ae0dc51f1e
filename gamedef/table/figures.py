"""Which variables a table lists beside the game's figures."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from gamedef.compiled.manifest import Manifest
from gamedef.runtime.pieces import Value, spaced


def listed_variables(
    manifest: Manifest, variables: Mapping[str, Value], figures: Iterable[str]
) -> dict[str, Value]:
    """Without those that are `shown: false`, or whose name a figure has taken."""
    taken = {spaced(name).casefold() for name in figures}
    unshown = {each.name for each in manifest.variables if each.family in manifest.showing.unshown}
    return {n: v for n, v in variables.items() if n not in unshown and spaced(n).casefold() not in taken}
