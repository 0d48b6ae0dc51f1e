"""Cards that are text alone, in play and in the tools."""

import json
from pathlib import Path

import pytest

import gamedef
from command_line import run
from gamedef.checking.validation import validate_file
from gamedef.compiled.faults import PlayError
from gamedef.definitions.loading import load_definition
from gamedef.definitions.option_text import with_reminders
from gamedef.pipeline import saved_game, saved_rules
from gamedef.playtest.running.edits import edits
from gamedef.printing.places import card_values

GAMES = Path(__file__).parent / "games"


def played(game, *labels):
    state = game.start(seed=1)
    for label in labels:
        state.apply(label)
    return state


@pytest.mark.parametrize("name", ["realm", "arena"])
def test_scenarios(name):
    result = run("test", str(GAMES / f"{name}.yaml"))
    assert result.exit_code == 0 and " 0 failed" in result.stdout, result.stdout


@pytest.mark.long
@pytest.mark.parametrize("name", ["realm", "arena"])
def test_trial_games_find_nothing(name):
    assert validate_file(GAMES / f"{name}.yaml").diagnostics == ()


def test_a_saved_definition_compiles_to_the_same_code():
    game = gamedef.load(GAMES / "arena.yaml", backend="interpreter")
    again = saved_game(saved_rules(game.definition), "interpreter")
    assert again.engine.code == game.engine.code
    assert [kind.text for kind in again.manifest.kinds] == [kind.text for kind in game.manifest.kinds]


def test_a_fault_in_play_points_at_the_cell_and_the_phrase_even_in_a_saved_game(shop):
    Path("cards.csv").write_text("Name,Rules\nTrap,Gain 1 gold. Share among 0.\n")
    phrases = '{says: "Share among {n as number}.", does: me.gold //= n}'
    game = gamedef.load(shop.write(phrases=phrases, rest="cards: cards.csv"), backend="interpreter")
    for each in (game, saved_game(saved_rules(game.definition), "interpreter")):
        with pytest.raises(PlayError) as caught:
            played(each, "play Trap")
        (found,) = caught.value.diagnostics
        assert (found.code, str(found.span)) == ("division-by-zero", "cards.csv:2:19")
        assert "The phrase at toll.yaml:51:48 makes this `me.gold //= 0`." in found.hint


def test_blanks_follow_options_and_fields_that_are_set(shop):
    path = shop.write({"text": "Gain {wage} gold. Gain {amount} gold.\nEcho two.", "amount": 10})
    assert played(gamedef.load(path, backend="interpreter"), "play A").scores() == (14, 0)
    game = gamedef.load(path, backend="interpreter", options={"wage": 7, "A.amount": 20, "A.echo": 5})
    assert played(game, "play A").scores() == (27, 0)
    assert (
        with_reminders(game.definition.cards[0]) == "Gain 7 gold. Gain 20 gold.\nEcho 5. (Gain 5 next turn.)"
    )
    assert game.manifest.kinds[0].fields["echo"] == 5


def test_tune_finds_a_keywords_number_in_the_text(shop):
    from gamedef.tuning.edits import Edit, edited
    from gamedef.tuning.numbers import numbers_to_vary

    Path("cards.csv").write_text('Name,Amount,Rules\nBell,3,"Gain {amount} gold. **Echo 2**"\n')
    definition = load_definition(shop.write(rest="cards: cards.csv"))
    numbers = numbers_to_vary(definition, ["Bell.echo=1..4", "Bell.amount=1..4"])
    (card,) = edited(definition, [Edit(each.span, "4") for each in numbers]).cards
    assert (card.text, card.fields["echo"]) == ("Gain 4 gold. **Echo 4**", 4)
    assert card.fields["effect"].value == "me.gold += 4"


def test_an_edit_is_told_once_in_the_designers_words(shop):
    def version(text, does):
        phrases = f"{{says: Rest., does: {does}}}"
        return load_definition(shop.write(text, "Rest.", "Watch: Rest.", phrases=phrases))

    assert sorted(edits(version("Gain 2 gold.", "me.gold = 0"), version("Gain 3 gold.", "me.gold = 1"))) == [
        "A: text `Gain 2 gold.` → `Gain 3 gold.`",
        "phrase `Rest.`: does `me.gold = 0` → `me.gold = 1`",
    ]


def test_show_lists_the_vocabulary_and_cards_have_their_reminders(shop):
    path = shop.write("Guard.")
    shown = run("show", path).stdout
    assert "Gain {n as number} gold." in shown and "for a blank `as target`\n  an enemy creature" in shown
    assert "Guard. (Foes must break this first.)" in shown
    phrases = json.loads(run("show", path, "--format", "json").stdout)["phrases"]
    assert {
        "says": ["Guard."],
        "is": "sentence",
        "reminder": "Foes must break this first.",
        "pack": None,
    } in phrases
    printed = card_values(load_definition(path).cards[0], None, None)["text"]
    assert printed == "Guard. <i>(Foes must break this first.)</i>"


def test_checks_read_text(shop):
    rest = """
        checks:
          - {for: c in cards, require: not c.guard or "Guard" in c.text, why: "{c} doesn't say so."}
          - {for: c in cards, require: c.text or c.amount, why: "{c} is blank."}
    """
    cards = ["**guard**", {"guard": True, "text": "Guardian", "effect": "me.gold = 0"}, {}, {"amount": 1}]
    found = validate_file(Path(shop.write(*cards, rest=rest)), games=0).diagnostics
    assert [each.message for each in found] == ["B doesn't say so.", "C is blank."]


def test_a_number_that_text_and_script_do_not_share(shop):
    agreeing = [
        {"text": "Gain two gold.", "effect": "me.gold += 2"},
        {"text": "Gain {wage} gold, or 4.", "effect": "me.gold += wage"},
        {"text": "Gain 3 gold.", "effect": "me.gold += this.amount", "amount": 3},
        {"text": "Double your gold.", "effect": "me.gold *= 2"},
        {"text": "With 3 or more gold, lose it all.", "effect": "if me.gold > 2: me.gold = 0"},
        {"text": "Echo 3. Lose your gold.", "effect": "me.gold = 0"},
    ]
    differing = [
        {"text": "+2 :gold:.", "effect": "me.gold += 7", "amount": 2},
        {"text": "Gain 2 gold.", "effect": "me.gold += 1"},
        {"text": "Gain a gold.", "effect": "me.gold += 2"},
        {"text": "Gain 2 gold. Your foe loses 5.", "effect": "me.gold += 2"},
    ]
    found = validate_file(Path(shop.write(*agreeing, *differing)), games=0).diagnostics
    assert [each.message for each in found if each.code == "text-differs"] == [
        "The text of G says 2, but its script has 7.",
        "The text of H says 2, but its script has 1.",
        "The text of I says 1, but its script has 2.",
        "The text of J says 5, but its script has no such number.",
    ]


def test_a_pack_adds_a_value_and_a_keyword_and_replaces_a_card(shop):
    Path("frost.yaml").write_text(
        "gamedef: 1\npack: frost\nfor: toll\n"
        "card: {faction: {one_of: [Frost]}, chill: {default: 0}}\n"
        'phrases: [{says: "Chill {n as number}.", sets: {chill: n}}]\n'
        "cards: [{name: A, replace: true, faction: Frost, text: Chill 2. Count Frost cards.}]\n"
    )
    game = gamedef.load(shop.write("Gain 9 gold."), packs=["frost.yaml"], backend="interpreter")
    assert played(game, "play A").scores() == (1, 0) and game.definition.cards[0].fields["chill"] == 2


def test_a_pack_with_phrases_for_a_game_without_reads_only_its_own_cards(shop):
    Path("plain.yaml").write_text(
        "gamedef: 1\ngame: plain\nplayers: 1\ncards: [{name: Old, text: A fine old card.}]\n"
        "variables: {gold: {}}\nflow: end game\nscore: gold\n"
    )
    Path("new.yaml").write_text(
        "gamedef: 1\npack: new\nfor: plain\ncard: {gift: {type: script, from: text}}\n"
        "phrases: [{says: Strike gold., does: gold += 1}]\ncards: [{name: New, text: Strike gold.}]\n"
    )
    old, new = load_definition("plain.yaml", packs=["new.yaml"]).cards
    assert (old.fields["gift"], new.fields["gift"].value) == (None, "gold += 1")


def texts_in_prose(shop, *cards, more=""):
    """The cards of a pack for a game with `prose`, and the codes of the warnings."""
    game = Path(shop.write())
    game.write_text(game.read_text().replace("from: text}", "from: text, prose: true}"))
    rows = [{"name": chr(65 + at)} | card for at, card in enumerate(cards)]
    Path("pack.yaml").write_text(f"gamedef: 1\npack: old\nfor: toll\ncards: {json.dumps(rows)}\n{more}")
    definition = load_definition(game, packs=["pack.yaml"])
    return definition.cards, [each.code for each in definition.warnings]


def test_with_prose_a_pack_that_uses_no_phrases_keeps_its_text_for_people(shop):
    own = {"text": "Guard. Gain 2 gold.", "effect": "me.gold += 2"}
    cards, warnings = texts_in_prose(shop, {"text": "It sleeps."}, own, {"text": "Guard.", "guard": True})
    assert [(card.fields["guard"], bool(card.fields["effect"])) for card in cards] == [
        (False, False),
        (False, True),
        (True, False),
    ]
    assert warnings == ["no-phrase", "text-differs"]


@pytest.mark.parametrize(
    ("other", "more"), [({"text": "Gain 2 gold."}, ""), ({"text": "Guard."}, ""), ({}, "phrases: []")]
)
def test_with_prose_a_pack_that_uses_phrases_is_held_to_them(shop, other, more):
    with pytest.raises(gamedef.GameError, match="no-phrase"):
        texts_in_prose(shop, {"text": "Gian 2 gold."}, other, more=more)


def test_a_deck_list_brings_a_library_card_and_the_token_that_its_text_names(shop):
    Path("core.yaml").write_text(
        "gamedef: 1\npack: core\nfor: toll\n"
        'phrases: [{says: "Make a(n) {c as card}.", does: create c in me.field}]\n'
        "cards: [{name: Nest, text: Guard. Make an Egg.}, {name: Egg, supply: 2, faction: Ember}]\n"
    )
    Path("mine.txt").write_text("2 Nest\n")
    path = shop.write(rest="library: [core.yaml]\ngroups: {decks: {each: deck, per: player}}")
    game = gamedef.load(path, decklists=["mine.txt", "mine.txt"], backend="interpreter")
    for each in (game, saved_game(saved_rules(game.definition), "interpreter")):
        state = each.start(seed=1)
        state.apply(state.legal_moves[0])
        field = state.view(1).zone("field", 1).cards
        assert [card.name for card in field] == ["Nest", "Egg"]
        assert field[0].text == "Guard. (Foes must break this first.) Make an Egg."


SEVERAL = """
{says: "Scold {t as target}.", asking: "Scold which of {t}?", does: t.hurt += 1}
{says: "{n as number} of your cards", is: target, from: me.hand, count: n}
{says: "up to {n as number} of your cards", is: target, from: me.hand, count: 0..n}
"""


@pytest.mark.parametrize(
    ("text", "picks", "hurt"),
    [
        ("Scold one of your cards.", ["B"], 1),
        ("Scold two of your cards. Hit it.", ["B", "C"], 4),
        ("Scold 5 of your cards.", ["B", "C", "D"], 3),
        ("Scold up to 2 of your cards.", ["B", "done"], 1),
        ("You may scold 5 of your cards.", ["done"], 0),
    ],
)
def test_a_target_may_be_several_cards_and_its_sentence_asks_the_question(shop, text, picks, hurt):
    path = shop.write(text, *({"amount": n} for n in range(3)), phrases=SEVERAL)
    state = gamedef.load(path, backend="interpreter").start(seed=1)
    state.apply("play A")
    assert f"Scold which of {text.split('cold ')[1].split('.')[0]}?" in state.view(1).question
    for pick in picks:
        state.apply(pick)
    assert state.to_move == 2
    assert sum(card.variables.get("hurt", 0) for card in state.view(1).zone("hand", 1).cards) == hurt


@pytest.mark.parametrize(
    ("keys", "card", "codes"),
    [
        ("not_for: {faction: deep tide}", {"faction": "Deep Tide"}, ["no-phrase"]),
        ("not_for: {faction: Deep Tide}", {"faction": "Ember"}, []),
        ("not_for: {faction: [Ember, Deep Tide]}", {}, []),
        ("not_for: {faction: Ember}", {"faction": "Ember", "effect": "move this to me.field"}, []),
        ("not_for: {faction: Embr}", {}, ["bad-value"]),
        ("not_for: {guard: true}", {}, ["unknown-name"]),
        ("why: It can't.", {}, ["bad-phrase"]),
    ],
)
def test_a_phrase_may_be_not_for_some_cards(shop, keys, card, codes):
    try:
        shop.card({"text": "Fly."} | card, phrases=f"{{says: Fly., sets: {{swift: true}}, {keys}}}")
    except gamedef.GameError as error:
        assert [each.code for each in error.diagnostics] == codes
    else:
        assert not codes
