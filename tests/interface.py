"""What programs rely on in the command: its flags, its JSON keys, and the names that games offer to packs.

Each is a line of text, so that a release's lines can be stored and looked for in every later one.
"""

import contextlib
import json
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

from gamedef_cli.main import main

_PLAYTEST = "--games 40 --seed 1 --jobs 1 --backend interpreter"
_RUNS = [
    "list",
    "show evil-plans",
    "show villains",
    "run villains --seed 1 --save game.json",
    "replay game.json",
    "simulate villains --games 3 --seed 1 --jobs 1 --backend interpreter",
    "simulate broken.yaml",
    "validate broken.yaml",
    "test race.yaml",
    f"playtest race.yaml --pack giants.yaml --sweep faces=2,3 --seats smart --max-win-gap 5 {_PLAYTEST}",
    "playtest race.yaml --pack winds.yaml --seats random --games 150 --seed 1 --jobs 1 --backend interpreter",
    "build stable.yaml --against slow.txt --games 200 --seats random --seed 1 --jobs 1 --backend interpreter",
    f"tune race.yaml --vary faces=2..3 --goal seats --seats smart {_PLAYTEST}",
]
_FILES = {
    "broken.yaml": "gamedef: 1\ngame: broken\nplayers: 2\nflow: shuffle deck\nscore: 0\n",
    "giants.yaml": "gamedef: 1\npack: giants\nfor: race.yaml\nrunners: [{name: Giant, cards: [{name: Boots}]}]\n",
    "winds.yaml": "gamedef: 1\npack: winds\nfor: race.yaml\n"
    "cards: [{name: Gust, abilities: [{modify: score, in: [road, done], to: value + me.seat}]}]\n",
    "slow.txt": "2 Goat",
    "stable.yaml": """
gamedef: 1
game: stable
players: 2
card: {speed: {min: 0, max: 2}}
cards: [{name: Goat, speed: 1}, {name: Horse, speed: 2}]
groups: {decks: {each: deck, per: player}}
checks: [{for: d in decks, require: count(d.cards) == 2, why: A deck has 2 cards.}]
flow: end game
score: sum(me.deck.cards.speed)
""",
    "race.yaml": """
gamedef: 1
game: race
players: 2
options: {faces: {default: 2, min: 1}}
groups:
  runners: {each: runner, per: player}
  tracks: {each: track, draw: 1}
runners: [{name: Hare}, {name: Tortoise}]
tracks: [{name: Sand}, {name: Grass}]
cards: [{name: Step, copies: 2}, {name: Leap, copies: 2}]
zones: {road: {}, done: {}}
variables: {miles: {per: player}}
setup: move cards to road
flow: |
  for player in players:
    player choose card in road:
      move card to done
      player.miles += random(1..faces)
score: me.miles + 9 * count(me.runner.cards)
strategies: {keen: {score: {card: 1}}}
smart: keen
tests: [{name: wrong, expect: [count(road) == 0]}]
""",
}
_OFFERED = ("options", "card_fields", "group_fields", "zones", "variables", "hooks")


def flags():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    for name, command in {"gamedef": main, **commands}.items():
        yield f"command {name}"
        for place, parameter in enumerate(p for p in command.params if isinstance(p, click.Argument)):
            yield f"command {name} argument {place + 1}"
            yield from (f"command {name} argument {place + 1} {each}" for each in _choices(parameter))
        for option in (p for p in command.params if isinstance(p, click.Option)):
            for flag in option.opts + option.secondary_opts:
                yield f"command {name} {flag}" if option.is_flag else f"command {name} {flag} VALUE"
                yield from (f"command {name} {flag} {choice}" for choice in _choices(option))
                if option.multiple:
                    yield f"command {name} {flag} repeats"


def _choices(parameter):
    return getattr(parameter.type, "choices", ())


def keys():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in _FILES.items():
            Path(name).write_text(text)
        for run in map(str.split, _RUNS):
            yield from _paths(f"json {run[0]} ", as_json(*run))


def _paths(path, value):
    match value:
        case dict():
            for key, inner in value.items():
                yield from _paths(f"{path}.{key}", inner)
        case list():
            yield f"{path} list"
            for inner in value:
                yield from _paths(f"{path}[]", inner)
        case bool():
            yield f"{path} truth"
        case int() | float():
            yield f"{path} number"
        case str():
            yield f"{path} text"
    if not path.endswith(" "):
        yield path


def names():
    for game in as_json("list")["games"]:
        start, shown = f"game {game['name']}", as_json("show", game["name"])
        yield from (f"{start} players {n}" for n in range(game["players"]["min"], game["players"]["max"] + 1))
        yield from (f"{start} pack {pack['name']}" for pack in game["packs"])
        yield from (f"{start} bot {bot}" for bot in shown["bots"])
        yield from (f"{start} {group['family']} {group['name']}" for group in shown["groups"])
        for section in _OFFERED:
            for entry in shown[section]:
                line = f"{start} {section} {entry['name']}"
                if section == "hooks":
                    line += f"({', '.join(entry['parameters'])})"
                    yield from (f"{line} {ability}" for ability in entry["abilities"])
                yield f"{line} per {entry['per']}" if "per" in entry else line


def as_json(*words):
    result = CliRunner().invoke(main, [*map(str, words), "--format", "json"], catch_exceptions=False)
    assert result.stdout, result.stderr
    return json.loads(result.stdout)


def stored():
    paths = (Path(__file__).parent / "releases").glob("*/interface.txt")
    return {line for path in paths for line in path.read_text("utf-8").splitlines()}


def describe():
    """The lines that no release has stored, and no other line implies."""
    lines = sorted({*flags(), *keys(), *names()})
    implied = {line.rpartition(mark)[0] for line in lines for mark in " .["}
    return sorted(set(lines) - implied - stored())


if __name__ == "__main__":
    print(*describe(), sep="\n")
