"""Random numbers: SplitMix on 63 bits, so that Python and native arithmetic agree.

Saved games replay from their seed, so no number here may ever change.
"""

from gamedef.kernel.subset.prelude import *

LOW_63 = 0x7FFFFFFFFFFFFFFF
GOLDEN = 0x1E3779B97F4A7C15


def mix(number: int) -> int:
    number = (number ^ number >> 30) * 0x3F58476D1CE4E5B9 & LOW_63
    number = (number ^ number >> 27) * 0x14D049BB133111EB & LOW_63
    return number ^ number >> 31


def seed_dice(S: State, seed: int, index: int) -> None:
    """Game `index` of a batch depends on nothing but these two numbers."""
    game = mix(mix(seed + GOLDEN & LOW_63) + index * GOLDEN & LOW_63)
    for stream in range(PLAYERS + 1):
        S[DICE + stream] = mix(game + (stream + 1) * GOLDEN & LOW_63)
    for player in range(PLAYERS if rolls_ahead() else 0):
        S[NEXT_LUCK + player] = luck_of(S, player)


def luck_of(S: State, player: int) -> int:
    """The next 32 random bits of the player's stream, left unused."""
    return mix(S[DICE + player + 1] + GOLDEN & LOW_63) >> 31


def rolls_ahead() -> int:
    """Where play is only ever random, each player's next roll is mixed early, so that no decision waits for it."""
    return not CAN_PAUSE and not CAN_TRACK


def roll_move(S: State, player: int, moves: int) -> int:
    if not rolls_ahead():
        return roll(S, player + 1, moves)
    bits = S[NEXT_LUCK + player]
    S[DICE + player + 1] = S[DICE + player + 1] + GOLDEN & LOW_63
    S[NEXT_LUCK + player] = luck_of(S, player)
    return bits * moves >> 32


def roll(S: State, stream: int, sides: int) -> int:
    """From 0 to `sides` - 1, for fewer than 2**31 sides."""
    S[DICE + stream] = S[DICE + stream] + GOLDEN & LOW_63
    return (mix(S[DICE + stream]) >> 31) * sides >> 32


def roll_card(S: State, stream: int, cards: Cards) -> int:
    return nth_card(cards, roll(S, stream, size(cards)))
