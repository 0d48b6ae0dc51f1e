"""A report as sections, each a heading and a table of text, for the terminal and the page to lay out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from gamedef.compiled.totals import Average
from gamedef.playtest import results as r
from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.findings import (
    GROUP_GAP,
    MATCH_UP_GAP,
    SEAT_GAP,
    SIDE_GAP,
    is_notable,
    largest_first,
)
from gamedef.playtest.analysis.habits import ALWAYS
from gamedef.playtest.output.players import judge_text, no_plan
from gamedef.playtest.output.prices import about_prices, appraised, price_cells, price_columns, price_flag
from gamedef.playtest.statistics.intervals import Estimate
from gamedef.source.nodes import counted


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    flag: str = ""
    """A word for what stands out."""


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    about: str
    columns: tuple[str, ...]
    rows: Sequence[Row]
    """The most telling first."""
    rest: str = ""
    """What is to be said of rows that are left out."""


def heading(report: r.PlaytestReport) -> str:
    return report.title + (f" with {w.joined(report.packs)}" if report.packs else "")


def summary(report: r.PlaytestReport) -> list[str]:
    first = report.settings[0]
    bots = w.bot_names(first.bots)
    tables = f"for {counted(first.players, 'player')}"
    if first.label:
        tables = f"in each of {len(report.settings)} settings"
    ending = ", when it was interrupted" * (report.stopped_by == "interrupt")
    played = f"{counted(report.games, 'game')} {tables}, played by {bots} in {report.seconds:.0f} s"
    judged = judge_text(report.judge, first.label) if report.judge else ()
    return [
        " ".join([f"{played}{ending}.", *judged, *no_plan(report)]),
        "Each ± holds at least 19 times in 20, for these bots; people may play differently. "
        f"To repeat the games, use --games {report.games} --seed {report.seed}.",
    ]


def lead(report: r.PlaytestReport) -> list[str]:
    """The gate comes first, as it is what was asked."""
    return list(filter(None, [report.gate.text if report.gate else "", report.verdict]))


def since_baseline(report: r.PlaytestReport) -> list[str]:
    if not (baseline := report.baseline):
        return []
    edits = [f"Since {baseline.name}: {'; '.join(baseline.edits)}."] if baseline.edits else []
    if any(finding.kind == "baseline" for finding in report.findings):
        return edits
    return [*edits, f"No figure has clearly changed since {baseline.name}."]


def _share(share: Estimate | None) -> str:
    return w.share_text(share) if share else "-"


def _mean(average: Average | None) -> str:
    return f"{average.mean:,.2f}" if average else "-"


def _course(m: r.Measures, average: Callable[[Average | None], str]) -> dict[str, str]:
    rows = {
        "Games won" if m.together else "Games with a winner": _share(m.won),
        "Score": average(m.score if m.together else None),
        "Decisions a game": average(m.decisions),
        "Turns a game": average(m.turns),
        "Moves to choose from": f"{m.branching:.2f}",
        "Real choices a turn": average(m.choices_per_turn),
        "Lead changes a game": average(m.lead_changes),
        "Winning margin": average(m.margin),
        "Ties": _share(m.ties),
        "Shut-outs": _share(m.shut_outs),
        "Unfinished games": _share(m.unfinished),
    }
    return {name: text for name, text in rows.items() if text != "-"}


def _bot_name(bot: r.BotShare) -> str:
    others = [f"{count} {w.bot_name(name)}" for name, count in Counter(bot.against).items()]
    return f"{w.bot_name(bot.bot)} against {w.joined(others)}"


def side_by_side(settings: Sequence[r.Measures]) -> Section:
    columns = [
        ({} if m.together else {"A fair share": w.percent(m.fair_share)})
        | {f"Side {side.name}": _share(side.win_share) for side in m.sides}
        | {group.name: _share(group.win_share) for group in m.groups if m.has_winners}
        for m in settings
    ]
    seats = [{f"Seat {s.seat}": _share(s.win_share) for s in m.seats if not m.together} for m in settings]
    skill = [
        {
            f"Lone {w.bot_name(b.bot)}" if len(set(m.bots)) == 1 else b.bot: _share(b.win_share)
            for b in m.skill
        }
        for m in settings
    ]
    rows = [
        Row((name, *(column.get(name, "-") for column in block)))
        for block in (columns, seats, skill, [_course(m, _mean) for m in settings])
        for name in dict.fromkeys(name for column in block for name in column)
    ]
    about = "Win shares, then the course of a game. Every setting plays the same seeds."
    return Section("settings", "Settings side by side", about, ("", *(m.label for m in settings)), rows)


def match_up_table(report: r.PlaytestReport) -> list[Section]:
    """Each deck list against each other, the strongest first; a table for each setting."""

    def table(m: r.Measures) -> Section:
        names = [group.name for group in m.groups]
        ahead = {(pair.group, pair.against): pair.ahead for pair in m.match_ups}
        ahead |= {(b, a): Estimate(1 - x.value, 1 - x.high, 1 - x.low) for (a, b), x in ahead.items()}
        rows = [Row((one, *(_share(ahead.get((one, other))) for other in names))) for one in names]
        title = "Match-up table" + (f" ({m.label})" if m.label else "")
        about = "How often the row finishes ahead of the column, over both orders of play. A tie counts half."
        return Section("match-up-table", title, about, ("", *names), rows)

    return [table(m) for m in report.settings if report.decklists and m.match_ups]


def sections_of(m: r.Measures, first: r.Measures) -> list[Section]:
    """Those that have something in them."""
    absent = [name for name, has in (("Wins", m.has_winners), ("Score", m.score)) if not has]
    return [_without(absent, section) for section in _sections(m, first) if section.rows]


def _without(columns: Sequence[str], section: Section) -> Section:
    kept = [number for number, name in enumerate(section.columns) if name not in columns]
    rows = [Row(tuple(row.cells[n] for n in kept), row.flag) for row in section.rows]
    return replace(section, columns=tuple(section.columns[n] for n in kept), rows=rows)


def _change(change: r.Change) -> Row:
    name = w.change_name(change)
    cells = (name if change.of else name.capitalize(), *w.change_texts(change))
    return Row(cells, "changed" if is_notable(change) else "")


def telling_first(cards: Sequence[r.CardUse]) -> list[r.CardUse]:
    """Dead cards, then those with rules of their own, then the rest; in each lot, the least used first."""
    return sorted(cards, key=lambda c: (not c.dead, not c.has_rules, max(c.played.rate, c.fired.rate)))


def can_fire(cards: Sequence[r.CardUse]) -> bool:
    return any(card.has_rules or card.fired.rate for card in cards)


def _rate(use: r.UseRate) -> str:
    return "<1%" if 0 < use.rate < 0.005 else f"{use.rate:.0%}"


def worths(m: r.Measures) -> list[tuple[str, Estimate, str]]:
    """The rules that were measured, the best first, each with any flag. A card's strength, if known, says more."""
    found = [(f"{g.name}'s own ability", g.worth, g.changes_nothing, False) for g in m.groups]
    found += [
        (w.card_name(c), c.worth, c.changes_nothing, c.rules_unused or c.dead)
        for c in m.cards
        # Among cards for sale, one that is not, and is played in every game, is what everyone starts with.
        if not c.strength and not (m.pricing and not c.group and c.played.rate > ALWAYS)
    ]
    return [
        (name, worth, "idle" if idle else "unused" if unused else "harmful" if worth.high < 0 else "")
        for name, worth, idle, unused in sorted(found, key=lambda each: -each[1].value if each[1] else 0)
        if worth and worth.reach
    ]


def places(m: r.Measures) -> list[tuple[str, Estimate, str]]:
    """The same for the cards of deck lists."""
    found = [(w.card_name(card), card.worth_in_list) for card in m.cards if card.worth_in_list]
    return [
        (name, worth, "earns it" if worth.low > 0 else "weak" if worth.high < 0 else "")
        for name, worth in sorted(found, key=lambda each: -each[1].value)
    ]


def price_table(m: r.Measures, cards: Sequence[r.CardUse], is_brief: bool) -> Section:
    assert m.pricing
    title, columns = (
        "Cards and prices" if m.pricing.fields else "The cards that matter most",
        price_columns(m, is_brief),
    )
    rows = [Row(price_cells(card, columns), price_flag(m, card)) for card in cards]
    return Section("prices", title, about_prices(m.pricing.verb, columns, cards), columns, rows)


def _points(found: Sequence[tuple[str, Estimate, str]]) -> list[Row]:
    return [Row((name, w.points_text(worth, "+")), flag) for name, worth, flag in found]


def _wins(name: str, wins: Estimate, fair: float, gap: float, before: Sequence[str], *after: str) -> Row:
    flag = "strong" if wins.value > fair else "weak"
    return Row((name, *before, _share(wins), *after), flag if wins.beyond(fair, gap) else "")


def _match_up(pair: r.MatchUp) -> Row:
    cells = (f"{pair.group} over {pair.against}", f"{pair.games:,}", _share(pair.ahead))
    return Row(cells, "lopsided" if pair.ahead.beyond(0.5, MATCH_UP_GAP) else "")


def _card(card: r.CardUse) -> Row:
    fired = _rate(card.fired) if can_fire([card]) else "nothing to fire"
    cells = (w.card_name(card), _rate(card.playable), _rate(card.played), fired)
    return Row(cells, "dead" if card.dead else "")


def _sections(m: r.Measures, first: r.Measures) -> Iterator[Section]:
    even = w.joined(list(dict.fromkeys(w.percent(side.fair_share) for side in m.sides)))
    about = f"Of the games that each was in. Even sides would win {even}."
    rows = [
        _wins(s.name, s.win_share, s.fair_share, SIDE_GAP, (f"{s.players:.3g}", f"{s.games:,}"))
        for s in m.sides
    ]
    yield Section("sides", "Wins by side", about, ("", "Players", "Games", "Wins"), rows)

    about = f"A fair share is {w.percent(m.fair_share)}."
    if m.won or m.sides:
        about = f"A fair share is the players' mean, {w.percent(m.fair_share)}."
    families = w.joined(list(dict.fromkeys(group.family for group in m.groups)))
    if m.has_winners:
        rows = [
            _wins(g.name, g.win_share, m.fair_share, GROUP_GAP, [f"{g.games:,}"], w.average_text(g.score))
            for g in m.groups
        ]
        yield Section("groups", f"Win share by {families}", about, ("", "Games", "Wins", "Score"), rows)
    else:
        rows = [Row((g.name, f"{g.games:,}", w.average_text(g.score))) for g in m.groups]
        yield Section("group-scores", f"Score by {families}", "", ("", "Games", "Score"), rows)

    if m.side_size > 1 and not m.sides:
        about += f" Sides of {m.side_size} split each win."
    rows = [
        _wins(f"Seat {s.seat}", s.win_share, m.fair_share, SEAT_GAP, (), w.average_text(s.score))
        for s in m.seats
    ]
    yield Section("seats", "Win share by seat", about, ("", "Wins", "Score"), [] if m.together else rows)

    for field in dict.fromkeys(each.field for each in m.by_field):
        about = (
            f"Players by the {field} that they gained most cards of. This shows what winners end up with, "
            "not what makes them win: those who are ahead may get other cards."
        )
        own = (each for each in m.by_field if each.field == field)
        rows = [Row((each.value, f"{each.games:,}", _share(each.win_share))) for each in own]
        yield Section("fields", f"Results by {field}", about, ("", "Games", "Wins"), rows)

    about, rows = "The same seeds, then and now.", list(map(_change, largest_first(m.versus_baseline)))
    rows.sort(key=lambda row: not row.flag)
    yield Section("baseline", "Since the baseline", about, ("", "Then", "Now", "Change"), rows)

    if m.pricing:
        yield price_table(m, appraised(m), is_brief=False)

    about = "Wins in 100 games that a card's rules add for its player, from games replayed without them."
    yield Section("worth", "What the cards are worth", about, ("", "Worth"), _points(worths(m)))

    about = "Wins in 100 games that a list loses by cutting a card, rather than as many of its other cards."
    yield Section("lists", "Which cards earn their place", about, ("", "Worth"), _points(places(m)))

    about, rows = "The same seeds, without it and with it.", list(map(_change, m.pack_impact))
    yield Section("impact", "The pack's impact", about, ("", "Without", "With", "Change"), rows)

    about, rows = "The same seeds in both settings.", list(map(_change, m.versus_first))
    yield Section("versus", f"Compared with {first.label}", about, ("", first.label, m.label, "Change"), rows)

    about = "How often one finishes ahead of the other when both play; even is 50%."
    yield Section("match-ups", "Match-ups", about, ("", "Games", "Ahead"), list(map(_match_up, m.match_ups)))

    rows = [Row(cells) for cells in _course(m, w.average_text).items()]
    yield Section("course", "The course of a game", "", ("", ""), rows)

    chances = w.joined(list(dict.fromkeys(w.percent(bot.fair_share) for bot in m.skill)))
    about = f"If luck alone decided, each would win {chances}."
    rows = [Row((_bot_name(bot), f"{bot.games:,}", _share(bot.win_share))) for bot in m.skill]
    yield Section("skill", "Skill against luck", about, ("", "Games", "Wins"), rows)

    about = "How long the games run that each is in."
    longest_first = sorted(m.table_groups, key=lambda group: -group.decisions.mean)
    rows = [Row((group.name, f"{group.games:,}", w.average_text(group.decisions))) for group in longest_first]
    yield Section("table-groups", "Groups drawn for the table", about, ("", "Games", "Decisions"), rows)

    if any(card.playable.rate or card.fired.rate or card.has_rules for card in m.cards):
        uses = "was playable, was played and fired" if can_fire(m.cards) else "was playable, and was played"
        columns, rows = ("", "Playable", "Played", "Fired"), list(map(_card, telling_first(m.cards)))
        table = Section("cards", "Cards", f"In how many of its games each {uses}.", columns, rows)
        yield table if can_fire(m.cards) else _without(["Fired"], table)
