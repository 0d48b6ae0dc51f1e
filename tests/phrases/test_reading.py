"""From a card's text to its scripts, fields and mistakes. Nothing is played here."""

import random
from pathlib import Path

import pytest

from gamedef.compiler import checked, compile_game
from gamedef.definitions.loading import load_definition
from gamedef.definitions.option_text import with_reminders
from gamedef.source.diagnostics import GameError

TOLL = "me.gold += 2\nfor p in opponents: p.gold -= 1"


def script(card, field="effect"):
    return card.fields[field] and card.fields[field].value


@pytest.mark.parametrize(
    "text",
    [
        "Gain 2 gold. Each foe loses one gold.",
        "GAIN TWO GOLD.  each foe loses a gold",
        "Gain **2** :gold:.<br>Each *foe* loses <b>1</b> {gold}!",
        "Gain 2 gold\nEach foe loses 1 gold\n",
        "Gain 2\ngold. Each foe\\nloses 1 gold.",
        "Gain\xa0２ gold, each foe loses 1:gold:",
        "_Gain 2 gold._ *(It glitters.)* Each foe loses (1) gold.",
        "Gain 2 gold and each foe loses 1 gold.",
    ],
)
def test_how_it_is_typed_makes_no_difference(shop, text):
    assert script(shop.card(text)) == TOLL


def test_curly_quotes(shop):
    assert script(shop.card("Take your foe’s gold")) == "me.gold += foe.gold"


def test_text_compiles_to_the_code_of_the_script_that_it_stands_for(shop):
    pairs = {
        "Gain 2 gold. Each foe loses one gold.": {"effect": TOLL},
        "Hit an enemy creature. Gain {wage} gold.": {
            "effect": "choose t in foe.field: t.hurt += 1\nme.gold += wage"
        },
        "Hit all enemy creatures.": {"effect": "for t in foe.field: t.hurt += 1"},
        "You may hit an enemy creature.": {"effect": "may choose t in foe.field: t.hurt += 1"},
        "Fetch A. Count deep tide cards.": {
            "effect": 'if card("A") in me.hand: me.gold += 1\n'
            "me.gold += count(me.field where it.faction == deep_tide)"
        },
        "Guard, Echo 2\nAlly: Gain 1 gold.": {"guard": True, "echo": 2, "ally": "me.gold += 1"},
        "Watch: Gain 3 gold.": {
            "abilities": [{"after": "play", "in": "field", "if": "card != this", "do": "me.gold += 3"}]
        },
    }
    worded = compile_game(load_definition(shop.write(*pairs)))[1]
    assert worded == compile_game(load_definition(shop.write(*pairs.values())))[1]
    other = [*pairs.values()][:-1] + [{"effect": "me.gold += 3"}]
    assert worded != compile_game(load_definition(shop.write(*other)))[1]


def test_keywords_set_fields_and_bring_reminders(shop):
    card = shop.card({"text": "**Guard**, Swift\nGain 1 gold.<br>Echo two", "tags": ["old"]})
    assert [card.fields[name] for name in ("guard", "swift", "echo", "tags")] == [
        True,
        True,
        2,
        ("old", "fast"),
    ]
    assert with_reminders(card) == (
        "**Guard**, Swift (Foes must break this first.)\nGain 1 gold.<br>Echo two (Gain two next turn.)"
    )


def test_a_reminder_follows_its_own_sentence(shop):
    assert with_reminders(shop.card("**Guard.** Gain 1 gold. Echo 2. Gain 3 gold.\nGain 1 gold.")) == (
        "**Guard.** (Foes must break this first.) Gain 1 gold. Echo 2. (Gain 2 next turn.) Gain 3 gold.\nGain 1 gold."
    )


@pytest.mark.parametrize("text", ["Guard (Foes must break this first.)", "Guard. *(Break me first.)*"])
def test_a_reminder_that_is_typed_out_is_not_added(shop, text):
    card = shop.card(text)
    assert card.fields["guard"] and with_reminders(card) == text


def test_a_remark_in_plain_brackets_is_not_passed_over(shop):
    assert [each.code for each in shop.mistakes("Gain 2 gold (4 if you are behind).")] == ["no-phrase"]


def test_a_trigger_takes_the_rest_of_its_line_up_to_the_next_trigger(shop):
    card = shop.card("Ally: Gain 1 gold. Gain 2 gold. Watch: Gain 3 gold,\ngain 4 gold.\nGain 5 gold.")
    assert script(card, "ally") == "me.gold += 1\nme.gold += 2"
    assert [each.script.value for each in card.abilities] == ["me.gold += 3\nme.gold += 4"]
    assert script(card) == "me.gold += 5"


def test_the_last_blank_takes_its_whole_sentence(shop):
    assert script(
        shop.card("You may gain 1 gold and gain 2 gold, gain 3 gold. Gain 4 gold.")
    ).splitlines() == [
        'may choose option in ["gain 1 gold and gain 2 gold, gain 3 gold"]:',
        *(f"  me.gold += {n}" for n in (1, 2, 3)),
        "me.gold += 4",
    ]


def test_a_let_in_one_phrase_does_not_change_anothers(shop):
    phrases = r"""
        {says: "Around {x as sentence}", does: "let k = 1\nrun x\nme.gold += k"}
        {says: Inside, does: "let k = 5\nfoe.gold += k"}
    """
    lines = script(shop.card("Around inside.", phrases=phrases)).splitlines()
    assert lines == ["let k = 1", "let k_2 = 5", "foe.gold += k_2", "me.gold += k"]


def test_a_card_keeps_its_own_script_and_gains_the_rest(shop):
    card = shop.card({"text": "Gain 9 gold. Do a dance. Guard.\nAlly: Gain 1 gold.", "effect": "me.gold = 9"})
    assert (script(card), script(card, "ally"), card.fields["guard"]) == ("me.gold = 9", "me.gold += 1", True)
    own = [{"after": "turn", "in": "field", "do": "me.gold += 3"}]
    card = shop.card(
        {"text": "Gain 1 gold.\nAt dusk,\ngain 3 gold. Gain 4 gold.\nWatch: Gain 3 gold.", "abilities": own}
    )
    assert script(card) == "me.gold += 1"
    assert [each.target.value for each in card.abilities] == ["turn", "play"]


@pytest.mark.parametrize(
    ("hook", "text"), [("play", "Guard. Watch: Gain 3 gold."), ("turn", "Guard. Gain 3 gold.")]
)
def test_a_sentence_that_the_card_has_written_out_is_not_done_twice(shop, hook, text):
    card = shop.card({"text": text, "abilities": [{"after": hook, "in": "field", "do": "me.gold += 3"}]})
    assert (script(card), len(card.abilities), card.fields["guard"]) == (None, 1, True)


@pytest.mark.parametrize(
    ("phrases", "text"),
    [
        (
            """
            {says: "Ziehe {n as number} Münze(n).", does: me.gold += n}
            {says: "Jeder Gegner büßt {n as number} Münze(n) ein.", does: "for p in opponents: p.gold -= n"}
            {says: "ein(e|en)", is: number, means: 1}
            {says: zwei, is: number, means: 2}
            """,
            "Ziehe zwei Münzen. JEDER GEGNER BÜSST EINE MÜNZE EIN.",
        ),
        (
            """
            {says: "金貨を{n as number}枚得る。", does: me.gold += n}
            {says: "各相手は金貨を{n as number}枚失う。", does: "for p in opponents: p.gold -= n"}
            {says: 一, is: number, means: 1}
            """,
            "金貨を２枚得る。各相手は\n金貨を一枚失う",
        ),
        (
            """
            {says: "{n as number} सिक्के पाओ।", does: me.gold += n}
            {says: "हर शत्रु {n as number} खोए।", does: "for p in opponents: p.gold -= n"}
            """,
            "२ सिक्के पाओ। हर शत्रु १ खोए।",
        ),
    ],
)
def test_other_languages(shop, phrases, text):
    assert script(shop.card(text, phrases=phrases)) == TOLL


@pytest.mark.parametrize(
    ("text", "words", "hint"),
    [
        (
            "Gain 1 gold. Each foe looses 2 gold.",
            "Each foe looses 2 gold",
            "`Each foe loses {n as number} gold.`",
        ),
        ("**Ally:** Gian 2 gold.", "Gian 2 gold", "`Gain {n as number} gold.` (toll.yaml:35:12)"),
        (
            "Hit an enemy creture.",
            "Hit an enemy creture",
            "After `Hit an enemy` can come `creature`; not `creture`",
        ),
        ("Count Embr cards.", "Count Embr cards", "After `Count` can come `ember`, `deep`; not `Embr`"),
        ("Gain lots of gold.", "Gain lots of gold", "can come a number; not `lots`"),
        ("Gain 2.", "Gain 2", "can come `gold`; and it can't end there"),
        ("Hit it or gain 1 gold.", "Hit it or gain 1 gold", "After `Hit it` can come `and`; not `or`"),
        ("Gain 1 2 gold.", "Gain 1 2 gold", "`Gain {n as number} gold.`"),
        ("Ally: Guard.", "Guard", "a line of its own"),
    ],
)
def test_a_sentence_that_matches_nothing(shop, text, words, hint):
    (found,) = shop.mistakes(text)
    assert (found.code, found.span.source) == ("no-phrase", words) and hint in found.hint


def test_a_phrase_that_is_nothing_like_it_is_not_offered(shop):
    (found,) = shop.mistakes("Lifesteal.")
    assert "nearest" not in found.hint and "declare it under `phrases`" in found.hint


@pytest.mark.parametrize("text", ["Gain tengold.", "Gainten gold.", "Hitit.", "Hit itand hit it."])
def test_a_blank_does_not_split_a_word(shop, text):
    assert [each.code for each in shop.mistakes(text)] == ["no-phrase"]


def test_a_name_is_not_read_as_a_number_and_another_name(shop):
    phrases = '{says: "Fetch {n as number} {c as card}(s).", does: me.gold += n}'
    cards = load_definition(
        shop.write("Fetch Tent.", "Fetch two Tents.", {"name": "Tent"}, {"name": "T"}, phrases=phrases)
    ).cards
    assert [script(card) for card in cards[:2]] == [
        'if card("Tent") in me.hand: me.gold += 1',
        "me.gold += 2",
    ]


def test_another_is_an_other(shop):
    phrases = """
        {says: "Tax a(n) {who as payer}.", does: who.gold -= 1}
        {says: other player, is: payer, means: foe}
    """
    assert script(shop.card("Tax another player.", phrases=phrases)) == "foe.gold -= 1"


def test_each_wrong_line_of_a_card_is_reported(shop):
    assert [each.span.source for each in shop.mistakes("Fly.\nGain 1 gold.\nSwim.")] == ["Fly", "Swim"]


def test_a_sentence_that_matches_two_phrases_is_an_error_at_its_cell(shop):
    Path("cards.csv").write_text('Name,Rules\nFine,Gain 2 gold.\nOdd,"Guard. Ally: gain a gold."\n')
    (found,) = shop.mistakes(phrases="{says: Gain a gold., does: me.gold = 1}", rest="cards: cards.csv")
    assert (found.code, str(found.span), found.span.source) == (
        "two-phrases",
        "cards.csv:3:19",
        "gain a gold",
    )
    assert (
        "`Gain a gold.` (toll.yaml:51" in found.hint
        and "`Gain {n as number} gold.` (toll.yaml:35" in found.hint
    )


@pytest.mark.parametrize(
    ("card", "phrases", "code"),
    [
        ("Hit it.", "", "no-target"),
        ({"text": "Echo 2.", "echo": 3}, "", "text-differs"),
        ("Echo 2. Echo 3.", "", "text-differs"),
        ("Echo {wage}.", "", "bad-value"),
        ("", '{says: "Pay {n}.", does: me.gold -= n}', "bad-phrase"),
        ("", '{says: "Pay {n as numbr}.", does: me.gold -= n}', "unknown-name"),
        ("", '{says: "Pay {n as number} {n as number}.", does: me.gold -= n}', "bad-phrase"),
        ("", '{says: "{x as sentence}", does: run x}', "bad-phrase"),
        ("", "{says: Tall, sets: {hieght: 2}}", "unknown-name"),
        ("", "{says: Tall, into: alley, does: me.gold = 0}", "unknown-name"),
        ("", "{says: a foe, from: opponents}", "bad-phrase"),
        ("", "{says: a foe, is: target}", "bad-phrase"),
        ("Pay 2.", '{says: "Pay {n as number}.", does: run n}', "bad-phrase"),
        ("Tall.", "{says: Tall, abilities: [{after: play, do: me.gold = 0}]}", "bad-ability"),
    ],
)
def test_other_mistakes(shop, card, phrases, code):
    assert [each.code for each in shop.mistakes(card, phrases=phrases)] == [code]


def test_a_type_error_points_at_the_cell_and_at_the_phrase_that_has_it(shop):
    phrases = "{says: my pile, is: target, from: me.feild}"
    with pytest.raises(GameError) as caught:
        checked(load_definition(shop.write("Gain 1 gold. Hit my pile.", phrases=phrases)))
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.source) == ("unknown-name", "my pile")
    assert "`field`" in found.hint and "toll.yaml:51:39" in found.hint


def test_a_pack_has_the_games_phrases_and_keeps_its_own_to_itself(shop):
    def pack(name, rest):
        Path(f"{name}.yaml").write_text(f"gamedef: 1\npack: {name}\nfor: toll\n{rest}")
        return f"{name}.yaml"

    own = 'phrases: [{says: Chill., does: foe.gold = 0}, {says: "Gain {n as number} gold.", does: me.gold = n}]\n'
    frost = pack("frost", own + "cards: [{name: Hare, text: Chill. Gain 2 gold. Fetch A.}]")
    game = shop.write("Gain 2 gold. Fetch Hare.")
    first, hare = load_definition(game, packs=[frost]).cards
    assert script(first).startswith('me.gold += 2\nif card("Hare")')
    assert script(hare).startswith("foe.gold = 0\nme.gold = 2\n")
    for rest, code in [
        ("cards: [{name: Fox, text: Chill.}]", "no-phrase"),
        ("define: {foe: me}\ncards: [{name: Fox, text: Take your foe's gold.}]", "duplicate-name"),
    ]:
        with pytest.raises(GameError) as caught:
            load_definition(game, packs=[frost, pack("other", rest)])
        assert [each.code for each in caught.value.diagnostics] == [code]


def test_a_cards_words_never_become_code(shop):
    names = ['x") + card("A', "{me.gold}", "it's # not a comment"]
    cards = [{"name": name.replace("{", "{{").replace("}", "}}")} for name in names]
    texts = [f"You may fetch {name}.".replace("{", "{{").replace("}", "}}") for name in names]
    definition = load_definition(shop.write(*texts, *cards))
    assert not checked(definition).diagnostics
    assert script(definition.cards[0]).splitlines() == [
        'may choose option in ["fetch x” + card”A"]:',
        """  if card('x") + card("A') in me.hand: me.gold += 1""",
    ]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("You may " * 2000 + "gain 1 gold.", ""),
        ("Gain 1 gold and " * 1000 + "gain 1 gold.", ""),
        ("Twice " * 25 + "gain 1 gold.", r'{says: "Twice {x as sentence}", does: "run x\nrun x"}'),
        (
            "Gain " + "1 " * 300 + "gold.",
            '{says: "{a as number} {b as number} {c as number}", is: number, means: a + b + c}',
        ),
        ("Gain 1" + "x" * 25 + " gold.", '{says: "{a as number}x", is: number, means: a + a}'),
    ],
    ids=["deep", "long", "doubling", "ambiguous", "doubling-value"],
)
def test_hostile_text_is_refused_before_it_takes_long(shop, text, phrases):
    assert [each.code for each in shop.mistakes(text, phrases=phrases)] == ["too-complex"]


def test_any_jumble_is_a_sound_script_or_a_located_mistake(shop):
    dice = random.Random(1)
    bits = (
        "Gain 2 gold|hit it|Hit an enemy creature|hit all enemy creatures|You may |Ally: |Watch: | and |Guard|Echo 1|"
        '. |. |, |\n|*|(|)|{wage}|{amount}|"|:|<br>|金|9'
    ).split("|")
    sound = 0
    for _ in range(12):
        texts = ["".join(dice.choices(bits, k=dice.randint(1, 6))) for _ in range(20)]
        try:
            definition = load_definition(shop.write(*texts))
        except GameError as error:
            definition = error.definition
            assert all(each.span.line > 51 for each in error.diagnostics)
        assert not checked(definition).diagnostics
        sound += sum(bool(script(card) or card.abilities) for card in definition.cards)
    assert sound > 10
