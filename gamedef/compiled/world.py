"""One game with nothing hidden: what its state holds, and the kernel's ways to play and question it."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property

from gamedef.backends.machine import Build, Cells, Machine
from gamedef.compiled.events import Chose, Event, Items, Said, read_events
from gamedef.compiled.faults import PlayError, explain
from gamedef.compiled.manifest import NONE, ChoiceInfo, GroupInfo, KindInfo, Manifest, VariableInfo
from gamedef.kernel.rules import lasting
from gamedef.kernel.subset import constants as k
from gamedef.kernel.subset.primitives import Fault
from gamedef.kernel.subset.primitives import each as each

SINGLE_GAME = Build(
    (
        "deal",
        "advance",
        "apply",
        "luck",
        "label_move",
        "ask",
        "judge",
        "win_share",
        "score_of",
        "side_of",
        "sample_with_knowledge",
    )
)


class _Kinds(dict[int, KindInfo]):
    """By card. It also answers for a copy that has gone, and for the number that an event gives a copy."""

    def __init__(self, declared: dict[int, KindInfo], slots: int, originals: list[int], live: int) -> None:
        self.slots, self.originals, self.live = slots, originals, live
        super().__init__(declared | {card: declared[originals[card - slots]] for card in each(live)})

    def __missing__(self, card: int) -> KindInfo:
        return self[card // self.slots - 1 if card >= self.slots else self.originals[card - self.slots]]


class World:
    """Made by an `Engine`. Whatever runs the rules may raise `PlayError`; a question never changes the game."""

    def __init__(
        self, manifest: Manifest, machine: Machine, cells: Cells, seed: int = 0, index: int = 0
    ) -> None:
        self.manifest, self.machine, self.cells = manifest, machine, cells
        self.seed, self.index = seed, index
        self.events: list[Event] = []
        self._kinds: _Kinds | None = None
        self._figures: dict[object, Items | None] = {}

    def copy(self) -> World:
        copy = self._scratch()
        copy.events, copy._figures = list(self.events), self._figures
        return copy

    # Where the game stands.

    @property
    def to_move(self) -> int | None:
        return self.cells[k.WHO] if self.cells[k.STATUS] == k.WAITING else None

    @property
    def is_finished(self) -> bool:
        """Whether it has ended by its rules."""
        return self.cells[k.STATUS] == k.OVER

    @property
    def is_set_up(self) -> bool:
        """Whether a game for a scenario has stopped between its `setup` and its `flow`."""
        return self.cells[k.STATUS] == k.SET_UP

    @property
    def is_unfinished(self) -> bool:
        """Whether it was stopped at its limit of decisions."""
        return self.cells[k.STATUS] == k.UNFINISHED

    @property
    def turn(self) -> int | None:
        return self.cells[k.TURN] if self.cells[k.TURN] >= 0 else None

    @property
    def move_count(self) -> int:
        return 0 if self.to_move is None else self.cells[k.MOVE_COUNT]

    @property
    def choices_on_offer(self) -> list[ChoiceInfo]:
        size, rows = self.machine.number("ROW_SIZE"), self.cells[k.ROW_COUNT] if self.move_count else 0
        numbers = dict.fromkeys(self._cell("ROWS", row * size + k.ROW_CHOICE) for row in range(rows))
        return [self.manifest.choices[number] for number in numbers]

    @property
    def chance(self) -> int:
        """What every later shuffle and roll follows from."""
        return self._cell("DICE", k.CHANCE)

    @chance.setter
    def chance(self, seed: int) -> None:
        self.cells[self.manifest.offsets["DICE"][0] + k.CHANCE] = seed

    @property
    def left_to_choose(self) -> tuple[int, int] | None:
        """In a `choose` of several items: the fewest and the most that remain."""
        return (self.cells[k.FEWEST_LEFT], self.cells[k.MOST_LEFT]) if self.cells[k.MOST_LEFT] else None

    @property
    def luck(self) -> int:
        """32 random bits, from a stream that only the deciding player's bot draws on."""
        return self.machine.call("luck", self.cells)

    @property
    def own_luck(self) -> int:
        """32 bits that the player may be given. Whoever knew `luck` could read hidden cards off a random move."""
        return self._digest(self._cell("DICE", self.cells[k.WHO] + 1))

    def hidden_rank(self, card: int) -> int:
        """For putting unseen cards in an order that is new at each decision, and that nobody can work out."""
        return self._digest(self._cell("DICE", k.CHANCE), self.cells[k.DECISIONS], card)

    @property
    def unaware(self) -> int:
        """A bit for each player who can't tell who is to decide, or that anyone is."""
        everyone = (1 << self.manifest.players) - 1
        return 0 if self.to_move is None else self._cell("OUTSIDERS", k.UNAWARE) & everyone

    @property
    def is_together(self) -> bool:
        """Whether the decision is one of a `together choose`."""
        return self.to_move is not None and self.manifest.choices[self._cell("ROWS", k.ROW_CHOICE)].together

    @property
    def is_in_ability(self) -> bool:
        """Whether it is an ability or a lasting effect that asks."""
        return self.to_move is not None and self._cell("FIRING", 0) > 0

    @property
    def is_scenario(self) -> bool:
        return bool(self.cells[k.MODE] & k.HOLDING)

    # The cards and variables.

    @cached_property
    def groups(self) -> list[GroupInfo]:
        """By position."""
        return [self.manifest.pool[self._cell("GROUP_AT", at)] for at in range(len(self.manifest.positions))]

    @property
    def cards(self) -> dict[int, KindInfo]:
        """What each slot in use holds."""
        start, size = self.manifest.offsets["ORIGINAL"]
        if not size:
            return self.declared_cards
        originals, live = list(self.cells[start : start + size]), self._set("LIVE_COPIES", 0)
        if self._kinds is None or (self._kinds.originals, self._kinds.live) != (originals, live):
            self._kinds = _Kinds(self.declared_cards, self.manifest.slots, originals, live)
        return self._kinds

    @cached_property
    def declared_cards(self) -> dict[int, KindInfo]:
        """The same, without the copies that the rules have made."""
        kinds = dict(enumerate(self.manifest.loose))
        for position, group in zip(self.manifest.positions, self.groups, strict=True):
            kinds |= enumerate(group.kinds, position.start)
        return {card: self.manifest.kinds[kind] for card, kind in kinds.items()}

    def groups_of(self, player: int | None) -> list[GroupInfo]:
        """A player's own, or those on the table."""
        return [g for at, g in zip(self.manifest.positions, self.groups, strict=True) if at.owner == player]

    def in_zone(self, zone: int) -> list[int]:
        """Bottom first."""
        if not self.manifest.zones[zone].ordered:
            return list(each(self._set("ZONE_SET", zone)))
        cards, card = [], self._cell("ABOVE", self.manifest.slots + zone)
        while card < self.manifest.slots:
            cards.append(card)
            card = self._cell("ABOVE", card)
        return cards

    def effects(self, player: int | None) -> Iterator[tuple[str, int, int]]:
        """The name, the player and the card of each lasting effect that this player knows of. Either may be none."""
        for name, at in self._standing_effects():
            if player is None or not self.cells[at + lasting.UNKNOWN_TO] >> player & 1:
                yield name, self.cells[at + lasting.MADE_BY], self.cells[at + lasting.LIES_ON]

    def without_each_effect(self, since: World) -> Iterator[tuple[str, World]]:
        """For each lasting effect made after that moment of this game: its name, and a copy that lacks it."""
        for name, at in self._standing_effects():
            if self.cells[at + lasting.MADE_AT] > since._cell("EFFECT_CLOCK", 0):
                twin = self._scratch()
                twin.cells[at + lasting.OF_KIND] = 0
                yield name, twin

    def _effect_records(self) -> range:
        """The first cell of each."""
        (start, room), size = self.manifest.offsets["LASTING"], self.machine.number("EFFECT_SIZE")
        return range(start, start + size * self._cell("EFFECT_COUNT", 0), size) if room else range(0)

    def _standing_effects(self) -> Iterator[tuple[str, int]]:
        for at in self._effect_records():
            known_as = self.cells[at + lasting.KNOWN_AS]
            if known_as and self.cells[at + lasting.OF_KIND] and not self.cells[at + lasting.LEFT_AT]:
                yield self.manifest.texts[known_as - 1], at

    def zone_of(self, card: int) -> int:
        return self._cell("WHERE", card)

    def is_face_down(self, card: int) -> bool:
        return self._has("FACE_DOWN", 0, card)

    def sees(self, player: int, card: int) -> bool:
        in_sight = self.manifest.zones[self.zone_of(card)].is_seen_by(player) and not self.is_face_down(card)
        return in_sight or self._has("SHOWN", player, card)

    def could_be(self, player: int, card: int) -> int:
        """The set of cards that the player believes the card in this place could be; `each` lists a set."""
        return self._set("COULD", player * self.manifest.slots + card)

    def candidates(self, player: int, card: int) -> int:
        """As `could_be`, but of cards whose kinds the player knows. A copy never seen may be of any card."""
        possible = self.could_be(player, card)
        if not self.manifest.offsets["ORIGINAL"][1]:
            return possible
        declared = sum(1 << each_card for each_card in self.declared_cards)
        if possible & self._set("VEILED", player):
            return declared
        return possible & (declared | self._set("LIVE_COPIES", 0))

    def outlook(self, zone: int, players: Sequence[int]) -> object:
        """Equal at two moments only if what these players see and believe of the zone is."""
        cards, words = self.in_zone(zone), self.manifest.slots // 64 + 1
        held = sum(1 << card for card in cards)
        found: list[object] = [cards, self._set("FACE_DOWN", 0) & held]
        if self.manifest.offsets["ORIGINAL"][1]:
            found += [self.cards[card] for card in cards] + [self._set("VEILED", p) for p in players]
        for player in players:
            beliefs = self.manifest.offsets["COULD"][0] + player * self.manifest.slots * words
            found.append(self._set("SHOWN", player) & held)
            found += [self.cells[beliefs + card * words : beliefs + (card + 1) * words] for card in cards]
        for variable in self.manifest.variables:
            if variable.per == "card":
                found.append(values := [self.value(variable, card) for card in cards])
                if variable.by_place and variable.type.single.kind == "card":
                    found += [self.sees(p, n) for p in players for each in values for n in each if n != NONE]
        return found

    def value(self, variable: VariableInfo, owner: int = 0) -> list[int]:
        """Its one value, or a list's items."""
        at = variable.cell + owner * variable.width
        return self.cells[at + 1 : at + 1 + self.cells[at]] if variable.type.is_list else [self.cells[at]]

    # Playing.

    def deal(self, picks: Sequence[int], mode: int) -> None:
        self._run("deal", self.machine.copy(list(picks)), self.seed, self.index, mode)

    def advance(self) -> None:
        """Plays on to the next decision, or to the end."""
        self._run("advance")

    def apply(self, move: int) -> None:
        """Makes the move with this number in `offered`, and plays on."""
        self._run("apply", move)

    @property
    def steps(self) -> int:
        """The work that its scripts have done so far."""
        return self.cells[k.STEPS_SPENT] + k.STEPS_PER_DECISION - self.cells[k.STEPS]

    def apply_at_random(self) -> None:
        self.apply(self.luck * self.move_count >> 32)

    # Questions.

    def offered(self) -> list[Chose]:
        """The legal moves. Their order can give hidden cards away, so no player may learn it."""
        scratch = self._scratch()
        for move in range(self.move_count):
            scratch._run("label_move", move)
        return [event for event in scratch.events if isinstance(event, Chose)]

    def refused(self) -> list[tuple[Chose, Said]]:
        """The moves that a rule forbids, each with the rule's reason."""
        if self.to_move is None or self.cells[k.POINT] < 0:
            return []
        query = len(self.manifest.checks) + self.manifest.questions + self.cells[k.POINT]
        told = self._ask("ask", query, self.to_move)
        moves = [event for event in told if isinstance(event, Chose)]
        return list(zip(moves, (said for said in _said(told) if said.message.is_reason), strict=True))

    def judge(self) -> tuple[list[int], list[int]]:
        """The scores as the game stands, and the players who would win."""
        scratch = self._scratch()
        leaders = scratch._run("judge")
        return [scratch._cell("SCORES", p) for p in range(self.manifest.players)], list(each(leaders))

    def outcome(self) -> tuple[float, list[int | None]]:
        """As the game stands: how much of a win each winner gets, and each player's side if there are any."""
        scratch = self._scratch()
        share = scratch._run("win_share", scratch._run("judge")) / k.WHOLE_WIN
        sides = (scratch._cell("SIDE_OF", p) for p in range(self.manifest.players) if self.manifest.sides)
        return share, [None if side == NONE else side for side in sides]

    def side_of(self, player: int) -> str | None:
        side = self._scratch()._run("side_of", player)
        return None if side < 0 else self.manifest.sides[side]

    def score_story(self, player: int) -> list[Said]:
        return _said(self._ask("score_of", player))

    def complaints(self, check: int) -> list[Said]:
        """What one of the game's `checks` finds wrong."""
        return _said(self._ask("ask", check, NONE))

    def answer(self, question: int, player: int) -> Items:
        """The value of one of the extra expressions that were compiled."""
        return _said(self._ask("ask", len(self.manifest.checks) + question, player))[-1].values[0]

    def figure(self, query: int, subject: int, players: int) -> Items | None:
        """An entry of `shows`, for a player or a card; nothing where the rules can't work it out.

        The lasting effects that any of these `players` doesn't know of are left out, as they are from a sample.
        """
        unknown = tuple(at for at in self._effect_records() if self.cells[at + lasting.UNKNOWN_TO] & players)
        if (key := (query, subject, unknown)) not in self._figures:
            scratch = self._scratch()
            for at in unknown:
                scratch.cells[at + lasting.OF_KIND] = scratch.cells[at + lasting.UNKNOWN_TO] = 0
            try:
                scratch._run("ask", len(self.manifest.checks) + query, subject)
                self._figures[key] = _said(scratch.events)[-1].values[0]
            except PlayError:
                self._figures[key] = None
        return self._figures[key]

    def sample(self, player: int, seed: int) -> World:
        """A world that the player can't tell from this one, with no past."""
        world = World(self.manifest, self.machine, self.machine.state(), seed)
        world._run("sample_with_knowledge", self.machine.copy(self.cells), player, seed % 2**63)
        world.events.clear()
        # Cells that play never reads again, but that tell of the real cards or the last secret move.
        for region in ("BECOMES", "UNCLAIMED", "MOVE", "RESULT", "OFFERED", "STEPS_SPENT"):
            start, size = self.manifest.offsets[region]
            world.cells[start : start + size] = [0] * size
        for card in range(self.manifest.slots):
            if not self.manifest.zones[world.zone_of(card)].ordered:
                for ring in ("ABOVE", "BELOW"):
                    world.cells[self.manifest.offsets[ring][0] + card] = 0
        return world

    # Arranging a table from outside the rules, on the interpreter.

    def arrange(self, card: int, zone: int, face_down: bool = False) -> None:
        """Puts a card on top of a zone. Call `forget` afterwards."""
        self._run("arrange", card, zone, int(face_down))

    def make_copy(self, model: int, zone: int) -> int | None:
        """Nothing if the zone takes no copies."""
        owner = self.manifest.zones[zone].owner
        self._run("create_copies", 1, model, zone, NONE if owner is None else owner, 1)
        return next(iter(each(self._set("RESULT", 0))), None)

    def go_on_from(self, other: World) -> None:
        """Keeps its cards and variables, but is at the decision of the rules that another game has reached."""
        self.chance = self.seed
        for region in ("STATUS", "STAGE", "FIRING", "FIRING_CARD", "TURN", "TURNS", "STACK", "CALLED"):
            start, size = self.manifest.offsets[region]
            self.cells[start : start + size] = other.cells[start : start + size]
        self.advance()

    def assign(self, variable: VariableInfo, owner: int, values: Sequence[int]) -> None:
        at = variable.cell + owner * variable.width
        cells = [len(values), *values] if variable.type.is_list else list(values)
        self.cells[at : at + len(cells)], self._figures = cells, {}

    def forget(self) -> None:
        """Leaves each player knowing only what they can see."""
        for player in range(self.manifest.players):
            self._run("forget", player)

    @staticmethod
    def _digest(*numbers: int) -> int:
        return int.from_bytes(hashlib.blake2b(repr(numbers).encode(), digest_size=4).digest())

    def _cell(self, region: str, offset: int) -> int:
        return self.cells[self.manifest.offsets[region][0] + offset]

    def _set(self, region: str, index: int) -> int:
        words = self.manifest.slots // 64 + 1
        return self.machine.get_set(self.cells, self.manifest.offsets[region][0] + index * words)

    def _has(self, region: str, index: int, card: int) -> bool:
        """Reads only the card's own word of the set."""
        words = self.manifest.slots // 64 + 1
        return bool(self._cell(region, index * words + card // 64) >> card % 64 & 1)

    def _run(self, function: str, *args: object) -> int:
        told: list[int] = []
        self._figures = {}
        try:
            return self.machine.listen(told, function, self.cells, *args)
        except Fault as fault:
            raise explain(self.manifest, fault, self.cells, self.seed, self.index) from None
        finally:
            self.events += read_events(self.manifest, told)

    def _scratch(self) -> World:
        return World(self.manifest, self.machine, self.machine.copy(self.cells), self.seed, self.index)

    def _ask(self, function: str, *args: object) -> list[Event]:
        scratch = self._scratch()
        scratch._run(function, *args)
        return scratch.events


def _said(events: list[Event]) -> list[Said]:
    return [event for event in events if isinstance(event, Said)]
