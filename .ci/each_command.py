"""Runs each of gamedef's commands once, in an empty folder, on any system. It needs none of the test tools."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from gamedef_cli.main import main

GAMEDEF = [sys.executable, "-c", "from gamedef_cli.main import main; main()"]
QUICK = "--seats random --backend interpreter --jobs 1 --seed 1"
COMMANDS = f"""
list
show hearts
explain unknown-name
schema pack
new game mine.yaml
new game sheet.yaml --from cards.csv
validate mine.yaml --games 5 --jobs 1
test mine.yaml
compile mine.yaml --emit ir
run mine.yaml --headless --seats random --save one.save.json
replay one.save.json
simulate mine.yaml --games 100 --seats random --jobs 2
playtest mine.yaml --games 20 {QUICK} --html report.html
tune race.yaml --decklist slow.txt --decklist slow.txt --vary lead=0..2 --seats random --jobs 1 --seed 1
build race.yaml --against slow.txt --games 200 {QUICK} -o best.txt
print mine.yaml
print cards.csv --as tts --dpi 30 -o table
"""
SERVE = "serve mine.yaml --host 127.0.0.1 --port 0 --no-open --saves tables"
RACE = """
gamedef: 1
game: race
players: 2
options: {lead: {min: 0, max: 2, default: 2}}
cards: [{name: Goat, speed: 1}, {name: Horse, speed: 2}]
card: {speed: {min: 0, max: 2}}
groups: {decks: {each: deck, per: player}}
checks: [{for: d in decks, require: count(d.cards) == 2, why: A deck has 2 cards.}]
variables: {luck: {per: player, default: 0}}
flow: |
  for p in players:
    p.luck = random([1, 2, 3, 4])
  end game
score: sum(me.deck.cards.speed) + me.luck + lead * (me.seat - 1)
"""
EXTRAS = {
    "distributed": "import distributed, gamedef\n"
    "here = dict(host='127.0.0.1', protocol='tcp', dashboard_address=None)\n"
    "with distributed.LocalCluster(n_workers=1, processes=False, **here) as own:\n"
    "    gamedef.simulate(gamedef.load('mine.yaml'), 10, seats='random', cluster=own.scheduler_address)",
    "pettingzoo": "from gamedef.rl import env; table = env('mine.yaml'); table.reset(seed=1); table.last()",
}


def run(command: list[str]) -> bool:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=600)
    if done.returncode:
        print(f"{' '.join(command[2:])} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return not done.returncode


def serves() -> bool:
    with subprocess.Popen([*GAMEDEF, *SERVE.split()], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+:\d+", line)))
            return b"<html" in build_opener(ProxyHandler({})).open(link, timeout=60).read()
        finally:
            server.terminate()


def helps_an_editor() -> bool:
    broken = {"uri": Path("race.yaml").absolute().as_uri(), "languageId": "yaml", "version": 1}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {
            "method": "textDocument/didOpen",
            "params": {"textDocument": broken | {"text": f"{RACE}wins: lcuk"}},
        },
    ]
    with subprocess.Popen([*GAMEDEF, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for body in (json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages):
            server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        heard = b""
        while b"publishDiagnostics" not in heard and (more := server.stdout.read1()):
            heard += more
        return b"unknown-name" in heard + server.communicate(timeout=60)[0]


if __name__ == "__main__":
    lines = [line.split() for line in COMMANDS.strip().splitlines()]
    if untried := set(main.list_commands(None)) - {words[0] for words in lines} - {"lsp", "serve"}:
        sys.exit(f"Add a line for {', '.join(untried)}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        os.environ |= {"GAMEDEF_DEBUG": "1", "GAMEDEF_CACHE": str(Path(folder, "cache"))}
        Path("cards.csv").write_text(
            "name,copies,text\nÉpée,9,**Draw** a card.\nМеч,9,Pass.\n", encoding="utf-8"
        )
        Path("race.yaml").write_text(RACE)
        Path("slow.txt").write_text("2 Goat")
        passed = [run([*GAMEDEF, *words]) for words in lines] + [serves()]
        passed += [helps_an_editor()] if find_spec("pygls") else []
        passed += [run([sys.executable, "-c", code]) for name, code in EXTRAS.items() if find_spec(name)]
    print(f"{sum(passed)} of {len(passed)} worked.")
    sys.exit(not all(passed))
