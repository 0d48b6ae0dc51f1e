"""Kingdom and Belfry: an outside figure, cards that a user might add, and the order of their sheets."""

import csv
import re
import shutil
from math import sqrt
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import gamedef
from gamedef.definitions.files.headers import shipped_games
from gamedef.definitions.loading import load_definition
from gamedef_cli.main import main

HERE = Path(__file__).parent
MODERN = shipped_games()["kingdom"].parent
PLANTED = HERE.parents[1] / "benchmarks/games/belfry"
PILES = [
    row["Name"] for row in csv.DictReader((MODERN / "sheets/kingdom.csv").read_text("utf-8").splitlines())
]


@pytest.mark.long
@pytest.mark.parametrize(
    ("seats", "theirs"), [(["money", "forge"], (676, 110, 214)), (["forge", "money"], (948, 436, 616))]
)
def test_the_two_buying_plans_fare_as_they_do_in_pyminion(seats, theirs):
    """The games that its plan with Smithy won, lost and tied: first from its README, then from a run of 0.4.0."""
    games = 2000
    summary = gamedef.simulate(gamedef.load("kingdom"), games, seed=1, seats=seats, pick=["Forge"], jobs=1)
    # A tie is a whole win for both.
    money, forge = (summary.seats[seats.index(name)].win_share for name in ("money", "forge"))
    for ours, count in zip((1 - money, 1 - forge, money + forge - 1), theirs, strict=True):
        share = count / sum(theirs)
        error = sqrt(share * (1 - share) * (1 / sum(theirs) + 1 / games))
        assert ours == pytest.approx(share, abs=2.5 * error)


@pytest.mark.parametrize(
    "pack",
    [
        "belfry/wishes",
        *(pytest.param(f"{game}/inventions", marks=pytest.mark.long) for game in ("belfry", "kingdom")),
        *(
            pytest.param(f"{game}/newcomers", marks=pytest.mark.long)
            for game in ("belfry", "duel", "kingdom")
        ),
    ],
)
def test_a_users_pack_passes_its_scenarios(pack):
    result = CliRunner().invoke(main, ["test", str(HERE / f"{pack}.yaml")])
    assert result.exit_code == 0, result.output


def test_every_pile_is_in_a_scenario():
    scenarios = (MODERN / "kingdom.yaml").read_text("utf-8").partition("\ntests:")[2]
    assert len(PILES) == 26
    assert {*PILES} <= {*re.findall(r"\w+", " ".join(re.findall(r"hand: \[(.*?)\]", scenarios)))}


def test_a_deck_may_leave_out_every_card_whose_choices_the_strategy_scores(tmp_path):
    plain = "Hamlet, Forge, Revel, College, Fair, Moot, Hag, Orchard, Pedlar, Ditch"
    (deck := tmp_path / "plain.yaml").write_text(f"gamedef: 1\ndeck: plain\nfor: kingdom\npiles: [{plain}]\n")
    assert {*gamedef.load(deck, backend="interpreter").start(1).view(1).groups[None]} == {*plain.split(", ")}


def test_the_planted_belfry_and_the_shipped_one_each_have_their_own_frost(monkeypatch):
    def avalanche(game, pack):
        return next(card for card in load_definition(game, packs=[pack]).cards if card.name == "Avalanche")

    monkeypatch.chdir(PLANTED)
    assert avalanche("belfry.yaml", "packs/frost.yaml").fields["faction"] == "Tide"
    assert avalanche(MODERN / "belfry.yaml", "frost").fields["faction"] == "Frost"


def reordered(folder, name, seed):
    """A copy whose cards are declared in another order. It shuffles by names, so that a seed deals alike."""
    shutil.copytree(MODERN, folder)
    for number, sheet in enumerate([folder / f"sheets/{name}.csv", *folder.glob(f"packs/{name}/*.csv")]):
        header, *rows = sheet.read_text("utf-8").splitlines()
        rows = [f"{row},{100 * number + lot}" for lot, row in enumerate(rows, 1)]
        Random(seed).shuffle(rows)
        sheet.write_text("\n".join([f"{header},Lot", *rows]), "utf-8")
    text = (path := folder / f"{name}.yaml").read_text("utf-8")
    text = text.replace("\ncard:\n", "\ncard:\n  lot: {default: 0}\n")
    key = "100 * it.lot + 10 * it.cost + it.coins" if name == "kingdom" else "it.lot"
    mixing = rf"\1move sorted(\2, {key}) to \2\n\1for n in 1..count(\2): move nth(\2, random(n..count(\2))) under \2"
    text = re.sub(r"(?m)^( +)shuffle (\S+)$", mixing, text)
    if listed := re.search(r"(?m)^cards:\n((?:  - .*\n)+)", text):
        lines = listed[1].splitlines(keepends=True)
        text = text.replace(listed[1], "".join(Random(seed).sample(lines, len(lines))))
    path.write_text(text, "utf-8")
    return gamedef.load(path, packs=["frost"] * (name == "belfry"), backend="interpreter")


def course_of(game, seed, pick):
    """What was on offer at each move of a player who would rather do something than nothing, and the scores."""
    state, luck, course = game.start(seed, pick), Random(seed), []
    while not state.is_over and len(course) < 300:
        moves = {move.caption: move for move in state.legal_moves}
        keen = [
            label
            for label in sorted(moves)
            if not re.match("end turn|go shopping|buy (Tin|Blight|Croft)", label)
        ]
        plays = [label for label in keen if label.startswith("play")]
        course.append((state.to_move, sorted(moves)))
        state.apply(moves[luck.choice(plays or keen or [label for label in moves if "buy" not in label])])
    return course, state.scores(), state.is_over and state.winners()


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "picks"),
    [
        ("kingdom", [PILES[0::3] + PILES[1:2], PILES[1::3] + PILES[:1], PILES[2::3] + PILES[:2]]),
        ("belfry", [()] * 6),
    ],
)
def test_no_result_depends_on_the_order_in_which_cards_are_declared(tmp_path, name, picks):
    one, other = (reordered(tmp_path / str(seed), name, seed) for seed in (1, 2))
    for seed, pick in enumerate(picks):
        assert course_of(one, seed, pick) == course_of(other, seed, pick)


@pytest.mark.parametrize(
    ("game", "card", "words"),
    [
        ("belfry", "type: Crew, text: Guard.", "does nothing on"),
        ("belfry", "type: Crew, text: 'At the start of your turn, draw a card.'", "your next turn"),
        ("kingdom", "types: Victory, text: 'While this is in play, cards cost 1 less.'", "does nothing on"),
        pytest.param("kingdom", "types: Reaction, text: +1 Card", "never be played", marks=pytest.mark.long),
    ],
)
def test_words_that_would_do_nothing_on_a_sort_of_card_are_refused(tmp_path, game, card, words):
    pack = tmp_path / "own.yaml"
    pack.write_text(f"gamedef: 1\npack: own\nfor: {game}\ncards: [{{name: Idler, cost: 1, {card}}}]")
    with pytest.raises(gamedef.GameError) as raised:
        gamedef.load(game, packs=[pack])
    (found,) = raised.value.diagnostics
    assert words in found.message + found.hint and found.span.line == 4
