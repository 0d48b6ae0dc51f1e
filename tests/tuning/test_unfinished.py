"""A goal can't be shown to be met by the games that happen to finish."""

from pathlib import Path

STALLS = """
gamedef: 1
game: stalls
players: 2
max_decisions: 3
options: {edge: {default: 50, min: 49, max: 51}}
variables: {die: {}}
flow: |
  die = random(1..100)
  if random(1..100) <= 40:
    while true:
      seat(1) choose side in 1..2: die = side
score: 1 if (me.seat == 1) == (die <= edge) else 0
"""


def test_a_game_that_often_stalls_meets_no_goal(tuned):
    Path("stalls.yaml").write_text(STALLS)
    report = tuned("stalls.yaml --seats random --games 8000 --write", exits=1)
    assert not report["met"] and not report["written"]
    assert any("never finish" in note for note in report["notes"])
    assert not any("could not be played" in note for note in report["notes"])
