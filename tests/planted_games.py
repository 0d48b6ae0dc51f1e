"""Writes small games with priced cards, among which faults are planted at random.

A fair card gives one more than it costs, in gold and fame, so the truth about every card is known by construction.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

SHAPES = ("market", "supply", "draft", "dealt", "lists")
PLANTS = ("strong", "weak", "combo")

_HEAD = """
gamedef: 1
game: planted
players: {players}
card:
  {price}gold: {{default: 0}}
  fame: {{default: 0}}
  half: {{default: 0}}
variables:
  points: {{per: player}}
  purse: {{per: player}}
  turns: {{}}
score: me.points + ({bonus} if count(distinct((cards where it.holder == me and it.half{kept}).half)) == 2 else 0)
"""
_BUILDER = """
zones:
  stock: {{seen_by: nobody}}
  market: {{ordered: false}}
  deck: {{per: player, seen_by: nobody}}
  hand: {{per: player, ordered: false}}
  discards: {{per: player, ordered: false}}
actions:
  buy:
    choose: {{card: market}}
    require: card.{field} <= me.purse
    do: |
      me.purse -= card.{field}
      move card to me.discards
      draw 1 from stock to market
  rest: {{do: me.purse = 0}}
setup: |
  for p in players:
    move first(out_of_play where it == card("Penny"), 8) to p.deck
  move out_of_play to stock
  shuffle stock
  draw {shown} from stock to market
flow: |
  take turns until turns == 20:
    turns += 1
    repeat 4 times:
      if not me.deck:
        move me.discards to me.deck
        shuffle me.deck
      draw 1 from me.deck to me.hand
    me.purse = sum(me.hand.gold)
    me.points += sum(me.hand.fame)
    act buy, rest
    move me.hand to me.discards
strategies:
  greedy:
    score: {{buy: 3 * card.fame + (4 if turns < 8 else 1) * card.gold + 3 * card.half, rest: 0}}
"""
_DRAFT = """
zones:
  stock: {{seen_by: nobody}}
  hand: {{per: player, seen_by: owner, ordered: false}}
  passing: {{per: player, seen_by: owner, ordered: false}}
  kept: {{per: player, ordered: false}}
setup: |
  move cards to stock
  shuffle stock
  for p in players: draw 8 from stock to p.hand
flow: |
  repeat 7 times:
    players together choose card in it.hand:
      move card to it.kept
      it.points += card.fame
      move it.hand to it.left.passing
    for p in players: move p.passing to p.hand
strategies:
  greedy:
    score: {{card: card.fame + 2 * card.half}}
"""
_CASTING = """
zones:
  stock: {{seen_by: nobody{own}}}
  hand: {{per: player, seen_by: owner, ordered: false}}
  kept: {{per: player, ordered: false}}
actions:
  play:
    choose: {{card: me.hand where it.{field} <= me.purse}}
    do: |
      me.purse -= card.{field}
      me.points += card.fame
      move card to me.kept
  rest: {{do: turns += 0}}
setup: |
  for p in players:
    move {cards} to {whose}stock
    shuffle {whose}stock
  for p in players: draw 4 from {whose}stock to p.hand
flow: |
  take turns until turns == 16:
    turns += 1
    me.purse += 3
    for p in [me]: draw 1 from {whose}stock to p.hand
    act play, rest
strategies:
  greedy:
    score: {{play: 2 * card.fame - card.{field} + 3 * card.half, rest: 0}}
"""


@dataclass(frozen=True)
class Planted:
    path: Path
    prices: dict[str, int | None]
    strong: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    combo: tuple[str, ...] = ()


def planted(folder, shape, seed, plants=PLANTS, kinds=None, twins=False):
    """With `twins`, the cards of one price differ only by name. A draft has no prices."""
    dice, is_builder = random.Random(f"{shape} {seed}"), shape in ("market", "supply")
    kinds, field = (
        kinds or (14 if shape in ("supply", "lists") else 21),
        dice.choice(["cost", "mana", "toll"]),
    )
    cards = []
    for number in range(kinds):
        price = 1 + number % 7
        gold = 0 if not is_builder else (price + 1 + (not twins) * dice.randint(-1, 1)) // 3
        fame = 3 + number % 3 if shape == "draft" else price + 1 - gold
        copies = 8 if shape == "supply" else 2
        cards.append(
            {"name": f"Card {number + 1}", field: price, "gold": gold, "fame": fame, "copies": copies}
        )

    def pick(prices):
        card = dice.choice([each for each in cards if each[field] in prices and "planted" not in each])
        card["planted"] = True
        return card

    found = {}
    if "strong" in plants:
        card = pick((1, 2, 3))
        card["fame"] += dice.randint(5, 7)
        found["strong"] = (card["name"],)
    if "weak" in plants:
        card = pick((6, 7))
        card |= {"gold": 0, "fame": -2 if shape == "draft" else 1}
        found["weak"] = (card["name"],)
    if "combo" in plants:
        halves = [pick((2, 3, 4)) for _ in range(2)]
        for number, card in enumerate(halves, 1):
            card |= {"half": number, "fame": card["fame"] - (1 if shape != "draft" else 2)}
        found["combo"] = tuple(sorted(card["name"] for card in halves))
    prices = {card["name"]: None if shape == "draft" else card[field] for card in cards}
    for card in cards:
        for key in ("planted", *[field] * (shape == "draft"), *["copies"] * (shape == "lists")):
            card.pop(key, None)
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / "planted.yaml").write_text(_rules(shape, field) + _content(folder, shape, cards, dice))
    return Planted(path, prices, **found)


def _rules(shape, field):
    is_builder = shape in ("market", "supply")
    head = _HEAD.format(
        players=3 if shape == "draft" else 2,
        price="" if shape == "draft" else f"{field}: {{min: 0, max: 12, default: 0}}\n  ",
        bonus=20 if is_builder else 10,
        kept="" if is_builder else " and it in me.kept",
    )
    if is_builder:
        return head + _BUILDER.format(field=field, shown=5 if shape == "market" else 1000)
    if shape == "draft":
        return head + _DRAFT.format()
    if shape == "dealt":
        return head + _CASTING.format(field=field, own="", whose="", cards="cards")
    return head + _CASTING.format(field=field, own=", per: player", whose="p.", cards="p.deck.cards")


def _content(folder, shape, cards, dice):
    if shape in ("market", "supply"):
        cards = [{"name": "Penny", "gold": 1, "copies": 16}, *cards]
    written = "cards:\n" + "".join(f"  - {json.dumps(card)}\n" for card in cards)
    if shape != "lists":
        return written
    (folder / "pool.yaml").write_text(f"gamedef: 1\npack: pool\nfor: planted.yaml\n{written}")
    for name in ("one", "two"):
        (folder / f"{name}.txt").write_text(
            "".join(f"{dice.randint(1, 2)} {card['name']}\n" for card in cards)
        )
    return "library: [pool.yaml]\ngroups:\n  decks: {each: deck, per: player, lists: [one.txt, two.txt]}\n"


SHOP_RULES = """\
zones: {shop: {ordered: false}, kept: {per: player, ordered: false}}
variables: {purse: {per: player, default: 4, min: 0}, luck: {per: player}}
actions:
  buy:
    choose: {card: shop where it.cost <= me.purse}
    do: |
      me.purse -= card.cost
      move card to me.kept
setup: |
  move cards to shop
  for p in players: p.luck = random(1..20)
flow: |
  for p in players: p act buy
wins: me.luck <= sum(me.kept.fame)
strategies:
  best: {score: {buy: card.fame}}
"""
"""Each player buys one card with 4 coins, and wins with a chance of its fame in 20."""
