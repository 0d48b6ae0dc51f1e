"""Finds which cards players buy, draft or play, and by which choices: from the rules, and a few games."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean, median
from threading import Event

from gamedef.compiled.card_trials import EARLY_TAKINGS, Deal, Handicap, TrialTable
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.totals import Key
from gamedef.definitions.model import all_kinds
from gamedef.playtest.running.matches import Lineup

FEWEST_KINDS = 5
"""With fewer, nothing can be called usual."""
SURVEY_GAMES = 64
FREELY = 0.9
"""Without a price, a card is on offer this often when its neighbours are. Otherwise a gift would dodge some rule."""
PATIENCE = 4
"""A game is given up at this many times the usual length: what is barred may be what ends it."""
VERBS = ("buy", "build", "cast", "draft", "hire", "pick", "play", "recruit", "summon", "take")


@dataclass(frozen=True)
class Market:
    lineup: Lineup
    arguments: Mapping[int, int]
    """For each choice that takes a card, which of its arguments that is."""
    taken_by: Mapping[int, int]
    """The kinds that can be taken, each with its usual choice."""
    takings: float = 0
    """A player's, in a game."""
    most_decisions: int = 2**62

    @property
    def manifest(self) -> Manifest:
        return self.lineup.game.manifest

    @property
    def gifts(self) -> int:
        """How many of a player's first takings may be gifts. Later ones have too little time to tell."""
        return min(max(round(self.takings / 2), min(round(self.takings), 2), 1), EARLY_TAKINGS)

    @property
    def verb(self) -> str:
        """What a player does with a card, in the game's own word if that is sure to be a verb."""
        names = {self.manifest.choices[choice].name for choice in self.taken_by.values()}
        return names.pop() if len(names) == 1 and names <= set(VERBS) else "have"

    def price(self, kind: int) -> int | None:
        return _price(self.manifest, kind)

    def owner(self, kind: int) -> int | None:
        """The group that a player must have to take it, if any."""
        group, families = self.manifest.kinds[kind].group, self.lineup.game.definition.families
        return group if group is not None and families[self.manifest.pool[group].family].per_player else None

    def stall(self, kind: int) -> tuple[int | None, int]:
        """The same for kinds that are taken alike: by one choice, and by the players of one group or by all."""
        return self.owner(kind), self.taken_by[kind]

    def draw(self, number: int, dice: random.Random) -> list[int]:
        """The group in each position. They are drawn here, since a seat's gifts depend on them."""
        picks = list(self.lineup.picks_in(number))
        for family in self.manifest.families:
            free = [group for group in family.pool if group not in picks]
            for at in family.positions:
                if picks[at] < 0:
                    picks[at] = free.pop(int(dice.random() * len(free)) if family.is_drawn else 0)
        return picks

    def within_reach(self, picks: list[int], seat: int) -> list[int]:
        """The kinds that this seat could take."""
        groups = (
            group
            for at, group in zip(self.manifest.positions, picks, strict=True)
            if at.owner in (None, seat)
        )
        return [kind for group in (None, *groups) for kind in self._by_group.get(group, ())]

    def table(self, training: int, seed: int, stop: Event, counts_offers: bool = False) -> TrialTable:
        seatings = self.lineup.seatings(stop, training)
        return TrialTable(
            self.lineup.game.engine, seatings, self.arguments, self.taken_by, seed, stop, counts_offers
        )

    @cached_property
    def _by_group(self) -> dict[int | None, list[int]]:
        found: dict[int | None, list[int]] = {}
        for kind in sorted(self.taken_by):
            found.setdefault(self.manifest.kinds[kind].group, []).append(kind)
        return found


def candidates(lineup: Lineup) -> list[int]:
    """The kinds that it could mean something to compare, going by the files alone. None, in most classic games."""
    manifest, definition = lineup.game.manifest, lineup.game.definition
    cards = [(kind, card) for kind, card in enumerate(all_kinds(definition)) if not card.is_token]
    if manifest.priced_choices:
        found = [kind for kind, _ in cards if _price(manifest, kind) is not None]
    else:
        # A player's own group is judged as a whole, and cards made by a pattern are meant to differ.
        fixed = {n for n, group in enumerate(manifest.pool) if definition.families[group.family].per_player}
        fixed = set() if definition.lists or manifest.price else fixed
        entries = Counter(card.span for _, card in cards if not definition.lists)
        found = [
            kind
            for kind, card in cards
            if manifest.kinds[kind].group not in fixed
            and (manifest.price or entries[card.span] < FEWEST_KINDS)
        ]
        found = [] if not manifest.price and _is_suited(manifest, found) else found
    return found if len(found) >= FEWEST_KINDS and _arguments(manifest) else []


def survey(lineup: Lineup, seed: int) -> Market | None:
    """None if there is nothing to compare."""
    if not (kinds := candidates(lineup)):
        return None
    manifest, dice = lineup.game.manifest, random.Random(seed)
    market, nobody = Market(lineup, _arguments(manifest), {}), [Handicap()] * manifest.players
    games, table = (
        range(SURVEY_GAMES + 4 * len(manifest.pool)),
        market.table(0, seed, Event(), counts_offers=True),
    )
    played = table.play([Deal(n, market.draw(n, dice), nobody) for n in games], market.most_decisions)
    offers = table.offers()
    taken_by = dict((_for_a_price if manifest.priced_choices else _for_nothing)(market, kinds, offers))
    if len(taken_by) < FEWEST_KINDS or not any(played):
        return None
    choices = set(taken_by.values())
    takings = sum(count for key, count in offers.items() if key[0] == "taken" and key[1] in choices)
    return Market(
        lineup,
        {c: at for c, at in market.arguments.items() if c in choices or manifest.priced_choices},
        taken_by,
        takings / len(games) / manifest.players,
        PATIENCE * round(fmean(seats[0].decisions for seats in played if seats) + 10),
    )


def _price(manifest: Manifest, kind: int) -> int | None:
    parts = [value for name in manifest.price if type(value := manifest.kinds[kind].fields.get(name)) is int]
    return sum(parts) if parts else None


def _arguments(manifest: Manifest) -> dict[int, int]:
    cards = ([param.type.kind == "card" for param in choice.params] for choice in manifest.choices)
    return dict(manifest.priced_choices) or {n: each.index(True) for n, each in enumerate(cards) if any(each)}


def _is_suited(manifest: Manifest, kinds: list[int]) -> bool:
    """Whether two fields tell the cards apart and come in nearly every combination, as suit and rank do."""
    for one, other in combinations(manifest.field_types, 2):
        pairs = {
            (manifest.kinds[kind].fields.get(one), manifest.kinds[kind].fields.get(other)) for kind in kinds
        }
        sides = [len({pair[side] for pair in pairs}) for side in (0, 1)]
        if min(sides) > 2 and len(pairs) >= 0.9 * max(len(kinds), sides[0] * sides[1]):
            return True
    return False


def _for_a_price(market: Market, kinds: list[int], offers: Counter[Key]) -> Iterator[tuple[int, int]]:
    """A dear card that was never on offer is taken to be on sale like the rest."""
    usual = {
        kind: max(market.arguments, key=lambda choice: offers["offered", choice, kind]) for kind in kinds
    }
    offered = {kind: choice for kind, choice in usual.items() if offers["offered", choice, kind]}
    yield from offered.items()
    if offered:
        definition = market.lineup.game.definition
        cards, pooled = all_kinds(definition), set(definition.lists.collection if definition.lists else ())
        middling, ((busiest, _),) = (
            median(market.price(k) or 0 for k in offered),
            Counter(offered.values()).most_common(1),
        )
        for kind in kinds:
            if kind not in offered and cards[kind] not in pooled and (market.price(kind) or 0) > middling:
                yield kind, busiest


def _for_nothing(market: Market, kinds: list[int], offers: Counter[Key]) -> Iterator[tuple[int, int]]:
    """Each by the choice that is made most, of those that offer it freely."""
    made = Counter[int]()
    for key, count in offers.items():
        made[int(key[1])] += count * (key[0] == "taken")
    for kind in kinds:
        choices = [choice for choice in market.arguments if offers["offered", choice, kind]]
        choice = max(choices, key=made.__getitem__, default=-1)
        if choices and offers["offered", choice, kind] >= FREELY * offers["beside", choice, kind]:
            yield kind, choice
