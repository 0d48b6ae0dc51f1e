"""Says in plain words what a designer should look at.

A finding needs its whole interval past a threshold: with enough games every difference is beyond doubt,
but not every one matters.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.cards import RARELY_PLAYABLE
from gamedef.playtest.analysis.fairness import Share, compared_shares
from gamedef.playtest.analysis.prices import card_findings
from gamedef.playtest.results import Change, Finding, Habit, Measures
from gamedef.playtest.running.study import Study
from gamedef.playtest.statistics.intervals import Estimate

GROUP_GAP = 0.01
SEAT_GAP = 0.02
SIDE_GAP = 0.02
MATCH_UP_GAP = 0.05
SKILL_GAP = 0.05
MANY_TIES = 0.25
MANY_SHUT_OUTS = 0.25
SHARE_CHANGE = 0.02
RELATIVE_CHANGE = 0.05
TOO_VAGUE = 0.10
NEARLY = 0.03
"""A share this near to fair is not worth tuning."""
FEWEST_MEETINGS = 500
"""To say how a group does against some of the others."""
TESTED = "A player who is made to do otherwise does worse."


def findings(settings: Sequence[Measures], study: Study) -> tuple[Finding, ...]:
    """For each setting, the most serious first."""
    return tuple(found for each in settings for found in _findings(each, settings[0], study))


def games_of(measures: Measures) -> str:
    options = w.joined([f"{name}={value}" for name, value in measures.options.items()])
    return f"{w.spelled(measures.players)}-player games" + (f" with {options}" if options else "")


def unfair_shares(m: Measures, shares: Sequence[Share], gap: float) -> list[Finding]:
    """Of those that are beyond doubt more than `gap` from fair, the furthest first."""
    # The game's own groups may have been out of balance already, which is no fault of the pack.
    earlier = {c.of: f" Without the pack it won {c.before:.0%}." for c in m.pack_impact if c.change}
    earlier |= {c.of: f" At the baseline it won {c.before:.0%}." for c in m.versus_baseline if c.change}
    _, affected = side_effects(m)

    def finding(share: Share) -> Finding:
        name, fair = share.name, w.percent(share.fair)
        wins = f"wins {'only ' if share.lead < 0 else ''}{w.share_text(share.wins)} of {games_of(m)}"
        text = f"{name} {wins}; a fair share is {fair}."
        if share.kind == "side":
            text = f"The side {name} {wins}; even sides would each win {fair}."
        elif share.kind == "group":
            text += _why(m, name, share.lead > 0) + affected.get(name, "")
        return Finding(share.kind, m.label, (name,), text + earlier.get(name, ""))

    found = [share for share in shares if share.wins.beyond(share.fair, gap)]
    sides = [share for share in found if share.kind == "side"]
    if len(sides) == len(m.sides) == 2:  # One is as strong as the other is weak.
        found.remove(min(sides, key=lambda side: side.lead))
    return [finding(share) for share in sorted(found, key=lambda share: -abs(share.lead))]


def side_effects(m: Measures) -> tuple[str, dict[str, str]]:
    """The group that is furthest from fair, and those that it pushes the other way though they are level with
    the rest, or never met them. Each has a sentence that says so."""
    leads = {name: wins.value - m.fair_share for name, wins in shares_of(m, False)}
    hosts = [name for name in leads if all(name in (each.group, each.against) for each in m.match_ups)]
    if len(hosts) == 1:  # as when one of two players is picked
        others = (name for name, lead in leads.items() if lead * leads[hosts[0]] < 0)
        return hosts[0], dict.fromkeys(others, f" It only ever met {hosts[0]}.")
    cause = max(leads, key=lambda name: abs(leads[name]), default="")
    games, ahead = Counter[str](), defaultdict[str, float](float)
    for pair in m.match_ups:
        if cause not in (pair.group, pair.against):
            for name, share in ((pair.group, pair.ahead.value), (pair.against, 1 - pair.ahead.value)):
                games[name] += pair.games
                ahead[name] += share * pair.games
    return cause, {
        name: f" Leaving {cause} aside, it finishes ahead in {ahead[name] / games[name]:.0%} of its match-ups."
        for name, lead in leads.items()
        if lead * leads[cause] < 0
        and games[name] >= FEWEST_MEETINGS
        and abs(ahead[name] / games[name] - 0.5) <= NEARLY
    }


def sources(m: Measures, group: str) -> list[tuple[str | None, Estimate]]:
    """Those of a group's cards whose rules were measured, and None for its own rules; the best first."""
    own = [(None, each.worth) for each in m.groups if each.name == group]
    cards = [(each.name, each.worth) for each in m.cards if each.group == group]
    found = [(name, worth) for name, worth in (*own, *cards) if worth and worth.reach]
    return sorted(found, key=lambda each: -each[1].value)


def _why(m: Measures, group: str, is_strong: bool) -> str:
    found = [(name or "Its own ability", worth) for name, worth in sources(m, group)]
    if is_strong and (best := [(name, w.points_text(worth)) for name, worth in found if worth.low > 0][:2]):
        second = [f", and {name.replace('Its own', 'its own')} {points}" for name, points in best[1:]]
        return f" {best[0][0]} is worth {best[0][1]} wins in 100{''.join(second)}."
    if is_strong or not found:
        return ""
    if (worst := found[-1])[1].high < 0:
        return f" {worst[0]} costs it {w.points_text(worst[1].negated())} wins in 100."
    if len(found) == 1 and worst[1].high < TOO_VAGUE / 2:
        return f" {worst[0]} is worth only {w.points_text(worst[1])} wins in 100."
    return ""


def shares_of(measures: Measures, seats: bool) -> list[tuple[str, Estimate]]:
    if not measures.has_winners:
        return []
    if seats:
        return [(f"Seat {seat.seat}", seat.win_share) for seat in measures.seats]
    return [(group.name, group.win_share) for group in measures.groups]


def casual_shares(m: Measures) -> dict[str, Estimate]:
    """Of the groups and the seats."""
    assert m.casual
    careless = replace(m, seats=m.casual.seats, groups=m.casual.groups)
    return dict([*shares_of(careless, False), *shares_of(careless, True)])


def _findings(m: Measures, first: Measures, study: Study) -> Iterator[Finding]:
    games = games_of(m)
    if m.unfinished.value:
        text = f"{w.share_text(m.unfinished)} of {games} never finish: they reach the limit of decisions."
        yield Finding("unfinished", m.label, (), text)
    shares = compared_shares(m)

    def unfair(kind: str, gap: float) -> list[Finding]:
        return unfair_shares(m, [share for share in shares if share.kind == kind], gap)

    yield from unfair("side", SIDE_GAP)
    judged = {group.name for group in m.groups if group.pack in (study.judged or study.packs)}
    yield from (groups := sorted(unfair("group", GROUP_GAP), key=lambda each: each.subjects[0] not in judged))
    yield from card_findings(m)
    if study.baseline and (changes := _notable(m.versus_baseline)):
        yield Finding(
            "baseline", m.label, (), f"In {games}, the changes since {study.baseline.name} take {changes}."
        )
    if m.shut_outs and m.shut_outs.low > MANY_SHUT_OUTS:
        text = f"{w.share_text(m.shut_outs)} of {games} are shut-outs, most often {m.shut_out_score}–0."
        yield Finding("shut-outs", m.label, (), text)
    yield from unfair("seat", SEAT_GAP)
    for plan in m.plans:
        if plan.dominates and plan.win_share:
            how = "beats" if plan.win_share.low > plan.usual else "holds its own against"
            text = (
                f"One simple plan dominates the others in {games}: the next best that was found wins only "
                f"{plan.rival:.0%} against it. It even {how} {w.bot_names([plan.against])}."
            )
            yield Finding("dominant-plan", m.label, (plan.bot,), text)
    yield from _depending_on_skill(m)
    if m.ties and m.ties.low > MANY_TIES:
        yield Finding("ties", m.label, (), f"{w.share_text(m.ties)} of {games} end in a tie.")
    named = {found.subjects[0] for found in groups}
    for pair in m.match_ups:
        # A group that is too strong beats everyone, which has been said already.
        if pair.ahead.beyond(0.5, MATCH_UP_GAP) and not named & {pair.group, pair.against}:
            text = f"{pair.group} finishes ahead of {pair.against} in {w.share_text(pair.ahead)} of their {games}."
            yield Finding("match-up", m.label, (pair.group, pair.against), text)
    for bot in m.skill:
        if set(bot.against) == {"random"} and bot.win_share.high < bot.fair_share + SKILL_GAP:
            text = (
                f"Against random players, a {w.bot_name(bot.bot)} bot wins only {w.share_text(bot.win_share)} "
                f"of {games}, where chance gives {w.percent(bot.fair_share)}: "
                "either luck decides, or this bot plays badly."
            )
            yield Finding("luck", m.label, (bot.bot,), text)
    yield from _dead_cards(m)
    yield from _idle_rules(m)
    yield from _weak_in_lists(m)
    yield from (
        Finding("habit", m.label, (each.choice,), f"{_habit(each, games)} {TESTED}") for each in m.habits
    )
    if changes := _notable(m.pack_impact):
        yield Finding(
            "pack", m.label, study.packs, f"In {games}, adding {w.joined(study.packs)} takes {changes}."
        )
    # That a game changes with the number of players is no news.
    if m.players == first.players and (changes := _notable(m.versus_first)):
        yield Finding("sweep", m.label, (), f"Going from {first.label} to {m.label} takes {changes}.")


def _depending_on_skill(m: Measures) -> Iterator[Finding]:
    """Shares that differ between the two levels of play, and are unfair at one of them."""
    if not m.casual or m.together:
        return
    careless = casual_shares(m)
    for seats, gap in ((False, GROUP_GAP), (True, SEAT_GAP)):
        for name, wins in shares_of(m, seats):
            if (before := careless.get(name)) and max(before.low - wins.high, wins.low - before.high) > gap:
                # A share that is unfair the same way at both levels needs no more words.
                leans = [
                    each.beyond(m.fair_share, gap) and 1 + (each.value > m.fair_share)
                    for each in (before, wins)
                ]
                if leans[0] != leans[1]:
                    text = (
                        f"{name} wins {w.share_text(before)} of {games_of(m)} among {m.casual.bot} bots, and "
                        f"{w.share_text(wins)} in good play: it depends on skill."
                    )
                    yield Finding("skill", m.label, (name,), text)


def _dead_cards(m: Measures) -> Iterator[Finding]:
    for offered, how in (
        (False, "seldom or never playable"),
        (True, "playable, but hardly ever chosen, and a player who is made to does worse"),
    ):
        names = [
            w.card_name(c) for c in m.cards if c.dead and (c.playable.rate >= RARELY_PLAYABLE) == offered
        ]
        if names:
            dead = "is a dead card" if len(names) == 1 else "are dead cards"
            yield Finding(
                "dead-cards", m.label, tuple(names), f"{w.joined(names)} {dead} in {games_of(m)}: {how}."
            )


def _idle_rules(m: Measures) -> Iterator[Finding]:
    bots = w.bot_names(m.bots)
    if names := [w.card_name(card) for card in m.cards if card.rules_unused]:
        text = f"In {games_of(m)}, {bots} hardly ever use the rules of {w.joined(names)}."
        yield Finding("unused-rules", m.label, tuple(names), text)
    names = [group.name for group in m.groups if group.changes_nothing]
    if names := names + [w.card_name(card) for card in m.cards if card.changes_nothing]:
        text = (
            f"The rules of {w.joined(names)} change nothing in {games_of(m)}: "
            "every game that was replayed without them went the same way."
        )
        yield Finding("idle-rules", m.label, tuple(names), text)


def _weak_in_lists(m: Measures) -> Iterator[Finding]:
    weak = [(card, worth) for card in m.cards if (worth := card.worth_in_list) and worth.high < -SHARE_CHANGE]
    for card, worth in sorted(weak, key=lambda each: each[1].value):
        text = (
            f"{card.name} doesn't earn its place in {card.group}: in {games_of(m)}, the list wins "
            f"{w.games_text(worth.negated())} without it than without as many of its other cards."
        )
        yield Finding("list", m.label, (w.card_name(card),), text)


def _habit(habit: Habit, games: str) -> str:
    what = f"the {'action' if habit.is_action else 'choice of'} `{habit.choice}` ({habit.where})"
    always, never = ("always", "never") if habit.rate == 1 else ("nearly always", "hardly ever")
    if habit.way == "same":
        return f"In {games}, good play {always} answers {what} with {habit.answer}."
    if habit.way == "always":
        return f"In {games}, good play {always} takes {what} when it can."
    return f"In {games}, good play {never} takes {what} unless it must."


def is_notable(change: Change) -> bool:
    gap = SHARE_CHANGE if change.measure in w.SHARES else RELATIVE_CHANGE * abs(change.before)
    return change.change is not None and change.change.beyond(0, gap)


def largest_first(changes: Sequence[Change]) -> list[Change]:
    """The win shares, by how far they moved; then the other measures."""
    return sorted(changes, key=lambda each: -abs(each.after - each.before) if each.of else 1)


def _notable(changes: Sequence[Change]) -> str:
    phrases = [
        "{} from {} to {} ({})".format(w.change_name(change), *w.change_texts(change))
        for change in largest_first(changes)
        if is_notable(change)
    ]
    return w.joined(phrases, most=4)


def undeclared(m: Measures) -> str:
    """What the rules could say, so that the report could say who wins; empty if they do."""
    if m.hidden_teams:
        return (
            "Several players share the best score in every game. If they are a team, declare `sides`, and "
            "`wins` if the score only says who won: the report then gives each side's win rate."
        )
    if m.has_winners:
        return ""
    why = "The player plays alone" if m.players == 1 else "Everyone always scores alike"
    return f"{why}, so the score can't say who wins. Say what a win is with `wins` to get a win rate."
