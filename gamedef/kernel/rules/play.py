"""A game from its deal to its scores."""

from gamedef.kernel.rules.history import forget_moves, note_move
from gamedef.kernel.rules.knowledge import know_everything, tracking
from gamedef.kernel.rules.lists import prepare_query
from gamedef.kernel.rules.moves import load_move, pick, tell_choice
from gamedef.kernel.rules.repetition import forget_positions, note_position
from gamedef.kernel.rules.rng import luck_of, roll, seed_dice
from gamedef.kernel.rules.zones import relocate
from gamedef.kernel.subset.generated import all_cards, run_flow, run_query, run_setup
from gamedef.kernel.subset.prelude import *


def deal(S: State, picks: Buffer, seed: int, index: int, mode: int) -> None:
    """A new game with every card out of play. `picks` has a group of the pool, or -1, for each position."""
    copy_cells(S, 0, INITIAL, 0, STACK)
    S[MODE] = mode
    seed_dice(S, seed, index)
    if KINDS_VARY:
        draw_groups(S, picks)
        lay_out_groups(S)
    put_set(S, ZONE_SET + OUT_OF_PLAY * WORDS, all_cards(S))
    if tracking(S):
        know_everything(S)
        forget_positions(S)
        forget_moves(S)
        for cell in range(PLAYERS * WORDS):
            S[FIRED + cell] = 0


def draw_groups(S: State, picks: Buffer) -> None:
    for position in range(GROUPS):
        if FAMILY_IS_DRAWN[GROUP_FAMILY[position]]:
            S[GROUP_AT + position] = picks[position]
    for position in range(GROUPS):
        first = FAMILY_POOL_START[GROUP_FAMILY[position]]
        while S[GROUP_AT + position] < 0:
            group = first + roll(S, CHANCE, FAMILY_POOL_START[GROUP_FAMILY[position] + 1] - first)
            taken = 0
            for other in range(GROUPS):
                taken |= S[GROUP_AT + other] == group
            if not taken:
                S[GROUP_AT + position] = group


def lay_out_groups(S: State) -> None:
    for position in range(GROUPS):
        group = S[GROUP_AT + position]
        first = POOL_START[group]
        copy_cells(S, KIND + GROUP_START[position], POOL_KINDS, first, POOL_START[group + 1] - first)
    for mask in range(MASK_COUNT):
        cards = FIXED_MASKS[mask]
        for position in range(GROUPS):
            cards |= POOL_MASKS[S[GROUP_AT + position] * MASK_COUNT + mask] << GROUP_START[position]
        put_set(S, MASKS + mask * WORDS, cards)


def advance(S: State) -> None:
    """Plays on to the next decision, or to the end."""
    paused = CAN_PAUSE and S[STATUS] == WAITING
    S[STATUS] = RUNNING
    S[DEPTH] = 0
    if S[STAGE] == 0:
        if run_setup(S, paused):
            return
        S[STAGE] = 1
        paused = False
        if S[MODE] & HOLDING:
            S[STATUS] = SET_UP
            return
    if not run_flow(S, paused):
        S[STATUS] = OVER


def luck(S: State) -> int:
    """The next 32 random bits of the deciding player's bot, left unused."""
    return luck_of(S, S[WHO])


def apply(S: State, index: int) -> None:
    """Each decision uses up one roll, so a game's bots go on the same after it is replayed from its moves."""
    if tracking(S):
        note_position(S)
    roll(S, S[WHO] + 1, 1)
    pick(S, index)
    if tracking(S):
        note_move(S)
    S[ANSWERED] = 1
    advance(S)


def copy_game(world: State, S: State) -> None:
    """The game itself, without what players know or the moves on offer."""
    copy_cells(world, 0, S, 0, STACK + S[FRAME_TOP])


def ask(S: State, query: int, me: int) -> int:
    prepare_query(S)
    return run_query(S, S[FRAME_TOP], query, me)


def label_move(S: State, index: int) -> None:
    prepare_query(S)
    load_move(S, index)
    tell_choice(S, S[FRAME_TOP])


def arrange(S: State, card: int, to: int, down: int) -> None:
    """Puts a card on top of a zone from outside the rules, for a scenario. Call `forget` afterwards."""
    relocate(S, card, S[WHERE + card], to, down, 0)
