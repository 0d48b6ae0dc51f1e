"""What is the same in every game: the first cells of the state, and the codes kept in them."""

NONE = -(2**31)
"""How `none` is held, in every type: outside the range of numbers, and below every index."""
AS_USUAL = 0
TURNED_UP = 1
TURNED_DOWN = 2
"""Which way up a moved card lands."""

# Cells.
STATUS = 0
STAGE = 1
WHO = 2
"""The player who must decide."""
MOVE_COUNT = 3
ROW_COUNT = 4
DECISIONS = 5
OFFERED = 6
"""Moves offered so far, over all decisions."""
STEPS = 7
"""Steps left before the next decision."""
STEPS_SPENT = 8
DEPTH = 9
FIRING = 10
"""The ability whose own script is running, or 0."""
FRAME_TOP = 11
"""The first cell of the stack that no paused script is using."""
ANSWERED = 12
RESAMPLING = 13
"""While paused scripts are being fitted to a sampled world: 1 + the player it was sampled for."""
MODE = 14
TURN = 15
NEXT_TURN = 16
CLOCKWISE = 17
POINT = 18
"""Which set of actions is on offer, or -1 at a `choose`."""
TURNS = 19
"""Goes up whenever the next turn is handed out."""
FEWEST_LEFT = 20
MOST_LEFT = 21
"""At a `choose` of several, how many items are still to be picked; otherwise MOST_LEFT is 0."""
LONG_LOOP = 22
"""The line of the last loop to go round when it had used up much of STEPS, or 0."""
FIRING_CARD = 23
"""The card whose ability is running, or none."""
HEADER = (
    "STATUS STAGE WHO MOVE_COUNT ROW_COUNT DECISIONS OFFERED STEPS STEPS_SPENT DEPTH FIRING FRAME_TOP "
    "ANSWERED RESAMPLING MODE TURN NEXT_TURN CLOCKWISE POINT TURNS FEWEST_LEFT MOST_LEFT LONG_LOOP FIRING_CARD"
)

# STATUS.
RUNNING = 0
WAITING = 1
OVER = 2
UNFINISHED = 3
SET_UP = 4

# Bits of MODE.
AUTOMATIC = 1
"""Every decision is made at random, without pausing."""
TRACKING = 2
"""What each player knows is kept up to date."""
NARRATING = 4
"""Events are told. Without TRACKING, the moves of cards are left out."""
HOLDING = 8
"""Play stops, as SET_UP, between `setup` and `flow`."""
WATCHING = 16
"""What is offered and what runs is noted. With AUTOMATIC, this is a trial game."""
ASKING_WHY = 32
"""A trial is working out why moves are refused."""
MUTING = 64
"""This is a match itself, where muting may begin, and not a world sampled from it."""

# Events, each told as its code and then its numbers.
SAID = 0
"""The message's number, then its values."""
MOVED = 1
"""Card, from, to, face down, the players who know which card it is."""
SHUFFLED = 2
FLIPPED = 3
"""Card, zone, face down, the players who know."""
REVEALED = 4
"""Card, zone, the players shown it, the players who know that."""
TURN_BEGAN = 5
CHOSE = 6
"""Player, choice, four arguments, and the players who are told; a SAID with the move's label follows."""
SCRIPT_BEGAN = 7
"""The players who may know."""
ALL_CHOSE = 8
CONFIDED = 9
"""The player of a `secretly choose`, and the players who are told that it took place."""
CHANGED = 10
"""The cell of an open number, its old and new values, whether it is reset, its card, and the players who see it."""
NO_OPTIONS = 11
"""The choice that had nothing to offer, and the players who are told."""

# Masks of OUTSIDERS, each with a bit for every player who can't know something.
TRACED_CARDS = 0
TRACED_VALUES = 1
"""These two are of the cards' faces, and of the variables, that the latest trace read."""
OFF_PATH = 2
"""That the rules have come to the line that is running."""
ASKED_SECRETLY = 3
"""That the latest secret `choose` asks anything."""
UNAWARE = 4
"""Who is to decide."""
KEPT_FROM = 5
"""All that has been shown."""
FIRST_HOLDER = 6
"""The value of each variable that `language/analysis/secrecy.py` watches."""

# Faults.
INTERNAL = 1
NO_VALUE = 2
DIVISION_BY_ZERO = 3
TOO_LARGE = 4
OUT_OF_RANGE = 5
LIST_TOO_LONG = 6
TOO_MANY_STEPS = 7
TOO_DEEP = 8
NO_MOVE = 9
TOO_MANY_MOVES = 10
NO_SUCH_SEAT = 11
SCORE_RANGE = 12
NO_SUCH_MEMBER = 13
TOO_MANY_SUBSETS = 14
NO_SUPPLY = 15
TOO_MANY_COPIES = 16
TOO_MANY_EFFECTS = 17

# Limits.
STEPS_PER_DECISION = 1_000_000
STEPS_PER_GAME = 50_000_000
MAX_DEPTH = 200
MAX_SUBSETS = 200_000
MAX_SCORE = 1_000_000
WHOLE_WIN = 720_720
"""Any number of tied winners up to 16 divides this, so shares of a win add up exactly."""

CHANCE = 0
"""The stream of dice for shuffles and `random`. Player p's bot has stream p + 1."""

# A row of moves: a choice and its arguments, one of which may run over a set.
ROW_CHOICE = 0
ROW_MOVES = 1
ROW_ARGS = 2
ROW_SET = 6
