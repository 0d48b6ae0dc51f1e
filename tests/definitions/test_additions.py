"""Packs that add a field or a value, or replace a card."""

import pytest

import gamedef
from gamedef.definitions.loading import load_definition
from gamedef.definitions.model import all_kinds
from gamedef.definitions.stored import restored, stored


def cards_with(*packs, game="guilds.yaml"):
    definition = load_definition(game, packs=packs)
    assert definition.warnings == ()
    return {card.name: card for card in all_kinds(definition)}


FROST = """
card:
  mood: {one_of: [calm, icy]}
  chill: {default: 0}
"""


@pytest.mark.parametrize("cards", ["[{name: Hare, number: 1, mood: icy, chill: 2}]", "frost.csv"])
def test_a_pack_adds_a_field_and_a_value(write, cards):
    write("frost.csv", "Name,Number,Mood,Chill\nHare,1,Icy,2\n")
    found = cards_with(write("frost.yaml", f"{FROST}cards: {cards}", "pack"))
    assert (found["Hare"].fields["mood"], found["Hare"].fields["chill"]) == ("icy", 2)
    assert found["Miller"].fields["chill"] == 0


def test_the_order_of_packs_does_not_change_the_order_of_values(write):
    one = write("a.yaml", "card: {mood: {one_of: [glum]}, season: {one_of: [autumn]}}", "pack")
    other = write(
        "b.yaml", "card: {mood: {one_of: [icy]}, season: {one_of: [winter], optional: true}}", "pack"
    )
    for packs in ([one, other], [other, one]):
        values = {
            each.name.value: each.one_of for each in load_definition("guilds.yaml", packs=packs).card_fields
        }
        assert (values["mood"], values["season"]) == (("calm", "angry", "glum", "icy"), ("winter", "autumn"))


def test_the_games_scripts_know_an_added_value_and_a_packs_know_its_field(write):
    game = """
        gamedef: 1
        game: guilds
        players: 1
        card: {mood: {one_of: [calm, angry]}}
        cards: [{name: Monk, mood: calm}]
        variables: {last: {one_of: [calm, angry], default: calm}}
        zones: {piles: {per: mood}}
        flow: |
          for c in cards:
            move c to piles[c.mood]
            last = c.mood
        score: 10 * position(last) + count(every(mood))
    """
    pack = """
        card: {mood: {one_of: [icy]}, chill: {gives: number, default: frost}}
        define: {frost: "100"}
        cards: [{name: Hare, mood: icy}]
        abilities: [{modify: score, to: value + sum(cards.chill)}]
    """
    played = gamedef.load(
        write("guilds.yaml", game), packs=[write("frost.yaml", pack, "pack")], backend="interpreter"
    )
    assert played.start(1).scores() == (30 + 3 + 200,)
    assert restored(stored(played.definition)).card_fields[0].added_values == 1


@pytest.mark.parametrize("cards", ["[{name: parrot, number: 6, replace: true}]", "errata.csv"])
def test_a_replacement_takes_the_place_and_the_count_of_a_card_in_a_group(write, cards):
    write("errata.csv", "Name,Number,Replace\nparrot,6,yes\n")
    definition = load_definition("guilds.yaml", packs=[write("errata.yaml", f"cards: {cards}", "pack")])
    pirates = next(group for group in definition.families[0].pool if group.name == "Pirates")
    assert [(card.fields["number"], card.copies, card.back) for card in pirates.cards] == [
        (1, 1, "Pirates"),
        (6, 3, "Pirates"),
    ]
    assert (definition.cards, definition.warnings) == ((), ())


def test_a_row_of_errata_in_a_sheet_of_groups_makes_no_group(write):
    write("more.csv", "Guild,Name,Number,Replace\nPirates,Parrot,6,yes\nSmiths,Anvil,2,\n")
    before = [group.name for group in load_definition("guilds.yaml").families[0].pool]
    pool = (
        load_definition("guilds.yaml", packs=[write("more.yaml", "guilds: more.csv", "pack")])
        .families[0]
        .pool
    )
    assert sorted(group.name for group in pool) == sorted([*before, "Smiths"])
    parrots = [card for group in pool for card in group.cards if card.name == "Parrot"]
    assert [(card.fields["number"], card.copies) for card in parrots] == [(6, 3)]


def test_a_replacement_reaches_deck_lists(write):
    pack = """
        gamedef: 1
        pack: errata
        for: duel
        define: {howl: draw_cards(1)}
        cards: [{name: Wolf, replace: true, kind: creature, cost: 3, power: 3, health: 2, effect: howl}]
    """
    names = "Scout core/Wolf Wall Knight Ogre Golem Dragon Druid Captain Martyr".split()
    mine = write("mine.txt", "".join(f"2 {name}\n" for name in names))
    game = gamedef.load("duel", packs=[write("errata.yaml", pack)], decklists=[mine], backend="interpreter")
    wolves = [card for card in all_kinds(game.definition) if card.name == "Wolf"]
    assert len(wolves) > 1 and {(card.fields["cost"], card.copies) for card in wolves} == {(3, 2)}


def test_a_sheet_holds_tokens_only_under_their_own_header(write):
    write("toys.csv", "Name,Number,Qty,Token Supply\nKite,1,2,\nString,1,,5\n")
    found = cards_with(write("toys.yaml", "cards: toys.csv", "pack"))
    assert [(found[name].copies, found[name].is_token) for name in ("Kite", "String")] == [
        (2, False),
        (5, True),
    ]
    write("toys.csv", "Name,Number,Supply\nKite,1,10\n")
    assert not load_definition("guilds.yaml", packs=["toys.yaml"]).cards[0].is_token


def test_a_second_card_of_one_name_plays_and_needs_a_word(write):
    pack = write("more.yaml", "cards: [{name: Miller, number: 5}]", "pack")
    definition = load_definition("guilds.yaml", packs=[pack])
    assert [found.code for found in definition.warnings] == ["same-name"]
    assert [card.fields["number"] for card in all_kinds(definition) if card.name == "Miller"] == [5, 1]
    assert cards_with(write("more.yaml", "cards: [{name: Miller, number: 5, replace: false}]", "pack"))


@pytest.mark.parametrize(
    ("pack", "code", "at", "hint"),
    [
        ("card: {chill: {min: 0}}", "missing-key", "chill", "`default`"),
        ("card: {number: {max: 9}}", "duplicate-name", "number", "another name"),
        ("card: {mood: {one_of: [icy], default: icy}}", "duplicate-name", "mood", "only `one_of`"),
        ("card: {text: {default: x}}", "bad-name", "text", "another name"),
        ("card: {guild: {default: x}}", "bad-name", "guild", "another name"),
        ("card: {shared: {default: true}}", "duplicate-name", "shared", "alike in both"),
        ("cards: [{name: Milller, number: 1, replace: true}]", "unknown-name", "Milller", "`Miller`"),
        ("cards: [{name: Oven, number: 1, replace: true}]", "duplicate-name", "Oven", "one of them"),
        (
            "guilds: [{name: G, cards: [{name: X, number: 1, replace: true}, {name: Y, number: 1}]}]",
            "bad-value",
            "true",
            "Move",
        ),
    ],
)
def test_misuse_is_a_located_error(write, pack, code, at, hint):
    other = write(
        "a.yaml", "card: {shared: {default: 0}}\ncards: [{name: Oven, number: 3, replace: true}]", "pack"
    )
    with pytest.raises(gamedef.GameError) as caught:
        load_definition("guilds.yaml", packs=[other, write("b.yaml", pack, "pack")])
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.source, found.span.file.path) == (
        code,
        at,
        "b.yaml",
    ) and hint in found.hint


def test_a_replacements_text_is_its_script(write):
    game = """
        gamedef: 1
        game: guilds
        players: 1
        card: {effect: {type: script, from: text}}
        phrases: [{says: "Gain {n as number} gold.", does: me.gold += n}]
        variables: {gold: {per: player}}
        cards: [{name: Toll, text: Gain 2 gold., copies: 2}]
        flow: "for c in cards: seat(1) run c.effect"
        score: me.gold
    """
    write("guilds.yaml", game)
    write("errata.yaml", "cards: [{name: Toll, replace: true, text: Gain 5 gold.}]", "pack")
    assert gamedef.load("guilds.yaml", packs=["errata.yaml"], backend="interpreter").start(1).scores() == (
        10,
    )
    write("errata.yaml", "cards: [{name: Toll, replace: true, text: Gain 5 gould.}]", "pack")
    with pytest.raises(gamedef.GameError) as caught:
        gamedef.load("guilds.yaml", packs=["errata.yaml"])
    assert [found.code for found in caught.value.diagnostics] == ["no-phrase"]
