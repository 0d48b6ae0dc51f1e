"""Which groups play, how many players sit down, and how a table is stored."""

import json
import shutil
from pathlib import Path

import pytest

from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.files.headers import file_kind, shipped_games
from gamedef.definitions.loading import check_part, load_bundle, load_definition, load_file
from gamedef.definitions.model import all_groups
from gamedef.definitions.naming import card_path, find_group, matches
from gamedef.source.diagnostics import GameError, UsageError


def pool(definition):
    return [group.name for group in definition.families[0].pool]


def options(definition):
    return [option.value for module in definition.modules for option in module.options]


@pytest.mark.parametrize(
    ("deck", "packs", "groups", "modules"),
    [
        ("", [], ["Bakers", "Pirates"], ["town"]),
        ("", ["town.yaml", "./town.yaml", "town"], ["Bakers", "Pirates"], ["town"]),
        ("", ["Coast"], ["coast/Pirates", "Divers", "Bakers", "town/Pirates"], ["coast", "town"]),
        ("packs: coast\nwithout: [town/pirates]", [], ["Pirates", "Divers", "Bakers"], ["coast", "town"]),
        ("packs: coast\nwithout: [town]", [], ["Pirates", "Divers"], ["coast", "town"]),
        ("guilds: [divers, ' Town / Bakers']", [], ["Divers", "Bakers"], ["coast", "town"]),
        ("guilds: [Pirates]", [], ["Pirates"], ["town"]),
        ("guilds: [Divers]", ["coast.yaml"], ["Divers", "Pirates"], ["coast", "town"]),
        ("guilds: [Divers, Bakers]\nwithout: Divers", [], ["Bakers"], ["town"]),
    ],
)
def test_which_groups_play(write, deck, packs, groups, modules):
    definition = load_definition(write("d.yaml", deck, "deck"), packs=packs)
    assert pool(definition) == groups
    assert [module.name for module in definition.modules] == ["guilds", *modules]
    assert definition.warnings == ()


def test_a_pack_that_a_list_of_groups_passes_over_gets_a_warning(write):
    definition = load_file(write("d.yaml", "packs: [coast]\nguilds: [Bakers]", "deck"))
    assert [(found.code, found.span.source) for found in definition.warnings] == [("not-used", "coast")]


def test_an_entry_built_card_by_card_owns_its_cards(write):
    text = """\
        guilds:
          - Pirates
          - name: Crew
            motto: Aboard
            cards: [coast/Pirates/Long John, Parrot, {card: Oven, copies: 2}]
        """
    definition = load_file(write("d.yaml", text, "deck"))
    pirates, crew = definition.families[0].pool
    assert [(c.name, c.fields["number"], c.copies, c.back, c.module) for c in crew.cards] == [
        ("Long John", 3, 1, "Crew", "coast"),
        ("Parrot", 2, 3, "Crew", "town"),
        ("Oven", 2, 2, "Crew", "town"),
    ]
    assert crew.fields == {"motto": "Aboard"}
    assert not set(pirates.cards) & set(crew.cards)
    assert find_group(definition, "D/crew")[1] is crew
    assert [group for group, _ in find_cards(definition, "parrot")] == [pirates, crew]
    assert find_cards(definition, "crew/parrot") == [(crew, crew.cards[1])]


def find_cards(definition, name):
    cards = [(None, card) for card in definition.cards]
    cards += [(group, card) for group in all_groups(definition) for card in group.cards]
    return [(group, card) for group, card in cards if matches(name, card_path(group, card))]


def test_without_can_take_out_one_card(write):
    definition = load_file(write("d.yaml", "without: [Bakers/Oven]", "deck"))
    assert [card.name for card in definition.families[0].pool[0].cards] == ["Miller"]


def test_packs_with_one_name_all_survive_in_any_order(write, outline):
    packs = [
        write(f"{folder}/town.yaml", f"guilds: [{{name: Bakers, motto: {folder}}}]", "pack")
        for folder in "ab"
    ]
    one, other = (load_definition("guilds.yaml", packs=order) for order in (packs, packs[::-1]))
    assert pool(one) == ["town/Bakers", "Pirates", "town-2/Bakers", "town-3/Bakers"]
    assert outline(one) == outline(other) == outline(load_bundle(one.bundle))
    assert one.bundle == other.bundle
    with pytest.raises(UsageError, match="town-2/Bakers"):
        find_group(one, "bakers")
    with pytest.raises(UsageError, match="Did you mean `Pirates`"):
        find_group(one, "Pirats")


def test_arguments_come_before_the_deck_and_the_deck_before_the_game(write):
    write("d.yaml", "players: 5\noptions: {rounds: 7, open_hands: yes}", "deck")
    by_deck = load_definition("d.yaml")
    assert (by_deck.players, by_deck.players_span.file.path, options(by_deck)) == (5, "d.yaml", [7, True])
    changed = with_table(by_deck, 2, {"Rounds": "1"})
    assert (changed.players, changed.players_span.file.path, options(changed)) == (
        2,
        "guilds.yaml",
        [1, True],
    )
    assert changed.bundle == load_definition("d.yaml", players=2, options={"rounds": 1}).bundle
    assert options(by_deck) == [7, True]


def test_two_packs_keep_their_own_options(write):
    packs = [write(f"{name}.yaml", "options: {fee: {default: 1}}", "pack") for name in "ab"]
    definition = load_definition("guilds.yaml", packs=packs, options={"b/fee": "4"})
    assert options(definition)[2:] == [1, 4]
    with pytest.raises(UsageError, match="`a/fee` or `b/fee`"):
        with_table(definition, options={"fee": 2})


@pytest.mark.parametrize(
    ("game", "arguments", "words"),
    [
        ("guilds.yaml", {"players": 9}, "2 to 8 players"),
        ("guilds.yaml", {"players": "3"}, "2 to 8 players"),
        ("guilds.yaml", {"options": {"round": 1}}, "Did you mean `rounds`"),
        ("guilds.yaml", {"options": {"rounds": "many"}}, "whole number"),
        ("guilds.yaml", {"options": {"rounds": True}}, "whole number"),
        ("guilds.yaml", {"options": {"open_hands": "2"}}, "`true` or `false`"),
        ("guilds.yaml", {"packs": ["cost"]}, "Did you mean `coast`"),
        ("guilds.yaml", {"deck": "none.yaml"}, "no file"),
        ("gilds.yaml", {}, "Did you mean `guilds.yaml`"),
        ("vilains", {}, "Did you mean `villains`"),
        ("town.yaml", {}, "--pack town.yaml"),
    ],
)
def test_bad_arguments(write, game, arguments, words):
    with pytest.raises(UsageError, match=words):
        load_definition(game, **arguments)


def test_each_seat_needs_a_group(write):
    write(
        "guilds.yaml", Path("guilds.yaml").read_text().replace("each: guild", "each: guild\n    per: player")
    )
    two = load_definition("guilds.yaml", players=2)
    with pytest.raises(GameError, match="3 players each need their own guild, but only 2"):
        with_table(two, 3)


def test_a_bundle_rebuilds_the_table_without_its_files(write, outline, tmp_path, monkeypatch):
    write("more/cards.csv", "guild,name,number\nSmiths,Anvil,1\n")
    write("more/smiths.yaml", "gamedef: 1\npack: smiths\nfor: ../guilds.yaml\nguilds: cards.csv")
    write("d.yaml", "packs: [more/smiths.yaml]\nplayers: 4", "deck")
    definition = with_table(load_definition(Path("d.yaml").absolute(), packs=["coast"]), 6, {"rounds": 5})
    stored = json.dumps(definition.bundle)
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(tmp_path / "table")
    again = load_bundle(json.loads(stored))
    assert outline(again) == outline(definition)
    assert again.bundle == definition.bundle
    assert (again.players, "Smiths" in pool(again), tmp_path.name in stored) == (6, True, False)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("gamedef: 1\ndeck: d\n", "deck"),
        ("# A note\nGamedef: 1\nPart: p\n", "part"),
        ('{"gamedef": 1, "pack": "p"}', "pack"),
        ("gamedef: 1\npack: p\ncards: [", "pack"),
        ("gamedef:1\npack: p\n", "pack"),
        ("pack: p\nfor: guilds\n", "pack"),
        ("gamedef: 1\npack: p\n".encode("utf-16"), "pack"),
        ("gamedef: 1\npack: Привет\n".encode("cp1251"), "pack"),
        ("name: CI\njobs:\n  gamedef:\n    steps: []\n", None),
        ("game: chess\nscore: 3\n", None),
        ("{{ template }}: [", None),
        ("", None),
    ],
)
def test_file_kind(write, content, kind):
    assert file_kind(write("x.yml", content)) == kind


def test_a_part_can_be_checked_alone(write):
    assert check_part(write("p.yaml", "cards: [{name: A, rank: 2}]", "part")) == ()
    assert [found.code for found in check_part(write("p.yaml", "zone: {}", "part"))] == ["unknown-key"]


def test_shipped_games_are_listed_by_their_own_names():
    assert load_file(shipped_games()["villains"]).name == "villains"


def test_a_deck_builds_a_group_from_a_packs_loose_cards(write):
    write(
        "p.yaml", "cards: [{name: Cake, number: 1}, {name: Bun, number: 2}, {name: Oven, number: 6}]", "pack"
    )
    deck = "packs: p.yaml\nguilds: [{name: Mine, cards: [{card: p/Cake, copies: 2}, Oven]}]"
    definition = load_definition(write("d.yaml", deck, "deck"))
    (mine,) = definition.families[0].pool
    assert [(card.name, card.module, card.copies) for card in mine.cards] == [
        ("Cake", "p", 2),
        ("Oven", "town", 1),
    ]
    assert [card.name for card in definition.cards] == ["Bun", "Oven"]
    assert [found.code for found in definition.warnings] == ["same-name"]
    with pytest.raises(GameError) as caught:
        load_definition(write("d.yaml", "packs: p.yaml\nguilds: [Cake]", "deck"))
    assert "That is a card" in caught.value.diagnostics[0].hint
