"""Cuts a game into plays: an action or an opening choice, with the choices and the answers that follow from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from gamedef.checking.steps import make_move
from gamedef.compiled.events import Chose, Event, TurnBegan
from gamedef.compiled.manifest import NONE, ChoiceInfo
from gamedef.compiled.world import World
from gamedef.definitions.types import CARD
from gamedef.runtime.game import Game, IllegalMove, State
from gamedef.runtime.pieces import Move
from gamedef.runtime.saves import Save, replay
from gamedef.runtime.stored_moves import find_stored


class Decision(NamedTuple):
    """A move, in terms that hold on another table with the same cards."""

    player: int
    choice: ChoiceInfo
    args: tuple[object, ...]
    depths: tuple[int, ...]
    """Of its cards, from the top of their zones."""


@dataclass
class Play:
    start: World
    decisions: list[Decision] = field(default_factory=list)
    cards: list[int] = field(default_factory=list)
    """Those that its moves name."""
    events: list[Event] = field(default_factory=list)
    end: World = field(init=False)


def plays_of(save: Save, game: Game) -> list[Play]:
    plays: list[Play] = []
    openings: set[ChoiceInfo] = set()
    told, events = 0, list[Event]()
    for state, stored in zip(replay(save, game), (*save.moves, None), strict=True):
        world = state.world
        events, told = world.events[told:], len(world.events)
        if plays:
            plays[-1].events += events
        if stored is None:
            break
        if not plays or _begins_a_play(state, plays[-1], events, openings):
            plays.append(Play(world.copy()))
            plays[-1].start.events.clear()
            openings.update(each for each in world.choices_on_offer if each.is_action or each.params)
        move = find_stored(state, stored)
        assert move
        chosen = state.offered[state.number_of(move)]
        plays[-1].decisions.append(_decision(world, chosen))
        plays[-1].cards += _cards(chosen)
    for play, end in zip(plays, [*(play.start for play in plays[1:]), world], strict=False):
        play.end = end
    return plays


def play_on(state: State, pick: Callable[[Sequence[Move]], Move]) -> Iterator[Play]:
    """Further moves, each with the answers that abilities then ask for."""
    while state.to_move:
        play = Play(state.world.copy())
        while not play.decisions or _is_answering(state.world):
            move = pick(state.legal_moves)
            play.decisions.append(_decision(state.world, state.offered[state.number_of(move)]))
            make_move(state, move.label)
        yield play


def _is_answering(world: World) -> bool:
    return world.is_in_ability and not any(choice.is_action for choice in world.choices_on_offer)


def _begins_a_play(state: State, play: Play, events: Sequence[Event], openings: set[ChoiceInfo]) -> bool:
    world, opener = state.world, play.decisions[0]
    offered = world.choices_on_offer
    if _is_answering(world):
        return False
    if any(isinstance(event, TurnBegan) for event in events):
        return True
    if state.view(state.to_move).chosen:
        return False
    if all(choice.is_action for choice in offered):
        return world.turn in (None, world.to_move)
    if opener.choice in offered and not opener.choice.is_action:  # it goes round the table
        return any(each.player == world.to_move and each.choice in offered for each in play.decisions)
    return world.turn in (None, world.to_move) and not openings.isdisjoint(offered)


def _cards(chosen: Chose) -> list[int]:
    return [
        n
        for param, n in zip(chosen.choice.params, chosen.args, strict=True)
        if param.type == CARD and n != NONE
    ]


def _decision(world: World, chosen: Chose) -> Decision:
    manifest, cards = world.manifest, _cards(chosen)
    marks = [
        each
        for each in manifest.variables
        if each.per == "card" and each.family not in manifest.showing.unshown
    ]
    args = tuple(
        (world.cards[n], param.by_place and (world.zone_of(n), [world.value(each, n) for each in marks]))
        if param.type == CARD and n != NONE
        else n
        for param, n in zip(chosen.choice.params, chosen.args, strict=True)
    )
    piles = ((card, world.in_zone(world.zone_of(card))) for card in cards)
    depths = tuple(pile[::-1].index(card) if card in pile else 0 for card, pile in piles)
    return Decision(chosen.player, chosen.choice, args, depths)


def repeat(state: State, plays: Sequence[Play]) -> list[str]:
    """Makes the same moves on another table, and gives them as a test would. Raises `IllegalMove` if it can't."""
    labels = []
    for wanted in (each for play in plays for each in play.decisions):
        offered = (
            (_decision(state.world, each), number)
            for number, each in enumerate(state.offered if state.to_move == wanted.player + 1 else ())
            if each.choice is wanted.choice
        )
        alike = [
            (_unlikeness(found, wanted), number) for found, number in offered if _same_cards(found, wanted)
        ]
        if not alike:
            raise IllegalMove("The move is not on offer.")
        labels.append(_plainest(state, state.move_numbered(min(alike)[1])))
        make_move(state, labels[-1])
    return labels


def _same_cards(one: Decision, other: Decision) -> bool:
    def bare(arg: object) -> object:
        return (arg[0], arg[1] and arg[1][0]) if isinstance(arg, tuple) else arg

    return list(map(bare, one.args)) == list(map(bare, other.args))


def _unlikeness(one: Decision, other: Decision) -> tuple[bool, bool]:
    return one.args != other.args, one.depths != other.depths


def _plainest(state: State, move: Move) -> str:
    """`Wolf damage 1` still means the same card when `Wolf #2` no longer does."""
    if re.fullmatch(r" #\d+", str(move.phrase[-1])):
        described = re.sub(r" #\d+", "", move.caption)
        with suppress(IllegalMove):
            if re.sub(r" #\d+", "", state.find_move(described).caption) == described:
                return described
    return move.label
