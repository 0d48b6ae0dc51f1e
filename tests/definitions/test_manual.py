import re
from pathlib import Path

from gamedef.definitions.loading import load_file
from gamedef.source import limits

PAGE = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")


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


def test_the_limits_on_the_page_are_the_real_ones():
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", PAGE.split("| Limit |")[1])}
    assert stated == {value for name, value in vars(limits).items() if name.isupper()}
