"""Follows an agenda: a short list of rules, of which the first that allows a move on offer makes it.

A rule goes by *gauges*, each a number that the deciding player can read off the table or off a move.
"""

from __future__ import annotations

from gamedef.kernel.rules.attributes import card_kind, cards_in, face_down
from gamedef.kernel.rules.history import seat_from
from gamedef.kernel.rules.holdings import known_holding
from gamedef.kernel.rules.knowledge import sees, sees_marks, twins_of
from gamedef.kernel.rules.play import luck
from gamedef.kernel.subset.prelude import *

MOST_RULES = 24
MOST_CONDITIONS = 3
MOST_FIELDS = 16

# Sorts of gauge. Those from HELD_GAUGE on are about a card.
CELL_GAUGE = 0
RIVAL_GAUGE = 1
"""The highest of the other players' cells."""
ZONE_GAUGE = 2
ARGUMENT_GAUGE = 3
SEAT_GAUGE = 4
"""An argument that is a player, counted from the one who decides."""
HELD_GAUGE = 5
PILE_GAUGE = 6
"""The copies that lie face up in a zone."""
FIELD_GAUGE = 7
MARK_GAUGE = 8


class Gauge(Record):
    sort: int
    place: int
    """The cell, zone, argument or field; the first player's, where each has one."""
    stride: int
    """From one player's to the next's."""
    card: int
    """That it is about, or -1 for the move's own."""


class Condition(Record):
    gauge: Gauge
    lowest: int
    highest: int


class Rule(Record):
    verb: int
    name: int
    """That the move's card must have, or NONE. It is the commonest condition, and this way the quickest."""
    condition_count: int
    conditions: Annotated[Array[Condition], MOST_CONDITIONS]
    preference: Gauge
    direction: int
    """1 to take the moves on which that reads highest, -1 for the lowest, 0 for any."""
    uses: int
    """Counted only by a search."""


class Agenda(Record):
    rule_count: int
    rules: Annotated[Array[Rule], MOST_RULES]
    verbs: Annotated[Array[int], CHOICES]
    """Choices that read the same have one verb."""
    card_arguments: Annotated[Array[int], CHOICES]
    """Which is the move's card, or -1."""
    fields: Annotated[Array[int], KINDS * MOST_FIELDS]
    """Each kind's begin with its name."""


class Shortlist(Record):
    """The moves that are left to luck, once an agenda has had its say."""

    rule: int
    """The one that chose them; the number of rules if none did."""
    liking: int
    moves_weighed: int
    """Ever."""
    count: int
    moves: Annotated[Array[int], MAX_ROWS * max(SLOTS, 64)]


def agenda_move(S: State, agenda: Agenda, shortlist: Shortlist) -> int:
    """Gives its number. Where no rule allows one, it is any."""
    draw_up_shortlist(S, agenda, shortlist)
    if not shortlist.count:
        return luck(S) * S[MOVE_COUNT] >> 32
    return shortlist.moves[luck(S) * shortlist.count >> 32 if shortlist.count > 1 else 0]


def draw_up_shortlist(S: State, agenda: Agenda, shortlist: Shortlist) -> None:
    shortlist.rule = agenda.rule_count
    shortlist.count = 0
    shortlist.moves_weighed += S[MOVE_COUNT]
    index = 0
    for row in range(S[ROW_COUNT]):
        for value in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
            weigh_move(S, agenda, shortlist, row * ROW_SIZE, value, index)
            index += 1


def weigh_move(S: State, agenda: Agenda, shortlist: Shortlist, row: int, value: int, index: int) -> None:
    """The move of this row that has this value of the row's set. It is listed by the first rule that allows it."""
    verb = agenda.verbs[S[ROWS + row + ROW_CHOICE]]
    card = card_of_move(S, agenda, row, value)
    name = agenda.fields[card_kind(S, card) * MOST_FIELDS] if card >= 0 else NONE
    for number in range(min(shortlist.rule + 1, agenda.rule_count)):
        rule = agenda.rules[number]
        if rule.verb == verb and (rule.name == name or rule.name == NONE):
            liking = liking_for(S, agenda, rule, row, value)
            if liking >= NONE:
                if number < shortlist.rule or liking > shortlist.liking:
                    shortlist.rule = number
                    shortlist.liking = liking
                    shortlist.count = 0
                if liking == shortlist.liking:
                    shortlist.moves[shortlist.count] = index
                    shortlist.count += 1
                return


def liking_for(S: State, agenda: Agenda, rule: Rule, row: int, value: int) -> int:
    """Below NONE if the rule doesn't allow the move."""
    for number in range(rule.condition_count):
        condition = rule.conditions[number]
        reading = read_gauge(S, agenda, condition.gauge, row, value)
        if reading < condition.lowest or reading > condition.highest:
            return NONE - 1
    if not rule.direction:
        return 0
    reading = read_gauge(S, agenda, rule.preference, row, value)
    return NONE if reading == NONE else reading * rule.direction


def read_gauge(S: State, agenda: Agenda, gauge: Gauge, row: int, value: int) -> int:
    """NONE if the player can't tell."""
    me = S[WHO]
    place = gauge.place + gauge.stride * me
    if gauge.sort >= HELD_GAUGE:
        card = gauge.card if gauge.card >= 0 else card_of_move(S, agenda, row, value)
        return NONE if card < 0 else read_card_gauge(S, agenda, gauge.sort, place, card)
    if gauge.sort == CELL_GAUGE:
        return S[place]
    if gauge.sort == ZONE_GAUGE:
        return size(cards_in(S, place))
    if gauge.sort == RIVAL_GAUGE:
        most = NONE
        for player in range(PLAYERS):
            if player != me:
                most = max(most, S[gauge.place + gauge.stride * player])
        return most
    argument = argument_of_move(S, row, value, place)
    return seat_from(me, argument) if gauge.sort == SEAT_GAUGE and argument >= 0 else argument


def read_card_gauge(S: State, agenda: Agenda, sort: int, place: int, card: int) -> int:
    if sort == FIELD_GAUGE:
        return agenda.fields[card_kind(S, card) * MOST_FIELDS + place]
    if sort == MARK_GAUGE:
        return S[place + card] if sees_marks(S, S[WHO], card) else NONE
    if sort == PILE_GAUGE:
        return size(cards_in(S, place) & ~face_down(S) & twins_of(S, card))
    return size(known_holding(S, S[WHO], S[WHO]) & twins_of(S, card))


def card_of_move(S: State, agenda: Agenda, row: int, value: int) -> int:
    """NONE if it has none that the player can name."""
    choice = S[ROWS + row + ROW_CHOICE]
    argument = agenda.card_arguments[choice]
    if argument < 0:
        return NONE
    card = argument_of_move(S, row, value, argument)
    is_known = card >= 0 and (not CHOICE_PLACED[choice] >> argument & 1 or sees(S, S[WHO], card))
    return card if is_known else NONE


def argument_of_move(S: State, row: int, value: int, argument: int) -> int:
    if argument == CHOICE_SET_ARGUMENT[S[ROWS + row + ROW_CHOICE]]:
        return value
    return S[ROWS + row + ROW_ARGS + argument]
