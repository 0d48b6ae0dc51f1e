"""The files in a format 1 save give the cards that they gave, and damage to them is a clear error."""

import copy
import json

import pytest

from gamedef.definitions.model import all_kinds
from gamedef.migrate.files_1 import definition_of
from gamedef.source import limits
from gamedef.source.diagnostics import GameError
from shipped import RELEASES


def embedded(release, name):
    return json.loads((RELEASES / f"{release}/saves/relies-on-{name}.json").read_text("utf-8"))["definition"]


def counts(bundle):
    return {card.name: card.copies for card in all_kinds(definition_of(bundle))}


def test_one_sheet_is_read_by_the_rules_of_the_release_that_saved_it():
    bundle = embedded(1, "exact-headers")
    assert counts(bundle) == dict.fromkeys(["Apple", "Spells", "Wasp", "Total", "---", "Pear"], 1)
    files = [file | {"markdown": file["name"] == "b.csv"} for file in bundle["files"]]
    assert counts(bundle | {"sheets": 2, "files": files}) == {"Apple": 3, "Spells": 1, "Wasp": 2, "Pear": 1}


def test_a_misspelt_blank_stays_as_it_was_shown():
    texts = {card.name: card.text for card in definition_of(embedded(2, "sheet-guesses")).cards}
    assert (texts["Apple"], texts["Pear"]) == ("Worth {valeu}", "Worth 3")


def test_any_damage_to_their_list_is_a_game_error():
    whole = embedded(2, "no-copies")
    routes = [(key,) for key in whole] + [("files", 0, key) for key in ("text", "links")] + [("files", 1)]
    for *route, last in routes:
        for junk in ("junk", -1, 99, [[]], {"x": "y"}):
            bundle = part = copy.deepcopy(whole)
            for step in route:
                part = part[step]
            part[last] = junk
            with pytest.raises(GameError):
                definition_of(bundle)


@pytest.mark.parametrize("name", ["a.csv", "d.xlsx", "e.txt", "f.json"])
@pytest.mark.parametrize("text", ["", "junk", '{"a": [', '{{"Name", 1}: 2}', "[" * 5000], ids=range(5))
def test_so_is_a_sheet_that_holds_no_cards(name, text):
    bundle = embedded(2, "sheet-guesses")
    next(file for file in bundle["files"] if file["name"] == name)["text"] = text
    with pytest.raises(GameError, match="damaged-bundle"):
        definition_of(bundle)


@pytest.mark.parametrize(
    ("length", "files"), [(limits.FILE_BYTES + 1, 1), (limits.FILE_BYTES, 12), (0, limits.FILES)]
)
def test_files_beyond_the_limits_are_damage(length, files):
    bundle = embedded(2, "no-copies")
    bundle["files"] += [{"name": "more.yaml", "text": "#" * length, "links": {}}] * files
    with pytest.raises(GameError, match="damaged-bundle"):
        definition_of(bundle)


def test_a_newer_version_is_told_apart():
    with pytest.raises(GameError, match="newer-format"):
        definition_of({"version": 2})
