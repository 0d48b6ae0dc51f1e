"""A card's markup is for print and pages. A terminal shows its words."""

import pytest

from gamedef.table.catalogue import in_a_line


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("**+1 Card**<br>**+2** :coin:<br>Discard a card.", "+1 Card. +2 coin. Discard a card."),
        ("**Ally:** +2 :sword:.\\n<i>It never sleeps.</i>", "Ally: +2 sword. It never sleeps."),
        ("*(A token.)* ***Rare***", "(A token.) Rare"),
        ("Trash a card\nfrom your hand.", "Trash a card from your hand."),
        ("Score 2*3*4 at 1:30:00, as a */* does *", "Score 2*3*4 at 1:30:00, as a */* does *"),
    ],
)
def test_a_terminal_shows_the_words_without_the_markup(text, line):
    assert in_a_line(text) == line
