"""A game that is started from a sheet lists the phrases that its sentences need."""

import re
from pathlib import Path

import pytest

import gamedef as api
from gamedef.starters.sentences import wordings


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (["Gain 1 coin. Gain 2 coins.", "gain three coins"], ["Gain {n as number} coin(s)."]),
        (["Draw a card.", "**Draw** two cards!"], ["Draw {n as number} card(s)."]),
        (["Break a wall.<br>Guard *(It goes first.)*"], ["Break a wall.", "Guard."]),
        (["{T}: Pay 2 gold for 3 :star:"], ["{{T}}: Pay {n as number} gold for {m as number} star."]),
        (["Deal 1 damage.", "Deal 3 damage."], ["Deal {n as number} damage."]),
        (["Give one of your pets 1 bone."], ["Give one of your pets {n as number} bone(s)."]),
        (["...", "*(Only flavour.)*"], []),
    ],
)
def test_sentences_that_differ_in_their_numbers_are_one_phrase(texts, said):
    assert wordings(texts) == said


def test_following_the_starters_steps_makes_the_text_play(gamedef):
    rows = ["Ant,1,Gain 1 coin.", "Bee,2,Gain two coins. Gain 4 coins.", 'Cat,3,"Toll: pay a coin, or 2."']
    Path("zoo.csv").write_text("\n".join(["Name,Cost,Rules", *rows]))
    assert "does nothing yet" in gamedef("new", "game", "--from", "zoo.csv").stdout
    text = Path("zoo.yaml").read_text()
    text = re.sub(r"(?ms)^# variables:.*?\n\n", lambda lines: re.sub("(?m)^# ", "", lines[0]), text)
    text = text.replace("\ncard:\n", "\ncard:\n  effect: {type: script, from: text}\n")
    text = text.replace("deck to market\n", "deck to market\n      run card.effect\n", 1)
    Path("zoo.yaml").write_text(text)
    assert "TODO" in gamedef("validate", "zoo.yaml", exits=1).stdout
    Path("zoo.yaml").write_text(
        text.replace("s: TODO", "s: me.coins += n", 1).replace("TODO", "me.coins -= n")
    )
    state = api.load("zoo.yaml").start(seed=1)
    state.apply("pick Bee")
    state.apply("pick Cat")
    assert [state.view(1).variables[seat]["coins"] for seat in (1, 2)] == [2 + 4, -2]
