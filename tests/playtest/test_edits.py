"""What `--baseline` says has been edited."""

from pathlib import Path

import pytest

from gamedef.definitions.loading import load_definition
from gamedef.playtest.running.edits import edits
from gamedef_cli.playtest_text import report_text

GAME = """\
gamedef: 1
game: brawl
players: {min: 2, max: 4, default: 2}
max_decisions: 50
options: {purse: {default: 3, max: 9}}
card: {might: {default: 0}, cost: {default: 1}, wage: {type: number, optional: true},
  effect: {type: script, optional: true}}
cards:
  - {name: Ash Brute, might: 9, cost: 3}
  - {name: Imp, copies: 2, effect: me.gold += 1}
groups: {heroes: {each: hero, per: player, fields: {knack: {default: 0}}}}
heroes:
  - {name: Oak, knack: 1, cards: [{name: Acorn, might: 2}]}
  - {name: Elm, abilities: [{modify: score, to: value + 5}]}
zones: {hand: {per: player, seen_by: owner}}
variables: {gold: {per: player, default: 0}}
define:
  price(card): card.cost
actions:
  play:
    choose: {card: me.hand}
    require: price(card) <= purse
    do: run card.effect
abilities:
  - {after: play, do: me.gold += 2}
  - {before: play, do: me.gold *= 2}
sides: {first: me.seat == 1, rest: true}
checks: [{require: purse > 0, why: Too poor.}]
strategies: {keen: {score: {play: card.might}}}
setup: move cards to seat(1).hand
flow: |
  repeat 2 times:
    seat(1) act play
  seat(2).gold += 4
score: me.gold
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.yaml").write_text(GAME)


@pytest.mark.parametrize(
    "old, new, told",
    [
        ("might: 9, cost: 3", "might: 4, cost: 2", "Ash Brute: might 9 → 4, cost 3 → 2"),
        ("copies: 2", "copies: 3", "Imp: copies 2 → 3"),
        ("me.gold += 1", "me.gold += 7", "Imp: effect `me.gold += 1` → `me.gold += 7`"),
        ("{name: Imp,", "{name: Imp, text: Hi.,", "Imp: text gains `Hi.`"),
        ("  - {name: Imp,", "  - {name: Elf}\n  - {name: Imp,", "Elf is new"),
        ("knack: 1", "knack: 0", "Oak: knack 1 → 0"),
        ("might: 2", "might: 1", "Oak/Acorn: might 2 → 1"),
        ("value + 5", "value + 6", "Elm: abilities modify score do `value + 5` → `value + 6`"),
        (
            "{name: Elm, abilities: [{modify: score, to: value + 5}]}",
            "{name: Elm}",
            "Elm: abilities modify score is gone",
        ),
        ("default: 3", "default: 4", "option purse: 3 → 4"),
        ("default: 3, max: 9", "default: 4, max: 8", "option purse: max 9 → 8, 3 → 4"),
        ("card: {might", "card: {heal: {default: 0}, might", "card field heal is new"),
        ("{name: Imp,", "{name: Imp, wage: 0,", "Imp: wage none → 0"),
        ("max: 9", "max: 8", "option purse: max 9 → 8"),
        ("max: 9", "max: 9, min: 0", "option purse: min none → 0"),
        ("might: {default: 0}", "might: {default: 0, max: 9}", "card field might: max none → 9"),
        ("knack: {default: 0}", "knack: {default: 0, max: 9}", "groups heroes: knack max none → 9"),
        ("seen_by: owner", "seen_by: nobody", "zone hand: seen_by `owner` → `nobody`"),
        ("zones: {", "zones: {pit: {}, ", "zone pit is new"),
        ("player, default: 0", "player, default: 5", "variable gold: default 0 → 5"),
        ("card.cost", "card.cost - 1", "define price(card): `card.cost` → `card.cost - 1`"),
        ("<= purse", "< purse", "action play: require 1 rule `price(card) <= purse` → `price(card) < purse`"),
        ("card: me.hand", "card: cards", "action play: choose card `me.hand` → `cards`"),
        ("{after: play,", "{after: play, if: purse > 1,", "ability after play: if gains `purse > 1`"),
        (
            "  - {after: play, do: me.gold += 2}\n  - {before: play, do: me.gold *= 2}",
            "  - {before: play, do: me.gold *= 2}\n  - {after: play, do: me.gold += 2}",
            "abilities: order [after play, before play] → [before play, after play]",
        ),
        ("me.seat == 1", "me.seat == 2", "sides: first if `me.seat == 1` → `me.seat == 2`"),
        ("purse > 0", "purse > 1", "check 1: require `purse > 0` → `purse > 1`"),
        ("card.might", "card.cost", "strategy keen: score play `card.might` → `card.cost`"),
        ("to seat(1)", "to seat(2)", "setup: `move cards to seat(1).hand` → `move cards to seat(2).hand`"),
        ("repeat 2", "repeat 3", "flow: `repeat 2 times:` → `repeat 3 times:`"),
        ("  seat(2).gold", "    seat(2).gold", "flow: indents `seat(2).gold += 4` differently"),
        ("  seat(2).gold += 4\n", "", "flow: loses `seat(2).gold += 4`"),
        ("score: me.gold", "score: -me.gold", "score: `me.gold` → `-me.gold`"),
        ("score: me.gold", "score: me.gold\nwinner: lowest", "winner: `highest` → `lowest`"),
        ("score: me.gold", "score: me.gold\nwins: me.gold > 1", "wins: gains `me.gold > 1`"),
        ("max_decisions: 50", "max_decisions: 60", "max_decisions: 50 → 60"),
        ("max: 4", "max: 3", "max_players: 4 → 3"),
    ],
)
def test_an_edit_is_told_with_what_it_was_and_is(old, new, told):
    assert GAME.count(old) == 1
    Path("new.yaml").write_text(GAME.replace(old, new))
    assert list(edits(load_definition("old.yaml"), load_definition("new.yaml"))) == [told]


def test_moving_a_file_and_spacing_it_out_are_no_edits():
    Path("elsewhere").mkdir()
    Path("elsewhere/new.yaml").write_text("# A note.\n" + GAME.replace("\n", "\n\n"))
    assert list(edits(load_definition("old.yaml"), load_definition("elsewhere/new.yaml"))) == []


def test_a_long_line_is_quoted_where_it_differs():
    for name, last in (("old.yaml", 1), ("new.yaml", 2)):
        Path(name).write_text(GAME.replace("score: me.gold", f"score: {'me.gold + ' * 30}{last}"))
    (told,) = edits(load_definition("old.yaml"), load_definition("new.yaml"))
    assert "+ 1` → `…" in told and told.endswith("+ 2`") and len(told) < 170


def test_the_report_lists_every_edit(report_on):
    cards = "".join(f"  - {{name: Elf {n}}}\n" for n in range(12))
    text = GAME.replace("cards:\n", f"cards:\n{cards}").replace("heroes:\n", "heroes:\n  - {name: Yew}\n")
    Path("new.yaml").write_text(text.replace("default: 2}", "default: 3}"))
    Path("old.yaml").write_text(GAME.replace("heroes:\n", "heroes:\n  - {name: Yew}\n"))
    told = " ".join(report_text(report_on(2, game="new.yaml", baseline="old.yaml"), 100).split())
    assert all(f"Elf {n} is new" in told for n in range(12)) and "players: 2 → 3" in told
