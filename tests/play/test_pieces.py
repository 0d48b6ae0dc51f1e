"""Families, grids, dice, twins and clues, at the table and in scenario tests."""

import re
import textwrap
from pathlib import Path

import pytest

import gamedef
from gamedef.table.news import news, since_last_move
from gamedef.table.results import as_json

DECK = "include: [standard-deck]\n"
DICE = """
    cards: [{name: Die, supply: 3, faces: 1..6}]
    zones: {tray: {shown: spread}, pot: {count: 2}}
    variables: {bet: {per: player, count: 2}, total: {}}
    setup: |
      create 3 "Die" in tray
      for n in 1..3: nth(tray, n).face = 7 - 2 * n
    flow: |
      seat(1) choose 2 kept in tray: total = sum(kept.face)
"""


def write(rules, head=""):
    Path("g.yaml").write_text(
        f"gamedef: 1\ngame: g\nplayers: 2\nscore: 0\n{head}{textwrap.dedent(rules)}", "utf-8"
    )
    return "g.yaml"


def rows(host, seat=1):
    host.draw(host.prompt(seat))
    drawn = host.window.out.getvalue().rpartition("\x1b[H\x1b[J")[2].splitlines()
    assert len(drawn) < 24 and max(map(len, drawn)) < 80
    return [" ".join(row.split()) for row in drawn]


def columns(first):
    return write(
        f"""
        zones: {{column: {{count: 7, keeps_facing: true}}}}
        setup: |
          move first(cards, {first}) to column[1] face up
          move first(out_of_play, 3) to column[3] face down
          move card("ace of spades") to column[3] face up
        flow: |
          seat(1) choose n in 1..2: shuffle column[n]
        """,
        DECK,
    )


def test_columns_stand_side_by_side(sit):
    drawn = rows(sit(columns(2)))
    at = drawn.index(" ".join(f"column {n}" for n in range(1, 8)))
    assert drawn[at + 1 : at + 3] == ["2♣ - [3 down] - - - -", "3♣ ace♠"]


def test_columns_too_tall_become_rows(sit):
    text = " ".join(rows(sit(columns(20))))
    assert "column 3: [3 down], ace♠" in text and "column 1: 2♣, 3♣," in text


@pytest.mark.parametrize(
    ("shown", "wanted"),
    [
        ("", [">1 (you) 2♣, 3♣, 4♣, [1 down]"]),
        (", shown: pile", [">1 (you) [face down] (top of 4, 1 down)"]),
        (", shown: rows of 2", ["your grid", "2♣ 3♣", "4♣ [ ]"]),
    ],
)
def test_how_a_zone_is_shown(sit, shown, wanted):
    rules = f"""
        zones: {{grid: {{per: player, keeps_facing: true{shown}}}}}
        setup: |
          move first(cards, 4) to seat(1).grid face up
          flip top(seat(1).grid)
        flow: |
          seat(1) choose n in 1..4: flip nth(seat(1).grid, n)
    """
    assert "\n".join(wanted) in "\n".join(rows(sit(write(rules, DECK))))


def test_dice_are_shown_and_picked_by_their_faces(sit):
    host = sit(write(DICE))
    assert {"tray: Die 5, Die 3, Die 1 total: 0", "1) Die #1 (5) 2) Die #2 (3) 3) Die #3 (1)"} <= set(
        rows(host)
    )
    host.prompt(1).answer("die 3")
    assert "So far: Die (3)." in rows(host) and host.session.state.history == [(1, "Die #2")]
    with pytest.raises(gamedef.IllegalMove):
        host.session.state.find_move("Die 2")


def test_what_is_picked_is_forgotten_when_the_choice_is_asked_again():
    rules = "variables: {n: {}}\nflow: |\n  repeat 2 times:\n    seat(1) choose 2 xs in 1..3: n += sum(xs)"
    state, seen = gamedef.load(write(rules, DECK), backend="interpreter").start(1), []
    for move in "1231":
        seen.append([term.value for term in state.view(1).chosen])
        assert state.view(2).chosen == ()
        state.apply(move)
    assert seen == [[], [1], [], [3]]


def test_twins_show_what_differs(sit):
    rules = """
        cards: [{name: Wolf, copies: 2}]
        zones: {field: {ordered: false}}
        variables: {damage: {per: card}, age: {per: card, default: 3}}
        setup: |
          move cards to field
          first(field).damage = 1
        flow: |
          seat(1) choose target in field: target.damage += 1
    """
    host = sit(write(rules))
    assert [item.text for item in host.prompt(1).menu.items] == ["Wolf #1 (damage 1)", "Wolf #2 (damage 0)"]
    assert host.session.state.find_move("Wolf damage 0").label == "Wolf #2"


def test_empty_zones_in_a_label(sit):
    rules = """
        zones: {left_pile: {}, right_pile: {}}
        actions:
          put:
            label: put the king on {pile}
            choose: {pile: "[left_pile, right_pile]"}
            do: move card("king of clubs") to pile
        flow: seat(1) act put
    """
    host = sit(write(rules, DECK))
    assert rows(host)[-1] == "1) the left pile 2) the right pile"
    assert (
        host.session.state.find_move("put the king on right pile").label == "put the king on the right pile"
    )
    host.prompt(1).answer("put the king on right pile")
    assert host.session.view(1).zone("right_pile").cards


@pytest.mark.parametrize(("name", "clue"), [("cost {cost}", "2 (no 3)"), ("{animal}", "2")])
def test_a_hand_is_said_to_lack_a_number_only_if_cards_are_called_by_it(sit, name, clue):
    animals = enumerate(["Ant", "Bee", "Cat"], 1)
    cards = [f"{{name: {name.format(cost=n, animal=each)}, cost: {n}, copies: 3}}" for n, each in animals]
    rules = f"""
        card: {{cost: {{type: number}}}}
        cards: [{", ".join(cards)}]
        zones: {{deck: {{seen_by: nobody}}, hand: {{per: player, seen_by: owner}}}}
        setup: |
          move cards where it.cost < 3 to deck
          shuffle deck
          draw 2 from deck to seat(2).hand
          move cards where it.cost == 3 to deck
          shuffle deck
        flow: |
          seat(1) choose n in 1..2: shuffle deck
    """
    assert f"2 (human) {clue}" in [row.replace(" 0 ", " ") for row in rows(sit(write(rules)))]


def test_what_announce_taught_is_shown(sit):
    rules = """
        card: {colour: {one_of: [red, green, blue]}, number: {min: 1, max: 4}}
        cards: [{name: "{colour} {number}", for_each: {colour: red..blue, number: 1..4}, copies: 3}]
        zones: {deck: {seen_by: nobody}, fan: {per: player, seen_by: others}, hand: {per: player, seen_by: owner}}
        setup: |
          move cards to deck
          shuffle deck
        flow: |
          if announce(top(seat(1).fan).colour == red): say "Red"
          if announce(first(seat(1).fan).number == 1): say "One"
          if announce(any(seat(2).hand where it.colour == blue)): say "Blue"
          seat(1) choose n in 1..2: shuffle deck
        abilities:
          - after: setup
            do: |
              move first(deck where it.name == "green 2") to seat(1).fan
              move first(deck where it.name == "red 3") to seat(1).fan
              move first(deck where it.colour == green, 2) to seat(2).hand
    """
    host = sit(write(rules))
    drawn, look = rows(host), host.prompt(1).answer("look").lines
    assert "Your fan: #1 red #2 not 1" in drawn and "2 (human) - 2 (no blue)" in drawn
    assert "  hand: 2 unknown (no blue)" in look


@pytest.mark.parametrize(
    ("choice", "told"),
    [
        ("for p in players:\n    p secretly", "Seats 1 and 2: a secret choice."),
        ("players together", "Choices are made at the same time, in secret."),
    ],
)
def test_secret_choices_are_one_line(sit, choice, told):
    rules = f"variables: {{n: {{logged: false}}}}\nflow: |\n  {choice} choose bid in 1..3: n += bid"
    Path(write(rules, DECK)).write_text(Path("g.yaml").read_text().replace("players: 2", "players: 3"))
    host = sit("g.yaml")
    host.session.submit(1, "1")
    host.session.submit(2, "2")
    assert [row for row in rows(host, 3) if "secret" in row] == [told]


@pytest.mark.parametrize("reacts", [False, True])
def test_a_reaction_is_unseen_unless_it_is_made(reacts):
    game = gamedef.load(
        "villains", packs=[Path(__file__).with_name("sheriff.yaml")], players=2, backend="interpreter"
    )
    for seed in range(50):
        state = game.start(seed, pick=["Jafar", "The Sheriff"])
        state.apply(
            next((m for m in state.legal_moves if m.label.endswith("on seat 1")), state.legal_moves[0])
        )
        if any(move.action == "loot" for move in state.legal_moves):
            break
    state.apply(state.legal_moves[0] if reacts else "pass")
    told = news(since_last_move(state.events(1), 1), 1)
    assert [who for who, text in told if "You draw" in text] == ["" if reacts else "You: "]
    assert any(who == "Seat 2: " for who, _ in told) == reacts
    assert [move["seat"] for move in as_json(state, seen_by=[1])["moves"]] == ([1, 2] if reacts else [1])


def scenario(cli, given, *lines, exits=0):
    test = f"tests:\n  - name: t\n    given: {given}\n" + "".join(f"    {line}\n" for line in lines)
    return cli("test", write(textwrap.dedent(DICE) + test), exits=exits).output


def test_members_and_faces_can_be_given(cli):
    given = '{tray: [Die showing 6, Die showing 6], pot 2: [Die showing 2], seat 2: {"bet[2]": 4}}'
    checks = '["total == 12", "top(pot[2]).face == 2", "seat(2).bet[2] == 4", "seat(2).bet[1] == 0", everyone wins]'
    scenario(cli, given, "moves: [Die 6, Die 6]", f"expect: {checks}")
    assert "won by seat 1 and seat 2" in scenario(
        cli, given, "moves: [Die 6, Die 6]", "expect: [nobody wins]", exits=1
    )


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ("{tray: [Die showing 7]}", "Die has no face `7`"),
        ("{Die: {face: 0}}", "Die has no face `0`"),
        ("{pot: []}", "`pot 1` or `pot 2`"),
        ('{"pot[3]": []}', "`pot 1` or `pot 2`"),
    ],
)
def test_what_can_not_be_given(cli, given, error):
    assert error in scenario(cli, given, "expect: [seat 1 to move]", exits=1)


def test_show_tells_of_families_dice_and_turn_hooks(cli):
    text = cli("show", write(DICE)).stdout
    assert "3 x Die (token; faces 1, 2, 3, 4, 5, 6)" in text and "turn (before or after only)" in text
    assert "pot (per game; seen by everyone; 2 of them)" in text


def test_show_leaves_out_only_the_fields_that_a_name_is_made_of(cli):
    cards = """
        card: {type: {}, size: {type: number}}
        cards: [{name: Pony Ride, type: ride, size: 2}, {name: ride of 3, type: ride, size: 3}]
        flow: end game
    """
    text = cli("show", write(cards)).stdout
    assert "Pony Ride (type ride; size 2)" in text and "ride of 3\n" in text


@pytest.mark.parametrize(("game", "players"), [("klondike", 1), ("golf", 4), ("ruins", 2), ("lanterns", 5)])
def test_every_card_that_is_laid_out_stays_on_the_screen(sit, game, players):
    host = sit(game, players)
    session = host.session
    while (seat := session.state.to_move) and len(session.state.history) < 80:
        view = session.view(seat)
        if len(session.state.history) % 8 == 7:
            table = "\n".join(rows(host, seat)).split("\n──")[0]
            for zone in view.zones:
                if zone.shown in ("spread", "rows") or (game, zone.name) == ("lanterns", "hand"):
                    for card in (card for card in zone.cards if card.seen):
                        forms = [
                            re.escape(host.painter.short(card).plain),
                            card.name.replace(" ", r"[\w ]* "),
                        ]
                        assert re.search("|".join(forms), table), table
        session.submit(seat, gamedef.RandomBot().choose(view))
