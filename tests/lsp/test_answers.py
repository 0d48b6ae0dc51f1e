"""Completion, hover and definitions, in files that have never been whole."""

import pytest
from markdown_it import MarkdownIt

PACK = "gamedef: 1\npack: extra\nfor: market\n"
CARD = PACK + "cards:\n  - name: Tax\n    "
SCRIPT = CARD + "effect: |\n      "
MORE = '\n  - {name: "Toll", cost: 2}\n'

# What is typed, some of what must be offered, and some of what must not.
OFFERS = [
    (PACK + "ca‸", "cards, zones", "pack, flow"),
    (CARD + "co‸" + MORE, "cost, copies, effect", "name, zones"),
    (PACK + "cards:\n  - na‸\n    cost: 1\n", "name", "cost"),
    (PACK + "cards:\n  - {name: A, ‸" + MORE, "suit", "name"),
    (PACK + "zones:\n  bank:\n    ‸\n", "seen_by, per", "cost"),
    (PACK + "zones:\n  bank: {seen_by: ‸\n", "owner, nobody", "per"),
    (CARD + "suit: ‸" + MORE, "sun, dark star", "cost"),
    (CARD + "guard: ‸", "true, false", "sun"),
    (CARD + "effect: me.‸" + MORE, "hand, gold, left, eliminated", "deck, cost, round"),
    (CARD + 'effect: "flip me.hand.‸' + MORE, "cost, suit, holder, text", "gold"),
    (SCRIPT + "move top(‸" + MORE, "deck, me, this, count, price", "hand, move, it"),
    (SCRIPT + "move top(deck).‸", "suit, effect", "hand"),
    (SCRIPT + "move top(deck) ‸", "to, under, where", "deck"),
    (SCRIPT + "‸", "move, choose, create, until, pay, round", "to"),
    (
        SCRIPT + "let n = 1\n      for p in players:\n        draw ‸\n      let later = 2",
        "n, p, bonus",
        "later",
    ),
    (SCRIPT + "for p in players:\n        flip deck\n      flip ‸", "deck", "p"),
    (SCRIPT + "move to to\n      let c = top(deck)\n      if c.‸", "cost", "gold"),
    (SCRIPT + "if any(deck where it.suit == ‸", "moon, dark_star, it", "to"),
    (SCRIPT + "round = sum(c.‸ for c in deck)", "cost", "gold"),
    (SCRIPT + "choose v in opponents where v.‸", "hand", "cost"),
    (SCRIPT + 'say "{count(me.‸', "hand", "deck"),
    (SCRIPT + "run this.‸", "effect", "gold"),
    (SCRIPT + "until end of turn:\n        modify price to value + card.‸", "cost", "gold"),
    (SCRIPT + "after ‸", "play, pay, gold, turn", "price"),
    (SCRIPT + "until ‸", "end, my, next", "move"),
    (SCRIPT + "create ‸", "copy of", "where"),
    (SCRIPT + "flip highest(me.‸", "hand", "deck"),
    (SCRIPT + 'choose c in deck asking "Which, {‸', "me", "move"),
    (PACK + "tests:\n  - name: T\n    given:\n      ‸", "seat 2, deck", "name"),
    (SCRIPT + "act ‸", "play", "deck"),
    (SCRIPT + 'flip card("‸' + MORE, "Copper Coin, Toll", "deck"),
    (PACK + "abilities:\n  - after: ‸", "play, pay, gold, turn, setup", "price, score, deck"),
    (PACK + "abilities:\n  - {instead_of: ‸", "play", "turn"),
    (PACK + "abilities:\n  - modify: [‸", "price, score", "play, gold"),
    (PACK + "abilities:\n  - if: ‸\n    after: pay\n", "amount, actor", "this, move"),
    (CARD + "abilities:\n      - {after: gold, in: ‸", "field, deck", "gold"),
    (CARD + "abilities:\n      - {after: gold, in: field, if: ‸", "change, player, this", "card_"),
    (PACK + "define:\n  worth(other as card): other.‸", "cost", "gold"),
    (PACK + "actions:\n  rob:\n    choose: {foe: opponents, loot: foe.‸", "hand", "cost"),
    (PACK + "actions:\n  rob:\n    label: rob {foe.‸\n    choose: {foe: opponents}", "gold", "cost"),
    (PACK + "checks:\n  - for: c in cards\n    require: c.‸", "cost", "gold"),
    (PACK + "strategies:\n  mean:\n    score:\n      play: card.‸", "cost", "gold"),
    (PACK + "shows:\n  player:\n    Wealth: player.‸", "gold", "cost"),
    (PACK + "phrases:\n  - says: Turn {t as target}.\n    does: flip t.‸", "holder", "gold"),
    (
        PACK + "zones:\n  bank: {}\n  what [\nvariables: {debt: {default: 0}, b: {mni: 0}}\ndefine:\n  f: ‸",
        "bank, debt, deck",
        "hand",
    ),
    (PACK + "tests:\n  - name: T\n    given: {seat 1: {hand: [‸", "Copper Coin", "hand"),
    (PACK + "tests:\n  - name: T\n    given: {seat 1: {‸", "hand, gold", "Copper Coin"),
    (PACK + "tests:\n  - name: T\n    moves: [play ‸]", "Copper Coin", "hand"),
    (PACK + "tests:\n  - name: T\n    expect: seat(1).‸", "gold", "cost"),
    ("gamedef: 1\ndeck: few\nfor: market\nwithout: [Copper Coin, ‸", "Copper Coin, Smith's Anvil", "deck"),
    (
        "gamedef: 1\ngame: new\nzones: {pile: {per: player}}\nflow: |\n  take turns:\n    flip me.‸",
        "pile",
        "hand",
    ),
    ("gamedef: 1\n‸", "game, players, flow", "gamedef"),
    (CARD + "text: ‸" + MORE, "Gain 2 gold., Guard., Pay $2., Spend $2.", "a card in your field"),
    (CARD + 'text: "**Guard.** Ga‸' + MORE, "Gain 2 gold.", "Guard."),
    (CARD + "text: Destroy ‸", "a card in your field", "Guard."),
    (CARD + "text: Gain 7 go‸", "gold", "ld"),
    ("‸", "gamedef: 1", "game"),
    (CARD + "text: Gain 3 ‸", "gold", "Guard."),
]


@pytest.mark.parametrize(
    "text, wanted, unwanted", OFFERS, ids=[text.split("‸")[0][-24:] for text, *_ in OFFERS]
)
def test_offers(editor, text, wanted, unwanted):
    offered = set(editor.type("extra.yaml", text).offers())
    assert set(wanted.split(", ")) <= offered
    assert not set(unwanted.split(", ")) & offered


@pytest.mark.parametrize(
    "typed, label, result",
    [
        ("co‸", "cost", "cost: "),
        ("co‸: 1", "cost", "cost: 1"),
        ("suit: dark s‸", "dark star", "suit: dark star"),
        ('effect: flip card("Copper C‸")', "Copper Coin", 'effect: flip card("Copper Coin")'),
        ("effect: 'flip card(\"Sm‸\")'", "Smith's Anvil", "effect: 'flip card(\"Smith''s Anvil\")'"),
        ("text: Guard. Ga‸", "Gain 2 gold.", "text: Guard. Gain ${1:2} gold."),
        ("text: Sp‸", "Spend $2.", "text: Spend \\$${1:2}."),
    ],
)
def test_what_an_offer_puts_in(editor, typed, label, result):
    offer = editor.type("extra.yaml", CARD + typed).offers()[label]
    assert editor.edited("extra.yaml", offer.text_edit) == CARD + result


def test_a_name_that_yaml_would_misread_is_put_in_quotes(editor):
    text = PACK + 'cards: [{name: "Ada, First of Us"}]\ntests:\n  - name: T\n    given: {deck: [A‸]}'
    assert (
        editor.type("extra.yaml", text).offers()["Ada, First of Us"].text_edit.new_text
        == '"Ada, First of Us"'
    )


def test_the_values_of_the_expected_type_come_first_and_a_comment_gets_nothing(editor):
    assert list(editor.type("extra.yaml", SCRIPT + "if this.suit == ‸").offers())[:3] == [
        "sun",
        "moon",
        "dark_star",
    ]
    assert not editor.type("extra.yaml", SCRIPT + "flip deck  # me.‸").offers()


def test_a_full_stop_opens_no_list_though_a_dot_asks_for_one(editor):
    for typed in ("text: Gain 1 gold.‸", "effect: pay(sum(1..‸", "effect: flip card('St.‸"):
        assert not editor.type("extra.yaml", CARD + typed).offers()


def test_a_sheet_s_name_and_its_headers(editor):
    editor.save("moss.csv", "name\nTax\n")
    offers = editor.type("extra.yaml", PACK + "cards: mo‸").offers()
    assert list(offers) == ["moss.csv"]
    editor.type("extra.yaml", editor.edited("extra.yaml", offers["moss.csv"].text_edit))
    offer = editor.type("moss.csv", "Name,Su‸\nTax,sun\n").offers()["suit"]
    assert editor.edited("moss.csv", offer.text_edit) == "Name,suit\nTax,sun\n"
    assert "The sign" in editor.type("moss.csv", "Name,Su‸it\nTax,sun\n").hover().contents.value


def test_a_name_is_offered_as_soon_as_it_is_declared(editor):
    assert "bank" not in editor.type("extra.yaml", SCRIPT + "flip ‸").offers()
    editor.type("market.yaml", editor.saved("market.yaml").replace("zones:", "zones:\n  bank: {}"))
    assert "bank" in editor.type("extra.yaml", SCRIPT + "flip b‸").offers()


@pytest.mark.long
def test_a_sheet_and_a_deck_list(editor):
    editor.save(
        "extra.yaml", PACK + "cards: {from: extra.csv, columns: {name: Title, text: Words, suit: Sign}}\n"
    )
    rows = "Title;Sign;Words\nTax;sun;Guard.\n"
    assert "Gain 2 gold." in editor.type("extra.csv", rows + "Toll;sun;Ga‸").offers()
    assert "moon" in editor.type("extra.csv", rows + "Toll;‸;Guard.").offers()
    assert editor.type("extra.csv", rows + 'Toll;sun;"Guard.\nGa‸in 2 gold."').definition() == (
        "market.yaml",
        '"Gain {n as number} gold."',
    )
    offer = editor.type("list.txt", "for: duel\n2 Alley C‸").offers()["Alley Cat"]
    assert editor.edited("list.txt", offer.text_edit) == "for: duel\n2 Alley Cat"


# What is looked at, some of what the hover says, and where its definition is.
MEANINGS = [
    (SCRIPT + "me.go‸ld += 1", ["gold: a number", "What a player can spend."], ("market.yaml", "gold")),
    (SCRIPT + "flip me.‸hand where", ["hand: a zone, seen by owner"], ("market.yaml", "hand")),
    (SCRIPT + "if this.su‸it == moon: pay(1)", ["suit: a suit", "The sign"], ("market.yaml", "suit")),
    (SCRIPT + "if this.suit == mo‸on: pay(1)", ["moon: a suit"], ("market.yaml", "suit")),
    (
        SCRIPT + "pay(pri‸ce(this))",
        ["price(card) gives a number", "card.cost"],
        ("market.yaml", "price(card)"),
    ),
    (SCRIPT + "pay(bon‸us)", ["bonus: a number", "Extra gold"], ("market.yaml", "bonus")),
    (SCRIPT + "pay(cou‸nt(deck))", ["count(list) gives a number", "How many"], None),
    (SCRIPT + "let best = top(deck)\n      flip be‸st", ["best: a card"], ("extra.yaml", "best")),
    (SCRIPT + "for fo‸e in opponents: flip foe.hand", ["foe: a player"], ("extra.yaml", "foe")),
    (
        SCRIPT + 'flip card("Copper Co‸in")',
        ["Copper Coin: suit sun, cost 1", "Gain 1"],
        ("market.yaml", "Copper Coin"),
    ),
    (
        PACK + "abilities: [{after: pl‸ay, do: pay(1)}]",
        ["play(card)", "Lay a"],
        ("market.yaml", "play"),
    ),
    (CARD + "cop‸ies: 2", ["How many of this card"], None),
    (CARD + "su‸it: sun", ["one of sun, moon, dark star", "The sign"], ("market.yaml", "suit")),
    (
        CARD + "text: Guard. Gain th‸ree gold.",
        ["Gain {n as number} gold.", "me.gold += 3"],
        ("market.yaml", '"Gain {n as number} gold."'),
    ),
    (CARD + "text: Gu‸ard.", ["Foes must break", "guard: true"], ("market.yaml", "Guard.")),
    (
        CARD + "text: Destroy a card in yo‸ur field.",
        ["choose t in me.field:\n  move t to deck"],
        ("market.yaml", "a card in your field"),
    ),
    (PACK.replace("market", "mar‸ket"), ["market"], ("market.yaml", "market")),
]


@pytest.mark.parametrize(
    "text, said, place", MEANINGS, ids=[text.split("‸")[0][-24:] for text, *_ in MEANINGS]
)
def test_meanings(editor, text, said, place):
    shown = editor.type("extra.yaml", text).hover().contents.value
    assert [each for each in said if each not in shown] == []
    assert editor.definition() == place


def test_a_designer_s_words_stay_words(editor):
    def tokens(markdown):
        blocks = MarkdownIt("commonmark").enable("table").parse(markdown)
        return [each for block in blocks for each in block.children or [block]]

    shown = tokens(editor.type("extra.yaml", SCRIPT + "flip de‸ck").hover().contents.value)
    assert [each.content for each in shown if each.type == "text"] == [
        "What *is* left, <b>face down</b>: [see](http://example.com)"
    ]
    text = PACK + 'define:\n  sh‸out: |\n    say "``` ![x](y)"\n    # ````\n'
    assert {each.type for each in tokens(editor.type("extra.yaml", text).hover().contents.value)} == {"fence"}


@pytest.mark.parametrize("typed", ["flip ‸", "flip this.‸", "flip me.‸"])
def test_every_built_in_name_has_help(editor, typed):
    offers, game = editor.type("extra.yaml", SCRIPT + typed).offers().values(), editor.saved("market.yaml")
    bare = [each.label for each in offers if not each.documentation and each.detail]
    assert [name for name in bare if f"  {name}:" not in game] == ["sun", "moon", "dark_star"] * (
        "." not in typed
    )
