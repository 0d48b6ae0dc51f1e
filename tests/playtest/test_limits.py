"""What the report says of its own reach: what it did not judge, the games that it needs, and results by a field."""

import re
from dataclasses import replace

import pytest

from gamedef.playtest.analysis.limits import vaguest
from gamedef.playtest.output import digest
from gamedef.playtest.report import plan_study, playtest

# Each player is dealt three Gears, which are no gain, and gains one card. Ember beats Tide, and like ties with like.
GAINS = """
gamedef: 1
game: gains
players: 2
card:
  faction: {one_of: [Ember, Tide, Gear]}
  type: {one_of: [crew, relic], default: crew}
cards:
  - {name: Cog, faction: Gear, copies: 60}
  - {name: Imp, faction: Ember, copies: 4}
  - {name: Eel, faction: Tide, copies: 4}
zones: {supply: {ordered: false}, hand: {per: player}}
setup: |
  move cards where it.faction != Gear to supply
  for p in players: move first(out_of_play, 3) to p.hand
flow: |
  for p in players:
    p choose faction in [Ember, Tide]:
      move first(supply where it.faction == faction) to p.hand
score: count(me.hand where it.faction == Ember)
"""


def test_results_go_by_the_cards_that_were_gained(tmp_path):
    (path := tmp_path / "gains.yaml").write_text(GAINS)
    slow, fast = (
        playtest(plan_study(path, seats=["random"], backend=backend), 300, seed=1)
        for backend in ("interpreter", "native")
    )
    ember, tide = slow.settings[0].by_field
    assert fast.settings[0].by_field == (ember, tide)
    # Of the games with an Ember player, two in three have only one, who wins; in the third, two share the win.
    assert (ember.value, tide.value) == ("Ember", "Tide")
    assert (
        ember.win_share.low < 5 / 6 < ember.win_share.high
        and tide.win_share.low < 1 / 6 < tide.win_share.high
    )
    assert "may not be why they win" in " ".join(digest.closing(slow))


def test_the_games_that_are_advised_are_enough_and_not_far_too_many(report_on):
    few = report_on(300, pick=["Ash", "Birch"])
    (games,) = re.findall(r"For ± 3, play about --games (\d+)", few.next_steps[0].text)
    enough = report_on(int(games), pick=["Ash", "Birch"])
    assert enough.settings[0].seats[0].win_share.reach == pytest.approx(0.028, abs=0.002)
    assert enough.vaguest is None
    assert (
        enough.verdict.startswith("Balanced")
        and "Not judged: Cedar and Damson, which never played" in enough.verdict
    )
    assert "other numbers of players" in enough.not_judged


def test_a_fair_game_is_not_called_balanced_while_a_seat_could_be_far_from_fair(report_on):
    report = report_on(900, pick=["Ash", "Birch"])
    assert max(seat.win_share.high for seat in report.settings[0].seats) > 0.55
    assert report.verdict.startswith("Nothing uneven was found, but some ")


def test_no_games_are_advised_where_the_trainings_differ(report_on):
    (plain,) = report_on(300).settings
    wide = replace(plain, seats=tuple(replace(s, win_share=s.win_share.widened(0.3)) for s in plain.seats))
    found = vaguest([wide], [plain], (), 300)
    assert (found.games, found.could_be) == (None, pytest.approx(0.3))
