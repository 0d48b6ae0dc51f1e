"""What a save holds, and that no damage to it gets further than a clear error."""

import json
import pickle
import random
from pathlib import Path

import pytest
import xlsxwriter

import gamedef
from gamedef import GameError, PlayError, Session
from gamedef.pipeline import saved_game, saved_rules
from gamedef.runtime import labels
from shipped import RELEASES, every_game

GAME = """gamedef: 1
game: thieves
players: 2
cards: [{name: Gem, copies: 2}, {name: Dud}]
zones:
  bag: {seen_by: nobody}
  loot: {per: player}
setup: |
  move cards to bag
  shuffle bag
flow: |
  seat(1) choose card in bag:
    move card to seat(1).loot
  seat(2) choose share in 0..1:
    say "Each gets {6 // share}."
score: count(me.loot)
"""


def started(text=GAME):
    Path("thieves.yaml").write_text(text)
    return Session(gamedef.load("thieves.yaml", backend="interpreter"), "human", seed=1, save_to="game.json")


@pytest.mark.parametrize("name", every_game("duel", "villains"))
def test_saved_rules_compile_to_the_same_code(name):
    game = gamedef.load(name, backend="interpreter")
    again = saved_game(saved_rules(game.definition), "interpreter")
    assert again.engine.code == game.engine.code
    assert again.start(1).view(1).to_json() == game.start(1).view(1).to_json()


def test_a_blind_pick_is_a_zone_and_a_place():
    session = started()
    session.submit(1, "card 2 of the bag")
    session.submit(2, "1")
    assert json.loads(Path("game.json").read_text())["moves"] == [
        {"seat": 1, "action": "card", "args": {"card": {"zone": "bag", "place": 2}}},
        {"seat": 2, "action": "share", "args": {"share": 1}},
    ]


@pytest.mark.parametrize("old", [False, True])
def test_a_save_outlives_the_wording_of_its_moves(monkeypatch, old):
    session = started()
    session.submit(1, "card 2 of the bag")
    path = RELEASES / "1/saves/relies-on-first-wording.json" if old else "game.json"
    before = Session.resume(path, keep=False).state
    monkeypatch.setattr(labels._Draft, "_name", lambda *args: "something")
    after = Session.resume(path, keep=False).state
    assert after.history != before.history and after.view(None).zones == before.view(None).zones


def test_a_fault_in_a_resumed_game_points_at_the_authors_line():
    started().submit(1, "card 1 of the bag")
    session = Session.resume("game.json")
    with pytest.raises(PlayError) as caught:
        session.submit(2, "0")
    session.save()
    span = caught.value.diagnostics[0].span
    assert span.file.path == "thieves.yaml" and span.line == 15
    assert span.file.line_text(span.line) == GAME.splitlines()[14]
    with pytest.raises(PlayError, match="divides by zero"):
        Session.resume("game.json")


def test_a_save_holds_only_what_the_game_uses(tmp_path):
    with xlsxwriter.Workbook("cards.xlsx") as book:
        book.add_worksheet("Cards").write_column(0, 0, ["name", "Gem", "Dud"])
        (secret := book.add_worksheet("Plans")).write_column(0, 0, ["name", "Unreleased"])
        secret.hide()
    text = GAME.replace("[{name: Gem, copies: 2}, {name: Dud}]", "cards.xlsx  # Confidential")
    started(text).save()
    saved = Path("game.json").read_text()
    assert "Gem" in saved and not any(word in saved for word in ("Unreleased", "Confidential", tmp_path.name))


def test_a_resumed_game_can_be_sent_to_another_process():
    started().submit(1, "card 1 of the bag")
    state = Session.resume("game.json").state
    assert pickle.loads(pickle.dumps(state)).view(None).zones == state.view(None).zones


def test_an_old_save_is_rewritten_only_by_a_move(cli):
    old = json.loads((RELEASES / "1/saves/kuhn-poker.json").read_text())
    Path("old.json").write_text(text := json.dumps(old | {"seats": ["human", "human"], "moves": []}))
    cli("run", "--resume", "old.json", typed=["quit"])
    assert Path("old.json").read_text() == text
    cli("run", "--resume", "old.json", typed=["bet"])
    assert json.loads(Path("old.json").read_text())["gamedef_save"] == 2
    assert Session.resume("old.json").state.history == [(1, "bet")] and len(list(Path().iterdir())) == 1


def places_in(data):
    keys = range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
    for key in keys:
        yield data, key
        yield from places_in(data[key])


@pytest.mark.parametrize(
    ("name", "tries"),
    [("kuhn-poker", 100), *(pytest.param(n, 200, marks=pytest.mark.long) for n in ("duel", "who-am-i"))],
)
def test_any_damage_gives_a_game_or_an_error(cli, name, tries):
    cli("run", name, "--seed", 1, "--save", "game.json", "--backend", "interpreter")
    text, luck, refused = Path("game.json").read_text(), random.Random(1), 0
    for _ in range(tries):
        holder, key = luck.choice(list(places_in(data := json.loads(text))))
        holder[key] = luck.choice(
            [None, -1, 0, 10**12, True, 1.5, "", "x", "\x1b[2J", "a:9999999999:1", [], {}]
        )
        if luck.random() < 0.3:
            del holder[key]
        Path("game.json").write_text(json.dumps(data))
        try:
            session = Session.resume("game.json", seats="random", backend="interpreter")
            assert "\\u001b" not in json.dumps(session.view(1).to_json())
        except GameError:
            refused += 1
    assert refused > tries // 2
