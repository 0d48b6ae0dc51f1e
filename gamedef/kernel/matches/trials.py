"""One of `validate`'s trial games."""

from gamedef.kernel.rules.coverage import TASTE_SHIFT
from gamedef.kernel.rules.outcomes import judge
from gamedef.kernel.rules.play import advance, deal
from gamedef.kernel.subset.prelude import *


def play_trial(S: State, picks: Buffer, seed: int, index: int, taste: int) -> None:
    """Without a `taste`, its moves are the `random` bot's. It is narrated, to nobody, as a message can fault too."""
    for choice in range(CHOICES):
        S[LAST_MADE + choice] = 0
    deal(S, picks, seed, index, AUTOMATIC | NARRATING | WATCHING | taste << TASTE_SHIFT)
    advance(S)
    if S[STATUS] == OVER:
        judge(S)
