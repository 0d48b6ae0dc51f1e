"""The goal `cards`: gives each card that is out of line the price that it plays like, until fresh trainings agree."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from gamedef.compiled.engine import why_no_native_code
from gamedef.playtest.analysis.fairness import MOST_UNFINISHED
from gamedef.playtest.analysis.wording import joined
from gamedef.playtest.running.study import Study
from gamedef.playtest.running.trainings import Progress
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.shell import command_line, repeated
from gamedef.tuning import edits
from gamedef.tuning.price_tags import PriceTag
from gamedef.tuning.price_trials import Prices, PriceTrials, Trial, edits_for, is_in_doubt
from gamedef.tuning.results import Outcome, TuneReport

MOST_CONFIRMATIONS = 5


@dataclass(frozen=True)
class Repricing:
    """A request for the goal `cards`, ready to be run."""

    study: Study
    tags: tuple[PriceTag, ...]
    are_named: bool
    """Whether the user named each of them. All must then be shown to be in line, and not only the outliers."""

    def check_writable(self) -> None:
        specs = (part.found.spec for tag in self.tags for part in tag.parts)
        for file in dict.fromkeys(spec.span.file for spec in specs if spec):
            edits.check_writable(file)

    def changes(self, report: TuneReport) -> list[edits.Edit]:
        """Those that put the best prices in their files, if they meet the goal."""
        changes = {
            tag: sum(report.best.get(part.name, part.found.value) - part.found.value for part in tag.parts)
            for tag in self.tags
        }
        prices = {tag: tag.price + change for tag, change in changes.items() if change and report.met}
        return edits_for(prices)

    def write(self, report: TuneReport) -> TuneReport:
        return replace(report, written=tuple(edits.write(self.changes(report))))


@dataclass
class _Search:
    """Proposes prices from the last trial and plays them, until it has nothing new to propose."""

    trials: list[Trial] = field(default_factory=list)
    best: Prices = field(default_factory=dict)
    """Those of the last trial, unless it was stopped before the next one ended."""
    broken: list[tuple[Prices, str]] = field(default_factory=list)
    """Prices that could not be played, and why."""

    def run(self, tables: PriceTrials, watched: Sequence[PriceTag], progress: Progress) -> None:
        def shown(number: int) -> Progress:
            title = f"Confirming prices ({number})" if number else "As it stands"
            return lambda step, _: progress(f"{title}, {step.lower()}", 1 - 0.6 ** (number + 0.5))

        self.trials.append(tables.run(0, {}, watched, shown(0)))
        proposal = _proposal(self.trials)
        for number in range(1, MOST_CONFIRMATIONS + 1):
            last = self.trials[-1]
            if proposal == last.prices or any(proposal == prices for prices, _ in self.broken):
                return
            self.best = proposal
            try:
                trial = tables.run(number, proposal, last.readings, shown(number))
                is_worse = trial.unfinished > MOST_UNFINISHED + self.trials[0].unfinished
                problem = f"{trial.unfinished:.0%} of games never finish." if is_worse else ""
            except GameError as error:
                problem = error.diagnostics[0].message
            if problem:
                self.broken.append((proposal, problem))
                self.best, proposal = last.prices, _halfway(last.prices, proposal)
            else:
                self.trials.append(trial)
                proposal = _proposal(self.trials)


def reprice(
    repricing: Repricing, most_games: int, seed: int, jobs: int, cluster: str | None, progress: Progress
) -> TuneReport:
    """Once the game as it stands is measured, Ctrl-C gives a report of the best prices so far."""
    study, began, search = repricing.study, time.perf_counter(), _Search()
    lineups, notes = [setting.lineup for setting in study.settings], list[str]()
    if study.needs_judge and (lineups[0].game.backend == "interpreter" or why_no_native_code()):
        notes.append("No bot was trained, as that needs native code.")
    elif study.needs_judge:
        lineups = [each.with_bots("learned") for each in lineups]
    tables, is_stopped = PriceTrials(lineups, repricing.tags, seed, most_games, jobs, cluster), False
    try:
        search.run(tables, repricing.tags if repricing.are_named else (), progress)
    except KeyboardInterrupt:
        if not search.trials:
            raise
        is_stopped = True
    game, last = lineups[0].game, search.trials[-1]
    # A card that was named by luck, and then cleared, is of no interest.
    tags = [
        tag
        for tag in repricing.tags
        if tag in last.readings and (repricing.are_named or tag in search.best or not last.is_in_line(tag))
    ]
    parts, after = [part for tag in tags for part in tag.parts], _outcome(last, tags)
    left = {} if is_stopped else {joined(tag.names): _why_left(tag, search) for tag in _unproven(last)}
    return TuneReport(
        game=game.name,
        title=game.title,
        packs=study.packs,
        goals=("cards",),
        ranges={part.name: (part.low, part.high) for part in parts},
        best=_values(search.best, tags),
        met=after.met and not is_stopped,
        before=_outcome(search.trials[0], tags),
        after=after,
        charts=(),
        bots=lineups[0].seats,
        judge=None,
        settings=len(search.trials) + len(search.broken),
        grid=math.prod(part.high - part.low + 1 for part in parts),
        games=sum(each.games for each in search.trials),
        seed=seed,
        seconds=time.perf_counter() - began,
        notes=(*notes, *_notes(repricing, search, bool(left))),
        left=left,
        combos=tuple(dict.fromkeys(last.combos)),
        interrupted=is_stopped,
    )


def _unproven(trial: Trial) -> list[PriceTag]:
    return [tag for tag in trial.readings if not trial.is_in_line(tag)]


def _proposal(trials: Sequence[Trial]) -> Prices:
    """The last prices, with each card that is not yet in line moved to the one that it played like."""
    last = trials[-1]
    new = {tag: tag.nearest(_played_like(tag, last)) for tag in _unproven(last) if not _obstacle(tag, trials)}
    return {tag: price for tag, price in {**last.prices, **new}.items() if price != tag.price}


def _halfway(old: Prices, new: Prices) -> Prices:
    ends = {tag: (old.get(tag, tag.price), new.get(tag, tag.price)) for tag in {**old, **new}}
    found = {tag: tag.nearest(one + int((other - one) / 2)) for tag, (one, other) in ends.items()}
    return {tag: price for tag, price in found.items() if price != tag.price}


def _played_like(tag: PriceTag, trial: Trial) -> int:
    return round(fmean(each.value for each in trial.readings[tag]))


def _obstacle(tag: PriceTag, trials: Sequence[Trial]) -> str:
    """Why no new price is tried for it, if there is a reason."""
    last = trials[-1]
    if not (readings := last.readings[tag]):
        if tag not in last.measured:
            return "It is never on offer, so it can't be measured."
        return "It plays like no price: these games don't show that dearer cards are better."
    price, values = last.prices.get(tag, tag.price), [each.value for each in readings]
    pairs = [pair for each in trials for pair in each.combos if set(pair) & set(tag.names)]
    fair = _played_like(tag, last)
    if pairs and fair < min(price, tag.price):
        return f"It is weak alone, but a lower price would feed the combo of {joined(pairs[0])}."
    narrowest = min(each.wanted[1] - each.wanted[0] for each in readings)
    if len(tag.names) > 1 and max(values) - min(values) > narrowest / 2:
        return "Their price is written once, and no one price suits them all. Give each its own."
    try:
        _ = tag.numbers
    except UsageError as error:
        return f"{error.message} It plays like {max(fair, tag.nearest(fair))}."
    return ""


def _why_left(tag: PriceTag, search: _Search) -> str:
    last = search.trials[-1]
    if obstacle := _obstacle(tag, search.trials):
        return obstacle
    price, fair = last.prices.get(tag, tag.price), _played_like(tag, last)
    if fair != price == tag.nearest(fair):
        how = "Weaken" if fair > price else "Strengthen"
        return f"No price in its range mends it: at {price} it still plays like {fair}. {how} what it does."
    if fair != price:
        why = "could not be played" if search.broken else f"was not tried in {MOST_CONFIRMATIONS} rounds"
        return f"At {price} it plays like {fair}, but a change to that {why}."
    if all(each.met or is_in_doubt(each) for each in last.readings[tag]):
        return f"{price} looks right, but these games and trainings can't show it."
    return "No one price suits it in every list and at every size of table."


def _values(prices: Prices, tags: Sequence[PriceTag]) -> dict[str, int]:
    return {name: value for tag in tags for name, value in tag.values(prices.get(tag, tag.price)).items()}


def _outcome(trial: Trial, tags: Sequence[PriceTag]) -> Outcome:
    """Of a card that is in several lists, it has the reading that is furthest out."""
    readings = [each for tag in tags for each in trial.readings.get(tag, ())]
    readings.sort(key=lambda each: max(each.wanted[0] - each.low, each.high - each.wanted[1]))
    worst = {(each.name, each.players): each for each in readings}
    is_sound = bool(trial.measured) and trial.is_thorough and trial.unfinished <= MOST_UNFINISHED
    figures = tuple(worst[key] for key in sorted(worst))
    is_met = is_sound and not _unproven(trial)
    return Outcome(_values(trial.prices, tags), is_met, trial.games, trial.trainings, figures)


def _notes(repricing: Repricing, search: _Search, is_any_left: bool) -> Iterator[str]:
    last = search.trials[-1]
    if not last.is_thorough:
        yield f"{last.games:,} games are too few to find every card that is out of line. Allow more with --games."
    if last.unfinished > MOST_UNFINISHED:
        yield f"{last.unfinished:.1%} of the games never finish. No goal is met while over 1% don't."
    unseen = [name for tag in repricing.tags if tag not in last.measured for name in tag.names]
    if unseen and (repricing.study.packs or not last.measured):  # A game's own are its starting cards.
        yield f"Never on offer, and so not judged: {joined(unseen)}."
    if last.others:
        yield f"Out of line too, but not among the cards to reprice: {joined(list(dict.fromkeys(last.others)))}."
    for prices, problem in search.broken[:1]:
        label = ", ".join(f"{name}={value}" for name, value in _values(prices, list(prices)).items())
        yield f"{label} could not be played: {problem}"
    for tag in search.best:
        if len(tag.names) > 1:
            yield f"The price of {joined(tag.names)} is written once, so they change together."
    mended = {tag: price for tag, price in last.prices.items() if last.is_in_line(tag)}
    for tag, price in mended.items():
        if tag.nearest(fair := _played_like(tag, last)) == price != fair:
            yield f"{joined(tag.names)} plays like {fair}. Its range ends at {price}, which is near enough."
    if is_any_left and mended:
        ranges = {part.name: f"{part.low}..{part.high}" for tag in mended for part in tag.parts}
        words = command_line(*repeated("--vary", ranges))
        yield f"To reprice only the cards that a price mends, use {words}"
