"""A report as one page of HTML that needs no other file, and runs no script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from statistics import fmean

from gamedef.playtest.analysis.findings import largest_first
from gamedef.playtest.analysis.wording import card_name
from gamedef.playtest.output import players, sections
from gamedef.playtest.output.charts import Charts
from gamedef.playtest.output.prices import LIKE, appraised
from gamedef.playtest.output.sections import Row, Section
from gamedef.playtest.output.topics import by_topic
from gamedef.playtest.results import Change, Measures, PlaytestReport
from gamedef.playtest.statistics.intervals import Estimate

OPEN_ROWS = 20
"""The rows of a long table after these are folded away."""
MOST_IN_GRID = 24
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def report_page(report: PlaytestReport) -> str:
    title, charts, first = escape(f"Playtest of {sections.heading(report)}"), Charts(), report.settings[0]
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<title>{title}</title>\n<link rel="icon" href="data:,">',
        f"<style>\n{files('gamedef.playtest.output').joinpath('page.css').read_text('utf-8')}</style>\n</head>\n<body>",
        f"<h1>{title}</h1>",
        *_opening(report),
    ]
    parts += map(_plan, players.plans(report))
    parts += [_section(table, (), True) for table in sections.match_up_table(report)]
    if len(report.settings) == 1:
        parts += _setting(first, first, charts)
    else:
        parts.append(
            _section(sections.side_by_side(report.settings), _sweep_charts(report.settings, charts), True)
        )
        for each in report.settings:
            parts.append(f'<details class="setting"><summary>{escape(each.label)}, in full</summary>')
            parts += [*_setting(each, first, charts), "</details>"]
    closing = "".join(map(_about, [*sections.summary(report), players.trainings_text(report.judge)]))
    return "\n".join([*parts, f"<footer>{closing}</footer>", "</body>\n</html>\n"])


def _opening(report: PlaytestReport) -> Iterator[str]:
    if gate := report.gate:
        yield f'<p id="gate" class="{"fine" if gate.passed else "warn"}">{escape(gate.text)}</p>'
    if report.verdict:
        yield f'<p id="verdict">{escape(report.verdict)}</p>'
    yield from map(_about, sections.since_baseline(report))
    if report.findings:
        yield '<section id="findings" class="warn"><h2>Findings</h2><ul>'
        yield from (f"<li>{escape(finding.text)}</li>" for finding in by_topic(report))
        yield "</ul></section>"
    yield from map(_about, report.notes)
    if report.next_steps:
        yield '<section id="next"><h2>What to do next</h2><ul>'
        for step in report.next_steps:
            command = f"<pre>{escape(step.command)}</pre>" if step.command else ""
            yield f"<li>{escape(step.text)}{command}</li>"
        yield "</ul></section>"


def _plan(plan: players.PlanText) -> str:
    rules = "".join(f"<li>{escape(rule)}</li>" for rule in plan.rules)
    return (
        f'<section class="plan"><h2>{escape(plan.title)}</h2>{_about(plan.about)}<ol>{rules}</ol>'
        f"<details><summary>{players.TO_PASTE}</summary><pre>{escape(plan.strategy)}</pre></details></section>"
    )


def _about(text: str) -> str:
    return f'<p class="about">{escape(text)}</p>' if text else ""


def _setting(m: Measures, first: Measures, charts: Charts) -> Iterator[str]:
    for section in sections.sections_of(m, first):
        yield _section(
            section, _charts(section, m, charts), wide=section.name in ("cards", "course", "prices")
        )


def _section(section: Section, figures: Sequence[str], wide: bool) -> str:
    shown = (
        len(section.rows)
        if section.name in ("settings", "baseline", "impact", "versus", "match-up-table")
        else OPEN_ROWS
    )
    shown = 10 if section.name == "match-ups" else shown
    text = _table(section.columns, section.rows[:shown])
    if rest := section.rows[shown:]:
        text += f"<details><summary>{len(rest):,} more</summary>{_table(section.columns, rest)}</details>"
    drawn = f"<figure>{''.join(figures)}</figure>" if figures else ""
    return (
        f'<section class="{section.name}"><h2>{escape(section.title)}</h2>{_about(section.about)}\n'
        f'<div class="{"stacked" if wide else "beside"}">{drawn}<div class="rows">{text}</div></div></section>'
    )


def _table(columns: Sequence[str], rows: Sequence[Row]) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
    lines = [f"<table><thead><tr>{head}</tr></thead>" if any(columns) else "<table>"]
    for row in rows:
        flag = f' <mark class="{row.flag.split()[0]}">{row.flag}</mark>' if row.flag else ""
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in row.cells[1:])
        lines.append(f'<tr><th scope="row">{escape(row.cells[0])}{flag}</th>{cells}</tr>')
    return "\n".join([*lines, "</table>"])


def _charts(section: Section, m: Measures, charts: Charts) -> list[str]:
    def bars(shares: Sequence[Estimate], fair: float = m.fair_share) -> list[str]:
        rows = [
            (row.cells[0], share, bool(row.flag)) for row, share in zip(section.rows, shares, strict=True)
        ]
        return [charts.shares(section.title, rows, fair)]

    def changes(found: Sequence[Change]) -> list[str]:
        shares = {each.of: each.change for each in found if each.of and each.change}
        return [charts.compared("Change in wins in 100 games", [("", shares)])] if shares else []

    match section.name:
        case "sides":
            return bars([side.win_share for side in m.sides], fmean(side.fair_share for side in m.sides))
        case "groups":
            return bars([group.win_share for group in m.groups])
        case "seats":
            return bars([seat.win_share for seat in m.seats])
        case "skill":
            return bars([bot.win_share for bot in m.skill], m.skill[0].fair_share)
        case "worth" | "lists":
            found_worths = (sections.worths if section.name == "worth" else sections.places)(m)[:OPEN_ROWS]
            points = {name: worth for name, worth, _ in found_worths}
            return [charts.compared("Wins in 100 games", [("", points)])]
        case "prices" if m.pricing and m.pricing.fields:
            likes = [charts.plays_like(appraised(m))] if LIKE in section.columns else []
            return [*likes, charts.strengths(appraised(m))]
        case "prices":
            strengths = {card_name(card): card.strength for card in appraised(m)[:OPEN_ROWS] if card.strength}
            return [charts.compared("Wins in 100 games lost without it", [("", strengths)])]
        case "baseline":
            return changes(largest_first(m.versus_baseline))
        case "impact":
            return changes(m.pack_impact)
        case "versus":
            return changes(m.versus_first)
        case "match-ups" if len(m.groups) <= MOST_IN_GRID:
            return [charts.match_ups([group.name for group in m.groups], m.match_ups)]
        case "course":
            found = m.histograms
            named = {"Score": found.scores, "Winning margin": found.margins, "Decisions": found.decisions}
            return [charts.histogram(title, counts) for title, counts in named.items() if len(counts) > 1]
        case "cards":
            # A prize is neither played nor dead, and would be a row without bars.
            shown = [card for card in m.cards if card.dead or card.has_rules or card.playable.rate]
            return [
                charts.cards(sections.telling_first(shown or m.cards)[:OPEN_ROWS], sections.can_fire(m.cards))
            ]
    return []


def _sweep_charts(settings: Sequence[Measures], charts: Charts) -> list[str]:
    def gap(share: Estimate, m: Measures) -> Estimate:
        return Estimate(share.value - m.fair_share, share.low - m.fair_share, share.high - m.fair_share)

    groups = [(m.label, {g.name: gap(g.win_share, m) for g in m.groups if m.has_winners}) for m in settings]
    seats = [
        (m.label, {f"Seat {s.seat}": gap(s.win_share, m) for s in m.seats if not m.together})
        for m in settings
    ]
    return [
        charts.compared("Percentage points above a fair share", series)
        for series in (groups, seats)
        if any(shares for _, shares in series)
    ]
