"""Expected values are worked out from the dice of roll-off.yaml."""

from dataclasses import replace
from threading import Event

import pytest

from gamedef.batches import runner
from gamedef.compiled.batches import Record
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.running.game_measures import measured
from gamedef.playtest.running.run_study import count_batch


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high and estimate.reach < 0.15


def named(things, name):
    return next(thing for thing in things if thing.name == name)


def kinds(report):
    return [finding.kind for finding in report.findings]


def test_two_dice(report_on):
    report = report_on(1500)
    [found] = report.settings
    assert report.findings == ()
    assert holds(found.ties, 1 / 6)
    assert found.margin.mean == pytest.approx(35 / 18, abs=0.12)
    assert all(holds(each.win_share, 0.5) for each in (*found.seats, *found.groups))
    assert found.seats[0].score.mean == pytest.approx(3.5, abs=0.15)
    assert found.seats[0].score.sd == pytest.approx((35 / 12) ** 0.5, abs=0.06)
    assert sum(group.games for group in found.groups) == 3000
    assert sum(pair.games for pair in found.match_ups) == 1500
    assert (found.decisions.mean, found.turns.mean, found.branching) == (2, 2, 1)
    assert found.choices_per_turn.mean == found.shut_outs.value == found.unfinished.value == 0
    assert [score for score, _ in found.histograms.scores] == [1, 2, 3, 4, 5, 6]
    assert found.histograms.decisions == ((2, 1500),)


def test_a_bonus_of_one_shows_in_the_share_and_the_match_up(report_on, pack):
    report = report_on(800, packs=[pack("heroes: [{name: Elm, bonus: 1}]")], pick=["Elm", "Ash"])
    [found] = report.settings
    assert holds(named(found.groups, "Elm").win_share, 47 / 72)
    [pair] = found.match_ups
    assert (pair.group, pair.against, pair.games) == ("Elm", "Ash", 800) and holds(pair.ahead, 47 / 72)
    assert all(holds(seat.win_share, 0.5) for seat in found.seats), "picks move round the table"
    assert "match-up" not in kinds(report), "the finding on Elm has said it"


def test_a_lopsided_match_up_is_found_among_fair_groups(report_on, pack):
    circle = pack("""
        abilities:
          - modify: score
            to: value + (10 if "Ash" == me.hero.name and me.left.hero.name == "Birch" else 0)
          - modify: score
            to: value + (10 if "Birch" == me.hero.name and me.left.hero.name == "Cedar" else 0)
          - modify: score
            to: value + (10 if "Cedar" == me.hero.name and me.left.hero.name == "Ash" else 0)
    """)
    found = [f.subjects for f in report_on(400, packs=[circle]).findings if f.kind in ("match-up", "group")]
    assert sorted(found) == [("Ash", "Birch"), ("Birch", "Cedar"), ("Cedar", "Ash")]


def test_a_sweep_finds_the_head_start(report_on):
    report = report_on(600, sweep={"head_start": [0, 1]})
    fair, unfair = report.settings
    assert holds(fair.seats[0].win_share, 0.5) and holds(unfair.seats[0].win_share, 47 / 72)
    assert {finding.setting for finding in report.findings} == {"head_start=1"}
    assert sorted(kinds(report)) == ["seat", "seat", "sweep"]
    assert holds(next(c.change for c in unfair.versus_first if c.of == "Seat 1"), 11 / 72)


def test_the_impact_of_a_pack_is_measured_on_the_same_dice(report_on, pack):
    report = report_on(100, packs=[pack("abilities: [{modify: score, to: value + 2}]")])
    changes = {change.of or change.measure: change for change in report.settings[0].pack_impact}
    assert changes["score"].change.value == pytest.approx(2)
    assert changes["score"].change.reach < 0.05, "unpaired, it would be about 0.6"
    assert changes["Ash"].before == changes["Ash"].after
    [finding] = report.findings
    assert finding.kind == "pack" and "adding extra takes mean score from" in finding.text


def test_a_finding_says_what_was_unfair_before_the_pack(report_on, giant):
    report = report_on(150, packs=[giant], options={"head_start": 100})
    [first] = [finding.text for finding in report.findings if finding.subjects == ("Seat 1",)]
    assert first.endswith("a fair share is 50%. Without the pack it won 100%.")


def test_a_packs_own_option_is_left_out_of_the_game_without_it(report_on, pack):
    tax = pack("options: {tax: {default: 0}}\nabilities: [{modify: score, to: value - tax}]")
    report = report_on(40, packs=[tax], sweep={"tax": [1, 3]})
    changes = [c.change.value for m in report.settings for c in m.pack_impact if c.measure == "score"]
    assert changes == pytest.approx([-1, -3])


def test_a_table_that_needs_the_pack_gets_a_note_in_place_of_an_impact(report_on, pack):
    bold = pack("actions: {rest: {offered_with: use}}\nstrategies: {bold: {score: {rest: 1}}}")
    report = report_on(10, packs=[bold], seats=["bold"])
    assert report.settings[0].pack_impact == () and "`rest`" in report.notes[0]


CARDS = """
    heroes:
      - name: Elm
        cards:
          - {name: Strike, worth: 10, effect: me.points += 1}
          - {name: Trip, worth: -1}
          - {name: Locked, allowed: false}
"""


def test_cards_that_are_played_shunned_and_never_playable(report_on, pack):
    report = report_on(700, packs=[pack(CARDS)], seats=["smart"], pick=["Elm"])
    cards = [card for card in report.settings[0].cards if card.group == "Elm"]
    assert {c.name: (c.playable.rate, c.played.rate, c.fired.rate, c.dead) for c in cards} == {
        "Rest": (1, 0, 0, True),
        "Strike": (1, 1, 1, False),
        "Trip": (1, 0, 0, True),
        "Locked": (0, 0, 0, True),
    }
    assert named(cards, "Strike").played.win_share.value == 1
    dead = [finding.subjects for finding in report.findings if finding.kind == "dead-cards"]
    assert dead == [("Elm/Locked",), ("Elm/Rest", "Elm/Trip")]


def test_a_card_that_the_bots_shun_for_no_reason_is_not_called_dead(report_on, pack):
    """By its script, Gem is the better card, though its `worth` puts the strategy off."""
    cards = "[{name: Coin, worth: 1}, {name: Gem, effect: me.points += 3}, {name: Trap, worth: -9}]"
    report = report_on(
        700, packs=[pack(f"heroes: [{{name: Elm, cards: {cards}}}]")], seats=["smart"], pick=["Elm"]
    )
    gem, trap = (named(report.settings[0].cards, name) for name in ("Gem", "Trap"))
    assert (gem.played.rate, gem.dead, trap.played.rate, trap.dead) == (0, False, 0, True)


def test_a_few_games_do_not_make_a_card_dead(report_on, pack):
    assert "dead-cards" not in kinds(report_on(50, packs=[pack(CARDS)], seats=["smart"], pick=["Elm"]))


def test_skill_and_luck(report_on, roll_off, tmp_path):
    skilful = tmp_path / "skilful.yaml"
    skilful.write_text(
        roll_off.read_text().replace("- name: Rest", "- name: Rest\n      - {name: Hit, worth: 9}")
    )
    [lone] = report_on(1600, game=skilful, seats=["smart"]).settings[0].skill
    # The random player misses Hit half the time and loses; otherwise the dice decide.
    assert (lone.bot, lone.against, lone.games) == ("smart", ("random",), 200) and holds(lone.win_share, 0.75)
    mixed = report_on(600, game=skilful, seats=["smart", "random"])
    assert holds(mixed.settings[0].skill[1].win_share, 0.25) and mixed.findings == ()
    assert kinds(report_on(2000, seats=["smart", "random"])) == ["luck"]


def test_partners_are_not_a_tie(report_on):
    report = report_on(600, players=[4], options={"partners": True})
    assert report.settings[0].side_size == 2 and report.findings == ()
    assert holds(report.settings[0].ties, 146 / 1296), "the chance that two pairs of dice have equal sums"


def test_many_ties_are_a_finding(report_on):
    assert kinds(report_on(200, options={"faces": 2})) == ["ties"]


def test_unfinished_games_are_counted_and_left_out_of_the_shares(report_on):
    report = report_on(400, options={"stall": True})
    [found] = report.settings
    assert holds(found.unfinished, 1 / 6) and kinds(report)[0] == "unfinished"
    assert sum(seat.win_share.value for seat in found.seats) == pytest.approx(1)
    assert found.finished == round(400 * (1 - found.unfinished.value))


def measures_of(game, scores, winners):
    """Ash, Birch and Cedar sit in that order."""
    lineup = plan_study(game, players=[len(scores)]).settings[0].lineup
    record = Record(0, tuple(range(len(scores))), scores, winners, 1, (), True, 9, 9, 3, 3, 0)
    return {key: column.values.item() for key, column in measured(lineup, [record])[0].items()}


@pytest.mark.parametrize(
    "scores, winners, shut_out",
    [((7, 0), (1,), True), ((6, 1), (1,), False), ((1, 0), (1,), False), ((3, 3), (1, 2), False)],
)
def test_shut_outs(roll_off, scores, winners, shut_out):
    assert measures_of(roll_off, scores, winners)["shut_out",] == shut_out


def test_where_the_lowest_score_wins_lower_is_ahead(roll_off, tmp_path):
    golf = tmp_path / "golf.yaml"
    golf.write_text(roll_off.read_text() + "winner: lowest\n")
    values = measures_of(golf, (2, 9, 5), (1,))
    assert values["margin", 1] == 3
    assert (values["ahead", 0, "Ash", "Birch"], values["ahead", 0, "Birch", "Cedar"]) == (2, 0)
    assert ("shut_out",) not in values


def test_totals_do_not_grow_with_the_games(roll_off):
    settings = plan_study(roll_off, seats=["random"], options={"faces": 2}, backend="interpreter").settings
    few, many = (count_batch(settings, 1, range(count), Event())[0, "main"] for count in (60, 300))
    assert (few.sums.keys(), few.counts.keys()) == (many.sums.keys(), many.counts.keys())


def same(report):
    return replace(report, seconds=0, stopped_by="games")


@pytest.fixture
def study(roll_off, giant):
    return plan_study(roll_off, packs=[giant], players=[2, 3], backend="interpreter")


def test_results_do_not_depend_on_jobs_or_batches(study, monkeypatch):
    whole = playtest(study, 70, seed=5)
    monkeypatch.setattr(runner, "MAX_BATCH", 3)
    assert same(playtest(study, 70, seed=5, jobs=3)) == same(whole)
    assert playtest(study, 70, seed=6).settings != whole.settings


def test_a_run_that_time_stopped_can_be_repeated(study):
    timed = playtest(study, seconds=0.2, jobs=2)
    assert timed.stopped_by == "time"
    assert same(playtest(study, timed.games, seed=timed.seed)) == same(timed)


def test_an_interrupted_run_can_be_repeated(study):
    def interrupt(games, done):
        if games > 10:
            raise KeyboardInterrupt

    partial = playtest(study, 10**9, jobs=2, progress=interrupt)
    assert partial.stopped_by == "interrupt"
    assert same(playtest(study, partial.games, seed=partial.seed)) == same(partial)
