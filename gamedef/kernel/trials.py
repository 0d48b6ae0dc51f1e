"""One of `validate`'s trial games."""

from gamedef.kernel.outcomes import judge
from gamedef.kernel.play import advance, deal
from gamedef.kernel.prelude import *
from gamedef.kernel.watching import TASTE_SHIFT


def play_trial(S: State, picks: Buffer, seed: int, index: int, taste: int) -> None:
    """Without a `taste`, its moves are the `random` bot's. It is narrated, to nobody, as a message can fault too."""
    for choice in range(CHOICES):
        S[LAST_MADE + choice] = 0
    deal(S, picks, seed, index, AUTOMATIC | NARRATING | WATCHING | taste << TASTE_SHIFT)
    advance(S)
    if S[STATUS] == OVER:
        judge(S)
