"""Where everything lives in the state, and the constants that tell the subset so."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from gamedef.backends.machine import Constant
from gamedef.compiled.manifest import is_visible
from gamedef.definitions import model
from gamedef.definitions.types import CARD, CARDS, PLAYER
from gamedef.ir import values as ir
from gamedef.ir.values import Operand, Value
from gamedef.kernel.rules.history import HISTORY_SIZE
from gamedef.kernel.rules.lasting import FIRST_VALUE
from gamedef.kernel.rules.repetition import REMEMBERED
from gamedef.kernel.subset import constants as cells
from gamedef.kernel.subset.constants import NONE
from gamedef.kernel.subset.primitives import get_set
from gamedef.language.analysis.prices import find_prices
from gamedef.language.analysis.secrecy import Secrecy
from gamedef.language.typed.program import MAX_PARAMETERS, Program
from gamedef.language.typed.tree import Choice, GameVariable, Remembered, set_parameter
from gamedef.lowering.slots import Slots, copies
from gamedef.source import limits

MAX_LIST = 256
"""Items in a list that isn't of cards, unless the game has more cards than this."""


Test = Callable[[model.Card], bool]


@dataclass(frozen=True)
class Masks:
    """A run of card sets: in a table, or in the state where they depend on the groups drawn."""

    table: Value | None
    first: int = 0

    def at(self, index: Operand) -> Value:
        if self.table:
            return ir.element(self.table, index)
        return ir.kernel(
            get_set, ir.STATE, ir.address("MASKS", (ir.number(index) + self.first) * ir.name("WORDS"))
        )


def _bits(flags: Sequence[int]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _passing(test: Test, cards: tuple[model.Card, ...]) -> int:
    return _bits([test(card) for card in copies(cards)])


class Layout:
    """Collects what the lowering asks for; `finish` then places it all."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.slots, self.secrecy = Slots(program), Secrecy(program)
        self.prices = find_prices(program)
        self.constants: dict[str, Constant] = {}
        self.regions: dict[str, tuple[int, int]] = {}
        """Each region's first cell and size."""
        self.set_tables = ["GROUP_SLOTS", "FIXED_MASKS", "POOL_MASKS"]
        self.rows, self.uses_facing, self.uses_show = 1, False, False
        self.list_room = max(MAX_LIST, self.slots.count)
        self._tables: dict[tuple[bool, tuple[int, ...]], str] = {}
        self._masks: dict[object, Masks] = {}
        self._drawn_masks: list[tuple[int, list[int]]] = []
        self._of_places: set[int] = set()
        """Those of them that say how the slots are laid out, and not what cards are."""
        self.card_variables = [stored for stored in program.variables if stored.per == "card"]
        columns = (each.column for kind in program.effect_kinds for each in kind)
        self.effect_size = max([FIRST_VALUE, *columns]) + 1
        self.effect_room = max(limits.EFFECTS, self.slots.count) if program.effect_kinds else 0

    def table(self, values: Sequence[int], of_sets: bool = False) -> Value:
        name = self._tables.setdefault((of_sets, tuple(values)), f"TABLE_{len(self._tables)}")
        self.constants[name] = tuple(values)
        if of_sets and name not in self.set_tables:
            self.set_tables.append(name)
        return ir.name(name, of_sets)

    def look_up(
        self, of_cards: bool, subject: Value, entry: Callable[[model.Card | model.Group], int]
    ) -> Value:
        """Something fixed about a card or a group."""
        slots = self.slots
        if not of_cards:
            return ir.element(
                self.table([entry(group) for group in slots.pool]), ir.cell("GROUP_AT", subject)
            )
        if (by_slot := slots.fixed(entry)) is not None:
            return ir.element(self.table(by_slot), subject)
        return ir.element(self.table([entry(kind) for kind in slots.kinds]), ir.cell("KIND", subject))

    def masks(self, key: object, tests: Sequence[Test]) -> Masks:
        """For each test, the cards that pass it. Unused slots may count either way."""
        if key not in self._masks:
            fixed = [self.slots.fixed(test) for test in tests]
            if None in fixed:
                self._masks[key] = Masks(None, len(self._drawn_masks))
                for test in tests:
                    self._draw_mask(partial(_passing, test))
            else:
                self._masks[key] = Masks(self.table([_bits(flags or ()) for flags in fixed], of_sets=True))
        return self._masks[key]

    def by_place(self, flags_of: Callable[[tuple[model.Card, ...]], list[int]]) -> Value:
        """The set whose flags, for the loose cards and for each group's, are given by `flags_of`."""
        slots = self.slots
        mask = _bits(flags_of(self.program.definition.cards))
        for position in slots.positions:
            versions = {_bits(flags_of(slots.pool[group].cards)) for group in position.candidates}
            if len(versions) > 1:
                self._of_places.add(len(self._drawn_masks))
                self._draw_mask(lambda cards: _bits(flags_of(cards)))
                return Masks(None, len(self._drawn_masks) - 1).at(0)
            mask |= sum(versions) << position.start
        return ir.element(self.table([mask], of_sets=True), 0)

    def _draw_mask(self, mask_of: Callable[[tuple[model.Card, ...]], int]) -> None:
        loose = mask_of(self.program.definition.cards)
        self._drawn_masks.append((loose, [mask_of(group.cards) for group in self.slots.pool]))

    def region_of(self, stored: GameVariable) -> str:
        return f"VARIABLE_{self.program.variables.index(stored)}" if stored.declared else stored.name.upper()

    def width_of(self, stored: GameVariable) -> int:
        """A list is kept as its length and its items."""
        return (
            1 + self.slots.count if stored.type == CARDS else 1 + self.list_room if stored.type.is_list else 1
        )

    def owners(self, stored: GameVariable) -> int:
        return {"game": 1, "player": self.slots.players, "card": self.slots.count}[stored.per]

    def instances(self, stored: GameVariable) -> int:
        """Every owner's first member comes first, then every owner's second."""
        members = self.program.members.get(stored)
        return self.owners(stored) * (len(members.names) if members else 1)

    def instance(self, args: Sequence[Value]) -> Value:
        """Which zone or variable of this name, given the arguments of a `Read`."""
        return args[0] + args[1] * self.slots.players if len(args) == 2 else args[0] if args else ir.number(0)

    def _start(self, stored: GameVariable) -> tuple[str, int]:
        """Its region, and its place in that."""
        if stored.per == "card":
            return "CARD_VARIABLES", self.card_variables.index(stored) * self.slots.count
        return self.region_of(stored), 0

    def address(self, stored: GameVariable, owner: Operand = 0) -> Value:
        if isinstance(stored, Remembered):
            return ir.address("LASTING", ir.number(owner) * self.effect_size + stored.column)
        region, offset = self._start(stored)
        return ir.address(region, ir.number(owner) * self.width_of(stored) + offset)

    def cell_of(self, stored: GameVariable, owner: int) -> int:
        region, offset = self._start(stored)
        return self.regions[region][0] + offset + owner * self.width_of(stored)

    def finish(self, stack_limit: int, spare_stack: int, scripts: int) -> None:
        slots, program, rows = self.slots, self.program, self.rows
        count, words, players = slots.count, slots.words, slots.players
        ordered = sum(instance.zone.ordered for instance in slots.zones)
        row_size = cells.ROW_SET + words
        own = [stored for stored in program.variables if stored.declared and stored.per != "card"]
        options = [option for module in program.definition.modules for option in module.options]
        sizes = {
            **dict.fromkeys(cells.HEADER.split(), 1),
            "DICE": players + 1,
            "MOVE": 5,
            "RESULT": words,
            "MUTED": 1,
            "MUTED_FOR": 1,
            "CUT": words,
            "GIFT": 2,
            "OPTIONS": sum(each.open_as is not None for each in options),
            "GROUP_AT": len(slots.positions),
            "KIND": count if slots.kinds_vary else 0,
            "ORIGINAL": slots.for_copies,
            "LIVE_COPIES": words if slots.for_copies else 0,
            "NEXT_COPY": 1 if slots.for_copies else 0,
            "OWNER": count if slots.for_copies or slots.owns_tokens else 0,
            "SPENT": 1 + words if slots.owns_tokens else 0,
            "WHERE": count,
            "ABOVE": count + ordered,
            "BELOW": count + ordered,
            "ZONE_SET": len(slots.zones) * words,
            "FACE_DOWN": words,
            "SHOWN": players * words,
            "MASKS": len(self._drawn_masks) * words,
            "EFFECT_COUNT": min(self.effect_room, 1),
            "EFFECT_CLOCK": min(self.effect_room, 1),
            "LASTING": self.effect_room * self.effect_size,
            "ELIMINATED": players,
            "CARD_VARIABLES": len(self.card_variables) * count,
            **{self.region_of(s): self.width_of(s) * self.instances(s) for s in own},
            "STACK": stack_limit + spare_stack,
            "COULD": players * count * words,
            "VEILED": players * words if slots.for_copies else 0,
            "BELIEFS_HASH": players,
            "MARKED_UNSEEN": len(self.card_variables),
            "OUTSIDERS": cells.FIRST_HOLDER + len(self.secrecy.watched),
            "STEPS_TRACED": 1,
            "FIRED": players * words,
            "BEEN_IN_PLAY": words,
            "BEEN_AT_HAND": words,
            "RECENT": players * REMEMBERED,
            "HISTORY": players * HISTORY_SIZE,
            "NAMED": players * words,
            "HOLDINGS": players * players * words,
            "ROWS": (rows + 1) * row_size,
            "SCORES": players,
            "SIDE_OF": players,
            "NEXT_LUCK": players,
            "CALLED": cells.MAX_DEPTH if program.effects.recursive else 0,
            "SCRATCH": count + 1,
            "PLACE_COUNT": 1,
            "PLACES": count,
            "ALLOWED": count * words,
            "DEALT": count,
            "BECOMES": count + ordered,
            "UNCLAIMED": words,
            "SCRIPTS_RUN": 8 * (scripts // 512 + 1),
            "WAS_OFFERED": len(program.choices),
            "LAST_MADE": len(program.choices),
            "ON_OFFER": words,
            "BESIDE": len(program.choices) * words,
            "HAVE_ACTED": words,
            "LACKED_OPTIONS": 1,
        }
        end = 0
        for name, size in sizes.items():
            self.regions[name] = (end, size)
            self.constants[name] = end
            end += size
        self.constants |= self._choice_tables() | self._zone_tables() | self._card_tables()
        self.constants |= self._token_tables() | self._effect_tables()
        self.constants |= {
            "PLAYERS": players,
            "SLOTS": count,
            "WORDS": words,
            "KINDS": len(slots.kinds),
            "CHOICES": len(program.choices),
            "SCRIPTS": scripts,
            "FIRST_REFUSALS": len(program.checks) + len(program.questions),
            "ORDERED_ZONES": ordered,
            "CARD_VARIABLE_COUNT": len(self.card_variables),
            "TELLS_APART": tuple(int(not v.declared or v.declared.tells_apart) for v in self.card_variables),
            "OUTSIDER_MASKS": sizes["OUTSIDERS"],
            "ROW_SIZE": row_size,
            "MAX_ROWS": rows + 1,
            "MAX_DECISIONS": program.definition.max_decisions,
            "HIGHEST_WINS": int(program.definition.winner == "highest"),
            "SIDES": len(program.definition.sides),
            "HAS_WINS": int(program.wins is not None),
            "STATE_SIZE": end,
            "INITIAL": self._initial(ordered),
            "STACK_LIMIT": stack_limit,
            "USES_FACING": int(self.uses_facing),
            "USES_SHOW": int(self.uses_show),
            "USES_ELIMINATION": int(program.turn_variables["eliminated"] in program.used),
            "CELL_VIEWERS": self._cell_viewers([*self.card_variables, *own]),
        }

    def _cell_viewers(self, variables: Sequence[GameVariable]) -> tuple[int, ...]:
        players, viewers = range(self.slots.players), list[int]()
        for stored in variables:
            holders = [
                n % len(players) if stored.per == "player" else None for n in range(self.instances(stored))
            ]
            is_told = stored.type not in (CARD, CARDS) and (
                stored.per != "card" or stored.seen_by == "everyone"
            )
            is_told = is_told and stored not in self.secrecy.tell_sides
            for holder in holders:
                seeing = _bits([is_told and is_visible(stored.seen_by, holder, player) for player in players])
                viewers += [seeing] * (1 if stored.per == "card" else self.width_of(stored))
        return tuple(viewers)

    def _choice_tables(self) -> dict[str, Constant]:
        choices, placed = self.program.choices, self.program.provenance.placed

        def cards_among(choice: Choice, by_place: bool) -> int:
            return _bits([param.type == CARD and (param in placed) == by_place for param in choice.params])

        arguments = max((len(choice.params) for choice in choices), default=0)
        return {
            "MAX_ARGUMENTS": max(arguments, 1) if arguments <= 2 else MAX_PARAMETERS,
            "CHOICE_DECLINES": tuple(int(not (choice.do or choice.params)) for choice in choices),
            "CHOICE_SECRET": tuple(int(choice.secret) for choice in choices),
            "CHOICE_SET_ARGUMENT": tuple(map(set_parameter, choices)),
            "CHOICE_PLACED": tuple(cards_among(choice, True) for choice in choices),
            "CHOICE_NAMED": tuple(cards_among(choice, False) for choice in choices),
        }

    def _zone_tables(self) -> dict[str, Constant]:
        slots = self.slots
        own = tuple(number for number, zone in enumerate(slots.zones) if zone.owner == 0)
        return {
            "ZONES": len(slots.zones),
            "OUT_OF_PLAY": slots.zone_number[self.program.zones[0]],
            "OWN_ZONES": len(own),
            "OWN_ZONE": own,
            "ZONE_OWNER": tuple(NONE if z.owner is None else z.owner for z in slots.zones),
            "ZONE_VIEWERS": tuple(
                _bits([z.is_seen_by(p) for p in range(slots.players)]) for z in slots.zones
            ),
            "ZONE_IS_HEAP": tuple(
                _bits([z.is_heap_to(p) for p in range(slots.players)]) for z in slots.zones
            ),
            "ZONE_KEEPS_FACING": tuple(int(z.zone.keeps_facing) for z in slots.zones),
        }

    def _effect_tables(self) -> dict[str, Constant]:
        def columns(test: Callable[[Remembered], bool]) -> tuple[int, ...]:
            kinds = self.program.effect_kinds
            return 0, *(sum(1 << each.column for each in kind if test(each)) for kind in kinds)

        return {
            "EFFECT_ROOM": self.effect_room,
            "EFFECT_SIZE": self.effect_size,
            "EFFECT_CARDS": columns(lambda each: each.type == CARD),
            "EFFECT_PLACED": columns(self.program.provenance.placed.__contains__),
            "EFFECT_PLAYERS": columns(lambda each: each.type == PLAYER),
            "EFFECT_PLAIN": columns(lambda each: each.type.kind in ("number", "truth", "enum")),
        }

    def _token_tables(self) -> dict[str, Constant]:
        slots = self.slots
        marks = enumerate(stored.declared for stored in self.card_variables)
        reset = tuple(number for number, declared in marks if declared and declared.resets_by_moving)
        refusing = tuple(int(z.zone.refuses_tokens) for z in slots.zones)
        return {
            "COPY_SLOTS": slots.for_copies,
            "OWNS_TOKENS": int(slots.owns_tokens),
            "KEEPS_OWNERS": int(bool(slots.for_copies or slots.owns_tokens)),
            "MOVES_SINGLY": int(bool(reset or any(refusing) or slots.for_copies or self.effect_room)),
            "RESET_BY_MOVING": reset,
            "RESETS_BY_MOVING": len(reset),
            "ZONE_REFUSES_TOKENS": refusing,
            "ZONE_DECLARED": tuple(slots.zone_number[z.zone] for z in slots.zones),
            "KIND_IS_TOKEN": tuple(int(kind.is_token) for kind in slots.kinds),
            "MASK_IS_OF_KINDS": tuple(int(n not in self._of_places) for n in range(len(self._drawn_masks))),
        }

    def _card_tables(self) -> dict[str, Constant]:
        slots, families = self.slots, self.program.definition.families
        backs: dict[str, int] = {}
        slot_group = [NONE] * len(slots.loose)
        for number, position in enumerate(slots.positions):
            slot_group += [number] * position.room
        return {
            "GROUPS": len(slots.positions),
            "POOL": len(slots.pool),
            "KINDS_VARY": int(slots.kinds_vary),
            "HAS_TWINS": int(any(kind.copies > 1 for kind in slots.kinds)),
            "BACKS_DIFFER": int(len({kind.back for kind in slots.kinds}) > 1),
            "MASK_COUNT": len(self._drawn_masks),
            "SLOT_KIND": tuple(slots.fixed(slots.kind_number.__getitem__) or ()),
            "SLOT_GROUP": (*slot_group, *[NONE] * slots.for_copies),
            "KIND_BACK": tuple(backs.setdefault(kind.back, len(backs)) for kind in slots.kinds),
            "KIND_COPIES": tuple(kind.copies for kind in slots.kinds),
            "GROUP_FAMILY": tuple(position.family for position in slots.positions),
            "GROUP_OWNER": tuple(NONE if p.owner is None else p.owner for p in slots.positions),
            "GROUP_START": tuple(position.start for position in slots.positions),
            "GROUP_SLOTS": tuple((1 << p.room) - 1 << p.start for p in slots.positions),
            "FAMILY_START": tuple(slots.family_start),
            "FAMILY_POOL_START": (0, *accumulate(len(family.pool) for family in families)),
            "FAMILY_IS_DRAWN": tuple(map(int, slots.is_drawn)),
            "POOL_START": (0, *accumulate(map(len, slots.cards_of))),
            "POOL_KINDS": tuple(slots.kind_number[card] for cards in slots.cards_of for card in cards),
            "FIXED_MASKS": tuple(loose for loose, _ in self._drawn_masks),
            "POOL_MASKS": tuple(parts[g] for g in range(len(slots.pool)) for _, parts in self._drawn_masks),
        }

    def _initial(self, ordered: int) -> tuple[int, ...]:
        """The game itself before the deal: what comes before the stack."""
        slots = self.slots
        state = [0] * self.regions["STACK"][0]

        def put(at: int, values: Sequence[int]) -> None:
            state[at : at + len(values)] = values

        start = {name: region[0] for name, region in self.regions.items()}
        state[cells.FIRING_CARD] = NONE
        state[cells.STEPS] = cells.STEPS_PER_DECISION
        put(start["GROUP_AT"], [position.candidates[0] for position in slots.positions])
        for region in ("ORIGINAL", "OWNER"):
            put(start[region], [NONE] * self.regions[region][1])
        if slots.kinds_vary:
            put(start["KIND"], [slots.kind_number[card] for card in slots.loose])
        put(start["WHERE"], [slots.zone_number[self.program.zones[0]]] * slots.count)
        for ring in ("ABOVE", "BELOW"):
            put(start[ring] + slots.count, range(slots.count, slots.count + ordered))
        for stored in self.program.variables:
            value = stored.default
            if stored.type.is_list:
                value = (len(value), *value[: self.list_room])
            for owner in range(self.instances(stored)):
                put(self.cell_of(stored, owner), value)
        return tuple(state)
