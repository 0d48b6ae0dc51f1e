"""What may be a sideboard is settled by the game's checks, or else by a heading."""

import pickle

import pytest

import gamedef
from gamedef import GameError

MTGO = "4 Goat\n\n2 Horse"


def write_game(desk, size):
    """A deck's number of cards must satisfy `size`."""
    checks = (
        f"checks: [{{for: d in decks, require: count(d.cards) {size}, why: Wrong size.}}]" if size else ""
    )
    text = f"""\
        gamedef: 1
        game: fair
        players: 2
        options: {{size: {{min: 1, max: 9, default: 4}}}}
        cards: [{{name: Goat}}, {{name: Horse}}, {{name: Snail}}]
        groups: {{decks: {{each: deck, per: player}}}}
        flow: end game
        score: size
        {checks}
    """
    return desk.write("fair.yaml", text)


def load(desk, text, size="", **table):
    lists = [desk.write("mine.txt", text)] * 2
    return gamedef.load(write_game(desk, size), decklists=lists, backend="interpreter", **table)


def held(game):
    return {card.name: card.copies for card in game.definition.lists.seated[0].cards}


@pytest.mark.parametrize(
    ("size", "cards", "said"),
    [(4, {"Goat": 4}, "as a sideboard"), (6, {"Goat": 4, "Horse": 2}, "as part of the deck")],
)
def test_the_checks_choose_a_reading_and_it_is_told(desk, size, cards, said):
    game = load(desk, MTGO, "== size", options={"size": size})
    assert held(game) == held(pickle.loads(pickle.dumps(game))) == cards
    (told,) = game.definition.warnings
    assert (told.code, told.span.line) == ("unmarked-sideboard", 3) and said in told.message


@pytest.mark.parametrize(("size", "cards"), [(4, {"Goat": 4}), (6, {"Goat": 4, "Horse": 2})])
def test_they_also_judge_a_further_block_below_a_sideboard(desk, size, cards):
    assert held(load(desk, "4 Goat\nSideboard\n1 Snail\n\n2 Horse", f"== {size}")) == cards


@pytest.mark.parametrize("size", ["", ">= 4", "== 5"], ids=["no checks", "both pass", "both fail"])
def test_where_they_cannot_a_heading_is_asked_for(desk, size):
    with pytest.raises(GameError, match=r"mine.txt:3:1: error\[unmarked-sideboard"):
        load(desk, MTGO, size)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("4 Goat // sideboard", 1),
        ("4 Goat\n\nMy sideboard\n2 Horse", 3),
        ("4 Goat\n// for the sideboard\n2 Horse", 2),
        ("4 Goat\nSideboard\n1 Snail\n\nFast\n2 Horse", 5),
    ],
)
def test_so_it_is_where_words_leave_a_doubt(desk, text, line):
    with pytest.raises(GameError, match=rf"mine.txt:{line}:\d+: error\[unmarked-sideboard"):
        load(desk, text)


@pytest.mark.parametrize(
    ("text", "horses"),
    [
        ("4 Goat\n\nDeck\n2 Horse", 2),
        ("4 Goat\n\nSideboard\n2 Horse", 0),
        ("4 Goat\n\nSideboard\nFast:\n2 Horse", 0),
        ("4 Goat\nSideboard\n1 Snail\n\nSideboard: Fast\n2 Horse", 0),
        ("4 Goat\n\n2 Horse\n\nSideboard\n1 Snail", 2),
        ("4 Goat\n\n1 Horse\n\nRunners\n1 Horse", 2),
        ("// has no sideboard\n4 Goat\n2 Horse\n// still no sideboard", 2),
    ],
)
def test_a_list_that_leaves_none_is_read_quietly(desk, text, horses):
    game = load(desk, text)
    assert (held(game), game.definition.warnings) == ({"Goat": 4} | ({"Horse": horses} if horses else {}), ())


def test_every_command_takes_the_same_reading(desk):
    game = write_game(desk, "== size")
    lists = [desk.write("mine.txt", MTGO), desk.write("whole.txt", "3 Goat\n\n1 Horse")]
    assert desk.found(*lists, "--for", game) == [("unmarked-sideboard", name, 3) for name in lists]
    table = [game, "--decklist", lists[0], "--decklist", lists[1]]
    quick = ["--seats", "random", "--backend", "interpreter"]
    for words in (["run", *table, "--headless", *quick], ["playtest", *table, "--games", 2, *quick]):
        result = desk.run(*words)
        assert result.exit_code == 0
        assert "read as a sideboard" in result.output and "read as part of the deck" in result.output
