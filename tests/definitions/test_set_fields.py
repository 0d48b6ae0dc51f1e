"""`--set` and `--sweep` on the numbers of cards and groups. A player scores the sum of their cards."""

import json
import pickle
from pathlib import Path

import pytest

import gamedef
from command_line import run
from gamedef.definitions.loading import load_definition
from gamedef.definitions.model import all_kinds
from gamedef.tuning.numbers import numbers_to_vary

GAME = """
gamedef: 1
game: sums
players: 2
options:
  bonus: {default: 0, min: 0, max: 9}
card:
  might: {min: 0, max: 9, default: 1}
  size: {by: might, 0..4: 1, 5..9: 2, default: 0}
groups:
  clans: {each: clan, per: player, fields: {start: {type: number, list: true}}}
clans:
  - name: North
    start: [0, 0]
    cards:
      - {name: Wolf, might: 2, text: "Has {might}.", art: wolf.png}
      - {name: "Cub {n}", for_each: {n: 1..2}}
      - {name: Elder, might: 0}
  - {name: South, start: [0, 0], cards: [{name: Bear, might: 5}, {name: Elder, might: 0}]}
cards: cards.csv
zones:
  pile: {}
flow: |
  seat(1) choose n in 1..2: shuffle pile
score: sum(me.clan.cards.might) + sum(me.clan.start) + bonus
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.yaml").write_text(GAME)
    Path("cards.csv").write_text("name,might\nStone,\nStick,3\n")
    Path("wolf.png").touch()


def cli(words):
    return run(*(word.replace("~", " ") for word in words.split()))


def scores(words):
    run = "run g.yaml --headless --seats random --pick North,South --format json"
    return json.loads(cli(f"{run} {words}").stdout)["scores"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--set wolf.might=7 --set bonus=1", [10, 6]),
        ("--set Cub~2.might=4", [7, 5]),
        ("--set South/Elder.might=3 --set Wolf.copies=3", [8, 8]),
        ("--set North.start[1]=10 --set North.start[2]=20", [34, 5]),
    ],
)
def test_only_the_number_named_changes(words, expected):
    assert scores(words) == expected


def test_text_and_looked_up_fields_follow_and_the_picture_stays():
    table = load_definition("g.yaml", options={"Wolf.might": 7, "Stone.might": 4})
    cards = {card.name: card for card in all_kinds(table)}
    assert (cards["Wolf"].text, cards["Wolf"].fields["size"]) == ("Has 7.", 2)
    assert Path(cards["Wolf"].art).name == "wolf.png"
    assert (cards["Stone"].fields["might"], cards["Stick"].fields["might"]) == (4, 3)


def test_a_save_holds_the_changed_card():
    scores("--set Wolf.might=7 --save s.json")
    Path("g.yaml").unlink()
    assert json.loads(cli("replay s.json --format json").stdout)["scores"] == [9, 5]


def test_the_change_travels_with_the_game_as_to_a_cluster():
    packed = pickle.dumps(gamedef.load("g.yaml", options={"Wolf.might": 7}))
    Path("g.yaml").unlink()
    assert pickle.loads(packed).start(1, ["North", "South"]).scores() == (9, 5)


def test_a_sweep_plays_each_value():
    words = "--sweep Wolf.might=2,5 --set Bear.might=6 --games 20 --seats random --backend interpreter"
    settings = json.loads(cli(f"playtest g.yaml {words} --seed 1 --format json").stdout)["settings"]
    north = [each["win_share"]["value"] for m in settings for each in m["groups"] if each["name"] == "North"]
    assert north == [0, 1]
    assert [m["options"] for m in settings] == [{"Wolf.might": "2"}, {"Wolf.might": "5"}]


def test_a_card_changes_in_every_list_that_holds_it():
    table = load_definition("duel", options={"Wolf.cost": 9})
    assert [card.fields["cost"] for card in all_kinds(table) if card.name == "Wolf"] == [9, 9]
    with pytest.raises(gamedef.UsageError, match="a deck list gives it"):
        load_definition("duel", options={"Swarm/Wolf.copies": 1})


def test_a_number_that_is_set_is_not_varied_and_others_keep_their_place_in_the_file():
    table = load_definition("g.yaml", options={"Wolf.might": 7})
    with pytest.raises(gamedef.UsageError, match="both set and varied"):
        numbers_to_vary(table, ["North/Wolf.might=1..3"])
    (bear,) = numbers_to_vary(table, ["Bear.might=1..3"])
    assert (bear.span.file.text, bear.span.source) == (GAME, "5")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("show g.yaml --set Wolff.might=1", "Did you mean `Wolf.might`?"),
        ("playtest g.yaml --sweep Wolf.mihgt=1,2", "Did you mean `Wolf.might`?"),
        ("show g.yaml --set Elder.might=1", "sums/North/Elder.might"),
        ("show g.yaml --set Wolf.might=10", "at most 9"),
        ("show g.yaml --set Wolf.might=lots", "needs a whole number"),
        ("show g.yaml --set Wolf.might=1 --set North/Wolf.might=3", "are one number"),
    ],
)
def test_a_mistake_is_explained(words, said):
    result = cli(words)
    assert result.exit_code == 2
    assert said in result.stderr
