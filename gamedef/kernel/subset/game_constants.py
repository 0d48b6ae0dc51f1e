"""The names whose values each game decides. `lowering/layout.py` gives them; these are placeholders."""

from gamedef.kernel.subset.primitives import Cards

Numbers = tuple[int, ...]
Sets = tuple[Cards, ...]

# What a build leaves out. The interpreter has everything.
CAN_PAUSE: int = 1
CAN_TRACK: int = 1
CAN_NARRATE: int = 1
CAN_WATCH: int = 1
CAN_LEARN: int = 1
CAN_MUTE: int = 1

# Sizes.
PLAYERS: int = 0
SLOTS: int = 0
"""Places for cards in one game. Groups smaller than the largest leave some unused."""
COPY_SLOTS: int = 0
"""So many of the last slots are kept for copies, in a game that makes any."""
WORDS: int = 0
ZONES: int = 0
ORDERED_ZONES: int = 0
"""The ordered zones are numbered first."""
OUT_OF_PLAY: int = 0
OWN_ZONES: int = 0
GROUPS: int = 0
"""In one game. A group is its position among them."""
POOL: int = 0
SIDES: int = 0
KINDS: int = 0
CHOICES: int = 0
SCRIPTS: int = 0
FIRST_REFUSALS: int = 0
"""The number of the query that explains the refusals at POINT 0."""
MASK_COUNT: int = 0
CARD_VARIABLE_COUNT: int = 0
EFFECT_ROOM: int = 0
"""How many lasting effects there can be. It is 0 in a game that makes none."""
EFFECT_SIZE: int = 0
ROW_SIZE: int = 0
MAX_ROWS: int = 0
MAX_ARGUMENTS: int = 0
MAX_DECISIONS: int = 0
STACK_LIMIT: int = 0
STATE_SIZE: int = 0

# What the game uses.
KINDS_VARY: int = 0
"""Whether a slot's kind is in the state, as where groups are drawn or cards are copied."""
OWNS_TOKENS: int = 0
KEEPS_OWNERS: int = 0
"""Of tokens or of copies."""
MOVES_SINGLY: int = 0
"""Whether moving a card can change it or put it away, so that each must be looked at."""
USES_FACING: int = 0
USES_SHOW: int = 0
USES_ELIMINATION: int = 0
HAS_TWINS: int = 0
BACKS_DIFFER: int = 0
HIGHEST_WINS: int = 0
HAS_WINS: int = 0

# Regions of the state. Those before STACK, with the stack up to FRAME_TOP, are the game itself.
DICE: int = 0
MOVE: int = 0
"""The choice made and its arguments."""
RESULT: int = 0
MUTED: int = 0
"""Whose rules are left out: 1 + a kind, 1 + KINDS + a group of the pool, or 0."""
MUTED_FOR: int = 0
"""A bit for each player who is without them; 0 until they would first have run."""
CUT: int = 0
"""The cards that are left out of their groups."""
GIFT: int = 0
"""While a card is being taken in place of another: 1 + that card, and the other, whose price it has. Else 0."""
OPTIONS: int = 0
GROUP_AT: int = 0
KIND: int = 0
ORIGINAL: int = 0
"""For each of COPY_SLOTS, the declared card that it is or last was a copy of."""
LIVE_COPIES: int = 0
NEXT_COPY: int = 0
OWNER: int = 0
SPENT: int = 0
"""A turn's number, and then the tokens that were put away in it."""
WHERE: int = 0
ABOVE: int = 0
"""Each ordered zone is a ring of its cards and one more link, `SLOTS + zone`, above its top card."""
BELOW: int = 0
ZONE_SET: int = 0
FACE_DOWN: int = 0
SHOWN: int = 0
MASKS: int = 0
"""Sets of cards with some fixed property, where that depends on which groups play."""
EFFECT_COUNT: int = 0
EFFECT_CLOCK: int = 0
LASTING: int = 0
ELIMINATED: int = 0
CARD_VARIABLES: int = 0
STACK: int = 0
COULD: int = 0
"""For each player and card: what that player believes the card in that place could be."""
VEILED: int = 0
"""For each player, the copies that they have never seen. Their kinds are secret, wherever they lie."""
BELIEFS_HASH: int = 0
"""For each player, a hash of those beliefs and the zones that they are about, which is kept up as they change."""
MARKED_UNSEEN: int = 0
"""For each variable of the cards, a bit for each player who has seen it set on a card that they could not see."""
OUTSIDERS: int = 0
OUTSIDER_MASKS: int = 0
"""How many there are."""
STEPS_TRACED: int = 0
"""Spent on tracing since the last decision."""
FIRED: int = 0
"""For each player, their cards whose scripts or abilities have run."""
BEEN_IN_PLAY: int = 0
BEEN_AT_HAND: int = 0
"""This and the one before are sets that a match keeps, for its counts of cards."""
RECENT: int = 0
"""For each player, the positions in which they last decided."""
HISTORY: int = 0
NAMED: int = 0
"""For each player, the cards that they have named aloud."""
HOLDINGS: int = 0
"""For each player, what they know each player to hold."""
ROWS: int = 0
SCORES: int = 0
SIDE_OF: int = 0
NEXT_LUCK: int = 0
CALLED: int = 0
SCRATCH: int = 0
PLACE_COUNT: int = 0
PLACES: int = 0
ALLOWED: int = 0
DEALT: int = 0
BECOMES: int = 0
UNCLAIMED: int = 0
"""After a survey, the unseen cards; in a sample, those that no reference has been remapped to."""
SCRIPTS_RUN: int = 0
"""A bit for each, in whole cache lines."""
WAS_OFFERED: int = 0
LAST_MADE: int = 0
"""For each choice, the number of the last decision at which it was made."""
ON_OFFER: int = 0
BESIDE: int = 0
"""For each choice, the cards that have lain in one zone with a card that it offered."""
HAVE_ACTED: int = 0
"""The cards whose scripts or abilities have run."""
LACKED_OPTIONS: int = 0
"""Whether a card's `choose` has had nothing to offer."""

# Tables.
INITIAL: Numbers = ()
ZONE_OWNER: Numbers = ()
ZONE_VIEWERS: Numbers = ()
"""A bit for each player who sees into the zone."""
ZONE_IS_HEAP: Numbers = ()
"""A bit for each player to whom places in the zone mean nothing."""
ZONE_KEEPS_FACING: Numbers = ()
ZONE_REFUSES_TOKENS: Numbers = ()
ZONE_DECLARED: Numbers = ()
"""The same for the zones of one declaration: each player's, and a family's."""
TELLS_APART: Numbers = ()
"""For each of the cards' variables, whether copies that differ in it make different moves."""
RESET_BY_MOVING: Numbers = ()
RESETS_BY_MOVING: int = 0
"""The cards' variables that have `resets: zone`, and how many they are."""
OWN_ZONE: Numbers = ()
"""The first player's, of each zone that every player has."""
EFFECT_CARDS: Numbers = ()
EFFECT_PLACED: Numbers = ()
EFFECT_PLAYERS: Numbers = ()
EFFECT_PLAIN: Numbers = ()
"""For each kind of lasting effect, a bit for each cell that holds a card; one picked by place; a player; a number."""
SLOT_KIND: Numbers = ()
SLOT_GROUP: Numbers = ()
KIND_BACK: Numbers = ()
KIND_COPIES: Numbers = ()
KIND_IS_TOKEN: Numbers = ()
GROUP_FAMILY: Numbers = ()
GROUP_OWNER: Numbers = ()
GROUP_START: Numbers = ()
GROUP_SLOTS: Sets = ()
FAMILY_START: Numbers = ()
FAMILY_POOL_START: Numbers = ()
FAMILY_IS_DRAWN: Numbers = ()
POOL_START: Numbers = ()
"""Where each group's cards start in POOL_KINDS."""
POOL_KINDS: Numbers = ()
POOL_MASKS: Sets = ()
FIXED_MASKS: Sets = ()
MASK_IS_OF_KINDS: Numbers = ()
"""Whether it says what cards are, and not how the slots are laid out."""
CHOICE_SET_ARGUMENT: Numbers = ()
"""Which argument runs over a row's set, or -1."""
CHOICE_PLACED: Numbers = ()
"""A bit for each argument that is a card picked by where it lies, rather than by name."""
CHOICE_NAMED: Numbers = ()
"""A bit for each argument that is a card picked by name."""
CHOICE_SECRET: Numbers = ()
CHOICE_DECLINES: Numbers = ()
CELL_VIEWERS: Numbers = ()
"""For each cell of the variables, a bit for each player who sees it. Those that hold cards have none."""

# For learners, from `lowering/describing/features.py`. A trait is one value of one field of the cards, in rising order.
TRAITS: int = 0
TRAIT_FIELD: Numbers = ()
TRAIT_VALUE: Numbers = ()
FIELD_START: Numbers = ()
FIELD_IS_ORDERED: Numbers = ()
FIELD_REACH: Numbers = ()
"""How far from 0 its values go, if it is a number; else 0."""
RELATED_FIELDS: int = 0
"""How many of a card's traits it is compared with other cards by."""
KIND_LOOK: Numbers = ()
"""The same for kinds that read the same."""
KIND_TRAITS: Numbers = ()
KIND_TRAITS_START: Numbers = ()
ZONE_ROLE: Numbers = ()
ZONE_POOL: Numbers = ()
POOLS: int = 0
FACTS: int = 0
FACT_CELL: Numbers = ()
FACT_OWNER: Numbers = ()
FACT_ROLE: Numbers = ()
FACT_SORT: Numbers = ()
FACT_IS_LIST: Numbers = ()
FACT_IS_PLACED: Numbers = ()
FACT_VIEWERS: Numbers = ()
FACT_FIELD: Numbers = ()
"""The field whose values it could hold, or -1. MATCHED_FACTS lists those that have one."""
MATCHED_FACTS: Numbers = ()
FACT_PEERS: Numbers = ()
"""COMPARED_FACTS for each: the same player's numbers that it is compared with, or -1."""
CARD_VARIABLE_ROLE: Numbers = ()
CARD_VARIABLE_IS_OPEN: Numbers = ()
TERMS: int = 0
TERM_TAKES: Numbers = ()
"""The sort of value that it is about, or -1."""
TERM_GIVES: Numbers = ()
MEASURES_ZONES: int = 0
NAMES_SEATS: int = 0
HAS_BLIND_PILES: int = 0
"""Whether players have zones that they can't see into."""
BUILDS_DECKS: int = 0
"""Whether those are shuffled in the course of play, so that a player's cards come round again."""
CHOICE_IS_PLAIN: Numbers = ()
"""Whether it only moves its own cards, so that its arguments say all that it does."""
CHOICE_IS_TOLD: Numbers = ()
ARGUMENT_IS_TOLD: Numbers = ()
"""This and the next two have MAX_ARGUMENTS entries for each choice, with -1 for no sort and no field."""
ARGUMENT_SORT: Numbers = ()
ARGUMENT_FIELD: Numbers = ()
TAPE_OVERRUN: int = 0
"""More features than a view and one move can have."""
