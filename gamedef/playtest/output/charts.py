"""Charts as SVG, to put straight into a page."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from itertools import pairwise
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gamedef.playtest.analysis.wording import card_name
from gamedef.playtest.results import CardUse, MatchUp
from gamedef.playtest.statistics.intervals import Estimate

BLUE, RED, GREY, INK = "#3b6ea5", "#c4432b", "#a9b1ba", "#22272e"
SERIES = (BLUE, "#e08a1e", "#2e8b6b", "#8d5bb0", RED, "#6b7480")
MOST_ROWS = 40
MOST_BARS = 40
LONGEST_LABEL = 34
MOST_NAMED = 12
_COLORS: dict[str | None, str] = {"strong": RED, "weak": "#b86a00", "seldom reached": "#6b7480"}

_STYLE: Any = {
    "text.parse_math": False,  # a card may be called "$5 or $10"
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "gamedef",
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e8ebee",
    "legend.frameon": False,
}


class Charts:
    """The charts of one page, whose ids must all differ."""

    def __init__(self) -> None:
        self._drawn: list[str] = []

    @contextmanager
    def _axes(self, title: str, width: float, height: float) -> Iterator[Any]:
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
            # The browser draws the text, with fonts that have the letters which matplotlib's lacks.
            warnings.filterwarnings("ignore", ".*(Glyph|does not support)")
            figure, out = Figure((width, height), layout="constrained"), io.StringIO()
            yield figure.subplots()
            figure.savefig(out, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        svg, prefix = out.getvalue(), f"chart{len(self._drawn)}-"
        svg = svg[svg.index("<svg") :]
        svg = re.sub("<[^>]*>", lambda tag: re.sub(r'( id="|url\(#|href="#)', rf"\1{prefix}", tag[0]), svg)
        self._drawn.append(svg.replace("<svg", f'<svg role="img" aria-label="{escape(title)}"', 1))

    def shares(self, title: str, rows: Sequence[tuple[str, Estimate, bool]], fair: float) -> str:
        """A bar and an interval for each name, in red if it is flagged. Of very many, the two ends are shown."""
        if len(rows) > MOST_ROWS:
            rows = [*rows[: MOST_ROWS // 2], *rows[-MOST_ROWS // 2 :]]
        with self._axes(title, 5.2, 0.75 + 0.3 * len(rows)) as axes:
            shares = [share for _, share, _ in rows]
            axes.barh(
                range(len(rows)),
                [share.value for share in shares],
                0.66,
                color=[RED if flagged else BLUE for _, _, flagged in rows],
                xerr=_arms(shares),
                error_kw={"ecolor": INK, "elinewidth": 1, "capsize": 2.5},
            )
            axes.axvline(fair, color=INK, linestyle="--", linewidth=1)
            axes.annotate("fair", (fair, 1), xycoords=("data", "axes fraction"), ha="center", va="bottom")
            _name_rows(axes, [name for name, _, _ in rows])
        return self._drawn[-1]

    def compared(self, title: str, series: Sequence[tuple[str, dict[str, Estimate]]]) -> str:
        """Differences of shares, in points: for each name, a dot and an interval from each series."""
        names = list(dict.fromkeys(name for _, values in series for name in values))[:MOST_ROWS]
        with self._axes(
            title, 5.2 if len(series) == 1 else 8, 0.9 + len(names) * (0.16 + 0.09 * len(series))
        ) as axes:
            for number, (label, values) in enumerate(series):
                shown = {row: values[name] for row, name in enumerate(names) if name in values}
                axes.errorbar(
                    [100 * each.value for each in shown.values()],
                    [row + 0.7 * ((number + 0.5) / len(series) - 0.5) for row in shown],
                    xerr=[[100 * arm for arm in side] for side in _arms(list(shown.values()))],
                    fmt="osD^"[number // len(SERIES) % 4],
                    markersize=4,
                    elinewidth=1,
                    color=SERIES[number % len(SERIES)],
                    label=" " + _short(label),  # matplotlib leaves out labels that start with _
                )
            axes.axvline(0, color=INK, linestyle="--", linewidth=1)
            _name_rows(axes, names, percent=False)
            axes.set_xlabel(title)
            if len(series) > 1:
                axes.figure.legend(loc="outside right upper")
        return self._drawn[-1]

    def match_ups(self, names: Sequence[str], pairs: Sequence[MatchUp]) -> str:
        ahead = {(pair.group, pair.against): pair.ahead.value for pair in pairs}
        ahead |= {(other, one): 1 - value for (one, other), value in ahead.items()}
        grid = [[ahead.get((one, other), math.nan) for other in names] for one in names]
        side = 0.3 * len(names)
        with self._axes("How often the row finishes ahead of the column", 2.6 + side, 1.2 + side) as axes:
            edges = [n - 0.5 for n in range(len(names) + 1)]
            axes.pcolormesh(edges, edges, grid, cmap="RdBu_r", vmin=0.2, vmax=0.8, edgecolor="white")
            for row, values in enumerate(grid):
                for column, value in enumerate(values):
                    if not math.isnan(value):
                        color = "white" if abs(value - 0.5) > 0.18 else INK
                        axes.text(column, row, f"{100 * value:.0f}", ha="center", va="center", color=color)
            axes.set_xticks(range(len(names)), map(_short, names), rotation=40, ha="right")
            axes.set_yticks(range(len(names)), map(_short, names))
            axes.invert_yaxis()
            axes.set_title("Row ahead of column, %", fontsize=9)
            axes.spines[:].set_visible(False)
            axes.tick_params(length=0)
        return self._drawn[-1]

    def histogram(self, title: str, counts: Sequence[tuple[int, int]]) -> str:
        low, total = counts[0][0], sum(count for _, count in counts)
        step = (counts[-1][0] - low) // MOST_BARS + 1
        bars: Counter[float] = Counter()
        for value, count in counts:
            bars[value - (value - low) % step + (step - 1) / 2] += count
        with self._axes(title, 3.3, 2.1) as axes:
            axes.bar(list(bars), [count / total for count in bars.values()], 0.85 * step, color=BLUE)
            axes.set_xlim(low - step, counts[-1][0] + step)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            axes.set_xlabel(title)
            axes.grid(axis="y")
        return self._drawn[-1]

    def strengths(self, cards: Sequence[CardUse]) -> str:
        points = {card: 100 * card.strength.value for card in cards if card.strength}
        with self._axes("Strength against price", 5, 3.9) as axes:
            axes.axhline(0, color=INK, linestyle="--", linewidth=1)
            for card, (x, y) in _plot_by_price(axes, points).items():
                if card.strength:
                    arms = [[100 * arm for arm in side] for side in _arms([card.strength])]
                    axes.errorbar(x, y, arms, color=_COLORS.get(card.standing, BLUE), linewidth=1, alpha=0.35)
            axes.set_ylabel("Wins in 100 lost without all its copies")
        return self._drawn[-1]

    def plays_like(self, cards: Sequence[CardUse]) -> str:
        with self._axes("The price that each card plays like", 5, 3.9) as axes:
            _plot_by_price(axes, {card: card.plays_like for card in cards if card.plays_like is not None})
            fair = axes.get_xlim()
            axes.plot(fair, fair, color=INK, linestyle="--", linewidth=1, scalex=False)
            axes.yaxis.set_major_locator(MaxNLocator(10, integer=True))
            axes.set_ylabel("The price that it plays like")
        return self._drawn[-1]

    def cards(self, cards: Sequence[CardUse], can_fire: bool) -> str:
        with self._axes("How often cards are used", 8, 0.9 + 0.32 * len(cards)) as axes:
            bars = [(-0.26, "playable", GREY), (0, "played", BLUE), (0.26, "fired", SERIES[1])]
            for shift, use, color in bars if can_fire else bars[:-1]:
                rates = [getattr(card, use).rate for card in cards]
                axes.barh([row + shift for row in range(len(cards))], rates, 0.25, color=color, label=use)
            _name_rows(axes, [card_name(card) for card in cards])
            for label, card in zip(axes.get_yticklabels(), cards, strict=True):
                label.set_color(RED if card.dead else INK)
            axes.set_xlim(0, 1)
            axes.set_xlabel("Share of the games that it was in")
            axes.figure.legend(loc="outside right upper")
        return self._drawn[-1]


def _plot_by_price(axes: Any, heights: Mapping[CardUse, float]) -> dict[CardUse, tuple[float, float]]:
    """Gives each card's place. Those of one price are set side by side; those out of line, or highest, are named."""
    prices = sorted({card.price or 0 for card in heights})
    step, places = min((b - a for a, b in pairwise(prices)), default=1), {}
    for price in prices:
        alike = sorted((card for card in heights if (card.price or 0) == price), key=card_name)
        for number, card in enumerate(alike):
            places[card] = price + 0.55 * step * ((number + 0.5) / len(alike) - 0.5), heights[card]
    for standing, label in ((None, "in line"), ("seldom reached",) * 2, ("strong",) * 2, ("weak",) * 2):
        if own := [place for card, place in places.items() if card.standing == standing]:
            axes.scatter(*zip(*own, strict=True), 22, _COLORS.get(standing, BLUE), label=label, zorder=3)
    axes.margins(0.06, 0.1)
    axes.autoscale_view()
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    odd = [card for card in places if card.standing in ("strong", "weak")][:MOST_NAMED]
    tall = [
        card
        for card in sorted(places, key=heights.__getitem__, reverse=True)
        if card.strength and heights[card] != card.plays_like and card.strength.low > 0.05
    ]
    taken: list[tuple[float, float]] = []
    for card in sorted(dict.fromkeys([*odd, *tall[:4]]), key=heights.__getitem__):
        x, y = places[card]
        for other_x, other_y in taken:  # each name goes above any that it would run into
            if abs(x - other_x) < (right - left) / 3 and y < other_y + (high - low) / 20:
                y = other_y + (high - low) / 20
        taken.append((x, y))
        side = -1 if x > left + 0.7 * (right - left) else 1
        axes.annotate(
            _short(card_name(card)),
            places[card],
            (x + side * (right - left) / 50, y),
            ha="left" if side > 0 else "right",
            va="center",
            color=_COLORS.get(card.standing, INK),
            bbox={"color": "white", "alpha": 0.7, "pad": 0},
        )
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    axes.set_xlabel("Price")
    axes.grid(axis="y")
    axes.figure.legend(loc="outside upper center", ncols=4, handletextpad=0, columnspacing=1)
    return places


def _arms(shares: Sequence[Estimate]) -> list[list[float]]:
    return [[max(0, s.value - s.low) for s in shares], [max(0, s.high - s.value) for s in shares]]


def _short(name: str) -> str:
    """Cut in the middle, as a card's own name comes last."""
    half = LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def _name_rows(axes: Any, names: Sequence[str], percent: bool = True) -> None:
    axes.set_yticks(range(len(names)), map(_short, names))
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    if percent:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
