"""Lasting effects, events that happen at once, and the keys of an ability that say when it fires."""

from functools import cache
from random import Random

import pytest
import yaml

import gamedef
from gamedef.compiled.features import FeatureReader
from gamedef.compiler import checked
from gamedef.definitions.loading import load_definition
from programs_on_tiny import check_program, read_programs, scripts_of
from tiny import TABLE, said, tiny

RULES = yaml.safe_load("""
cards:
  - {name: herald, effect: 'at start of my next turn: say "{this} {n} {me} after turn {played}"'}
  - {name: captain, abilities: [{modify: price, in: row, to: value - 1}]}
  - {name: moth, abilities: [{after: dies, was_in: row, if: card == this, do: 'say "{this} of {me}"'}]}
  - {name: clerk, copies: 2, abilities: [{after: buy, in: row, once: turn, do: 'say "{this}"'}]}
  - name: nest
    abilities: [{instead_of: health, in: row, if: player == me and change < 0, do: proceed with change += 1}]
  - {name: ringer, copies: 2, abilities: [{after: dies, in: row, if: card != this, do: me.coins += 1}]}
  - {name: trap, abilities: [{after: dies, in: hand, do: "move this to pile\\nsay '{this}'"}]}
  - {name: first bell, abilities: [{after: ring, in: row, do: 'say "{this}"'}]}
  - {name: hidden bell, abilities: [{after: ring, in: hand, do: 'say "{this}"'}]}
  - {name: cracked bell, abilities: [{after: ring, in: row, if: player == me, do: 'say "{this}"'}]}
  - {name: second bell, abilities: [{after: ring, in: row, do: 'say "{this}"'}]}
variables:
  played: {}
  health: {per: player, default: 20}
  leader: {type: player, optional: true}
abilities: [{after: ring, ordered_by: player}]
actions: {rest: {}}
define:
  price: 10
  might(card): card.rank if card.rank else 0
  buy(n as number): say "paid {price}"
  hit(player, n as number): say "{player} takes {n}"
  dies(card): move card to pile
  ring(player): return
  later: return
""")
PROGRAMS = read_programs("lasting.txt")


def five_turns(scripts, backend):
    """Seat 1 picks a script to run in the first. Each of the others runs `later`."""
    define = RULES["define"] | {f"case_{n}": f"{script}\nreturn" for n, script in enumerate(scripts)}
    flow = "take turns until played == 5:\n  played += 1\n  if played > 1:\n    later\n    continue\n"
    flow += f"  choose case in 0..{len(scripts) - 1}:\n"
    flow += "".join(f"    if case == {n}: case_{n}\n" for n in range(len(scripts)))
    return tiny(backend, **RULES | {"define": define, "flow": flow})


@cache
def game(backend):
    return five_turns(scripts_of(PROGRAMS), backend)


@pytest.mark.xdist_group("lasting")
@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
def test_program(name, backend):
    check_program(game(backend), PROGRAMS, name)


@cache
def game_of(script):
    return five_turns([script], "interpreter")


def after_moves(script, *moves):
    state = game_of(script).start(1)
    for move in ("0", *moves):
        state.apply(move)
    return state


def imagined(state, seat, seed, move):
    world = state.view(seat).sample(seed)
    world.apply(move)
    return world.view(None).variables[None]["total"]


def test_a_sampled_world_has_only_the_effects_that_its_player_knows_of():
    script = """
until end of turn: modify price to value - 1
secretly choose n in 2..5: until end of turn: modify price to value - n
seat(2) choose n in 1..2: total = price
"""
    state = after_moves(script, "4")
    assert {imagined(state, 1, seed, "1") for seed in range(5)} == {10 - 1 - 4}
    assert {imagined(state, 2, seed, "1") for seed in range(5)} == {10 - 1}


def test_an_effect_on_an_unseen_card_stays_with_its_place_in_a_sampled_world():
    script = """
move cards where it.rank to deck
shuffle deck
modify might(top(deck)) to value + 100
choose n in 1..2: total = might(top(deck))
"""
    state = after_moves(script)
    assert {imagined(state, 1, seed, "1") for seed in range(30)} == {101, 102, 103, 104}


def test_players_and_the_learner_see_the_effects_that_they_know_of():
    script = """
move card("red 1") to me.row
secretly choose n in 1..2: modify price to value - n
choose n in 1..3: modify might(card("red 1")) to value + n
act rest
"""
    states = [after_moves(script, *moves) for moves in ("11", "21", "12")]
    for seat, in_effect in ((1, ("case 0",)), (2, None)):
        view = states[0].view(seat)
        assert view.variables[1].get("in effect") == in_effect
        assert view.variables[3].get("in effect") == (in_effect and ())
        assert view.zone("row", 1).cards[0].variables["affected by"] == ("case 0",)

    def features(state, seat):
        world = state.world.copy()
        start, size = world.manifest.offsets["HISTORY"]  # the moves themselves would tell the games apart
        for cell in range(start, start + size):
            world.cells[cell] = 0
        return sorted(FeatureReader(state.game.engine).rows(world, seat - 1, False))

    assert [features(each, 1) == features(states[0], 1) for each in states[1:]] == [False, False]
    assert [features(each, 2) == features(states[0], 2) for each in states[1:]] == [True, False]


def test_the_effect_of_a_hidden_cards_script_does_not_show_the_card():
    state = after_moves("move cards to deck\nshuffle deck\nfor c in deck: run c.effect(1)\nact rest")
    assert state.view(None).variables[1]["in effect"] == ("herald",)
    assert "in effect" not in state.view(2).variables[1]


def test_effects_survive_undo_and_a_save(tmp_path):
    script = (
        'choose k in 7..8: until end of turn: modify price to k\nchoose n in 1..2: say "{price}"\nact rest'
    )
    session = gamedef.Session(five_turns([script], "interpreter"), "human", seed=1)
    for move in ("0", "8"):
        session.submit(1, move)
    session.undo(1)
    session.submit(1, "7")
    resumed = gamedef.Session.resume(session.save(tmp_path / "game.json"), backend="interpreter")
    resumed.submit(1, "1")
    assert said(resumed.state) == ["7"]


def test_new_words_take_no_name_that_a_file_could_have():
    names = "until on at once next time modify before after instead_of silence silenced start my of".split()
    flow = "\n".join(f"{name} = 1\nif {name}: {name} += {name} * {name}" for name in names)
    flow += f"\ntotal = {' + '.join(names)}\nfor on in [seat(1)]:\n  on choose after in [1]: total += after"
    state = tiny(variables={name: {} for name in names}, flow=flow).start(1)
    state.apply("1")
    assert state.view(1).variables[None]["total"] == 2 * len(names) + 1


@pytest.mark.parametrize(
    ("script", "code", "at"),
    [
        ("until end of turn: total += 1", "misplaced", "total += 1"),
        ("next time: modify price to 1", "misplaced", "modify price"),
        ("modify prise to 1", "unknown-name", "prise"),
        ("modify buy to 1", "wrong-hook", "buy"),
        ("modify health to 1", "wrong-hook", "health"),
        ("after kept: return", "wrong-hook", "kept"),
        ("let some = me.hand + []\nafter later: move some to pile", "wrong-type", "some"),
        ("let k = 1\nafter later: k += 1", "read-only", "k"),
        ("for n in 1..2: after buy: total = n", "ambiguous-name", "n"),
        ("modify price to random(1..2)", "impure", "random(1..2)"),
        ("after buy: proceed", "misplaced", "proceed"),
        ("after buy(1, 2): return", "wrong-arguments", "buy(1, 2)"),
        ("at end of my next turn: later", "misplaced", "end of my next turn"),
        ("until end of turn, until my next turn: modify price to 1", "misplaced", "my next turn"),
        ("at once:\n  later\n  return", "misplaced", "return"),
    ],
)
def test_misuse_is_a_located_error(script, code, at):
    with pytest.raises(gamedef.GameError) as caught:
        tiny(define=RULES["define"] | {"main": script}, variables=RULES["variables"])
    assert {(found.code, found.span.source) for found in caught.value.diagnostics} == {(code, at)}


@pytest.mark.parametrize(
    ("ability", "rewrite"),
    [
        ({"after": "dies", "in": "row"}, "`was_in: row`"),
        ({"before": "cast", "in": "row"}, "`in: hand`"),
        ({"after": "cast", "was_in": "row"}, "`was_in: hand`"),
        ({"after": "cast", "in": "hand"}, "`was_in: hand`"),
        ({"after": "dies", "was_in": "row"}, None),
        ({"after": "dies", "in": "pile"}, None),
        ({"before": "dies", "in": "row"}, None),
        ({"after": "cast", "in": "row"}, None),
        ({"after": "bounce", "in": "row"}, None),
    ],
)
def test_an_ability_that_can_never_fire_is_reported_with_its_rewrite(ability, rewrite, tmp_path):
    rules = TABLE | {
        "cards": [{"name": "moth", "abilities": [ability | {"if": "card == this", "do": "total = 1"}]}],
        "define": {
            "dies(card)": "move card to pile",
            "bounce(card)": "move card to pile\nmove pile to me.row",
        },
        "actions": {"cast": {"choose": {"card": "me.hand"}, "do": "move card to me.row"}},
    }
    (path := tmp_path / "tiny.yaml").write_text(yaml.safe_dump(rules, sort_keys=False), "utf-8")
    hints = [each.hint for each in checked(load_definition(path)).diagnostics if each.code == "never-fires"]
    assert [rewrite in hint for hint in hints] == [True] * bool(rewrite)


WATCHERS = [
    {"after": "dies", "in": "row", "if": "card != this", "do": "me.coins += 1"},
    {"after": "dies", "was_in": "row", "if": "card == this", "do": "me.left.coins += 10"},
    {"before": "dies", "in": "row", "do": "me.coins += count(players.row) * 100"},
    {"after": "dies", "in": "pile", "do": "total += 1"},
    {"after": "dies", "was_in": "row", "once": "turn", "do": "total += 100"},
    {"instead_of": "dies", "in": "row", "if": "card.rank == 1 and this.rank != 1", "do": "card.marks = 1"},
    {"after": "dies", "was_in": "row", "if": "card == this", "do": 'move card("guest") to seat(1).row'},
    {"before": "dies", "in": "row", "if": "card == this", "do": "after dies: me.coins += 10000"},
]


def outcome(seed, order, slaughter):
    random, cards, flow = Random(seed), [], "take turns:\n"
    for n, ability in enumerate(WATCHERS * 2):
        cards.append({"name": f"c{n}", "rank": random.randint(1, 4), "abilities": [dict(ability)]})
        flow += f'  move card("c{n}") to seat({random.randint(1, 3)}).row\n'
    cards.append({"name": "guest", "rank": 4, "abilities": [dict(WATCHERS[0])]})
    Random(order).shuffle(cards)
    flow += f"  let dying = cards where it.holder and it.rank < 4\n  {slaughter}\n  break"
    view = tiny(cards=cards, define={"dies(card)": "move card to pile"}, flow=flow).start(1).view(None)
    return view.variables, [sorted(card.name for card in zone.cards) for zone in view.zones]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 8))])
def test_what_happens_at_once_does_not_depend_on_the_order_of_the_cards(seed):
    first, *others = (outcome(seed, order, "at once: for c in dying: dies(c)") for order in range(3))
    assert others == [first] * 2


def test_but_what_happens_one_by_one_does():
    assert outcome(0, 0, "for c in dying: dies(c)") != outcome(0, 1, "for c in dying: dies(c)")


@pytest.mark.parametrize("timing", ["before", "after", "instead_of"])
@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
def test_abilities_that_are_ordered_by_a_number_fire_from_the_lowest(timing, backend):
    """Each changes its number as it fires, and yet fires once."""
    script = 'say "{this}"\nthis.place += 10' + "\nproceed" * (timing == "instead_of")
    cards = [{"name": name, "abilities": [{timing: "ring", "in": "row", "do": script}]} for name in "ABC"]
    flow = 'card("A").place = 2\ncard("B").place = 3\ncard("C").place = 1\nmove cards to seat(1).row\n'
    game = tiny(
        backend,
        cards=cards,
        variables={"place": {"per": "card"}},
        define={"ring": "return"},
        abilities=[{timing: "ring", "ordered_by": "this.place"}],
        flow=flow + "seat(1) run: ring\nend game",
    )
    assert said(game.start(1)) == ["c", "a", "b"]
