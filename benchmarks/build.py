"""Builds a list for Duel with default settings, and has other bots play it against each list that Duel ships.

python benchmarks/build.py [--seed N] [--jobs N] [--bots search,smart] [--games N] [--cards N] [--search-games N]

Nothing is cached beforehand. The aim is 65% against each list, found within five minutes on two cores.
`--cards` adds so many generated cards, a third of them with scripts. Among them, by the seed, are a Titan that is
far too strong and a Slug that is useless. For growth, run it with ten times the `--cards` and `--search-games`.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import yaml

from gamedef.definitions.files.headers import shipped_games

RULES = (
    {"effect": "draw_cards(1)"},
    {"effect": "choose target in foe.field:\n  target.damage += N"},
    {"effect": "top(foe.throne).damage += N"},
    {"effect": "for creature in me.field:\n  creature.boost += N"},
    {"abilities": [{"before": "dies", "in": "field", "if": "card == this", "do": "top(foe.throne).damage += N"}]},
    {"abilities": [{"modify": "power_of", "in": "field", "if": "card == this and not me.hand", "to": "value + N"}]},
)  # fmt: skip


def generated_game(cards: int, seed: int, folder: Path) -> Path:
    """Duel, with more cards in its library."""
    random, made = Random(seed), []
    for number in range(cards - 2):
        cost, has_rule = random.randint(1, 7), number % 3 == 0
        points = 2 * cost + random.randint(-1, 1) - has_rule
        power = random.randint(points // 3, max(2 * points // 3, 0))
        card = {"name": f"Beast {number}", "cost": cost, "power": power, "health": max(points - power, 1)}
        rule = json.dumps(random.choice(RULES)).replace("N", str(random.randint(1, 3)))
        made.append(card | (json.loads(rule) if has_rule else {"taunt": random.random() < 0.15}))
    made += [{"name": "Titan", "cost": 2, "power": 6, "health": 6}, {"name": "Slug", "cost": 6, "health": 1}]
    made = [card | {"kind": "creature"} for card in random.sample(made, len(made))]
    source = shipped_games()["duel"]
    for part in ("packs", "lists"):
        shutil.copytree(source.parent / part / "duel", folder / part / "duel")
    pack = {"gamedef": 1, "pack": "beasts", "for": "made.yaml", "cards": made}
    (folder / "beasts.yaml").write_text(json.dumps(pack, indent=1), encoding="utf-8")
    game = yaml.safe_load(source.read_text(encoding="utf-8"))
    game["library"].append("beasts.yaml")
    (path := folder / "made.yaml").write_text(yaml.safe_dump(game, sort_keys=False), encoding="utf-8")
    for each in folder.glob("*/duel/*"):
        text = each.read_text(encoding="utf-8")
        each.write_text(text.replace("for: duel", "for: ../../made.yaml"), encoding="utf-8")
    return path


def run(*words: object) -> Any:
    line = [sys.executable, "-m", "gamedef_cli", *map(str, words), "--format", "json"]
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--bots", default="search")
    parser.add_argument("--games", type=int, default=200, help="for each list, bot and seat")
    parser.add_argument("--cards", type=int, default=0)
    parser.add_argument("--search-games", type=int)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ["GAMEDEF_CACHE"] = str(Path(name, "cache"))
        best = Path(name, "best.yaml")
        game = generated_game(flags.cards, flags.seed, Path(name)) if flags.cards else "duel"
        table = [game, "--jobs", flags.jobs]
        effort = ["--games", flags.search_games] if flags.search_games else []
        began = time.perf_counter()
        found = run("build", *table, *effort, "--seed", flags.seed, "-o", best)
        seconds, used = time.perf_counter() - began, os.times().children_user + os.times().children_system
        print(f"{seconds:.0f} s, {used:.0f} s of the processor, {found['games']:,} games: {found['verdict']}")
        print(", ".join(f"{count} {card}" for card, count in found["cards"].items()))
        for each in found["against"]:
            shares = [f"{each['win_share']['value']:.0%} under {found['bot']}"]
            for bot in filter(None, flags.bots.split(",")):
                play = ["simulate", *table, "--decklist", best, "--seats", bot, "--games", flags.games]
                won = 0
                for seat, pick in enumerate((f"best,{each['name']}", f"{each['name']},best")):
                    seats = run(*play, "--pick", pick, "--seed", flags.seed + 1)["seats"]
                    won += seats[seat]["win_share"] / 2
                shares.append(f"{won:.0%} under {bot}")
            print(f"Against {each['name']}: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main()
