"""Each shipped game opens as its transcript says. tests/transcripts.py stores them."""

import pytest

from shipped import every_game
from transcripts import FOLDER, transcribe


@pytest.mark.parametrize("name", every_game("hearts", "villains", "who-am-i"))
@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
def test_every_seat_sees_what_the_transcript_says(name, backend):
    stored = (FOLDER / f"{name}.txt").read_text("utf-8")
    # Move by move, so that a failure shows the first difference and no more.
    for new, old in zip(transcribe(name, backend).split("\n\n"), stored.split("\n\n"), strict=True):
        assert new == old
