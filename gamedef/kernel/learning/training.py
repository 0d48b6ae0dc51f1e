"""Trains a network by actor-critic: play a game against itself, work out the advantages, update.

Training is counted in work and not in seconds, and is one fixed sequence of whole-number operations, so it
gives the same weights wherever it runs and however often it is paused.
"""

from gamedef.kernel.learning.critic import update_value
from gamedef.kernel.learning.gradients import clipped
from gamedef.kernel.learning.hyperparameters import WORK_PER_MOVE
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.optimiser import take_step
from gamedef.kernel.learning.policy_update import update_policy
from gamedef.kernel.learning.rewards import begin_scoring, credit_peak, note_scores, reward_of
from gamedef.kernel.learning.self_play import SelfPlay, explore
from gamedef.kernel.learning.tape import MOST_DECISIONS_TAPED, TAPE_ROOM, Decision, Tape, room_used, wipe_tape
from gamedef.kernel.learning.training_state import (
    Trainer,
    anneal,
    game_length,
    has_few_positions,
    lead_reward,
    progress_of,
)
from gamedef.kernel.rules.outcomes import judge
from gamedef.kernel.rules.play import advance, apply, deal, luck
from gamedef.kernel.rules.repetition import LEARNERS_PATIENCE, is_left_to_luck
from gamedef.kernel.subset.prelude import *


def train(S: State, run: SelfPlay, effort: int) -> int:
    """Carries on for `effort` more work, and gives the progress."""
    trainer = run.trainer
    until = trainer.work_done + effort
    while trainer.work_done < until and trainer.progress < UNIT:
        # A fault costs only its game here. Whoever plays with the network will meet it and report it.
        if attempt(train_once, S, run) == NONE:
            trainer.is_playing = 0
        trainer.work_done += WORK_PER_MOVE + (STEPS_PER_DECISION - S[STEPS] >> 2)
        run.network.work_used = (trainer.work_done >> 10) * UNIT // ((trainer.usual_work >> 10) + 1)
        trainer.progress = max(trainer.progress, progress_of(trainer, run.network.work_used))
        if trainer.games_begun > trainer.settings.games_without_a_choice and not trainer.decisions_learned:
            trainer.progress = UNIT
    regret = trainer.regret // max(trainer.regret_count, 1) * game_length(trainer) >> 8
    run.network.sharpness = min(
        max(16 * regret // trainer.settings.tolerable_regret, 16), trainer.settings.most_sharpness
    )
    return trainer.progress


def train_once(S: State, run: SelfPlay) -> int:
    """Deals a game, makes one move of it, or learns from it once it has ended."""
    trainer = run.trainer
    tape = run.scratch.tape
    if not trainer.is_playing:
        trainer.is_playing = 1
        trainer.games_begun += 1
        begin_scoring(trainer.scores)
        wipe_tape(tape)
        deal(S, run.picks, trainer.seed, trainer.games_begun, TRACKING)
        advance(S)
    elif S[STATUS] == WAITING:
        if room_used(tape) > TAPE_ROOM or tape.decision_count == MOST_DECISIONS_TAPED:
            learn(tape, run.network, trainer, 0)
        is_random = is_left_to_luck(S, LEARNERS_PATIENCE)
        apply(S, luck(S) * S[MOVE_COUNT] >> 32 if is_random else explore(S, run))
    else:
        trainer.is_playing = 0
        winners = judge(S)
        peak_weight = trainer.settings.peak_weight * (UNIT - trainer.progress) // UNIT
        credit_peak(S, trainer.scores, peak_weight, trainer.settings.lately)
        note_scores(S, trainer.scores, winners, trainer.settings.lately)
        is_short = game_length(trainer) < trainer.settings.short_game
        for player in range(PLAYERS):
            trainer.returns[player] = reward_of(
                S, trainer.scores, player, winners, lead_reward(trainer), is_short
            )
        learn(tape, run.network, trainer, 1)
    return 0


def learn(tape: Tape, network: Network, trainer: Trainer, has_ended: int) -> None:
    """Goes back through the tape. In a game that isn't over, each player's last value stands for the reward."""
    anneal(trainer)
    if trainer.progress * trainer.settings.warming_up < UNIT:
        network.position_weight = trainer.settings.position_weight if has_few_positions(trainer) else 0
    awaited = 0 if has_ended else (1 << PLAYERS) - 1
    for number in reversed(range(tape.decision_count)):
        decision = tape.decisions[number]
        if awaited >> decision.player & 1:
            awaited &= ~(1 << decision.player)
            trainer.returns[decision.player] = decision.value
            continue
        target = trainer.returns[decision.player]
        advantage = target - decision.value
        trainer.returns[decision.player] = decision.value + advantage * trainer.settings.trace_decay // UNIT
        trainer.decisions_learned += 1
        update_policy(tape, network, trainer, decision, clipped(advantage))
        update_value(tape, network, trainer, decision, clipped(advantage))
        if trainer.progress > UNIT * 3 // 4:
            note_regret(tape, trainer, decision, clipped(advantage))
    trainer.features_learned += tape.feature_count
    trainer.optimiser.decisions += tape.decision_count
    batch = min(trainer.settings.batch, trainer.usual_decisions // trainer.settings.fewest_steps)
    if trainer.optimiser.decisions >= batch:
        take_step(trainer.optimiser, network, trainer.rate, trainer.settings)
    wipe_tape(tape)


def note_regret(tape: Tape, trainer: Trainer, decision: Decision, advantage: int) -> None:
    """By importance sampling, so the trial of sharper play takes no games of its own."""
    if decision.chosen == decision.likeliest:
        trainer.regret += advantage * UNIT // max(tape.parts[decision.chosen].probability, 1)
    trainer.regret -= advantage
    trainer.regret_count += 1
