"""What a playtest reports. `dataclasses.asdict` of a `PlaytestReport` is its JSON; shares run from 0 to 1."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gamedef.batches.runner import StoppedBy
from gamedef.compiled.totals import Average
from gamedef.playtest.statistics.intervals import Estimate

Standing = Literal["strong", "weak", "seldom reached"]


@dataclass(frozen=True)
class SeatShare:
    seat: int
    win_share: Estimate
    score: Average | None


@dataclass(frozen=True)
class SideShare:
    name: str
    games: int
    """Those in which anyone was on it."""
    win_share: Estimate
    players: float
    """Its mean size."""
    seats: tuple[int, ...]
    """Those that were on it in every game."""
    fair_share: float
    """What it would win if all the sides in its games did equally well, whatever their sizes."""


@dataclass(frozen=True)
class GroupShare:
    name: str
    family: str
    games: int
    win_share: Estimate
    score: Average | None
    pack: str = ""
    """Or the game or deck that has it."""
    worth: Estimate | None = None
    """Of its own scripts and abilities, apart from its cards'."""
    changes_nothing: bool = False


@dataclass(frozen=True)
class BotShare:
    """The win share of one seat that this bot plays."""

    bot: str
    against: tuple[str, ...]
    games: int
    win_share: Estimate
    fair_share: float
    """At its own table, where more or fewer may win than at the main one."""


@dataclass(frozen=True)
class TableGroup:
    """A group that is drawn for the whole table, and so has no wins of its own."""

    name: str
    games: int
    decisions: Average


@dataclass(frozen=True)
class MatchUp:
    group: str
    against: str
    games: int
    ahead: Estimate


@dataclass(frozen=True)
class UseRate:
    rate: float
    """Of the games that the card was in."""
    win_share: Estimate | None


@dataclass(frozen=True)
class CardUse:
    name: str
    group: str | None
    has_rules: bool
    """Whether it has a script or an ability."""
    games: int
    playable: UseRate
    played: UseRate
    fired: UseRate
    dead: bool
    worth: Estimate | None = None
    """What its rules add to its player's win share."""
    worth_in_list: Estimate | None = None
    """What its deck list loses by cutting it, rather than as many of its other cards."""
    changes_nothing: bool = False
    rules_unused: bool = False
    strength: Estimate | None = None
    """The win share that a player loses by not being allowed it, while the others are."""
    price: int | None = None
    plays_like: float | None = None
    """The price of the cards that are as good to have."""
    per_copy: Estimate | None = None
    """What a player wins by being given a copy, beyond what is usual for its price."""
    standing: Standing | None = None
    copies: int = 1


@dataclass(frozen=True)
class Combo:
    cards: tuple[str, ...]
    together: float
    """The win share of a player who is given both."""
    apart: float
    """What that would be, if each added only what it adds alone."""
    extra: Estimate


@dataclass(frozen=True)
class Pricing:
    """How the cards were appraised."""

    fields: tuple[str, ...]
    """A card's price is their sum."""
    verb: str
    """What a barred player may not do with a card."""
    bots: tuple[str, ...]
    games: int
    combos: tuple[Combo, ...]
    games_wanted: int | None
    """If a card could be far out of line and not be found: about how many games the playtest would need."""


@dataclass(frozen=True)
class Habit:
    """A choice that is nearly always made one way."""

    choice: str
    is_action: bool
    where: str
    way: str
    """`always` or `never` taken, when there is something else to do; or given the `same` answer."""
    answer: str | None
    rate: float
    decisions: int


@dataclass(frozen=True)
class Change:
    measure: str
    of: str | None
    """The seat or group, if the measure is a win share."""
    before: float
    after: float
    change: Estimate | None


@dataclass(frozen=True)
class Histograms:
    """Pairs of a value and how often it came up."""

    scores: tuple[tuple[int, int], ...]
    margins: tuple[tuple[int, int], ...]
    decisions: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Casual:
    """The same table, played by a weaker bot."""

    bot: str
    games: int
    seats: tuple[SeatShare, ...]
    groups: tuple[GroupShare, ...]


@dataclass(frozen=True)
class FieldShare:
    """Of players who gained more cards with this value of a field than with any other. It is not cause."""

    field: str
    value: str
    games: int
    """Those with any such player."""
    win_share: Estimate


@dataclass(frozen=True)
class WinningPlan:
    """A few rules that play nearly as well as the judge, or better."""

    text: str
    rules: tuple[str, ...]
    """The same, one by one. The first that allows a move makes it."""
    bot: str
    """The name that seats it."""
    strategy: str
    """As YAML, for a game or a pack."""
    against: str
    """The judge; or the learners, if this plan is the judge."""
    games: int
    win_share: Estimate | None
    """Of one seat, in games that had no part in finding it. None where only the score tells."""
    score: float | None
    usual: float
    """The win share or score of `against` in that seat."""
    rival: float | None = None
    """The win share against it of the best plan that plays differently, if this one is level with the judge."""
    dominates: bool = False


@dataclass(frozen=True)
class Measures:
    """One setting's results. Whatever no game gave a value for is None or empty."""

    label: str
    players: int
    options: dict[str, str]
    bots: tuple[str, ...]
    fair_share: float
    side_size: int
    """How many partners win together."""
    finished: int
    unfinished: Estimate
    ties: Estimate | None
    shut_outs: Estimate | None
    shut_out_score: int | None
    """The winner's most common score in a shut-out."""
    margin: Average | None
    decisions: Average
    turns: Average | None
    branching: float
    choices_per_turn: Average | None
    lead_changes: Average | None
    seats: tuple[SeatShare, ...]
    groups: tuple[GroupShare, ...]
    table_groups: tuple[TableGroup, ...]
    match_ups: tuple[MatchUp, ...]
    skill: tuple[BotShare, ...]
    cards: tuple[CardUse, ...]
    histograms: Histograms
    pack_impact: tuple[Change, ...]
    versus_first: tuple[Change, ...]
    sides: tuple[SideShare, ...]
    together: bool
    """Whether there is one player, or all had the same result in every game."""
    has_winners: bool
    """False where players who are together have only a score: win shares then say nothing."""
    won: Estimate | None
    """The games that anyone won, where the rules say who `wins`."""
    score: Average | None
    hidden_teams: bool
    """Whether several players won every game, in teams that the rules don't declare."""
    trainings: int = 1
    """How many of a learner's the intervals rest on."""
    casual: Casual | None = None
    faults: Estimate | None = None
    """The share of games that a fault in the rules stopped, if any. They count towards nothing else."""
    habits: tuple[Habit, ...] = ()
    versus_baseline: tuple[Change, ...] = ()
    pricing: Pricing | None = None
    by_field: tuple[FieldShare, ...] = ()
    plans: tuple[WinningPlan, ...] = ()


@dataclass(frozen=True)
class Finding:
    kind: Literal[
        "fault",
        "skill",
        "unfinished",
        "side",
        "group",
        "shut-outs",
        "seat",
        "ties",
        "match-up",
        "luck",
        "strong-card",
        "weak-card",
        "combo",
        "dead-cards",
        "unused-rules",
        "idle-rules",
        "list",
        "habit",
        "dominant-plan",
        "baseline",
        "pack",
        "sweep",
    ]
    setting: str
    subjects: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Gate:
    max_win_gap: float
    """In points, as given."""
    passed: bool
    failures: tuple[Finding, ...]
    undecided: tuple[str, ...]
    """Those whose interval lies partly outside the gap. With any, it has not passed."""
    text: str
    judged: tuple[str, ...] = ()
    """The packs whose groups and cards alone were judged, if any."""


@dataclass(frozen=True)
class Step:
    """Something to do next."""

    text: str
    command: str | None = None


@dataclass(frozen=True)
class Baseline:
    name: str
    """As it was given."""
    edits: tuple[str, ...]
    """Everything that differs, in words."""


@dataclass(frozen=True)
class Trial:
    """One seat's results at a table of `learned`: with this bot in it, and with `learned` in it too."""

    bot: str
    games: int
    measure: Literal["win_share", "score"]
    result: float
    learned: float
    lead: Estimate
    """How much better this bot did."""
    plan: tuple[str, ...] = ()
    """Its rules in words, if the plan search found it."""


@dataclass(frozen=True)
class Judge:
    """The bot that a playtest chose to play its games."""

    bot: str
    trainings: int
    """Those behind the intervals; 0 unless it is a learner."""
    weak: bool
    """Whether no bot that was tried clearly beats random play."""
    trials: tuple[Trial, ...]
    untried: tuple[str, ...]
    """Too slow at this game, or stopped by faults."""
    entrants: int = 0
    """The trainings that played each other."""
    unbeaten: tuple[str, ...] = ()
    """Those that judge, by the names that seat them."""
    counter: Trial | None = None
    """At a table of the best challenger: why that doesn't judge, though it beat the learners."""
    rematches: tuple[Trial, ...] = ()
    """At a table of the judge, if that is a challenger. `learned` in each is then the judge's result."""


@dataclass(frozen=True)
class Precision:
    """How well a share is known, and how well it could be."""

    of: str
    reach: float
    could_be: float
    games: int | None
    """About how many in each setting that takes; None if the trainings differ too much for more to help."""


@dataclass(frozen=True)
class PlaytestReport:
    game: str
    title: str
    packs: tuple[str, ...]
    games: int
    """At each table. Asking for this many, with this seed, gives the same report."""
    seed: int
    stopped_by: StoppedBy
    seconds: float
    findings: tuple[Finding, ...]
    gate: Gate | None
    notes: tuple[str, ...]
    settings: tuple[Measures, ...]
    decklists: tuple[str, ...] = ()
    """The names of the lists that were given."""
    judge: Judge | None = None
    diagnostics: tuple[dict[str, str | int | None], ...] = ()
    """Of the first fault at each table that had one, as `validate` gives them."""
    verdict: str = ""
    next_steps: tuple[Step, ...] = ()
    baseline: Baseline | None = None
    not_judged: tuple[str, ...] = ()
    vaguest: Precision | None = None
