"""Counts what becomes of each kind of card in matches, and how those who used it fared."""

from __future__ import annotations

from gamedef.kernel.rules.attributes import card_holder, card_kind, cards_in
from gamedef.kernel.rules.knowledge import sees
from gamedef.kernel.rules.outcomes import judge
from gamedef.kernel.rules.play import copy_game
from gamedef.kernel.rules.zones import relocate
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.prelude import *

CARD_PLAYABLE = 0
CARD_PLAYED = 1
CARD_FIRED = 2
CARD_USED = 3
"""Played, fired, or the target of a move."""
CARD_IN_PLAY = 4
CARD_AT_HAND = 5
"""It has lain in one zone with a card that was on offer."""
CARD_SCORED = 6
"""Unused, it has counted towards a final score."""
CARD_USES = 7


class Use(Record):
    games: int
    seats: int
    wins: int
    players: int
    """A bit for each who has used it so in this game."""


class KindCounts(Record):
    uses: Annotated[Array[Use], CARD_USES]


class CardCounts(Record):
    """They run on from game to game."""

    kinds: Annotated[Array[KindCounts], KINDS]


def note_scoring(S: State, world: State, counts: CardCounts, winners: int) -> None:
    """Takes each card that nobody used out of a copy of the finished game, to see whether a score needed it."""
    for card in each(all_cards(S) & ~cards_in(S, OUT_OF_PLAY)):
        if not use_of(S, counts, card, CARD_USED).players:
            copy_game(world, S)
            world[MODE] = 0
            relocate(world, card, S[WHERE + card], OUT_OF_PLAY, 0, 0)
            matters = attempt(judge, world) != winners
            for player in range(PLAYERS):
                matters |= world[SCORES + player] != S[SCORES + player]
            use_of(S, counts, card, CARD_SCORED).players |= matters


def note_playable(S: State, counts: CardCounts) -> None:
    put_set(S, BEEN_IN_PLAY, get_set(S, BEEN_IN_PLAY) | all_cards(S) & ~cards_in(S, OUT_OF_PLAY))
    for row in range(S[ROW_COUNT]):
        choice = S[ROWS + row * ROW_SIZE + ROW_CHOICE]
        for argument in range(MAX_ARGUMENTS):
            if argument == CHOICE_SET_ARGUMENT[choice]:
                for card in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
                    note_card(S, counts, CARD_PLAYABLE, choice, argument, card)
            else:
                card = S[ROWS + row * ROW_SIZE + ROW_ARGS + argument]
                note_card(S, counts, CARD_PLAYABLE, choice, argument, card)


def note_card(S: State, counts: CardCounts, use: int, choice: int, argument: int, card: int) -> None:
    """Notes the argument if it is a card that the player names or sees. Another player's is only a target."""
    if card < 0:
        return
    if CHOICE_NAMED[choice] >> argument & 1:
        note_use(S, counts, use, card, S[WHO])
    elif CHOICE_PLACED[choice] >> argument & 1 and sees(S, S[WHO], card):
        if card_holder(S, card) < 0 or card_holder(S, card) == S[WHO]:
            note_use(S, counts, use, card, S[WHO])
            put_set(S, BEEN_AT_HAND, get_set(S, BEEN_AT_HAND) | cards_in(S, S[WHERE + card]))
        elif use == CARD_PLAYED:
            note_use(S, counts, CARD_USED, card, S[WHO])


def note_use(S: State, counts: CardCounts, use: int, card: int, player: int) -> None:
    use_of(S, counts, card, use).players |= 1 << player
    if use != CARD_PLAYABLE:
        use_of(S, counts, card, CARD_USED).players |= 1 << player


def use_of(S: State, counts: CardCounts, card: int, use: int) -> Use:
    return counts.kinds[card_kind(S, card)].uses[use]


def count_uses(S: State, counts: CardCounts, winners: int, share: int) -> None:
    """At the end of a game; one that was stopped isn't counted. Clearing as it goes counts copies once."""
    for player in range(PLAYERS):
        for card in each(get_set(S, FIRED + player * WORDS)):
            note_use(S, counts, CARD_FIRED, card, player)
    for card in each(all_cards(S)):
        use_of(S, counts, card, CARD_IN_PLAY).players |= has(get_set(S, BEEN_IN_PLAY), card)
        use_of(S, counts, card, CARD_AT_HAND).players |= has(get_set(S, BEEN_AT_HAND), card)
    for card in each(all_cards(S)):
        for number in range(CARD_USES):
            use = use_of(S, counts, card, number)
            users = use.players
            use.players = 0
            if users and S[STATUS] == OVER:
                use.games += 1
                use.seats += size(users)
                use.wins += share * size(users & winners)
