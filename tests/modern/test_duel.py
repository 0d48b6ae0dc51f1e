"""Duel's library and vocabulary, beyond the scenarios in its own files."""

import csv
import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest

import gamedef
from command_line import run
from gamedef.definitions.files.headers import shipped_games
from gamedef.definitions.loading import load_definition

GAME = shipped_games()["duel"]
SHEET = "packs/duel/grimoire.csv"
ROWS = list(csv.DictReader((GAME.parent / SHEET).read_text("utf-8").splitlines()))
NAMES = [row["Name"] for row in ROWS if not row["Token Supply"]]
ANYWHERE = "move c into p.library at random(0..count(p.library))"


@pytest.mark.parametrize("pack", ["scripted", "weapons", pytest.param("inventions", marks=pytest.mark.long)])
def test_a_users_pack_passes_its_scenarios(pack):
    result = run("test", Path(__file__).parent / f"duel/{pack}.yaml")
    assert result.exit_code == 0, result.output


def test_every_card_of_the_library_is_in_a_scenario():
    tests = (GAME.parent / SHEET).with_suffix(".yaml").read_text("utf-8")
    laid_out = {name for cards in re.findall(r"\[(.*?)\]", tests) for name in cards.split(", ")}
    assert len(NAMES) == 120
    assert set(NAMES) - laid_out == set()


def test_a_shipped_list_can_be_named():
    table = load_definition("duel", decklists=["Hunt", "frost"])
    assert [group.name for group in table.lists.seated] == ["Hunt", "Frost"]
    with pytest.raises(gamedef.UsageError, match="no file or deck list `hnut`"):
        load_definition("duel", decklists=["hnut"])


@pytest.mark.long
def test_every_shipped_list_is_legal():
    result = run("validate", "--strict", "--for", "duel", GAME.parent / "lists/duel")
    assert result.exit_code == 0, result.output


def declared_in_order(folder, seed):
    """Duel with the whole library in two lists. The seed shuffles the sheet and the lists, and not the deal."""
    shutil.copytree(GAME.parent / "packs/duel", folder / "packs/duel")
    shutil.copytree(GAME.parent / "lists/duel", folder / "lists/duel")
    rules = re.sub(r"(?s)\nchecks:.*?\nzones:", "\nzones:", GAME.read_text("utf-8"))
    for old, new in {
        "\ncard:\n": "\ncard:\n  serial: {default: 0}\n",
        "move p.deck.cards to p.library": "p.crystals = 6",
        "shuffle p.library": "for c in sorted(p.deck.cards, it.serial): " + ANYWHERE,
        "draw 2 + p.seat": "draw 12",
        # Each card is as likely to be picked at random, but which one a seed picks goes by their order.
        "[random(g": "[any_one(g",
        "random(me.hand)": "any_one(me.hand)",
        "\ndefine:\n": "\ndefine:\n  any_one(cards): nth(in_order(cards), random(1..max(1, count(cards))))\n",
        "hand: {per: player, seen_by: owner, ordered: false}": "hand: {per: player, seen_by: owner}",
    }.items():
        assert old in rules
        rules = rules.replace(old, new)
    (folder / "duel.yaml").write_text(rules, "utf-8")
    random = Random(seed)
    with (folder / SHEET).open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, [*ROWS[0], "Serial"])
        sheet.writeheader()
        sheet.writerows(random.sample([row | {"Serial": n} for n, row in enumerate(ROWS)], len(ROWS)))
    lists = [folder / "odd.txt", folder / "even.txt"]
    for first, path in enumerate(lists):
        path.write_text("".join(f"1 {name}\n" for name in random.sample(NAMES[first::2], 60)), "utf-8")
    return gamedef.load(folder / "duel.yaml", decklists=lists, backend="interpreter")


def course_of(game, seed):
    """What is on offer at each decision of a random game, and how it ends."""

    def identity(move):
        return re.sub(r" #\d+", "", move.label), [str(card.variables) for card in move.cards]

    state, random, course = game.start(seed), Random(seed), []
    while state.to_move:
        moves = sorted(state.legal_moves, key=identity)
        course.append(list(map(identity, moves)))
        state.apply(random.choice([move for move in moves if move.label != "end turn"] or moves))
    return [*course, state.winners()]


@pytest.mark.long
def test_no_result_depends_on_the_order_in_which_cards_are_declared(tmp_path):
    one, other = (declared_in_order(tmp_path / str(seed), seed) for seed in (1, 2))
    for seed in range(15):
        for ours, theirs in zip(course_of(one, seed), course_of(other, seed), strict=True):
            assert ours == theirs, seed


def with_cards(folder, *cards):
    (folder / "own.yaml").write_text(json.dumps({"gamedef": 1, "pack": "own", "for": "duel", "cards": cards}))
    return load_definition("duel", packs=[folder / "own.yaml"])


def refused(folder, kind_and_text):
    """The errors, when each is a card of one pack."""
    cards = [
        {"name": f"Card {n}", "kind": kind, "text": text} for n, (kind, text) in enumerate(kind_and_text)
    ]
    with pytest.raises(gamedef.GameError) as raised:
        with_cards(folder, *cards)
    return [each for each in raised.value.diagnostics if each.severity == "error"]


def test_words_that_would_do_nothing_on_a_sort_of_card_are_refused_with_a_rewrite(tmp_path):
    idle = [
        ("spell", "Whenever a creature dies, draw a card", "This turn, whenever"),
        ("spell", "Once a turn, when you cast a spell, draw a card", "This turn, whenever"),
        ("spell", "Death: Draw a card", "Give a creature"),
        ("spell", "Your creatures have +1 power", "Give your creatures"),
        ("spell", "Your spells cost 1 less", "this turn"),
        ("spell", "Shield", "another sort"),
        ("weapon", "Taunt", "another sort"),
        ("creature", "Secret: When your foe casts a spell, counter it", "Make it a spell"),
    ]
    found = refused(tmp_path, [*(each[:2] for each in idle), ("spell", "Drain."), ("weapon", idle[0][1])])
    assert [each.span.source for each in found] == [text for _, text, _ in idle]
    assert all(hint in each.hint for each, (*_, hint) in zip(found, idle, strict=True))


def test_a_pack_whose_only_text_is_meant_as_rules_is_refused_if_that_cannot_be_read(tmp_path):
    texts = [
        "Battlecry: Draw a card.",
        "Arrival: Smite a foe.",
        "Deal 3 dmg to a foe.",
        "Tuant.",
        "Taunt. Flies.",
    ]
    cards = [("spell", "Everything explodes."), *(("creature", text) for text in texts)]
    assert [each.code for each in refused(tmp_path, cards)] == ["no-phrase"] * len(cards)


def test_a_plain_creature_keeps_its_flavour(tmp_path):
    texts = [
        "It never sleeps.",
        "When the moon is full, it howls.",
        "Give it room: it weighs 300 pounds.",
        "A friendly beast, if you feed it.",
        "Taunt. Enemies must get past it.",
    ]
    cards = [{"name": f"Card {n}", "kind": "creature", "taunt": True, "text": t} for n, t in enumerate(texts)]
    assert [each.code for each in with_cards(tmp_path, *cards).warnings] == ["no-phrase"] * len(texts)
