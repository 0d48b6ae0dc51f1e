"""Worlds that one player can't tell from the real one, made from that player's knowledge alone.

`survey` lists the places of unseen cards in an order that depends only on what the player observes,
and finds one way to fill them. Each `sample` then swaps cards at random where both places allow it.
Dealing one place after another would run into dead ends.
"""

from gamedef.kernel.rules.attributes import card_face_up, cards_in, declared_cards, has_an_owner, word
from gamedef.kernel.rules.history import HISTORY_SIZE
from gamedef.kernel.rules.knowledge import (
    believe,
    could_be,
    forget,
    is_heap,
    seen_in,
    sees,
    twins_of,
    unseen,
    veiled_from,
)
from gamedef.kernel.rules.lasting import (
    LIES_ON,
    UNKNOWN_TO,
    UNSEEN_BY,
    count_effects,
    effect_cell,
    effect_kind,
    end_effect,
    set_effect_cell,
)
from gamedef.kernel.rules.lists import append, contains, spend
from gamedef.kernel.rules.play import advance, copy_game
from gamedef.kernel.rules.rng import roll, roll_card, seed_dice
from gamedef.kernel.rules.tokens import become
from gamedef.kernel.rules.zones import link_at_random, set_facing
from gamedef.kernel.subset.generated import resample_variables
from gamedef.kernel.subset.prelude import *


def survey(S: State, player: int) -> None:
    list_places(S, player)
    rematch(S, player)


def list_places(S: State, player: int) -> None:
    S[STEPS] = STEPS_PER_DECISION
    hidden: Cards = 0
    count = 0
    for zone in range(ZONES):
        cards = cards_in(S, zone) & ~seen_in(S, player, zone)
        hidden |= cards
        if cards:
            list_zone(S, player, zone, cards, count)
            count += size(cards)
    S[PLACE_COUNT] = count
    put_set(S, UNCLAIMED, hidden)
    for index in range(count):
        put_set(S, ALLOWED + index * WORDS, could_be(S, player, S[PLACES + index]) & hidden)


def list_zone(S: State, player: int, zone: int, hidden: Cards, first: int) -> None:
    """Its unseen cards go into PLACES from `first` on: a pile's from the bottom, and a heap's by their beliefs."""
    end = first
    if is_heap(S, player, zone):
        for card in each(hidden):
            index = end
            while index > first and comes_before(S, player, card, S[PLACES + index - 1]):
                S[PLACES + index] = S[PLACES + index - 1]
                index -= 1
            S[PLACES + index] = card
            end += 1
        return
    card = S[ABOVE + SLOTS + zone]
    while card < SLOTS:
        if has(hidden, card):
            S[PLACES + end] = card
            end += 1
        card = S[ABOVE + card]


def comes_before(S: State, player: int, card: int, other: int) -> int:
    if could_be(S, player, card) != could_be(S, player, other):
        return could_be(S, player, card) < could_be(S, player, other)
    return card_face_up(S, card) > card_face_up(S, other)


def rematch(S: State, player: int) -> None:
    """A fresh random matching. Swaps alone can't reach a deal that needs three cards to move in a ring."""
    match_places(S, player)
    for _ in range(8):
        stir(S, player)


def match_places(S: State, player: int) -> None:
    """Each place in turn takes a free card, or an earlier place's, which then takes another."""
    free = get_set(S, UNCLAIMED)
    for place in range(S[PLACE_COUNT]):
        taker = place if allowed_at(S, place) & free else find_taker(S, place, free)
        card = roll_card(S, player + 1, allowed_at(S, taker) & free)
        free &= ~bit(card)
        while taker != place:
            displaced = S[DEALT + taker]
            S[DEALT + taker] = card
            card = displaced
            taker = S[BECOMES + taker]
        S[DEALT + place] = card


def allowed_at(S: State, place: int) -> Cards:
    return get_set(S, ALLOWED + place * WORDS)


def find_taker(S: State, place: int, free: Cards) -> int:
    """The nearest earlier place that can take a free card, and so let a chain of others pass one on to this.

    The search is breadth first: SCRATCH queues places, and BECOMES says who wants each place's card.
    """
    S[SCRATCH] = place
    queued = 1
    tried: Cards = 0
    head = 0
    while head < queued:
        current = S[SCRATCH + head]
        head += 1
        wanted = allowed_at(S, current) & ~tried
        tried |= wanted
        for other in range(place if wanted else 0):
            if has(wanted, S[DEALT + other]):
                S[BECOMES + other] = current
                if allowed_at(S, other) & free:
                    return other
                S[SCRATCH + queued] = other
                queued += 1
    fail(INTERNAL)


def stir(S: State, player: int) -> None:
    for index in range(1, S[PLACE_COUNT]):
        other = roll(S, player + 1, index + 1)
        mine = S[DEALT + index]
        theirs = S[DEALT + other]
        fits = S[ALLOWED + index * WORDS + word(theirs)] >> (theirs & 63)
        fits &= S[ALLOWED + other * WORDS + word(mine)] >> (mine & 63) & 1
        S[DEALT + index] = theirs if fits else mine
        S[DEALT + other] = mine if fits else theirs


def sample(world: State, S: State, player: int) -> None:
    """Makes `world` a world for the player, with its own dice and its moves on offer. S must be surveyed.

    Only the player's own dice and the survey change in S. `world` keeps no knowledge.
    """
    stir(S, player)
    copy_game(world, S)
    world[MODE] = 0
    seed_dice(world, S[DICE + player + 1], 0)
    roll(S, player + 1, 1)
    redeal(world, S, player)
    if KEEPS_OWNERS:
        follow_spent_tokens(world, S, player)
        imagine_tokens(world, S, player)
    refit_effects(world, player)
    resample_variables(world, player)
    if world[STATUS] == WAITING:
        world[RESAMPLING] = player + 1
        world[STEPS] = STEPS_PER_DECISION
        advance(world)


def redeal(world: State, S: State, player: int) -> None:
    hidden = get_set(S, UNCLAIMED)
    for card in range(SLOTS + ORDERED_ZONES):
        world[BECOMES + card] = card
    first = 0
    for zone in range(ZONES):
        end = first + size(cards_in(S, zone) & hidden)
        if end > first:
            redeal_zone(world, S, zone, first, end, is_heap(S, player, zone))
        first = end
    for zone in range(ORDERED_ZONES):
        if is_heap(S, player, zone):
            link_at_random(world, zone)
    for variable in range(CARD_VARIABLE_COUNT):
        if S[MARKED_UNSEEN + variable] >> player & 1:
            wipe_marks(world, variable, hidden)
    put_set(world, UNCLAIMED, hidden)
    if USES_SHOW:
        for other in range(PLAYERS):
            is_known = other == player or not S[OUTSIDERS + KEPT_FROM] >> player & 1
            shown = get_set(S, SHOWN + other * WORDS) if is_known else 0
            put_set(world, SHOWN + other * WORDS, remap_set(world, shown))


def redeal_zone(world: State, S: State, zone: int, first: int, end: int, as_heap: int) -> None:
    """Its places are those from `first` up to `end`. A pile's come from the bottom, and are linked as they come."""
    cards = cards_in(S, zone) & ~get_set(S, UNCLAIMED)
    for index in range(first, end):
        old = S[PLACES + index]
        new = S[DEALT + index]
        cards |= bit(new)
        world[WHERE + new] = zone
        set_facing(world, new, not card_face_up(S, old))
        world[BECOMES + old] = -1 - zone if as_heap else new
        if not as_heap:
            above = S[ABOVE + old]
            below = world[BECOMES + S[BELOW + old]]
            world[BELOW + new] = below
            world[ABOVE + below] = new
            if index + 1 == end or above != S[PLACES + index + 1]:
                world[ABOVE + new] = above
                world[BELOW + above] = new
    put_set(world, ZONE_SET + zone * WORDS, cards)


def follow_spent_tokens(world: State, S: State, player: int) -> None:
    """A paused script may hold a token that it has put away. That stays a token of its kind, with its owner."""
    for index in range(S[PLACE_COUNT]):
        old = S[PLACES + index]
        if (
            S[WHERE + old] == OUT_OF_PLAY
            and has_an_owner(S, old)
            and could_be(S, player, old) == twins_of(S, old)
        ):
            world[BECOMES + old] = S[DEALT + index]
            world[OWNER + S[DEALT + index]] = S[OWNER + old]


def imagine_tokens(world: State, S: State, player: int) -> None:
    """A hidden token is taken for its holder's own, and a veiled copy for one of the cards that are hidden in play."""
    hidden = get_set(S, UNCLAIMED) & ~cards_in(world, OUT_OF_PLAY)
    for card in each(hidden):
        if has_an_owner(world, card):
            holder = ZONE_OWNER[world[WHERE + card]]
            world[OWNER + card] = holder if holder >= 0 else player
    models = hidden & declared_cards(S) if hidden & declared_cards(S) else declared_cards(S)
    for card in each(veiled_from(S, player)):
        world[STEPS] = STEPS_PER_DECISION
        become(world, card, roll_card(world, CHANCE, models))


def refit_effects(world: State, player: int) -> None:
    """Those that the player can't know of are left out. A card that they knew only by its place follows that place."""
    for effect in range(count_effects(world)):
        if effect_cell(world, effect, UNKNOWN_TO) >> player & 1:
            end_effect(world, effect)
        elif effect_cell(world, effect, UNSEEN_BY) >> player & 1:
            for column in range(LIES_ON, EFFECT_SIZE):
                if EFFECT_PLACED[effect_kind(world, effect)] >> column & 1:
                    set_effect_cell(world, effect, column, remap(world, effect_cell(world, effect, column)))


def wipe_marks(world: State, variable: int, cards: Cards) -> None:
    """Marks stay on their cards in a sample, which would tell a player who never saw those cards which they are."""
    for card in each(cards):
        world[CARD_VARIABLES + variable * SLOTS + card] = INITIAL[CARD_VARIABLES + variable * SLOTS + card]


def remap(S: State, card: int) -> int:
    """The card of a sampled world that a reference into the real one now means.

    In a heap it is any of the unseen cards, settled when first asked for.
    """
    if card < 0:
        return card
    if S[BECOMES + card] < 0:
        claimed = roll_card(S, CHANCE, get_set(S, UNCLAIMED) & cards_in(S, -1 - S[BECOMES + card]))
        put_set(S, UNCLAIMED, get_set(S, UNCLAIMED) & ~bit(claimed))
        S[BECOMES + card] = claimed
    return S[BECOMES + card]


def remap_set(S: State, cards: Cards) -> Cards:
    found: Cards = 0
    for card in each(cards):
        found |= bit(remap(S, card))
    return found


def remap_list(S: State, cards: int) -> None:
    for index in range(1, S[STACK + cards] + 1):
        S[STACK + cards + index] = remap(S, S[STACK + cards + index])


def guess(S: State, options: int) -> int:
    """One of the options of a secret choice."""
    return S[STACK + options + 1 + roll(S, CHANCE, S[STACK + options])]


def guess_or_pass(S: State, chosen: int, options: int, may_pass: int) -> None:
    """Makes `chosen` a list of one of the options, or else an empty one."""
    place = roll(S, CHANCE, S[STACK + options] + may_pass)
    S[STACK + chosen] = place < S[STACK + options]
    S[STACK + chosen + 1] = S[STACK + options + 1 + place] if S[STACK + chosen] else 0


def guess_list(S: State, chosen: int, options: int) -> None:
    count = S[STACK + chosen]
    S[STACK + chosen] = 0
    while S[STACK + chosen] < min(count, S[STACK + options]):
        item = guess(S, options)
        if not contains(S, chosen, item):
            append(S, chosen, count, item)


def guess_set(S: State, chosen: Cards, options: int) -> Cards:
    found: Cards = 0
    while size(found) < min(size(chosen), S[STACK + options]):
        found |= bit(guess(S, options))
    return found


def sample_with_knowledge(world: State, S: State, player: int, seed: int) -> None:
    """A world in which the player knows what they know in S, and the others only what they see.

    S is used up: pass a copy.
    """
    seed_dice(S, seed, 0)
    survey(S, player)
    for _ in range(24):
        stir(S, player)
    sample(world, S, player)
    for other in range(PLAYERS):
        forget(world, other)
    for index in range(S[PLACE_COUNT]):
        believe(world, player, S[DEALT + index], could_be(S, player, S[PLACES + index]))
    if COPY_SLOTS:
        put_set(world, VEILED + player * WORDS, veiled_from(S, player))
    copy_cells(world, HISTORY + player * HISTORY_SIZE, S, HISTORY + player * HISTORY_SIZE, HISTORY_SIZE)
    holdings = player * PLAYERS * WORDS
    copy_cells(world, HOLDINGS + holdings, S, HOLDINGS + holdings, PLAYERS * WORDS)
    copy_cells(world, NAMED, S, NAMED, PLAYERS * WORDS)
    copy_cells(world, OUTSIDERS, S, OUTSIDERS, OUTSIDER_MASKS)
    world[MODE] = S[MODE]


def lend_stack(world: State, S: State, end: int) -> None:
    """Lets a question asked in `world` read the lists of the strategy that is running in S."""
    first = max(S[FRAME_TOP], world[FRAME_TOP])
    copy_cells(world, STACK + first, S, STACK + first, max(end - first, 0))
    spend(world, 1)
    world[DEPTH] = 0


def counterpart(world: State, S: State, card: int) -> int:
    """The card of another world of the deciding player's that lies where this one does."""
    if card < 0 or sees(S, S[WHO], card):
        return card
    zone = S[WHERE + card]
    if is_heap(S, S[WHO], zone):
        earlier = unseen(S, S[WHO], cards_in(S, zone)) & bit(card) - 1
        return nth_card(unseen(world, S[WHO], cards_in(world, zone)), size(earlier))
    other = SLOTS + zone
    while card < SLOTS:
        card = S[BELOW + card]
        other = world[ABOVE + other]
    return other


def counterparts(world: State, S: State, cards: Cards) -> Cards:
    found: Cards = 0
    for card in each(cards):
        found |= bit(counterpart(world, S, card))
    return found


def list_counterparts(world: State, S: State, cards: int) -> None:
    for index in range(1, S[STACK + cards] + 1):
        world[STACK + cards + index] = counterpart(world, S, S[STACK + cards + index])
