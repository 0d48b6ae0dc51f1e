"""What a game file declares, and how includes and `content_from` are merged."""

from pathlib import Path

import pytest

from gamedef.definitions.loading import load_definition, load_file
from gamedef.source.diagnostics import GameError

EXAMPLES = Path(__file__).parents[1] / "examples"


def game(write, text):
    return load_definition(write("g.yaml", text, "game"))


def test_villains_loads_by_name_from_any_folder_with_an_expansion(write):
    definition = load_definition("Villains", packs=[EXAMPLES / "folk-villains.yaml"])
    pool = {group.name: group for group in definition.families[0].pool}
    assert len(pool) == 8
    assert {sum(card.copies for card in group.cards) for group in pool.values()} == {20}
    first, *_, power = pool["Baba Yaga"].cards
    assert (first.name, first.back, first.module) == ("red 1", "Vasilisa", "villains")
    assert (power.fields["kind"], power.fields["number"], power.module) == ("power", None, "folk-villains")
    assert [(a.timing, a.target.value) for a in pool["Bluebeard"].abilities] == [("modify", "hand_size")]


def test_the_example_packs_and_deck_load_unchanged(write):
    clans = (
        Path("guilds.yaml").read_text().replace("guild", "clan").replace("game: clans", "game: villain-clans")
    )
    write("clans.yaml", clans.replace("packs: [town.yaml]\nlibrary: [coast.yaml]\n", ""))
    definition = load_definition("clans.yaml", deck=EXAMPLES / "big-table.yaml")
    night, tax = definition.families[0].pool
    assert (definition.players, night.cards[3].name) == (8, "Señor Medianoche")
    assert (tax.name, tax.cards[1].name) == ("Tax Office", "Late Fee, Esq.")
    assert [card.fields["traits"] for card in tax.cards[2:4]] == [(), ("flies", "wears a hat")]


@pytest.mark.parametrize(
    ("spec", "kind", "default"),
    [
        ("", "number", 0),
        ("{min: 2}", "number", 2),
        ("{max: -1}", "number", -1),
        ("{optional: true}", "number", None),
        ("{default: '3'}", "number", 3),
        ("{default: no}", "truth", False),
        ("{type: truth}", "truth", False),
        ("{default: 007}", "text", "007"),
        ("{type: label, default: 1:30}", "text", "1:30"),
        ("{one_of: [2, 10, Jack], default: jack}", "enum", "Jack"),
        ("{one_of: [2..10, jack], default: 10}", "enum", "10"),
        ("{one_of: [none, some], default: none}", "enum", "none"),
        ("{default: [1, 2]}", "number", (1, 2)),
        ("{type: number, list: true}", "number", ()),
        ("{type: suit, default: hearts}", "suit", "hearts"),
        ("{type: cards}", "cards", None),
    ],
)
def test_types_and_defaults(write, spec, kind, default):
    field = game(write, f"variables:\n  größe: {spec}\n").modules[0].variables[0].field
    assert (field.name.value, field.type.value, field.default) == ("größe", kind, default)
    assert type(field.default) is type(default)


def test_for_each_makes_every_combination(write):
    definition = game(
        write,
        """\
        back: Blue
        card:
          rank: {one_of: [2..10, jack, queen]}
          red: {default: false}
        cards:
          - name: "{rank} of {suit}"
            text: "{T}: {name} is {{red}} {red}."
            for_each: {suit: [cups, coins], rank: [2, 10..queen]}
        """,
    )
    ranks = ["2", "10", "jack", "queen"]
    assert [c.name for c in definition.cards] == [f"{r} of {s}" for s in ("cups", "coins") for r in ranks]
    first = definition.cards[0]
    assert (first.text, first.back) == ("{T}: 2 of cups is {red} false.", "Blue")
    assert first.fields == {"rank": "2", "red": False}


def test_a_declared_field_shadows_a_built_in_key(write):
    card = game(write, "card: {copies: {type: text}}\ncards: [{name: A, copies: many}]").cards[0]
    assert (card.copies, card.fields) == (1, {"copies": "many"})


def test_a_family_gives_each_group_its_own_cards(write):
    definition = game(
        write,
        """\
        groups:
          teams:
            each: team
            per: player
            fields: {mascot: {type: text}}
            back: "{team.mascot}"
            cards: [{name: "{team} flag"}]
        teams:
          - {name: Red, mascot: Fox, cards: [{name: Spy, back: Secret}]}
          - {name: Blue, mascot: Jay}
        """,
    )
    assert [[(c.name, c.back) for c in group.cards] for group in definition.families[0].pool] == [
        [("Red flag", "Fox"), ("Spy", "Secret")],
        [("Blue flag", "Jay")],
    ]


def test_actions_take_short_and_long_forms(write):
    definition = game(
        write,
        """\
        actions:
          pass:
          turn:
            choose: {way: [left, right]}
            require: [me.awake, {rule: way == left, why: Only left.}]
            offered_with: pass
            do: say 1 +
              2
        """,
    )
    rest, turn = definition.modules[0].actions
    assert (rest.name.value, rest.do) == ("pass", None)
    assert [(name.value, options.value) for name, options in turn.choose] == [("way", "[left, right]")]
    assert [(r.rule.value, r.why and r.why.value) for r in turn.require] == [
        ("me.awake", None),
        ("way == left", "Only left."),
    ]
    assert (turn.offered_with[0].value, turn.do.value) == ("pass", "say 1 + 2")


def test_a_test_keeps_its_steps_in_order(write, outline):
    text = """\
        options: {fee: {default: 1}}
        tests:
          - name: Paying
            seed: 0
            options: {fee: "2", open hands: yes}
            given: {seat 1: {hand: [Oven], gold: 3}, stock: , Oven: {lit: true}}
            moves: [pay, {refused: pay, why: broke}, {expect: [a, b]}]
            refused: [rest, {move: run, why: tired}]
            expect: c
        """
    test = outline(load_file(write("p.yaml", text, "pack")).modules[1].tests[0])
    assert (test["seed"], test["options"]) == (0, {"p/fee": 2, "open_hands": True})
    assert [tuple(given.values()) for given in test["given"]] == [
        ("seat 1", "hand", ["Oven"]),
        ("seat 1", "gold", "3"),
        (None, "stock", []),
        ("Oven", "lit", "true"),
    ]
    assert [tuple(step.values()) for step in test["steps"]] == [
        ("move", "pay", None),
        ("refused", "pay", "broke"),
        ("expect", "a", None),
        ("expect", "b", None),
        ("refused", "rest", None),
        ("refused", "run", "tired"),
        ("expect", "c", None),
    ]


def defines(definition):
    return {define.signature.value: define.script.value for define in definition.modules[0].defines}


def test_the_including_file_replaces_what_it_includes(write):
    write(
        "parts/base.yaml", "define: {worth(card): 1, goal: 9, size: 5}\ncards: [{name: A}, {name: B}]", "part"
    )
    definition = game(
        write,
        """\
        include: parts/base.yaml
        define: {worth(c as card): 2}
        options: {goal: {default: 20}}
        cards: [{name: A, copies: 4}]
        """,
    )
    assert defines(definition) == {"worth(c as card)": "2", "size": "5"}
    assert [(card.name, card.copies) for card in definition.cards] == [("A", 4), ("B", 1)]


def test_a_file_included_twice_counts_once(write):
    write("base.yaml", "define: {size: 5}\ncards: [{name: A}]\nchecks: [{require: a, why: b}]", "part")
    write("left.yaml", "include: [base.yaml]\ndefine: {size: 6}", "part")
    write("right.yaml", "include: [base]", "part")
    definition = game(write, "include: [left.yaml, right.yaml, ./base.yaml]")
    assert defines(definition) == {"size": "6"}
    assert len(definition.cards) == len(definition.modules[0].checks) == 1


def test_two_includes_clash_unless_the_game_settles_it(write):
    write("left.yaml", "define: {size: 5}", "part")
    write("right.yaml", "define: {size: 6}", "part")
    with pytest.raises(GameError, match=r"right.yaml:3:10: error\[duplicate-name\].*left.yaml:3:10"):
        game(write, "include: [left.yaml, right.yaml]")
    assert defines(game(write, "include: [left.yaml, right.yaml]\ndefine: {size: 7}")) == {"size": "7"}


def test_display_hints_are_merged_value_by_value(write):
    write("base.yaml", "card: {suit: }\ndisplay: {sort: suit, colors: {cups: red, coins: yellow}}", "part")
    display = game(write, "include: base.yaml\ndisplay: {colors: {cups: Blue}, symbols: {cups: ♥}}").display
    assert (display.sort, display.symbols) == (("suit",), {"cups": "♥"})
    assert display.colors == {"cups": "blue", "coins": "yellow"}


def test_content_from_takes_cards_but_no_rules(write):
    write("g.yaml", "content_from: guilds\ncard: {fame: {default: 1}}", "game")
    write(
        "rowdy.yaml",
        """\
        zones: {bar: }
        abilities: [{after: ask, do: say 1}]
        guilds: [{name: Brewers, abilities: [{after: ask, do: say 1}], cards: [{name: Keg, number: 1}]}]
        tests: [{name: t}]
        """,
        "pack",
    )
    write("own.yaml", "gamedef: 1\npack: own\nfor: g\nzones: {attic: }")
    write("d.yaml", "packs: [rowdy.yaml]\noptions: {rounds: 2}\nwithout: [Pirates]", "deck")
    definition = load_definition("g.yaml", deck="d.yaml", packs=["own.yaml"])
    assert [field.name.value for field in definition.card_fields] == ["number", "traits", "mood", "fame"]
    brewers, bakers = definition.families[0].pool
    assert (brewers.abilities, bakers.cards[1].back) == ((), "Bakers")
    assert bakers.cards[1].fields == {"number": 2, "traits": (), "mood": None, "fame": 1}
    assert [(m.name, len(m.zones + m.abilities + m.tests + m.checks)) for m in definition.modules] == [
        ("g", 0),
        ("own", 1),
        ("rowdy", 0),
        ("town", 0),
    ]
