"""A format 1 save's scripts keep their meaning wherever they stand."""

import pytest
import yaml

from gamedef.definitions.loading import load_definition
from gamedef.migrate.scripts_1 import rewritten, seat_name
from gamedef.pipeline import build, saved_game, saved_rules
from gamedef.source.diagnostics import GameError

# Each N is a sum that was 1, with parts that today's checker refuses.
ONE = "(count(3..1) + (1 if column else 0) + count(cards where it.name == 'Rta' or it in [card('Rat')]) - 1)"
EVERYWHERE = """
gamedef: 1
game: old
players: 2
card:
  effect: {type: script, default: total += N}
  worth: {type: script, gives: number, optional: true}
cards:
  - name: Rat
    copies: 2
    worth: N
    abilities: [{after: go, in: pile, if: N == 1, do: total += 10 * N}]
groups:
  omens: {each: omen, fields: {gift: {type: script}}}
omens:
  - {name: Comet, gift: total += 100 * N, abilities: [{modify: base, to: value + N}]}
zones: {column: {count: 2}, pile: {}}
variables: {total: {default: 0}}
sides: {first: me.seat == N, rest: "true"}
checks: [{for: n in 1..N, require: n == N, why: "{N}"}]
strategies: {Search: {score: {go: N}}, my_search: {score: {go: 0}}}
smart: search
define: {base: N}
actions:
  go:
    label: go {n} {N} {pile}
    choose: {n: 1..N + 1}
    require: [{rule: n == N, why: "only {N}"}]
    do: |
      run card("Rat").effect
      run first(omens).gift
      total += 1000 * card("Rat").worth
      say "{N}"
setup: |
  if N == 1: move card("Rat") to pile
flow: |
  seat(N) act go
score: total + 10000 * base + 100000 * N
wins: me.side == first and N == 1
"""


def with_sums(value):
    if isinstance(value, dict):
        return {key: with_sums(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(with_sums, value))
    return value.replace("N", ONE) if isinstance(value, str) else value


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.yaml").write_text(yaml.safe_dump(with_sums(yaml.safe_load(EVERYWHERE))), "utf-8")
    return load_definition(tmp_path / "old.yaml")


def test_every_place_that_holds_a_script_is_rewritten(old):
    with pytest.raises(GameError):
        build(old, "interpreter")
    state = saved_game(saved_rules(rewritten(old)), "interpreter").start(1)
    assert [move.label for move in state.legal_moves] == ["go 1 1 Rat"]
    assert [refusal.why for refusal in state.view(1).refusals] == ["only 1"]
    state.apply(state.legal_moves[0])
    assert (state.scores(), state.winners()) == ((121_111, 121_111), (1,))


def test_a_strategy_that_hid_a_bot_is_renamed_and_so_are_its_seats(old):
    new = rewritten(old)
    assert {each.name.value for each in new.modules[0].strategies} == {"my_my_Search", "my_search"}
    assert new.smart.value == "my_my_search"
    seats = ["search", "my_search", "search:5", "random", "smart", "human"]
    assert [seat_name(old, name) for name in seats] == ["my_my_search", *seats[1:]]
