"""Notes what a game offers and runs, for `validate` to say what never happens.

Random players never save up or keep to a plan. So a trial may give its players a *taste*: a number from which each
action and each option gets a rank that lasts the whole game.
"""

from gamedef.kernel.rules.attributes import card_kind, cards_in
from gamedef.kernel.rules.rng import GOLDEN, LOW_63, mix, roll
from gamedef.kernel.subset.generated import run_query
from gamedef.kernel.subset.prelude import *

OVERTIME = 10_000
"""A trial is played this far past its `max_decisions`, to tell one that is long from one that can't end."""
DECISION_COST = 20
"""A decision takes about as long as this many steps."""
MAX_WORK = 4_000_000
"""Steps of one trial."""
TASTE_SHIFT = 16
"""A trial's taste lies above the bits of MODE. With 0, it is played at random."""
BY_ACTION = 0
BY_MOVE = 1
"""A taste ranks the actions and leaves their options to chance; or ranks whole moves; or else actions, then options."""


def watch(S: State, fp: int) -> int:
    """At a decision. 1 if a trial has gone on too long."""
    for row in range(S[ROW_COUNT]):
        watch_row(S, row * ROW_SIZE)
    if not S[MODE] & AUTOMATIC:
        return 0
    if S[DECISIONS]:
        S[LAST_MADE + S[MOVE]] = S[DECISIONS]
    if S[POINT] >= 0 and not S[DECISIONS] & S[DECISIONS] - 1:
        # A `why` is worked out only when a person asks, so random play alone would never try it.
        steps = S[STEPS]
        S[STEPS] = STEPS_PER_DECISION
        S[MODE] |= ASKING_WHY
        run_query(S, fp, FIRST_REFUSALS + S[POINT], S[WHO])
        S[MODE] ^= ASKING_WHY
        S[STEPS] = steps
    taste = S[MODE] >> TASTE_SHIFT
    # A taste alone could pass for ever, so from 1 move in 4 to 1 in 256 is left to chance.
    if taste and roll(S, S[WHO] + 1, 4 << 2 * (taste % 4)):
        keep_favourite(S, rank_after(taste, S[WHO] if taste & 4 else 0), taste % 3)
    return S[DECISIONS] >= MAX_DECISIONS + (0 if taste else OVERTIME) or work_done(S) > MAX_WORK


def keep_favourite(S: State, taste: int, style: int) -> None:
    """Leaves one move on offer."""
    best = -1
    best_row = 0
    best_value = 0
    for number in range(S[ROW_COUNT]):
        row = number * ROW_SIZE
        action = 0 if style == BY_MOVE else rank_after(taste, S[ROWS + row + ROW_CHOICE]) >> 32 << 31
        for value in each(get_set(S, ROWS + row + ROW_SET)):
            rank = (
                roll(S, S[WHO] + 1, 1 << 30)
                if style == BY_ACTION
                else rank_of_move(S, taste, row, value) >> 32
            )
            if action | rank > best:
                best = action | rank
                best_row = row
                best_value = value
    for cell in range(ROW_SIZE):
        S[ROWS + cell] = S[ROWS + best_row + cell]
    put_set(S, ROWS + ROW_SET, bit(best_value))
    S[ROWS + ROW_MOVES] = 1
    S[ROW_COUNT] = 1
    S[MOVE_COUNT] = 1


def rank_of_move(S: State, taste: int, row: int, value: int) -> int:
    """Of the row's move with this `value` from its set. Copies of a card rank alike."""
    choice = S[ROWS + row + ROW_CHOICE]
    rank = rank_after(taste, choice)
    for argument in range(MAX_ARGUMENTS):
        option = value if argument == CHOICE_SET_ARGUMENT[choice] else S[ROWS + row + ROW_ARGS + argument]
        if (CHOICE_PLACED[choice] | CHOICE_NAMED[choice]) >> argument & 1:
            option = card_kind(S, option)
        rank = rank_after(rank, option)
    return rank


def rank_after(rank: int, item: int) -> int:
    return mix(mix(rank) + (item + 1) * GOLDEN & LOW_63)


def work_done(S: State) -> int:
    return S[STEPS_SPENT] + STEPS_PER_DECISION - S[STEPS] + DECISION_COST * (5 + S[DECISIONS])


def cards_of_moves(S: State, row: int, values: Cards) -> Cards:
    """The cards among the arguments of the row's moves with these `values` from its set."""
    choice = S[ROWS + row + ROW_CHOICE]
    cards: Cards = 0
    for argument in range(MAX_ARGUMENTS):
        if (CHOICE_PLACED[choice] | CHOICE_NAMED[choice]) >> argument & 1:
            if argument == CHOICE_SET_ARGUMENT[choice]:
                cards |= values
            else:
                cards |= bit(S[ROWS + row + ROW_ARGS + argument])
    return cards


def watch_row(S: State, row: int) -> None:
    choice = S[ROWS + row + ROW_CHOICE]
    S[WAS_OFFERED + choice] = 1
    cards = cards_of_moves(S, row, get_set(S, ROWS + row + ROW_SET))
    put_set(S, ON_OFFER, get_set(S, ON_OFFER) | cards)
    while cards:
        zone = S[WHERE + lowest(cards)]
        cards &= ~cards_in(S, zone)
        if zone != OUT_OF_PLAY:
            put_set(S, BESIDE + choice * WORDS, get_set(S, BESIDE + choice * WORDS) | cards_in(S, zone))


def gather_seen(S: State, seen: Buffer) -> None:
    """Moves this game's notes into flags.

    There is one for each script that ran, each choice and each kind of card that was on offer, and each
    choice and kind where the kind lay beside a card that the choice offered.
    """
    for script in range(SCRIPTS):
        seen[script] |= S[SCRIPTS_RUN + (script >> 6)] >> (script & 63) & 1
    for card in each(get_set(S, ON_OFFER)):
        seen[SCRIPTS + CHOICES + card_kind(S, card)] = 1
    put_set(S, ON_OFFER, 0)
    for choice in range(CHOICES):
        seen[SCRIPTS + choice] |= S[WAS_OFFERED + choice]
        for card in each(get_set(S, BESIDE + choice * WORDS)):
            seen[SCRIPTS + CHOICES + (choice + 1) * KINDS + card_kind(S, card)] = 1
        put_set(S, BESIDE + choice * WORDS, 0)
