"""A game between bots, with the notes that a playtest takes of it."""

from gamedef.kernel.attributes import card_holder, card_kind, cards_in
from gamedef.kernel.constants import (
    DECISIONS,
    MODE,
    MOVE_COUNT,
    OVER,
    ROW_ARGS,
    ROW_CHOICE,
    ROW_COUNT,
    ROW_SET,
    STATUS,
    TRACKING,
    TURNS,
    WAITING,
    WHO,
)
from gamedef.kernel.dice import mix
from gamedef.kernel.generated import all_cards
from gamedef.kernel.habits import note_habits
from gamedef.kernel.knowledge import sees
from gamedef.kernel.layout_names import (
    BEEN_AT_HAND,
    BEEN_IN_PLAY,
    CHOICE_NAMED,
    CHOICE_PLACED,
    CHOICE_SET_ARGUMENT,
    FIRED,
    KINDS,
    MAX_ARGUMENTS,
    MOVE,
    OUT_OF_PLAY,
    PLAYERS,
    ROW_SIZE,
    ROWS,
    SCORES,
    WHERE,
    WORDS,
)
from gamedef.kernel.moves import load_move
from gamedef.kernel.muting import mute
from gamedef.kernel.outcomes import judge, win_share
from gamedef.kernel.plans import PLAN_THINKS, plan_of
from gamedef.kernel.play import advance, apply, copy_game, deal, luck
from gamedef.kernel.search_tree import ROOM
from gamedef.kernel.subset import Buffer, State, Worlds, attempt, each, get_set, has, put_set, size
from gamedef.kernel.thinking import think
from gamedef.kernel.zones import relocate

# Cells of the notes. Those before NOTE_GAMES are of one game.
NOTE_REAL_CHOICES = 0
NOTE_TURNS = 1
NOTE_LEAD_CHANGES = 2
NOTE_LEADERS = 3
NOTE_LAST_TURN = 4
NOTE_WINNERS = 5
NOTE_SHARE = 6
NOTE_IS_OPEN = 7
NOTE_TRIES_SCORES = 8
NOTE_GAMES = 9
NOTE_DECISIONS = 10
NOTE_CARDS = 11
"""For each kind of card and each use of it, a count that runs on from game to game. The habits follow."""

CARD_PLAYABLE = 0
CARD_PLAYED = 1
CARD_FIRED = 2
CARD_USED = 3
"""Played, fired, or the target of a move."""
CARD_IN_PLAY = 4
CARD_AT_HAND = 5
"""It has lain in one zone with a card that was on offer."""
CARD_SCORED = 6
"""Unused, it has counted towards a final score."""
CARD_USES = 7

# Cells of such a count.
USE_GAMES = 0
USE_SEATS = 1
USE_WINS = 2
USE_PLAYERS = 3
"""A bit for each who has used it so in this game."""
USE_SIZE = 4

SCORES_TRIED_EVERY = 16
"""One game in this many shows which cards score."""


def begin_match(S: State, notes: Buffer, picks: Buffer, seed: int, index: int, muted: int, cut: int) -> None:
    if notes[NOTE_IS_OPEN]:  # the last game had a fault
        S[STATUS] = WAITING
        count_uses(S, notes, 0)
    put_set(S, BEEN_AT_HAND, 0)
    put_set(S, BEEN_IN_PLAY, 0)
    for cell in range(NOTE_GAMES):
        notes[cell] = 0
    deal(S, picks, seed, index, TRACKING)
    mute(S, muted, cut)
    notes[NOTE_TRIES_SCORES] = mix(index) % SCORES_TRIED_EVERY == 0
    notes[NOTE_GAMES] += 1
    notes[NOTE_IS_OPEN] = 1
    advance(S)


def play_match(
    S: State,
    base: State,
    world: State,
    worlds: Worlds,
    keys: Buffer,
    tree: Buffer,
    mind: Buffer,
    nets: Buffer,
    plan: Buffer,
    notes: Buffer,
    most_decisions: int,
    effort: int,
) -> int:
    """Plays on for `effort` simulations and decisions, and gives what is left of that: below 0 until the end."""
    while S[STATUS] == WAITING and S[DECISIONS] < most_decisions:
        if effort < 0:
            return effort
        note_turn(S, world, notes)
        note_playable(S, notes)
        index = luck(S) * S[MOVE_COUNT] >> 32
        if plan[plan_of(plan, S[WHO]) + PLAN_THINKS]:
            index = think(S, base, world, worlds, keys, tree, mind, nets, plan)
            effort -= tree[ROOM] // 2
        effort -= 1
        load_move(S, index)
        notes[NOTE_DECISIONS] += 1
        note_habits(
            S, notes, NOTE_CARDS + KINDS * CARD_USES * USE_SIZE, notes[NOTE_GAMES], notes[NOTE_DECISIONS]
        )
        for argument in range(MAX_ARGUMENTS):
            note_card(S, notes, CARD_PLAYED, S[MOVE], argument, S[MOVE + 1 + argument])
        apply(S, index)
    if S[STATUS] == OVER:
        notes[NOTE_WINNERS] = judge(S)
        notes[NOTE_SHARE] = win_share(S, notes[NOTE_WINNERS])
        note_leaders(notes, notes[NOTE_WINNERS])
        if notes[NOTE_TRIES_SCORES]:
            note_scoring(S, world, notes)
    count_uses(S, notes, notes[NOTE_WINNERS])
    return max(effort, 0)


def note_turn(S: State, world: State, notes: Buffer) -> None:
    """Between turns the game is scored as it stands, on a copy: a score need not make sense before the end."""
    notes[NOTE_REAL_CHOICES] += S[MOVE_COUNT] > 1
    turn = S[TURNS] if S[TURNS] else -1 - S[WHO]
    if turn != notes[NOTE_LAST_TURN]:
        notes[NOTE_LAST_TURN] = turn
        notes[NOTE_TURNS] += 1
        copy_game(world, S)
        world[MODE] = 0
        note_leaders(notes, attempt(judge, world))


def note_leaders(notes: Buffer, leaders: int) -> None:
    """The lead changes when none of those who held it still has a share in it."""
    if leaders > 0 and size(leaders) < PLAYERS:
        kept = leaders & notes[NOTE_LEADERS]
        notes[NOTE_LEAD_CHANGES] += notes[NOTE_LEADERS] != 0 and kept == 0
        notes[NOTE_LEADERS] = kept if kept else leaders


def note_scoring(S: State, world: State, notes: Buffer) -> None:
    """Takes each card that nobody used out of a copy of the finished game, to see whether a score needed it."""
    for card in each(all_cards(S) & ~cards_in(S, OUT_OF_PLAY)):
        if not notes[use_at(S, card, CARD_USED) + USE_PLAYERS]:
            copy_game(world, S)
            world[MODE] = 0
            relocate(world, card, S[WHERE + card], OUT_OF_PLAY, 0, 0)
            matters = attempt(judge, world) != notes[NOTE_WINNERS]
            for player in range(PLAYERS):
                matters |= world[SCORES + player] != S[SCORES + player]
            notes[use_at(S, card, CARD_SCORED) + USE_PLAYERS] |= matters


def note_playable(S: State, notes: Buffer) -> None:
    put_set(S, BEEN_IN_PLAY, get_set(S, BEEN_IN_PLAY) | all_cards(S) & ~cards_in(S, OUT_OF_PLAY))
    for row in range(S[ROW_COUNT]):
        choice = S[ROWS + row * ROW_SIZE + ROW_CHOICE]
        for argument in range(MAX_ARGUMENTS):
            if argument == CHOICE_SET_ARGUMENT[choice]:
                for card in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
                    note_card(S, notes, CARD_PLAYABLE, choice, argument, card)
            else:
                note_card(
                    S, notes, CARD_PLAYABLE, choice, argument, S[ROWS + row * ROW_SIZE + ROW_ARGS + argument]
                )


def note_card(S: State, notes: Buffer, use: int, choice: int, argument: int, card: int) -> None:
    """Notes the argument if it is a card that the player names or sees. Another player's is only a target."""
    if card < 0:
        return
    if CHOICE_NAMED[choice] >> argument & 1:
        note_use(S, notes, use, card, S[WHO])
    elif CHOICE_PLACED[choice] >> argument & 1 and sees(S, S[WHO], card):
        if card_holder(S, card) < 0 or card_holder(S, card) == S[WHO]:
            note_use(S, notes, use, card, S[WHO])
            put_set(S, BEEN_AT_HAND, get_set(S, BEEN_AT_HAND) | cards_in(S, S[WHERE + card]))
        elif use == CARD_PLAYED:
            note_use(S, notes, CARD_USED, card, S[WHO])


def note_use(S: State, notes: Buffer, use: int, card: int, player: int) -> None:
    notes[use_at(S, card, use) + USE_PLAYERS] |= 1 << player
    if use != CARD_PLAYABLE:
        notes[use_at(S, card, CARD_USED) + USE_PLAYERS] |= 1 << player


def use_at(S: State, card: int, use: int) -> int:
    return NOTE_CARDS + (card_kind(S, card) * CARD_USES + use) * USE_SIZE


def count_uses(S: State, notes: Buffer, winners: int) -> None:
    """At the end of a game; one that was stopped isn't counted. Clearing as it goes counts copies once."""
    for player in range(PLAYERS):
        for card in each(get_set(S, FIRED + player * WORDS)):
            note_use(S, notes, CARD_FIRED, card, player)
    notes[NOTE_IS_OPEN] = 0
    for card in each(all_cards(S)):
        notes[use_at(S, card, CARD_IN_PLAY) + USE_PLAYERS] |= has(get_set(S, BEEN_IN_PLAY), card)
        notes[use_at(S, card, CARD_AT_HAND) + USE_PLAYERS] |= has(get_set(S, BEEN_AT_HAND), card)
    for card in each(all_cards(S)):
        for use in range(CARD_USES):
            at = use_at(S, card, use)
            users = notes[at + USE_PLAYERS]
            notes[at + USE_PLAYERS] = 0
            if users and S[STATUS] == OVER:
                notes[at + USE_GAMES] += 1
                notes[at + USE_SEATS] += size(users)
                notes[at + USE_WINS] += notes[NOTE_SHARE] * size(users & winners)
