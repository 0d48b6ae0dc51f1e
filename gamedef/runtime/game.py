"""What a program plays with: a `Game` starts a `State`, which gives `View`s, which sample `State`s."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from gamedef.compiled.engine import Backend as Backend
from gamedef.compiled.engine import Engine
from gamedef.compiled.events import Chose, Event
from gamedef.compiled.world import World
from gamedef.definitions.assembly.list_tables import list_family, lists_of
from gamedef.definitions.model import Definition
from gamedef.definitions.naming import find_group
from gamedef.runtime.labels import is_alias, is_described, is_label, is_shortened, make_moves
from gamedef.runtime.narration import Line, narrate
from gamedef.runtime.pieces import Move, Refusal, Term, Value, Zone, as_json, seat_number
from gamedef.runtime.questions import parameter_questions, question
from gamedef.runtime.seat_events import SeatEvent, Witness
from gamedef.runtime.seeds import check_seed as check_seed
from gamedef.runtime.seeds import secret_seed
from gamedef.runtime.sight import Sight
from gamedef.source.diagnostics import UsageError, suggest


class IllegalMove(UsageError):
    """The move is not on offer. The game is as it was."""


class NotFound(UsageError, KeyError):
    """The game has no such seat, zone or agent."""


class Game:
    """Compiled for a table of one size, by `gamedef.load`. It never changes, and holds nothing of any game played."""

    def __init__(self, definition: Definition, engine: Engine, rebuild: Callable[[], Game]) -> None:
        """`rebuild` is pickled in the game's place."""
        self.definition, self.engine, self._rebuild = definition, engine, rebuild
        self.manifest, self.backend = engine.manifest, engine.backend
        self.name, self.title, self.players = definition.name, definition.title, definition.players

    def start(self, seed: int | None = None, pick: Sequence[str | None] = (), index: int = 0) -> State:
        """Game `index` of this seed's batch, played up to its first decision. `pick` names groups by seat."""
        seed = secret_seed() if seed is None else check_seed(seed)
        world = self.engine.deal(self.picks(pick), seed, check_seed(index or 0, "the index of a game"))
        world.advance()
        return State(self, world)

    def picks(self, names: Sequence[str | None] = ()) -> list[int]:
        """For each position, the number of the group picked for it, or -1. An empty name leaves one to chance."""
        families, picks = self.definition.families, [-1] * len(self.manifest.positions)
        free = {f: list(info.positions) for f, info in zip(families, self.manifest.families, strict=True)}
        drawn = [family for family in families if family.is_drawn]
        if any(names) and not drawn:
            raise UsageError(
                f"There is nothing to pick in {self.title}.", "A deck file says which groups play."
            )
        for name in names if drawn else ():
            family, group = find_group(self.definition, name) if name else (drawn[0], None)
            info = self.manifest.families[families.index(family)]
            if not family.is_drawn:
                raise UsageError(f"{name} can't be picked: all the {family.name} play.", "Use a deck file.")
            if not free[family]:
                raise UsageError(
                    f"Only {len(info.positions)} {family.name} play at this table.", "Pick fewer."
                )
            number = info.pool[family.pool.index(group)] if group else -1
            if group and number in picks:
                raise UsageError(f"{group.name} is picked twice.", f"Each {family.each} can play only once.")
            picks[free[family].pop(0)] = number
        return self._with_lists(picks) if self.definition.lists else picks

    def _with_lists(self, picks: list[int]) -> list[int]:
        """The deck lists take the seats that nothing was picked for, in order."""
        family = list_family(self.definition)
        info = self.manifest.families[self.definition.families.index(family)]
        numbers = [info.pool[family.pool.index(group)] for group in lists_of(self.definition).seated]
        free = [position for position in info.positions if picks[position] < 0]
        seats = dict(zip(free, (number for number in numbers if number not in picks), strict=False))
        return [seats.get(position, pick) for position, pick in enumerate(picks)]

    def check_seat(self, seat: int) -> int:
        if isinstance(seat, bool) or not isinstance(seat, (int, Integral)) or not 1 <= seat <= self.players:
            raise NotFound(f"There is no seat {seat!r}.", f"Seats run from 1 to {self.players}.")
        return int(seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._rebuild, ()

    def __deepcopy__(self, memo: object) -> Game:
        return self


class _Offer(NamedTuple):
    events: list[Chose]
    moves: tuple[Move, ...]
    numbers: dict[str, int]
    """By label."""


class State:
    """One game in progress, made by `Game.start`. Whatever runs the rules may raise `PlayError`."""

    def __init__(self, game: Game, world: World) -> None:
        self.game, self.seed, self.index = game, world.seed, world.index
        self.world = world
        """For gamedef's own tools, which ask it questions. Only `apply` may change it."""
        self.history: list[tuple[int, str]] = []
        """The seat and label of each move so far."""
        self._chosen: tuple[Term, ...] = ()
        self._offer: _Offer | None = None

    @property
    def to_move(self) -> int | None:
        """The seat that must decide; None once the game is over."""
        return seat_number(self.world.to_move)

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def is_unfinished(self) -> bool:
        """Whether it was stopped at its limit of decisions. Nobody wins such a game."""
        return self.world.is_unfinished

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self._offered().moves

    @property
    def offered(self) -> Sequence[Chose]:
        """The legal moves as the world tells and numbers them. That can give hidden cards away."""
        return self._offered().events

    def move_numbered(self, number: int) -> Move:
        return next(move for move in self.legal_moves if self.number_of(move) == number)

    def number_of(self, move: Move) -> int:
        """What the world calls a legal move. That can give hidden cards away."""
        return self._offered().numbers[move.label]

    def find_move(self, label: str) -> Move:
        """The legal move with this label, in any case. A name that several cards share means the seat's own.

        Words may be left out of the label, so long as only one move is meant.
        """
        seat = self.to_move
        if seat is None:
            raise IllegalMove("The game is over.")
        if label in self._offered().numbers:
            return next(move for move in self.legal_moves if move.label == label)
        own = {group.name for group in self.world.groups_of(seat - 1)}
        for fits in (is_label, is_alias, is_shortened, is_described):
            close = [move for move in self.legal_moves if fits(label, move)]
            close = [
                move for move in close if move.cards and all(c.group in own for c in move.cards)
            ] or close
            # Two dice that show a 6 are as good as each other.
            if len(close) == 1 or (fits is is_described and len({_unmarked(move) for move in close}) == 1):
                return close[0]
            if close:
                raise IllegalMove(f"`{label}` could be several moves.", f"Say which: {_some(close)}")
            if fits is not is_label and (refused := [r for r in self.refusals() if fits(label, r.move)]):
                raise IllegalMove(f"Seat {seat} can't {label}.", refused[0].why)
        hint = suggest(label, map(str, self.legal_moves), f"The moves are: {_some(self.legal_moves)}")
        raise IllegalMove(f"Seat {seat} has no move `{label}`.", hint)

    def apply(self, move: Move | str) -> None:
        """Makes a move, given as itself or by its label. Raises `IllegalMove` if it isn't legal."""
        move = self.find_move(str(move))
        assert self.to_move
        self.history.append((self.to_move, move.label))
        seat, left, number, self._offer = self.to_move, self.world.left_to_choose, self.number_of(move), None
        self.world.apply(number)
        after = self.world.left_to_choose
        if left and after and after[1] == left[1] - 1 and self.to_move == seat:
            self._chosen = (*self._chosen, *move.typed_args) if move.typed_args else ()
        else:
            self._chosen = ()

    def copy(self) -> State:
        copy = State(self.game, self.world.copy())
        copy.history, copy._offer, copy._chosen = list(self.history), self._offer, self._chosen
        return copy

    def view(self, seat: int | None) -> View:
        """What this seat knows now; with None, everything. Later moves don't change it."""
        player = None if seat is None else self.game.check_seat(seat) - 1
        world, sight, players = self.world, Sight(self.world, player), range(self.game.players)
        deciding = self.to_move is not None and seat in (None, self.to_move)
        is_told = deciding or not (world.is_together or world.unaware >> (player or 0) & 1)
        return View(
            seat_number(player),
            self.to_move if is_told else None,
            seat_number(world.turn) if self.to_move else None,
            {seat_number(p): tuple(group.name for group in world.groups_of(p)) for p in (None, *players)},
            {
                None: sight.variables("game", 0, None),
                **{p + 1: sight.variables("player", p, p) for p in players},
            },
            self.legal_moves if deciding else (),
            world.left_to_choose if deciding else None,
            self.game,
            world.own_luck if deciding else 0,
            self.copy(),
        )

    def events(self, *seats: int) -> tuple[SeatEvent, ...]:
        """The game so far, with only what all these seats saw; with no seats, with nothing hidden."""
        return tuple(Witness(self.world, map(self.game.check_seat, seats)).events(self.world.events))

    def log(self, seat: int | None = None) -> tuple[Line, ...]:
        """The game so far as this seat saw it; with None, with nothing hidden."""
        return tuple(map(narrate, self.events() if seat is None else self.events(seat)))

    def refusals(self) -> tuple[Refusal, ...]:
        if self.to_move is None:
            return ()
        refused, witness = self.world.refused(), Witness(self.world, [self.to_move])
        moves = make_moves(Sight(self.world, self.world.to_move), [move for move, _ in refused])
        return tuple(Refusal(move, witness.hear(refused[number][1])) for move, number in moves)

    def scores(self) -> tuple[int, ...]:
        """By seat, as the game stands."""
        return tuple(self.world.judge()[0])

    def winners(self) -> tuple[int, ...]:
        """The seats that share the win; none until the game has ended by its rules."""
        return tuple(player + 1 for player in self.world.judge()[1]) if self.world.is_finished else ()

    def sides(self) -> tuple[str | None, ...]:
        """By seat, as the game stands, secret ones too; empty if the game has none."""
        return Sight(self.world).sides()

    def explain_score(self, seat: int) -> tuple[str, ...]:
        """What made this seat's score. It may name hidden cards, so show it once the game is over."""
        return tuple(map(Witness(self.world).hear, self.world.score_story(self.game.check_seat(seat) - 1)))

    def _offered(self) -> _Offer:
        if self._offer is None:
            events = self.world.offered()
            moves = make_moves(Sight(self.world, self.world.to_move), events)
            self._offer = _Offer(
                events, tuple(move for move, _ in moves), {move.label: n for move, n in moves}
            )
        return self._offer

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        world = self.world
        stored = (self.game.engine.fingerprint, world.cells[:], self.seed, self.index, list(world.events))
        return _restored, (self.game, stored), {"history": list(self.history), "_chosen": self._chosen}


def _restored(game: Game, stored: tuple[str, list[int], int, int, list[Event]]) -> State:
    return State(game, game.engine.restore(*stored))


@dataclass(frozen=True)
class View:
    """What one seat knows. People and bots get this; no public name leads from it to the state or the seed."""

    seat: int | None
    """None for a view of everything."""
    to_move: int | None
    """None once the game is over, and while it is a secret from this seat."""
    turn: int | None
    zones: tuple[Zone, ...] = field(init=False)
    """Made when first asked for, since they cost the most and the built-in bots never ask."""
    groups: Mapping[int | None, tuple[str, ...]] = field(hash=False)
    """By seat; under None, those on the table."""
    variables: Mapping[int | None, Mapping[str, Value]] = field(hash=False)
    """Those that this seat may see, by seat; under None, the game's."""
    moves: tuple[Move, ...]
    """Empty unless it is this seat's decision."""
    left_to_choose: tuple[int, int] | None
    """While this seat chooses several items one by one: the fewest and the most that remain."""
    game: Game = field(compare=False, repr=False)
    luck: int = field(compare=False, repr=False)
    """32 random bits for this decision, from a stream that only this seat's bot draws on."""
    _of: InitVar[State]
    """Not a field, so that `dataclasses.asdict` can't reach it."""

    def __post_init__(self, _of: State) -> None:
        vars(self)["_state"] = _of

    if not TYPE_CHECKING:  # or any misspelt attribute would pass

        def __getattr__(self, name: str) -> tuple[Zone, ...]:
            if name == "zones":
                vars(self)[name] = Sight(state_behind(self).world, self.seat and self.seat - 1).zones()
            return object.__getattribute__(self, name)

    def zone(self, name: str, seat: int | None = None) -> Zone:
        """A shared zone, or a seat's: this seat's own unless another is given."""
        seat = self.seat if seat is None else self.game.check_seat(seat)
        for zone in self.zones:
            if zone.name == name and zone.seat in (None, seat):
                return zone
        if name in (names := dict.fromkeys(zone.name for zone in self.zones)):
            raise NotFound(f"Every seat has a `{name}`.", "Say whose.")
        raise NotFound(f"There is no zone `{name}`.", f"The zones are: {', '.join(names)}.")

    @cached_property
    def events(self) -> tuple[SeatEvent, ...]:
        """Everything that this seat has seen happen."""
        return state_behind(self).events(*filter(None, [self.seat]))

    @cached_property
    def log(self) -> tuple[Line, ...]:
        """A line for each of `events`."""
        return tuple(map(narrate, self.events))

    @cached_property
    def refusals(self) -> tuple[Refusal, ...]:
        """The moves that a rule forbids just now, each with the rule's own reason."""
        return state_behind(self).refusals() if self.moves else ()

    @cached_property
    def sides(self) -> tuple[str | None, ...]:
        """By seat; None for one that this seat can't know before the end. Empty if the game has none."""
        return Sight(state_behind(self).world, self.seat and self.seat - 1).sides()

    @cached_property
    def chosen(self) -> tuple[Term, ...]:
        """While this seat chooses several items one by one: those so far."""
        actions = {move.action for move in self.moves}
        return tuple(term for term in state_behind(self)._chosen if term.name in actions)

    @cached_property
    def shown(self) -> Mapping[int | None, Mapping[str, Value]]:
        """The game's figures that this seat could work out, by seat; under None, the table's."""
        return Sight(state_behind(self).world, self.seat and self.seat - 1).shown()

    @cached_property
    def question(self) -> str:
        """What this seat is asked, in words. Empty unless it is this seat's decision."""
        state = state_behind(self)
        return (
            question(Sight(state.world, state.world.to_move), state.offered, len(self.chosen))
            if self.moves
            else ""
        )

    @cached_property
    def questions(self) -> Mapping[str, Mapping[str, str]]:
        """For each action on offer, the question for each of its parameters."""
        state = state_behind(self)
        return parameter_questions(Sight(state.world), state.offered) if self.moves else {}

    def sample(self, seed: int) -> State:
        """A whole game that looks the same from this seat. It depends on nothing but this view and the seed."""
        if self._is_in_the_dark:
            hint = "A game would show who it is. Take the sample at one of this seat's own decisions."
            raise UsageError(f"Seat {self.seat} may not know who is deciding.", hint)
        state = state_behind(self)
        return (
            state.copy() if self.seat is None else State(self.game, state.world.sample(self.seat - 1, seed))
        )

    @cached_property
    def _is_in_the_dark(self) -> bool:
        return bool(self.seat and state_behind(self).world.unaware >> self.seat - 1 & 1)

    def to_json(self) -> dict[str, Any]:
        """As data for `json.dumps`. It leaves out `luck`, from which a short seed could be worked out."""
        names = ("seat", "to_move", "turn", "zones", "moves", "left_to_choose", "chosen", "refusals", "sides")
        shared, *seats = (
            {"seat": seat, "groups": list(groups), "variables": as_json(self.variables[seat])}
            for seat, groups in self.groups.items()
        )
        told = [
            as_json(event) | {"text": line.text} for event, line in zip(self.events, self.log, strict=True)
        ]
        data = {name: as_json(getattr(self, name)) for name in (*names, "question", "questions")}
        data["shown"] = shown_as_json(self.shown)
        return data | {"shared": shared, "seats": seats, "events": told}

    def __getstate__(self) -> dict[str, object]:
        """A pickle may be sent to the seat's player, so a sample goes in place of the truth."""
        names = ("zones", "events", "refusals", "sides", "chosen", "shown", "question", "questions")
        kept = {name: getattr(self, name) for name in names}
        state = None if self._is_in_the_dark else self.sample(self.luck)
        return vars(self) | kept | {"_state": state}

    def __deepcopy__(self, memo: object) -> View:
        return self


def state_behind(view: View) -> State:
    """For the built-in bots, whose kernel code reads from it only what the view's seat knows."""
    state: State = vars(view)["_state"]
    return state


def shown_as_json(shown: Mapping[int | None, Mapping[str, Value]]) -> dict[str, Any]:
    seats = {str(seat): as_json(figures) for seat, figures in shown.items() if seat}
    return {"table": as_json(shown[None]), "seats": seats}


def _unmarked(move: Move) -> str:
    return re.sub(r" #\d+", "", move.caption)


def _some(moves: Sequence[Move]) -> str:
    return ", ".join(move.caption for move in moves[:12]) + (", ..." if moves[12:] else ".")
