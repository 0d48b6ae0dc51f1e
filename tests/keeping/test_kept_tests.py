"""A kept test passes as it is pasted, fails when the card changes, and outlasts other edits."""

from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from gamedef import Session, load
from gamedef.checking.scenarios import run_file
from gamedef.keeping.keeper import keep_test
from gamedef.source.diagnostics import UsageError
from gamedef_cli.main import main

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


def with_card(workshop, card, *edits):
    text = workshop.read_text().replace("  - {name: Bribe", f"  - {card}\n  - {{name: Bribe")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    workshop.write_text(text)


@pytest.mark.parametrize(
    "also",
    [
        "",
        *(
            pytest.param(each, marks=pytest.mark.long)
            for each in ["shuffle deck", "shuffle deck; draw 1 from deck to me.hand"]
        ),
    ],
)
def test_a_reaction_is_kept_with_the_move_that_it_stopped(workshop, also):
    block = "may choose dog in [this]:\\n  move dog to discards\\n  return\\nproceed"
    dog = f'{{name: Dog, effect: me.gold += 1, abilities: [{{instead_of: rob, in: hand, do: "{block}"}}]}}'
    action = "\\n".join(["rob()", *also.split("; ")])
    edits = [
        ("  fee: 2", "  fee: 2\n  rob(): me.left.gold -= 2"),
        ("act play, rest", "act play, rest, steal"),
    ]
    with_card(workshop, dog, *edits, ("  rest: {", f'  steal: {{do: "{action}"}}\n  rest: {{'))
    test = kept(played(workshop, "play Bribe", "steal", "Dog"))
    assert data(test)["moves"] == ["steal", "Dog"] and test.about == "Kept seat 2's `steal`, with your `Dog`."
    assert passes(workshop, test, NEW_CARD) and not passes(workshop, test, ("\\n  return", "")), test.text


def test_a_forced_discard_is_kept_with_the_move_that_asked(workshop):
    session = played(workshop, "rest", "rest", "play Demand", None)
    assert data(kept(session, seat=2))["moves"][0] == "play Demand"


@pytest.mark.long
def test_a_choice_as_the_turn_starts_is_kept_with_all_of_its_ability(workshop):
    ability = (
        '{before: turn, in: bench, if: actor == me, do: "me.gold += 5\\nchoose n in 1..3: favours += n"}'
    )
    with_card(workshop, f"{{name: Loom, effect: move this to me.bench, abilities: [{ability}]}}")
    test = kept(played(workshop, "play Loom", "rest", "2"))
    assert data(test)["moves"] == ["rest", 2]
    assert not passes(workshop, test, ("gold += 5", "gold += 6")), test.text


LATER = [
    "at start of my next turn: me.gold += 5",
    "at start of my next turn:\\n  choose n in 1..3: me.gold += 5 * n",
    "until end of my next turn: after play if actor == me: me.gold += 5",
    "at start of my next turn: favours += 1\\nat start of my next turn: at end of turn: me.gold += 5",
]


@pytest.mark.parametrize("effect", [LATER[0], *(pytest.param(e, marks=pytest.mark.long) for e in LATER[1:])])
def test_it_plays_on_to_where_a_delayed_effect_fires(workshop, effect):
    with_card(workshop, f'{{name: Seed, effect: "{effect}"}}')
    test = kept(played(workshop, "play Seed"))
    assert "to check what it does later" in test.about and "not check" not in test.about + test.text
    assert passes(workshop, test, NEW_CARD) and not passes(workshop, test, ("gold += 5", "gold += 6")), (
        test.text
    )


def test_it_says_so_when_an_effect_is_out_of_reach(workshop):
    with_card(workshop, '{name: Seed, effect: "after rest if rounds == 11: me.gold += 5"}')
    test = kept(played(workshop, "play Seed"))
    assert "It does not check what Seed will do later." in test.about
    assert "# It does not check what Seed will do later." in test.text and data(test)["moves"] == [
        "play Seed"
    ]


@pytest.mark.long
def test_values_of_other_cards_are_checked_only_if_a_modifier_came_or_went(workshop):
    aura = (
        "{name: Flag, effect: move this to me.bench, abilities: [{modify: worth, in: bench, to: value + 4}]}"
    )
    with_card(workshop, aura, ("  fee: 2", "  fee: 2\n  worth(card): seat(1).gold + card.dents"))
    assert kept(played(workshop, "play Bribe")).text.count("worth(") <= 1
    assert not passes(workshop, kept(played(workshop, "play Flag")), ("value + 4", "value + 5"))


def test_its_file_is_passed_over_in_a_folder_and_says_to_paste_it_if_named(workshop):
    workshop.write_text(workshop.read_text() + "tests: [{name: Old, expect: not discards}]\n")
    Path("ours.test.yaml").write_text(
        "# Ours.\n- name: 'gamedef: 1'\n  moves: [rest]\n  expect: [not deck]\n"
    )
    for command in ("validate", "test"):
        assert CliRunner().invoke(main, [command, "."]).exit_code == 0
        assert "Paste it under `tests:`" in CliRunner().invoke(main, [command, "ours.test.yaml"]).output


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
