"""What the report must say of each game here. Each file's first lines say why that is right."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from gamedef.bots.roster import bot_named
from gamedef.pipeline import load
from gamedef.playtest.report import plan_study, playtest

HERE = Path(__file__).parent
FAIRNESS = ("seat", "side", "group", "match-up")
TOLERANCE = 0.03
RATE_TOLERANCE = 0.07
"""Near an equilibrium a wrong rate costs little, so rates are learned less sharply than shares."""
RATE_GAMES = 3000


@dataclass(frozen=True)
class Verdict:
    shares: dict[str, float] = field(default_factory=dict)
    """True win shares. The report's must be within three points."""
    strong: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    """Each must have a finding that says so."""
    fair: bool = False
    """There may be no finding about fairness."""
    by_skill: tuple[str, ...] = ()
    is_luck: bool = False
    pack_of: str = ""
    rates: dict[tuple[int, str, str], float] = field(default_factory=dict)
    """How often a seat that holds this card, if any is named, makes this move."""


VERDICTS = {
    # Forced wins.
    "nim-30": Verdict({"Seat 1": 1}, strong=("Seat 1",), by_skill=("Seat 1",)),
    "nim-20": Verdict({"Seat 2": 1}, strong=("Seat 2",)),
    "combination-lock": Verdict({"Seat 1": 1}, strong=("Seat 1",), by_skill=("Seat 1",)),
    "second-mover": Verdict({"Seat 2": 1}, strong=("Seat 2",)),
    "lopsided-signs": Verdict({"Seat 1": 1}, strong=("Seat 1",)),
    "spoken-die": Verdict({"Seat 1": 1}, strong=("Seat 1",)),
    # Traps.
    "poisoned-gift": Verdict({"Seat 1": 1}, strong=("Seat 1",)),
    "long-shot": Verdict({"Seat 1": 1}, strong=("Seat 1",)),
    "dud-power": Verdict(weak=("Cedar",)),
    # Powers that need timing.
    "late-power": Verdict(strong=("Cedar",), by_skill=("Cedar",)),
    "fussy-power": Verdict({"Cedar": 1 / 3}, fair=True, by_skill=("Cedar",)),
    "patient-villain": Verdict(strong=("Miser",), pack_of="villains"),
    # Mixed strategies and bluffs.
    "matching-pennies": Verdict(
        {"Seat 1": 1 / 2}, fair=True, rates={(1, "", "1"): 1 / 2, (2, "", "1"): 1 / 2}
    ),
    "three-doors": Verdict({"Seat 1": 2 / 3}, strong=("Seat 1",)),
    "penalty-kick": Verdict(
        {"Seat 1": 1 / 3}, weak=("Seat 1",), rates={(1, "", "0"): 1 / 3, (2, "", "0"): 2 / 3}
    ),
    "bluff": Verdict(
        {"Seat 1": 17 / 36}, rates={(1, "Ace", "bet"): 1, (1, "Deuce", "bet"): 1 / 6, (2, "", "call"): 2 / 3}
    ),
    "liar": Verdict({"Seat 1": 1 / 2}, fair=True),
    # Solo play, and partners who need a signal.
    "solo-corridor": Verdict({"Seat 1": 1}),
    "solo-reroll": Verdict({"Seat 1": 19 / 27}),
    "signal": Verdict({"Seat 1": 1, "Seat 2": 1}),
    "partners-signal": Verdict({"Seat 1": 1 / 2, "Seat 3": 1 / 2}, strong=("Seat 1", "Seat 3")),
    # Fair games.
    "triplets": Verdict(fair=True),
    "sealed-bids": Verdict(fair=True),
    "pure-luck": Verdict(fair=True, is_luck=True),
}


def report_on(name, games=None):
    path, game = HERE / f"{name}.yaml", VERDICTS[name].pack_of
    return playtest(plan_study(game, packs=[path]) if game else plan_study(path), games, seed=1)


def rates_of(name, judge):
    """Of the moves that the judge's trainings make between them, by seat, card held and move."""
    game, made, asked = load(HERE / f"{name}.yaml"), Counter(), Counter()
    bots = [bot_named(game, each) for each in judge.unbeaten or [judge.bot]]
    for index in range(RATE_GAMES):
        state = game.start(seed=1, index=index)
        while seat := state.to_move:
            view = state.view(seat)
            held = "".join(card.name for card in view.zone("hand").cards) if name == "bluff" else ""
            move = bots[index % len(bots)].choose(view)
            asked[seat, held] += 1
            made[seat, held, move.label] += 1
            state.apply(move)
    return Counter({key: count / asked[key[:2]] for key, count in made.items()})


def mistakes(name, report):
    """In words; none if the report is right."""
    verdict, (setting,) = VERDICTS[name], report.settings
    shares = {f"Seat {each.seat}": each.win_share.value for each in setting.seats}
    shares |= {each.name: each.win_share.value for each in setting.groups}
    unfair = {subject for each in report.findings if each.kind in FAIRNESS for subject in each.subjects}
    by_skill = {subject for each in report.findings if each.kind == "skill" for subject in each.subjects}
    fair, rates = setting.fair_share, rates_of(name, report.judge) if verdict.rates else {}
    return [
        *(
            f"{move} has the rate {rates[move]:.1%}, not {true:.1%}"
            for move, true in verdict.rates.items()
            if abs(rates[move] - true) > RATE_TOLERANCE
        ),
        *(
            f"{who} wins {shares[who]:.1%}, not {true:.1%}"
            for who, true in verdict.shares.items()
            if abs(shares[who] - true) > TOLERANCE
        ),
        *(
            f"{who} is not called strong ({shares[who]:.1%})"
            for who in verdict.strong
            if who not in unfair or shares[who] < fair
        ),
        *(
            f"{who} is not called weak ({shares[who]:.1%})"
            for who in verdict.weak
            if who not in unfair or shares[who] > fair
        ),
        *(f"{who} is called unfair ({shares[who]:.1%})" for who in sorted(unfair) if verdict.fair),
        *(f"nothing says that {who} depends on skill" for who in verdict.by_skill if who not in by_skill),
        *(["the verdict is not called weak"] if verdict.is_luck and not report.judge.weak else []),
    ]
