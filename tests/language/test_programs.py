"""Runs the tiny programs beside this file on both back ends.

A comment is a line that the program must say, or `error CODE` where it must fault. After the
script, `? a, b` lists the moves that must be on offer, and `> a` makes one.
"""

import re
from functools import cache
from pathlib import Path

import pytest
import yaml

import gamedef
from tiny import one_of_many, said

RULES = yaml.safe_load("""
cards:
  - name: guard
    copies: 2
    abilities:
      - instead_of: hit
        in: row
        if: player == me
        do: |
          say "{this} of {me} against {actor}"
          amount -= 1
          proceed
      - {modify: strength, in: row, if: player == me, to: value * 2}
      - {modify: targets, in: row, to: "[me] + (value - me)"}
define:
  factorial(n as number): 1 if n == 0 else n * factorial(n - 1)
  countdown(n as number) as numbers: "[] if n == 0 else [n] + countdown(n - 1)"
  forever: "forever\\nreturn"
  stop_now: end game
  ask_down(depth as number): |
    if depth == 0: return 0
    choose n in 1..3:
      let rest = ask_down(depth - 1)
      return rest * 10 + n
    return 0
  pick_two: |
    choose 2 ns in 1..5: return ns
    return []
  hit(player, amount as number): say "{player} takes {amount}"
  strength(player): 1
  targets: opponents
  echo: say "echo"
  ping: total = 1
  pong: total = 2
abilities:
  - {before: hit, do: 'say "before {amount}"'}
  - {after: hit, do: 'say "after {amount}"'}
  - {modify: strength, to: value + 10}
  - {after: echo, do: echo}
  - {after: ping, do: pong}
  - {after: pong, do: ping}
actions:
  give:
    choose: {card: me.hand, target: players}
    require: [target != me, card.rank > 2]
    do: move card to target.hand
""")

PROGRAMS = {
    name: text.strip().split("\n")
    for path in sorted(Path(__file__).with_name("programs").glob("*.txt"))
    for name, text in re.findall(r"(?ms)^=== (.*?)\n(.*?)(?=^===|\Z)", path.read_text("utf-8"))
}


@cache
def game(backend):
    scripts = ["\n".join(line for line in lines if line[0] not in "?>") for lines in PROGRAMS.values()]
    return one_of_many(scripts, backend, **RULES)


@pytest.mark.xdist_group("programs")
@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_program(name, backend):
    lines = PROGRAMS[name]
    comments = [line.split("# ", 1)[1] for line in lines if "# " in line and line[0] not in "?>"]
    state, errors = game(backend).start(1), []
    try:
        for step in [f"> {list(PROGRAMS).index(name)}", *lines]:
            if step.startswith("? "):
                assert sorted(map(str, state.legal_moves)) == sorted(step[2:].split(", "))
            elif step.startswith("> "):
                state = state.copy()
                state.apply(step[2:])
        assert state.is_over
    except gamedef.PlayError as error:
        errors = [f"error {error.diagnostics[0].code}"]
    assert said(state) + errors == comments
