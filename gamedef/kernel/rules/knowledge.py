"""What each player knows.

For each player and card, COULD holds what that player believes the card in that place could be. It
changes only by what the player observes, always includes the truth, and never tells copies apart.
In a heap, which is an unordered zone or another player's hand, a player has the sets but can't match
them to cards, so nothing here may depend on which of the heap's cards carries which set.
"""

from gamedef.kernel.rules.attributes import (
    card_face_up,
    card_kind,
    cards_in,
    copy_slots,
    declared_cards,
    face_down,
    is_copy,
    live_copies,
    one_of_each,
    original_of,
    word,
)
from gamedef.kernel.rules.holdings import forget_holdings, note_gain, note_loss
from gamedef.kernel.rules.lists import spend
from gamedef.kernel.rules.rng import LOW_63, mix
from gamedef.kernel.subset.generated import all_cards, later_twins
from gamedef.kernel.subset.prelude import *


def tracking(S: State) -> int:
    return CAN_TRACK and S[MODE] & TRACKING != 0


def narrating(S: State) -> int:
    return CAN_NARRATE and S[MODE] & NARRATING != 0


def watching(S: State) -> int:
    return CAN_WATCH and S[MODE] & WATCHING != 0


def could_be(S: State, player: int, card: int) -> Cards:
    return get_set(S, COULD + (player * SLOTS + card) * WORDS)


def veiled_from(S: State, player: int) -> Cards:
    veiled: Cards = 0
    if COPY_SLOTS:
        veiled = get_set(S, VEILED + player * WORDS)
    return veiled


def believe(S: State, player: int, card: int, cards: Cards) -> None:
    old = could_be(S, player, card)
    if cards != old:
        put_set(S, COULD + (player * SLOTS + card) * WORDS, cards)
        rehash(S, player, belief_hash(cards, S[WHERE + card]) - belief_hash(old, S[WHERE + card]))


def belief_hash(cards: Cards, zone: int) -> int:
    """The first card says what a known one is, and the size falls with whatever is learned of another."""
    return mix((size(cards) << 40) + (lowest(cards | bit(SLOTS)) << 20) + zone)


def rehash(S: State, player: int, change: int) -> None:
    """The cards' hashes are summed, so slots don't show."""
    S[BELIEFS_HASH + player] = S[BELIEFS_HASH + player] + change & LOW_63


def is_shown(S: State, player: int, card: int) -> int:
    return USES_SHOW and S[SHOWN + player * WORDS + word(card)] >> (card & 63) & 1


def sees(S: State, player: int, card: int) -> int:
    return ZONE_VIEWERS[S[WHERE + card]] >> player & 1 and card_face_up(S, card) or is_shown(S, player, card)


def sees_marks(S: State, player: int, card: int) -> int:
    """A mark on a hidden card is hidden with it. Out of play, as a die that needs no zone is, none is hidden."""
    return sees(S, player, card) or S[WHERE + card] == OUT_OF_PLAY


def seen_in(S: State, player: int, zone: int) -> Cards:
    seen: Cards = 0
    if ZONE_VIEWERS[zone] >> player & 1:
        seen = cards_in(S, zone) & ~face_down(S)
    if USES_SHOW:
        seen |= cards_in(S, zone) & get_set(S, SHOWN + player * WORDS)
    return seen


def unseen(S: State, player: int, cards: Cards) -> Cards:
    spend(S, 1 + size(cards))
    left = cards
    while left:
        zone = S[WHERE + lowest(left)]
        cards &= ~seen_in(S, player, zone)
        left &= ~cards_in(S, zone) & left - 1
    return cards


def twins_of(S: State, card: int) -> Cards:
    """The card and its copies, which lie in neighbouring slots."""
    if not HAS_TWINS or is_copy(card):
        return bit(card)
    first = highest(bit(card + 1) - 1 & ~later_twins(S))
    return bit(first + KIND_COPIES[card_kind(S, card)]) - bit(first)


def with_twins(S: State, cards: Cards) -> Cards:
    if HAS_TWINS:
        for card in each(one_of_each(S, cards)):
            cards |= twins_of(S, card)
    return cards


def same_back(S: State, card: int) -> Cards:
    if not BACKS_DIFFER:
        return all_cards(S)
    spend(S, SLOTS >> 2)
    back = KIND_BACK[card_kind(S, card)]
    found = live_copies(S)  # whatever their backs, which would tell of those that are veiled
    for first in each(declared_cards(S) & ~later_twins(S)):
        if KIND_BACK[card_kind(S, first)] == back:
            found |= bit(first + KIND_COPIES[card_kind(S, first)]) - bit(first)
    return found


def is_heap(S: State, player: int, zone: int) -> int:
    """Whether the player can't tell one place in it from another. A hand of one card has only one."""
    return zone >= ORDERED_ZONES or ZONE_IS_HEAP[zone] >> player & 1 and size(cards_in(S, zone)) > 1


def in_a_heap(S: State, player: int, card: int) -> int:
    """Whether it lies where one unseen card can't be told from another. Out of play, cards go by name."""
    return is_heap(S, player, S[WHERE + card]) and S[WHERE + card] != OUT_OF_PLAY


def knowers(S: State, card: int) -> int:
    """A bit for each player who could point at the card and say what it is."""
    spend(S, PLAYERS)
    players = 0
    for player in range(PLAYERS):
        is_recalled = not in_a_heap(S, player, card) and could_be(S, player, card) == twins_of(S, card)
        if is_recalled or sees(S, player, card):
            players |= 1 << player
    return players


def know_everything(S: State) -> None:
    for variable in range(CARD_VARIABLE_COUNT):
        S[MARKED_UNSEEN + variable] = 0
    for mask in range(OUTSIDER_MASKS):
        S[OUTSIDERS + mask] = 0
    S[STEPS_TRACED] = 0
    for player in range(PLAYERS):
        forget_holdings(S, player)
        S[BELIEFS_HASH + player] = 0
        if COPY_SLOTS:
            put_set(S, VEILED + player * WORDS, 0)
    for card in each(all_cards(S) | copy_slots()):
        twins = twins_of(S, card)
        for player in range(PLAYERS):
            put_set(S, COULD + (player * SLOTS + card) * WORDS, twins)


def forget(S: State, player: int) -> None:
    """Leaves the player knowing only what can be seen now."""
    forget_holdings(S, player)
    for card in each(all_cards(S)):
        S[STEPS] = STEPS_PER_DECISION
        if sees(S, player, card):
            believe(S, player, card, twins_of(S, card))
            note_gain(S, player, ZONE_OWNER[S[WHERE + card]], twins_of(S, card))
        else:
            believe(S, player, card, outward(S, player, card, S[WHERE + card], 1))
    if COPY_SLOTS:
        put_set(S, VEILED + player * WORDS, unseen(S, player, live_copies(S)))


def outward(S: State, player: int, card: int, zone: int, down: int) -> Cards:
    """What the card could be, going only by how it looks lying in this zone."""
    if not ZONE_VIEWERS[zone] >> player & 1:
        return all_cards(S)
    return same_back(S, card) if down else twins_of(S, card)


def blur(S: State, cards: Cards, except_for: int) -> None:
    """The cards were mixed up: any of them could now be any other that looks the same.

    `except_for` has a bit for each player who saw how.
    """
    for player in range(PLAYERS):
        if except_for >> player & 1:
            continue
        hidden = unseen(S, player, cards)
        mixed: Cards = 0
        for card in each(hidden):
            mixed |= could_be(S, player, card)
        for card in each(hidden):
            believe(S, player, card, mixed & outward(S, player, card, S[WHERE + card], 1))


def single_out(S: State, player: int, card: int, observed: Cards) -> None:
    """An unseen card is picked out and turns out to be one of `observed`."""
    if is_copy(card) and observed == bit(card):
        put_set(S, VEILED + player * WORDS, veiled_from(S, player) & ~bit(card))
    if in_a_heap(S, player, card):
        observed &= outward(S, player, card, S[WHERE + card], 1)
        single_out_of_heap(S, player, card, observed)
    believe(S, player, card, could_be(S, player, card) & observed)


def single_out_of_heap(S: State, player: int, card: int, observed: Cards) -> None:
    """It could have been any that allows that. Where those are all believed alike, the rest stay as they are."""
    hidden = cards_in(S, S[WHERE + card]) & ~seen_in(S, player, S[WHERE + card])
    spend(S, 1 + size(cards_in(S, S[WHERE + card])))
    others: Cards = 0
    for other in each(hidden):
        if could_be(S, player, other) != could_be(S, player, card):
            others |= could_be(S, player, other)
    if not others & observed:
        return
    candidates: Cards = 0
    mixed: Cards = 0
    for other in each(hidden):
        if could_be(S, player, other) & observed:
            candidates |= bit(other)
            mixed |= could_be(S, player, other)
    if observed == twins_of(S, card):
        drop_smallest(S, player, card, candidates)
        return
    for other in each(candidates):
        believe(S, player, other, mixed)


def drop_smallest(S: State, player: int, card: int, candidates: Cards) -> None:
    """The smallest set that allows the card leaves with it, and is merged into the others that do.

    Dropping the set that the card really carried would tell the player which one that was.
    """
    holder = card
    smallest = could_be(S, player, card)
    for other in each(candidates):
        allowed = could_be(S, player, other)
        if size(allowed) < size(smallest) or size(allowed) == size(smallest) and allowed < smallest:
            holder = other
            smallest = allowed
    believe(S, player, holder, could_be(S, player, card))
    for other in each(candidates):
        believe(S, player, other, could_be(S, player, other) | smallest)


def observe_move(S: State, card: int, to: int, down: int, by_name: int, with_the_rest: int) -> None:
    """Before a card moves. When a whole zone goes into a heap, nobody learns or loses anything by it."""
    spend(S, 4 * PLAYERS)
    know = 0
    for player in range(PLAYERS):
        if sees(S, player, card):
            know |= 1 << player
        else:
            observed = twins_of(S, card) if by_name else outward(S, player, card, to, down)
            if not (with_the_rest and ZONE_IS_HEAP[to] >> player & 1 and observed == all_cards(S)):
                single_out(S, player, card, observed)
                if narrating(S) and could_be(S, player, card) == twins_of(S, card):
                    know |= 1 << player
        belief = could_be(S, player, card)
        rehash(S, player, belief_hash(belief, to) - belief_hash(belief, S[WHERE + card]))
    if ZONE_OWNER[S[WHERE + card]] != ZONE_OWNER[to]:
        observe_handover(S, card, ZONE_OWNER[to])
    if narrating(S):
        tell(MOVED)
        tell(as_told(S, card))
        tell(S[WHERE + card])
        tell(to)
        tell(down)
        tell(know)


def observe_handover(S: State, card: int, taker: int) -> None:
    """Before a card passes to or from a player, once its move has been observed."""
    for player in range(PLAYERS):
        could = twins_of(S, card) if sees(S, player, card) else could_be(S, player, card)
        note_loss(S, player, ZONE_OWNER[S[WHERE + card]], could)
        if could == twins_of(S, card):
            note_gain(S, player, taker, could)


def observe_flip(S: State, card: int) -> None:
    spend(S, 4 * PLAYERS)
    zone = S[WHERE + card]
    for player in range(PLAYERS):
        if not sees(S, player, card):
            single_out(S, player, card, outward(S, player, card, zone, 0))
    if narrating(S):
        tell(FLIPPED)
        tell(as_told(S, card))
        tell(zone)
        tell(card_face_up(S, card))
        tell(knowers(S, card) | ZONE_VIEWERS[zone])


def observe_mark(S: State, variable: int, card: int) -> None:
    """One of the card's variables is set. Those who don't see the card don't know which now carries the mark."""
    for player in range(PLAYERS):
        if not sees(S, player, card):
            S[MARKED_UNSEEN + variable] |= 1 << player


def learn_of_card(S: State, card: int, passing: Cards, needed: Cards) -> None:
    """It was announced whether the card is one of `passing`. That helps only those who see `needed`."""
    if card >= 0:
        observed = with_twins(S, passing if has(passing, card) else all_cards(S) & ~passing)
        observed |= live_copies(S)  # to rule one out would tell of its kind
        for player in range(PLAYERS):
            if not sees(S, player, card) and not unseen(S, player, needed):
                single_out(S, player, card, observed)


def learn_of_zone(S: State, zone: int, passing: Cards, needed: Cards) -> None:
    """It was announced whether the zone holds any of `passing`. "At least one of several" is forgotten."""
    cards = cards_in(S, zone)
    if size(cards) == 1:
        learn_of_card(S, lowest(cards), passing, needed)
        return
    for player in range(PLAYERS):
        if unseen(S, player, needed):
            continue
        hidden = unseen(S, player, cards)
        if not cards & passing:
            others = with_twins(S, all_cards(S) & ~passing) | live_copies(S)
            for card in each(hidden):
                believe(S, player, card, could_be(S, player, card) & others)
        elif not cards & passing & ~hidden and in_a_heap(S, player, lowest(cards)):
            found = lowest(cards & passing)
            if not (passing | live_copies(S)) & ~twins_of(S, found):
                single_out(S, player, found, twins_of(S, found))


def aware_of_ability(S: State) -> int:
    """A bit for each player who may be told that the running ability is. Nobody else knows where its card lies."""
    return knowers(S, S[FIRING_CARD]) if S[FIRING_CARD] >= 0 else -1


def note_script(S: State, script: int, me: int, card: int) -> None:
    """A card's or a group's script, or an ability, is about to run."""
    if tracking(S) and card >= 0 and me >= 0:
        S[FIRED + me * WORDS + word(card)] |= 1 << (card & 63)
    if watching(S):
        S[SCRIPTS_RUN + (script >> 6)] |= 1 << (script & 63)
        if card >= 0:
            S[HAVE_ACTED + word(card)] |= 1 << (card & 63)
    if narrating(S):
        tell(SCRIPT_BEGAN)
        tell(aware_of_ability(S) & ~S[OUTSIDERS + OFF_PATH])


def note_all_chose(S: State) -> None:
    if narrating(S):
        tell(ALL_CHOSE)


def as_told(S: State, card: int) -> int:
    """A copy's slot will hold others, so its number in an event also says what it was a copy of."""
    return card + SLOTS * (1 + original_of(S, card)) if is_copy(card) else card


def tell_card(S: State, card: int) -> None:
    tell(as_told(S, card))
    tell(knowers(S, card) if card >= 0 else 0)


def tell_list(S: State, items: int, of_cards: int) -> None:
    tell(S[STACK + items])
    for index in range(1, S[STACK + items] + 1):
        if of_cards:
            tell_card(S, S[STACK + items + index])
        else:
            tell(S[STACK + items + index])
