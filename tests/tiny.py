"""Builds small games for tests."""

import tempfile
from pathlib import Path

import yaml

import gamedef

ROOT = Path(__file__).parent.parent

TABLE = yaml.safe_load("""
gamedef: 1
game: tiny
players: 3
card:
  suit: {one_of: [red, blue], optional: true}
  rank: {min: 1, max: 4, optional: true}
  tags: {type: text, list: true}
  effect: {type: script, optional: true, takes: [n as number]}
  worth: {type: script, optional: true, gives: number}
cards:
  - {name: "{suit} {rank}", for_each: {suit: [red, blue], rank: 1..4}}
  - {name: joker, copies: 3, tags: [wild, odd], worth: 10 + count(me.hand), effect: 'say "{this} {n} {me}"'}
zones:
  deck: {seen_by: nobody}
  pile: {keeps_facing: true}
  bag: {seen_by: nobody, ordered: false}
  hand: {per: player, seen_by: owner, ordered: false}
  row: {per: player}
variables:
  total: {type: number}
  small: {min: 0, max: 3}
  coins: {per: player, default: 2}
  marks: {per: card}
  kept: {type: cards}
  bid: {per: player, min: 0, max: 5, seen_by: owner}
flow: say "nothing"
score: me.coins
""")


def tiny(backend="interpreter", **changes):
    """The game above with these top-level keys replaced; a mapping or a list is added to instead."""
    game = dict(TABLE)
    for key, value in changes.items():
        old = game.get(key)
        game[key] = (
            {**old, **value} if isinstance(old, dict) else old + value if isinstance(old, list) else value
        )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tiny.yaml")
        path.write_text(yaml.safe_dump(game, sort_keys=False, width=10**6), "utf-8")
        return gamedef.load(path, backend=backend)


def one_of_many(scripts, backend, **changes):
    """One game that runs whichever script seat 1 picks first, since each native build takes seconds."""
    names = [f"case_{number}" for number in range(len(scripts))]
    calls = "".join(f"  if case == {number}: {name}\n" for number, name in enumerate(names))
    define = {
        **changes.pop("define", {}),
        **{name: script + "\nreturn" for name, script in zip(names, scripts, strict=True)},
    }
    flow = (
        f"take turns:\n  choose case in 0..{len(scripts) - 1}:\n"
        + calls.replace("  if", "    if")
        + "  break"
    )
    return tiny(backend, define=define, flow=flow, **changes)


def said(state):
    return [line.text.lower() for line in state.log() if line.kind == "say"]
