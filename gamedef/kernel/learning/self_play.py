"""One decision of a training game: a move is drawn from the policy, and all that the update needs is taped."""

from __future__ import annotations

from gamedef.kernel.learning.critic import critic_input
from gamedef.kernel.learning.lookahead_features import Lookahead
from gamedef.kernel.learning.magnet import measure_strays
from gamedef.kernel.learning.network import Network, value_of
from gamedef.kernel.learning.policy import embed_view, score_move
from gamedef.kernel.learning.rewards import lead_of
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.tape import NOT_A_MOVE, TAPE_ROOM, Decision, Tape, room_used
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.rules.rng import roll
from gamedef.kernel.subset.prelude import *


class SelfPlay(Context):
    """All the memory of one training."""

    trainer: Trainer
    network: Network
    scratch: Scratch
    lookahead: Lookahead
    picks: Buffer
    """For `deal`."""


def explore(S: State, run: SelfPlay) -> int:
    """Gives the number of the move. Of too many moves, it looks at a run of them."""
    tape = run.scratch.tape
    room = room_used(tape) + TAPE_ROOM
    decision = tape.decisions[tape.decision_count]
    tape.decision_count += 1
    decision.player = S[WHO]
    decision.move_count = S[MOVE_COUNT]
    view = embed_view(S, run.lookahead, run.scratch, run.network)
    decision.view = view.number
    decision.lead = lead_of(S, run.trainer.scores, S[WHO])
    critic = critic_input(S, run.scratch, run.network, view, decision.lead)
    decision.critic = critic.number
    decision.value = value_of(run.network, critic, decision.lead)
    first = roll(S, S[WHO] + 1, S[MOVE_COUNT])
    best = -(1 << 60)
    for count in range(S[MOVE_COUNT]):
        index = first + count - (S[MOVE_COUNT] if first + count >= S[MOVE_COUNT] else 0)
        best = max(best, score_move(S, run.lookahead, run.scratch, run.network, view, index))
        if room_used(tape) > room:
            break
    decision.end = tape.part_count
    run.trainer.small_views += run.scratch.is_small and not run.scratch.has_world
    run.trainer.work_done += tape.work + SLOTS * (WORDS + 1)
    tape.work = 0
    sample_softmax(tape, decision, best, roll(S, S[WHO] + 1, UNIT))
    decision.is_tabled = run.scratch.is_tabled and room_used(tape) <= room
    if decision.is_tabled:
        time = run.trainer.progress * run.trainer.settings.magnet_lags
        measure_strays(tape, run.trainer.magnet, decision, time)
    return tape.parts[decision.chosen].move


def sample_softmax(tape: Tape, decision: Decision, best_logit: int, uniform: int) -> None:
    """Turns the moves' logits into probabilities, and chooses one by `uniform`, which is below UNIT."""
    total = 0
    for number in range(decision.critic + 1, decision.end):
        part = tape.parts[number]
        part.probability = exp_negative(best_logit - part.logit) if part.move != NOT_A_MOVE else 0
        total += part.probability
    left = uniform * total // UNIT
    inverse = UNIT * UNIT // total
    mean = 0
    for number in reversed(range(decision.critic + 1, decision.end)):
        part = tape.parts[number]
        if left >= 0:
            decision.chosen = number
        if part.move != NOT_A_MOVE and part.logit == best_logit:
            decision.likeliest = number
        left -= part.probability
        part.probability = part.probability * inverse // UNIT
        mean += part.probability * part.logit
    decision.mean_logit = mean // UNIT


def exp_negative(distance: int) -> int:
    """e to the minus this, to within 0.3%: a power of two, and a parabola between one and the next."""
    halvings = min(distance * 1477 >> 10, 21 * UNIT)
    rest = halvings & UNIT - 1
    return UNIT - (rest * (688 * UNIT - 176 * rest) >> 10) // UNIT >> halvings // UNIT
