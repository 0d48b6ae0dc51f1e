"""A game between bots, with the notes that a playtest takes of it."""

from gamedef.kernel.attributes import word
from gamedef.kernel.constants import (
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
from gamedef.kernel.knowledge import sees
from gamedef.kernel.moves import load_move
from gamedef.kernel.plans import PLAN_THINKS, plan_of
from gamedef.kernel.play import advance, apply, copy_game, deal, judge, luck
from gamedef.kernel.shape import (
    CHOICE_NAMED,
    CHOICE_PLACED,
    CHOICE_SWEPT,
    MAX_ARGUMENTS,
    MOVE,
    PLAYERS,
    ROW_SIZE,
    ROWS,
    WORDS,
)
from gamedef.kernel.subset import Buffer, State, Worlds, attempt, each, get_set, size
from gamedef.kernel.tallies import ROOM
from gamedef.kernel.thinking import think

# Cells of the notes. For each player there follow the set of playable cards and the set of played ones.
NOTE_REAL_CHOICES = 0
NOTE_TURNS = 1
NOTE_LEAD_CHANGES = 2
NOTE_LEADERS = 3
NOTE_LAST_TURN = 4
NOTE_WINNERS = 5
NOTE_CARDS = 6


def begin_match(S: State, notes: Buffer, picks: Buffer, seed: int, index: int) -> None:
    for cell in range(len(notes)):
        notes[cell] = 0
    deal(S, picks, seed, index, TRACKING)
    advance(S)


def play_match(
    S: State,
    B: State,
    T: State,
    worlds: Worlds,
    keys: Buffer,
    table: Buffer,
    plan: Buffer,
    notes: Buffer,
    effort: int,
) -> int:
    """Plays on for `effort` simulations and decisions. 1 once the game has ended, with its scores in SCORES."""
    while S[STATUS] == WAITING:
        if effort < 0:
            return 0
        note_turn(S, T, notes)
        note_playable(S, notes)
        index = luck(S) * S[MOVE_COUNT] >> 32
        if plan[plan_of(plan, S[WHO]) + PLAN_THINKS]:
            index = think(S, B, T, worlds, keys, table, plan)
            effort -= table[ROOM] // 2
        effort -= 1
        load_move(S, index)
        for argument in range(MAX_ARGUMENTS):
            note_card(S, notes, 1, S[MOVE], argument, S[MOVE + 1 + argument])
        apply(S, index)
    if S[STATUS] == OVER:
        notes[NOTE_WINNERS] = judge(S)
        note_leaders(notes, notes[NOTE_WINNERS])
    return 1


def note_turn(S: State, T: State, notes: Buffer) -> None:
    """Between turns the game is scored as it stands, on a copy: a score need not make sense before the end."""
    notes[NOTE_REAL_CHOICES] += S[MOVE_COUNT] > 1
    turn = S[TURNS] if S[TURNS] else -1 - S[WHO]
    if turn != notes[NOTE_LAST_TURN]:
        notes[NOTE_LAST_TURN] = turn
        notes[NOTE_TURNS] += 1
        copy_game(T, S)
        T[MODE] = 0
        note_leaders(notes, attempt(judge, T))


def note_leaders(notes: Buffer, leaders: int) -> None:
    """The lead changes when none of those who held it still has a share in it."""
    if leaders > 0 and size(leaders) < PLAYERS:
        kept = leaders & notes[NOTE_LEADERS]
        notes[NOTE_LEAD_CHANGES] += notes[NOTE_LEADERS] != 0 and kept == 0
        notes[NOTE_LEADERS] = kept if kept else leaders


def note_playable(S: State, notes: Buffer) -> None:
    for row in range(S[ROW_COUNT]):
        choice = S[ROWS + row * ROW_SIZE + ROW_CHOICE]
        for argument in range(MAX_ARGUMENTS):
            if argument == CHOICE_SWEPT[choice]:
                for card in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
                    note_card(S, notes, 0, choice, argument, card)
            else:
                note_card(S, notes, 0, choice, argument, S[ROWS + row * ROW_SIZE + ROW_ARGS + argument])


def note_card(S: State, notes: Buffer, played: int, choice: int, argument: int, card: int) -> None:
    """Notes the argument if it is a card that the player names or sees."""
    if card >= 0 and (
        CHOICE_NAMED[choice] >> argument & 1
        or CHOICE_PLACED[choice] >> argument & 1
        and sees(S, S[WHO], card)
    ):
        notes[NOTE_CARDS + (2 * S[WHO] + played) * WORDS + word(card)] |= 1 << (card & 63)
