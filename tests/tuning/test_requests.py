"""A bad range or goal is refused before any game is played."""

import pytest

from gamedef.tuning import tune


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("--vary bost=1..4", "no number `bost` to vary. Did you mean `boost`?"),
        ("--vary Club.text=1..4", "no number `Club.text` to vary"),
        ("--vary boost=4..1", "runs backwards. Write boost=1..4"),
        ("--vary boost=1-4", "`1-4` is not a range"),
        ("--vary boost=1..2.5", "is not a range"),
        ("--vary boost=0..10", "must be at most 9"),
        ("--vary boost=2..2", "no other value"),
        ("--vary Giant.knack", "needs a range. Write two whole numbers, as in --vary Giant.knack=-19..-15"),
        ("--vary boost --vary giants/boost=1..3", "are one number"),
        ("--vary boost --set boost=1", "both set and varied"),
        (
            "--set boost=1 --set arms=1 --set reach=1 --set boots=1",
            "no number option with a `min` and a `max`",
        ),
        ("--goal fare", "no goal `fare`. Did you mean `fair`?"),
        ("--goal fair=0", "as in fair=4"),
        ("--goal turns", "as in turns=20..30"),
        ("--goal turns=30..20", "from low to high"),
        ("--goal win=0.4", "as in win=40%"),
        ("--goal win=140%", "as in win=40%"),
        ("--goal win=40%", "has no `wins`"),
        ("--goal seats --goal seats=5", "two different goals"),
        ("--goal cards=3", "with no number"),
        ("--goal cards --goal seats", "can't go with another goal"),
        ("--goal cards", "If a field is the price, declare it with `price: true`"),
    ],
)
def test_a_bad_request(cli, monkeypatch, words, error):
    monkeypatch.delattr(tune, "prepare")
    result = cli(f"tug.yaml --pack giants.yaml {words}")
    assert result.exit_code == 2 and error in result.stderr


def test_a_shipped_file_is_never_written(cli, monkeypatch):
    monkeypatch.delattr(tune, "prepare")
    result = cli("kuhn-poker --vary jack.copies=1..2 --write")
    assert result.exit_code == 2 and "is shipped with gamedef" in result.stderr
