"""A game between bots, with the notes that a playtest takes of it."""

from __future__ import annotations

from gamedef.kernel.matches.bot_decision import Bot, think
from gamedef.kernel.matches.card_counts import (
    CARD_PLAYED,
    CardCounts,
    count_uses,
    note_card,
    note_playable,
    note_scoring,
)
from gamedef.kernel.matches.choice_counts import ChoiceCounts, count_choice
from gamedef.kernel.matches.deviations import Deviation, deviate
from gamedef.kernel.matches.watching import Watch, write_decision
from gamedef.kernel.rules.moves import load_move
from gamedef.kernel.rules.muting import mute
from gamedef.kernel.rules.outcomes import judge, win_share
from gamedef.kernel.rules.play import advance, apply, copy_game, deal, luck
from gamedef.kernel.rules.rng import mix
from gamedef.kernel.search.plans import Seating
from gamedef.kernel.subset.prelude import *

SCORES_TRIED_EVERY = 16
"""One game in this many shows which cards score."""


class GameNotes(Record):
    is_open: int
    tries_scores: int
    real_choices: int
    turns: int
    last_turn: int
    leaders: int
    lead_changes: int
    winners: int
    share: int


class Notes(Record):
    game: GameNotes
    cards: CardCounts
    choices: ChoiceCounts
    deviation: Deviation


def begin_match(S: State, notes: Notes, picks: Buffer, seed: int, index: int, muted: int, cut: int) -> None:
    if notes.game.is_open:  # the last game had a fault
        S[STATUS] = WAITING
        count_uses(S, notes.cards, 0, 0)
    put_set(S, BEEN_AT_HAND, 0)
    put_set(S, BEEN_IN_PLAY, 0)
    clear(notes.game)
    deal(S, picks, seed, index, TRACKING)
    mute(S, muted, cut)
    notes.game.tries_scores = mix(index) % SCORES_TRIED_EVERY == 0
    notes.game.is_open = 1
    notes.choices.games += 1
    advance(S)


def play_match(
    S: State, bot: Bot, seating: Seating, notes: Notes, watch: Watch, most_decisions: int, effort: int
) -> int:
    """Plays on for `effort` simulations and decisions, and gives what is left of that: below 0 until the end."""
    while S[STATUS] == WAITING and S[DECISIONS] < most_decisions:
        if effort < 0:
            return effort
        note_turn(S, bot.world, notes.game)
        note_playable(S, notes.cards)
        index = luck(S) * S[MOVE_COUNT] >> 32
        if seating.plans[S[WHO]].thinks:
            index = think(S, bot, seating.plans[S[WHO]])
            effort -= bot.tree.room // 2
        effort -= 1
        if notes.deviation.habit:
            index = deviate(S, notes.deviation, bot.tree, seating.plans[S[WHO]].thinks, index)
        if watch.gauge_count:
            write_decision(S, watch, notes.choices.games, index)
        load_move(S, index)
        count_choice(S, notes.choices)
        for argument in range(MAX_ARGUMENTS):
            note_card(S, notes.cards, CARD_PLAYED, S[MOVE], argument, S[MOVE + 1 + argument])
        apply(S, index)
    return max(effort, 0)


def end_match(S: State, world: State, notes: Notes) -> None:
    """Nobody wins a game that didn't end in time."""
    game = notes.game
    if S[STATUS] == OVER:
        game.winners = judge(S)
        game.share = win_share(S, game.winners)
        note_leaders(game, game.winners)
        if game.tries_scores:
            note_scoring(S, world, notes.cards, game.winners)
    count_uses(S, notes.cards, game.winners, game.share)
    game.is_open = 0


def note_turn(S: State, world: State, game: GameNotes) -> None:
    """Between turns the game is scored as it stands, on a copy: a score need not make sense before the end."""
    game.real_choices += S[MOVE_COUNT] > 1
    turn = S[TURNS] if S[TURNS] else -1 - S[WHO]
    if turn != game.last_turn:
        game.last_turn = turn
        game.turns += 1
        copy_game(world, S)
        world[MODE] = 0
        note_leaders(game, attempt(judge, world))


def note_leaders(game: GameNotes, leaders: int) -> None:
    """The lead changes when none of those who held it still has a share in it."""
    if leaders > 0 and size(leaders) < PLAYERS:
        kept = leaders & game.leaders
        game.lead_changes += game.leaders != 0 and kept == 0
        game.leaders = kept if kept else leaders
