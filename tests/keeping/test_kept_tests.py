"""A kept test passes as it is pasted, fails when the card changes, and outlasts other edits."""

from pathlib import Path

import pytest
import yaml

from gamedef import Session, load
from gamedef.checking.scenarios import run_file
from gamedef.keeping.keeper import keep_test
from gamedef.source.diagnostics import UsageError

NEW_CARD = ("  - {name: Bribe", "  - {name: Aardvark, copies: 3, text: New.}\n  - {name: Bribe")


def played(game, *moves, **table):
    """Seat 1 is the person. The moves are everyone's; None is the last on offer."""
    session = Session(load(game, backend="interpreter", **table), "human", seed=5)
    for move in moves:
        session.submit(session.state.to_move, move or session.state.legal_moves[-1])
    return session


def kept(session, name="It works", seat=1):
    return keep_test(session.game.definition, session.as_save(), seat, name)


def data(test):
    (entry,) = yaml.safe_load(test.text)
    return entry


def passes(path, test, edit=("", "")):
    """Pastes it as a person is told to."""
    text = Path(path).read_text()
    assert edit[0] in text
    Path(path).write_text(text.replace(*edit, 1) + ("" if "\ntests:" in text else "tests:\n") + test.text)
    try:
        return not run_file(Path(path))[-1].failures
    finally:
        Path(path).write_text(text)


def test_it_is_the_position_the_move_and_what_changed(workshop):
    test = kept(played(workshop, "rest", "rest", "play Bribe", "rest"))
    entry = data(test)
    assert (entry["at"], entry["moves"]) == ("seat 1 to play", ["play Bribe"]) and "seed" not in entry
    assert entry["given"]["seat 1"]["gold"] == 1 and "Bribe" in entry["given"]["seat 1"]["hand"]
    assert {"seat(1).gold == 2", 'top(discards) == card("Bribe")', "seat 2 to move"} < set(entry["expect"])
    assert test.where == "Paste it under a new line, `tests:`, at the end of workshop.yaml."
    assert passes(workshop, test)


ANVILS = ("play Anvil", "rest", "play Anvil", "rest")
EFFECTS = {
    "a number": (["play Bribe"], "gold += 3", "gold += 4"),
    "an added effect": (["play Bribe"], "me.gold += 3", '"me.gold += 3\\nme.left.gold -= 1"'),
    "an effect that tables don't show": (["play Bribe"], "me.gold += 3", '"me.gold += 3\\nfavours += 1"'),
    "who is hit": (["play Toll"], "p in opponents", "p in players"),
    "a draw": (["play Study"], "draw 2", "draw 3"),
    "a lasting effect": (["play Haggle"], "value - 1", "value - 2"),
    "under a lasting effect": (["play Haggle", "rest", "play Bribe"], "gold += 3", "gold += 2"),
    "one of two copies": ([*ANVILS, "play Hammer", "Anvil"], "dents += 2", "dents += 1"),
    "a copy": ([*ANVILS, "play Mould", "Anvil", "rest", "play Hammer", None], "dents += 2", "dents += 1"),
    "a die": (["play Gamble"], "1..1000", "1..500"),
    "a shuffle": (["play Stir"], "draw 1 from", "draw 2 from"),
    "another's answer": (["play Demand", None], "move c to discards", "move c to deck"),
}


@pytest.mark.parametrize(
    "effect", [pytest.param(e, marks=[pytest.mark.long] * (n % 3 > 0)) for n, e in enumerate(EFFECTS)]
)
def test_it_fails_when_the_effect_changes_but_not_when_a_card_is_added(workshop, effect):
    moves, *mutation = EFFECTS[effect]
    test = kept(played(workshop, *moves))
    assert ("seed" in data(test)) <= (effect == "a die")
    assert passes(workshop, test, NEW_CARD), test.text
    assert not passes(workshop, test, mutation), test.text


def test_the_move_is_the_persons_own_with_its_answers(workshop):
    session = played(workshop, "play Demand")
    session.submit(2, answer := session.state.legal_moves[0])
    session.submit(2, "rest")
    assert data(kept(session))["moves"] == ["play Demand", answer.label]
    assert data(kept(session, seat=2))["moves"] == ["rest"]


@pytest.mark.parametrize("words", ["no", 'Tick: "tock" #1 🎲', "{Bob's}, [own]", 'It\'s "so"'])
def test_names_stay_text(workshop, words):
    test = kept(played(workshop, f"play {words}"), words)
    assert (data(test)["name"], data(test)["moves"]) == (words, [f"play {words}"])
    assert "seat(1).gold == -1" in data(test)["expect"] and "nothing else changes" in data(test)["expect"]


def test_it_names_its_table_and_fits_the_files_indentation(workshop):
    Path("packs").mkdir()
    pack = "gamedef: 1\npack: {0}\nfor: workshop\ncards: [{{name: {0}, effect: me.gold += {1}}}]\n"
    Path("gems.yaml").write_text(
        pack.format("Gem", 7) + "tests:\n# Ours.\n- name: Old\n  expect: not discards\n"
    )
    Path("packs/ore.yaml").write_text(pack.format("Ore", "tip") + "options: {tip: {default: 1}}\n")
    table = {"packs": ["gems.yaml", "packs/ore.yaml"], "players": 3, "options": {"wage": 2, "tip": 4}}
    session = played(workshop, "play Gem", **table)
    session.save("game.json")
    for test in (kept(session), kept(Session.resume("game.json"))):
        assert test.where == "Paste it under `tests:` in gems.yaml." and test.text.startswith("- name")
        assert [data(test)[key] for key in table] == [["packs/ore.yaml"], 3, {"wage": 2, "Ore/tip": 4}]
    assert passes("gems.yaml", test)


@pytest.mark.long
def test_deck_lists_are_written_out(workshop):
    session = played("duel", "end turn", decklists=["hunt", "hunt"])
    entry = data(kept(session))
    assert list(entry["decklists"]) == ["Hunt", "Hunt 2"] and "pick" not in entry
    assert sum(int(line.split()[0]) for line in entry["decklists"]["Hunt"]) == 20


def test_a_save_is_enough_without_the_files(workshop):
    played(workshop, "play Toll").save("game.json")
    workshop.rename("away.txt")
    test = kept(Session.resume("game.json"))
    Path("away.txt").rename(workshop)
    assert passes(workshop, test)


def test_one_that_would_fail_in_the_file_is_not_handed_over(workshop):
    session = played(workshop, "play Bribe")
    workshop.write_text(workshop.read_text().replace("gold += 3", "gold += 9"))
    with pytest.raises(UsageError, match="would fail in workshop.yaml"):
        kept(session)


def test_a_decision_in_setup_and_a_game_with_its_own_count(workshop):
    text = workshop.read_text().replace("rounds", "count")
    workshop.write_text(
        text.replace("  shuffle deck\n  for", "  seat(1) choose n in 1..3: count = n\n  shuffle deck\n  for")
    )
    assert "count == 3" in data(kept(played(workshop, "2")))["expect"]


def test_no_file_is_overwritten(workshop):
    Path("a-b.test.yaml").write_text("Mine.")
    test = kept(played(workshop, "rest"), "../A: b")
    assert test.write() == Path("a-b-2.test.yaml") and Path("a-b.test.yaml").read_text() == "Mine."
    assert Path("a-b-2.test.yaml").read_text().endswith(test.text)
