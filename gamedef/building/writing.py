"""Writes the list that was found, and never over anything but a deck list."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from gamedef.building.pool import Pool
from gamedef.building.results import BuildReport
from gamedef.definitions.assembly.list_tables import list_family, lists_of
from gamedef.definitions.files.headers import YAML_SUFFIXES, file_kind
from gamedef.definitions.files.sources import Disk
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import listed
from gamedef.source.outputs import FileKind, WrongFile, check_output, write_file
from gamedef.source.typed_lists import TYPED
from gamedef.starters.creation import reference_to
from gamedef.starters.decklists import decklist_lines
from gamedef.starters.yaml_text import comment

_MARK = "# Found by `gamedef build`"


def check_list_file(path: str, pool: Pool, inputs: list[str]) -> None:
    """Raises unless `write_list` may write there. Asked first, so that nobody waits for a search in vain."""
    lists = [group.span.file.path for group in list_family(pool.definition).pool]
    check_output(path, _kind(pool), [*inputs, *lists])
    if not path.lower().endswith(suffixes := (*YAML_SUFFIXES, *TYPED)):
        raise WrongFile(f"`{path}` could not be read as a deck list.", f"End its name in {listed(suffixes)}.")


def write_list(path: str, pool: Pool, report: BuildReport) -> None:
    lines = [f"{_MARK} with seed {report.seed}{', which was stopped early' if report.stopped else ''}."]
    lines += [comment(f"It won {each.win_share.value:.0%} against {each.name}.") for each in report.against]
    own = {pool.definition.modules[0].name, *(each.name for each in lists_of(pool.definition).library)}
    if packs := sorted({pool.cards[name].module for name in report.cards} - own):
        lines.append(comment(f"It has cards of {listed(packs, 'and')}, which must be in play."))
    lines += decklist_lines(
        Path(path), reference_to(pool.definition, Path(path)), report.fields, report.cards
    )
    write_file(path, "".join(f"{line}\n" for line in lines).encode(), _kind(pool))


def _kind(pool: Pool) -> FileKind:
    return FileKind("a deck list", "best.yaml", partial(_is_list, pool), streams=False)


def _is_list(pool: Pool, path: Path) -> bool:
    """A shopping list has the form of a text list too, so one of those must name this game's cards."""
    if not path.stat().st_size:
        return True
    if path.suffix.lower() not in TYPED:
        return path.suffix.lower() in YAML_SUFFIXES and file_kind(path) == "decklist"
    disk = Disk([path])
    with (report := Report()).catching():
        file = disk.open(path)
        return file.text.startswith(_MARK) or bool(
            pool.reader.readings(file, report, disk) and not report.diagnostics
        )
    return False
