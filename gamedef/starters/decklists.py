"""The text of a new deck list, in YAML or as players type one."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from gamedef.definitions.loading import load_for_lists
from gamedef.definitions.model import Value
from gamedef.definitions.option_text import as_text
from gamedef.runtime.sample_lists import sample_list
from gamedef.source.diagnostics import GameError
from gamedef.source.shell import command_line
from gamedef.source.typed_lists import TYPED
from gamedef.starters.drafts import Target
from gamedef.starters.yaml_text import Data, as_data, comment, yaml_lines


def decklist_draft(path: Path, game: str, target: Target) -> str:
    """Where no list was found that the game's checks accept, its first lines say what is left to do."""
    sample = sample_list(*load_for_lists(game))
    if sample.group is None:
        raise GameError(*sample.mistakes)
    file, seats = command_line(path.name), target.definition.players
    mirror = " ".join([command_line(target.reference), *[f"--decklist {file}"] * seats])
    lines = [
        comment(f"A deck list for {target.definition.title}"),
        "# After each change, try these in this folder:",
        f"#   gamedef validate {file}",
        f"#   gamedef run {mirror}",
        *(comment(f"Still to mend: {found.message}") for found in sample.mistakes[:5]),
    ]
    return "\n".join([*lines, *decklist_lines(path, target.reference, sample.settings, sample.counts)]) + "\n"


def decklist_lines(
    path: Path, game: str, settings: Mapping[str, Value], counts: Mapping[str, int]
) -> list[str]:
    """In the form that the file's name asks for."""
    if path.suffix.lower() in TYPED:
        lines = [f"for: {game}", *(f"{key}: {as_text(value)}" for key, value in settings.items())]
        return [*lines, "", *(f"{count} {name}" for name, count in counts.items())]
    data: dict[str, Data] = {"gamedef": "1", "decklist": path.stem, "for": game}
    data |= {key: as_data(value) for key, value in settings.items()}
    return list(yaml_lines(data | {"cards": {name: str(count) for name, count in counts.items()}}))
