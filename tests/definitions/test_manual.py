import re
from pathlib import Path

from gamedef.definitions.loading import load_file
from gamedef.source import limits

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "files.md").read_text(encoding="utf-8")


def test_the_examples_load_as_the_page_describes(write):
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        write(name, text)
    definition = load_file("sunday.yaml")
    toys, gifts = definition.families[0].pool
    assert [card.name for card in toys.cards] == ["Voucher 1", "Voucher 2", "Voucher 3", "Kite", "Top"]
    assert [(c.name, c.copies, c.back) for c in gifts.cards[3:]] == [
        ("Rose", 1, "Gifts"),
        ("Cake", 2, "Gifts"),
    ]
    assert (definition.players, definition.warnings) == (3, ())


LIMITS_BY_ROW = {
    "One file": "FILE_BYTES VALUES EXPANDED_CHARACTERS",
    "One workbook": "WORKBOOK_BYTES UNPACKED_BYTES XML_ELEMENTS FORMATS",
    "Nesting": "NESTING INCLUDE_DEPTH",
    "One script": "TEXT_CHARACTERS NAME_CHARACTERS",
    "Entries": "DECLARATIONS",
    "Families": "FIELDS FIELDS CSV_COLUMNS",
    "Zones or variables": "MEMBERS FACES",
    "Copies": "CARDS",
    "Numbers": "NUMBER",
    "All the files": "FILES SAVED_CHARACTERS CARD_KINDS",
    "Mistakes": "MISTAKES",
}


def test_the_limits_on_the_page_are_the_real_ones():
    rows = re.findall(r"(?m)^\| (.*) \| (.*) \|$", PAGE.split("| Limit |")[1])
    for (title, text), (start, names) in zip(rows, LIMITS_BY_ROW.items(), strict=True):
        assert title.startswith(start)
        assert re.findall(r"\d(?:,?\d)*", text) == [f"{getattr(limits, name):,}" for name in names.split()]
    assert f"at most {limits.PLAYERS} |" in PAGE
    of_scripts = (DOCS / "limits.md").read_text(encoding="utf-8")
    assert f"({limits.STEPS_PER_EVENT} for a `say`" in of_scripts
    assert f"is holding | {limits.EFFECTS}, or" in of_scripts
    assert f"{limits.USUAL_COPIES} by default, and at most {limits.COPIES} |" in PAGE
    stated = {
        "PLAYERS",
        "STEPS_PER_EVENT",
        "EFFECTS",
        "COPIES",
        "USUAL_COPIES",
        *" ".join(LIMITS_BY_ROW.values()).split(),
    }
    assert stated == {name for name in vars(limits) if name.isupper()}
