"""Whom the verdict blames, and the command that it advises."""

import re
import shlex
from dataclasses import replace

import pytest

from gamedef.playtest.analysis.findings import findings
from gamedef.playtest.output import digest
from gamedef.playtest.output.markdown import report_markdown
from gamedef.playtest.output.topics import by_topic
from gamedef.playtest.report import plan_study
from gamedef.playtest.results import Casual, Finding
from gamedef.playtest.running.baseline import Files
from gamedef.tuning.tune import plan_tuning

OPTIONS = "options: {boost: {default: 6, min: 0, max: 9}, volume: {default: 2, min: 0, max: 5}}\n"
ELM = """heroes:
  - name: Elm
    cards:
      - {name: Strike, worth: 1, effect: me.points += %s}
      - {name: Shout, abilities: [{after: use, in: hand, do: 'say "{volume}"'}]}
"""


@pytest.fixture
def advised(report_on):
    def run(games=300, **table):
        step = report_on(games, seats=["smart"], pick=["Elm"], **table).next_steps[0]
        return step.text, shlex.split(step.command)

    return run


def after(flag, words):
    return [words[at + 1] for at, word in enumerate(words) if word == flag]


@pytest.mark.parametrize("table", [{"options": {"extra/Boost": 7, "faces": 5}}, {"sweep": {"boost": [7]}}])
def test_the_number_to_blame_is_varied_though_it_was_set(advised, pack, table):
    text, words = advised(packs=[pack(OPTIONS + ELM % "boost")], **table)
    assert text.startswith("Weaken Strike.") and after("--vary", words) == ["boost=0..9"]
    assert after("--set", words) == (["faces=5"] if "options" in table else [])


def test_the_number_of_a_card_that_changes_nothing_is_not_varied(advised, pack):
    always = "abilities: [{modify: score, in: hand, if: actor == me, to: value + 6}]"
    text, words = advised(packs=[pack(OPTIONS + ELM.replace("worth: 1, effect: me.points += %s", always))])
    assert text.startswith("Weaken Strike. Under `options`") and after("--vary", words) == ["tweak=-3..3"]


def test_an_option_that_two_packs_have_is_named_with_its_pack(advised, pack, roll_off):
    packs = [pack(OPTIONS + ELM % "boost"), pack(OPTIONS, "other")]
    _, words = advised(packs=packs)
    assert after("--vary", words) == ["extra/boost=0..9"]
    assert len(plan_tuning(roll_off, after("--vary", words), packs=packs, backend="interpreter").numbers) == 1


def test_several_sizes_are_tuned_together_and_the_verdict_names_the_worst(report_on, giant):
    report = report_on(60, packs=[giant], players=[2, 3], pick=["Giant"])
    assert report.verdict == "Not balanced in any setting. At worst, Giant is too strong with (3 players)."
    assert after("--players", shlex.split(report.next_steps[0].command)) == ["2,3"]


def test_those_who_only_lose_to_a_giant_are_not_called_too_weak(report_on, giant):
    """With one face, the game's own heroes always tie."""
    report = report_on(400, packs=[giant], players=[4], options={"faces": 1})
    assert report.verdict == "Not balanced: Giant is too strong."
    first, *rest = (each.text for each in report.findings if each.kind == "group")
    assert first.startswith("Giant wins 100.0%") and len(rest) == 4
    assert all("Leaving Giant aside, it finishes ahead in 50% of its match-ups." in text for text in rest)


def test_a_group_that_loses_to_the_rest_as_well_is_still_too_weak(report_on, pack):
    both = pack("heroes: [{name: Giant, bonus: 10}, {name: Imp, bonus: -10}]")
    verdict = report_on(400, packs=[both], players=[4], options={"faces": 1}).verdict
    assert "Giant is too strong" in verdict and "Imp" in verdict.partition(";")[2]


def test_each_setting_has_its_first_findings_in_the_digest(report_on):
    kinds = ["group"] * 3 + ["seat"] * 3 + ["habit"] * 3
    found = [Finding(kind, label, (), f"{label}{n}") for label in "abc" for n, kind in enumerate(kinds)]
    shown = digest.findings(replace(report_on(1), findings=tuple(found)))
    assert shown == [*"a0 a1 a2 a3 b0 b1 b2 c0 c1 c2".split(), "And 17 more; --html FILE lists them all."]


# The first seat is two points ahead of the next, and so on; a die adds luck.
RACE = """gamedef: 1
game: race
players: {min: 2, max: 3}
variables: {fame: {per: player}}
flow: |
  for p in players: p.fame += random(1..6) - 2 * p.seat
score: me.fame
"""


@pytest.fixture
def race(tmp_path):
    def write(more=""):
        (path := tmp_path / "race.yaml").write_text(RACE + more)
        return path

    return write


@pytest.mark.parametrize("players", [2, 3])
def test_the_option_that_is_advised_can_be_added_as_written_and_evens_the_seats(report_on, race, players):
    step = report_on(300, game=race(), players=[players]).next_steps[0]
    _, option, _, line = re.findall("`(.*?)`", step.text)
    game = race(f"options:\n  {option}\nsetup: |\n  {line}\n")
    (number,) = plan_tuning(game, after("--vary", shlex.split(step.command)), backend="interpreter").numbers
    assert not report_on(300, game=game, players=[2, players], options={number.name: 2}).findings


@pytest.mark.parametrize(
    "setup",
    [
        "seat(2).fame = bonus",
        "first(players).fame = -bonus",
        "for p in players:\n    if p.seat > 1:\n      p.fame = bonus",
    ],
)
def test_an_option_that_favours_a_seat_is_the_one_to_vary(report_on, race, setup):
    options = "options: {bonus: {default: 0, min: 0, max: 5}, stake: {default: 1, min: 0, max: 5}}\n"
    game = race(f"{options}setup: |\n  {setup}\n  for q in players: q.fame += stake\n")
    assert after("--vary", shlex.split(report_on(300, game=game).next_steps[0].command)) == ["bonus=0..5"]


@pytest.mark.parametrize(("players", "seats_named"), [(2, {"1"}), (3, {"1", "2", "3"})])
def test_what_is_wrong_with_the_seats_is_said_once(report_on, race, players, seats_named):
    report = report_on(600, game=race(), players=[players])
    even = report_on(600, game=race("setup: 'for p in players: p.fame = 2 * p.seat'"), players=[players])
    settings = (replace(report.settings[0], casual=Casual("random", 600, even.settings[0].seats, ())),)
    study = plan_study(race(), players=[players], backend="interpreter")
    report = replace(report, settings=settings, findings=findings(settings, study))
    assert {"seat", "skill"} == {each.kind for each in report.findings} and len(report.findings) >= 4
    (told,) = by_topic(report)
    assert (
        set(re.findall(r"Seat (\d)", told.text)) == seats_named and told.text.count("depends on skill") == 1
    )
    assert report.verdict == "Not balanced: Seat 1 is too strong."


def test_a_page_that_is_being_written_is_not_suggested(report_on):
    report = report_on(2)
    assert "--html" in report_markdown(report) and "--html" not in report_markdown(report, "report.html")


def test_lists_that_were_named_are_named_again_in_commands(tmp_path):
    names = ("hunt", "tide", "frost", "corsairs", "bulwark")
    assert after("--decklist", Files("duel", (), None, names).words()) == list(names)
    for path in (paths := tuple(tmp_path / f"{name}.txt" for name in names)):
        path.touch()
    assert after("--decklist", Files("duel", (), None, paths).words()) == [str(tmp_path)]
    (tmp_path / "other.txt").touch()
    assert after("--decklist", Files("duel", (), None, paths).words()) == list(map(str, paths))
