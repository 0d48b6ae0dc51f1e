"""In training, says what a game is worth to the deciding player, so that a move's effect can be told from luck.

It is told the score and the hidden cards, which takes much of the luck out. No move is ever chosen by it.
"""

from gamedef.kernel.attributes import cards_in
from gamedef.kernel.constants import WHO
from gamedef.kernel.course import TAPED_LEAD, TAPED_TRUTH, TAPED_VIEW, VALUE_RATE, bounded, rare_below
from gamedef.kernel.foresight import FORESIGHT_FAMILIES
from gamedef.kernel.history import joined, seat_from
from gamedef.kernel.lanes import UNIT
from gamedef.kernel.layout_names import KNOWN_CARDS, ZONE_OWNER, ZONE_ROLE, ZONE_VIEWERS, ZONES
from gamedef.kernel.network import (
    LAST_PART,
    LEAD_WEIGHT,
    VALUE_HEAD,
    close_part,
    leverage,
    open_part,
    push_head,
    read_head,
    settle_part,
    sum_part,
)
from gamedef.kernel.subset import Buffer, State, each, get_set
from gamedef.kernel.view_features import describe_card

OF_SECRETS = FORESIGHT_FAMILIES
VALUE_LEVERAGE = 3 * UNIT
"""Past this, steps shrink. Otherwise they would overshoot, the weights would grow for that, and so on without end."""


def weigh_truth(S: State, mind: Buffer, nets: Buffer, view: int) -> int:
    """Puts the cards that players hide on the tape, and gives their part. No move's part carries on from it."""
    truth = open_part(mind, view, -1)
    for zone in range(ZONES):
        if ZONE_OWNER[zone] >= 0 and ZONE_VIEWERS[zone]:
            family = joined(joined(OF_SECRETS, ZONE_ROLE[zone]), seat_from(S[WHO], ZONE_OWNER[zone]))
            for card in each(cards_in(S, zone) & ~get_set(mind, KNOWN_CARDS)):
                describe_card(S, mind, family, card, 1)
    close_part(mind, nets)
    mind[LAST_PART] = view
    return truth


def value_of(mind: Buffer, nets: Buffer, course: Buffer, taped: int) -> int:
    lasting = course[taped + TAPED_LEAD] * nets[LEAD_WEIGHT] // UNIT
    return read_head(mind, nets, course[taped + TAPED_TRUTH], VALUE_HEAD) + lasting


def learn_value(mind: Buffer, nets: Buffer, course: Buffer, taped: int, target: int) -> None:
    """From the value as it is now. From the taped one, a long game's steps would all overshoot together."""
    view = course[taped + TAPED_VIEW]
    truth = course[taped + TAPED_TRUTH]
    sum_part(mind, nets, view)
    sum_part(mind, nets, truth)
    rate = course[VALUE_RATE] * VALUE_LEVERAGE // max(leverage(mind, nets, truth, VALUE_HEAD), VALUE_LEVERAGE)
    step = (bounded(target - value_of(mind, nets, course, taped)) * rate + UNIT // 2) // UNIT
    push_head(mind, nets, truth, VALUE_HEAD, step)
    settle_part(mind, nets, course, truth, rare_below(course))
    settle_part(mind, nets, course, view, rare_below(course))
    nets[LEAD_WEIGHT] += (step * course[taped + TAPED_LEAD] + 4 * UNIT) // (8 * UNIT)
