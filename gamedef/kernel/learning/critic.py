"""In training, says what a game is worth to the deciding player, so that a move's effect can be told from luck.

It is told the score and the hidden cards, which takes much of the luck out. No move is ever chosen by it.
"""

from gamedef.kernel.learning.gradients import backpropagate, push_value
from gamedef.kernel.learning.lookahead_features import LOOKAHEAD_FAMILIES, margin_in
from gamedef.kernel.learning.network import Network, close_part
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.tape import NOT_A_MOVE, WHOLE, Decision, Part, Tape, open_part
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.learning.view_features import describe_amount, describe_card, describe_level, scale
from gamedef.kernel.rules.attributes import cards_in
from gamedef.kernel.rules.history import joined, seat_from
from gamedef.kernel.subset.prelude import *

OF_SECRETS = LOOKAHEAD_FAMILIES
OF_STANDING = LOOKAHEAD_FAMILIES + 1


def critic_input(S: State, scratch: Scratch, network: Network, view: Part, lead: int) -> Part:
    """Puts the score, and the cards that players hide, on the tape. No move's part carries on from this one."""
    part = open_part(scratch.tape, view.number, NOT_A_MOVE)
    describe_level(scratch, joined(OF_STANDING, 0), lead * 2 * WHOLE // UNIT)
    if PLAYERS > 2 and lead:
        margin = margin_in(S, S[WHO])
        describe_level(scratch, joined(OF_STANDING, 1), scale(margin))
        describe_amount(scratch, joined(OF_STANDING, 2), margin)
    for zone in range(0 if BUILDS_DECKS else ZONES):
        if ZONE_OWNER[zone] >= 0 and ZONE_VIEWERS[zone]:
            family = joined(joined(OF_SECRETS, ZONE_ROLE[zone]), seat_from(S[WHO], ZONE_OWNER[zone]))
            for card in each(cards_in(S, zone) & ~scratch.known):
                describe_card(S, scratch, family, card, 1)
    close_part(scratch.tape, network, part)
    return part


def update_value(tape: Tape, network: Network, trainer: Trainer, decision: Decision, error: int) -> None:
    """Down the squared error. The view's rows also get what `update_policy` left there."""
    critic = tape.parts[decision.critic]
    push_value(network, trainer.optimiser, critic, error)
    network.lead_weight += (error * decision.lead // UNIT * trainer.rate + UNIT // 2) // UNIT
    backpropagate(tape, trainer.optimiser, critic)
    backpropagate(tape, trainer.optimiser, tape.parts[decision.view])
