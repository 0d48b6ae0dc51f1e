"""Shows a number as an xlsx format code, such as `0%` or `m/d`, says. openpyxl gives only the code."""

from __future__ import annotations

import operator
import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from openpyxl.utils.datetime import from_excel

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^]]*]|general|am/pm|e[+-]0+|(?<=s)\.0+|y+|m+|d+|h+|s+|.', re.I | re.S
)
_TIME = re.compile(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)]", re.I)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?[\d.]+)]")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_DIGITS = ("0", "#", "?")


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """Those for numbers: positive, negative and zero, unless they have conditions."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255] or "General"):
        sections.append([]) if token == ";" else sections[-1].append(token)
    return [tokens for tokens in sections[:3] if "@" not in tokens] or [["General"]]


@lru_cache(maxsize=256)
def is_date(code: str) -> bool:
    return any(map(_TIME.fullmatch, _sections(code)[0]))


def shown(value: float, code: str, epoch: datetime) -> str:
    sections = _sections(code)
    usual = {1: [], 2: ["[>=0]"], 3: ["[>0]", "[<0]"]}[len(sections)]
    for at, tokens in enumerate(sections):
        if not usual:
            break
        test = next(filter(None, map(_CONDITION.fullmatch, [*tokens, *usual[at : at + 1]])), None)
        if not test or _COMPARE.get(test[1], operator.ne)(value, float(test[2])):
            break
    if is_date(code) and any(map(_TIME.fullmatch, tokens)):
        return _moment(value, tokens, epoch) if 0 <= value < 2_000_000 else f"{value:.15g}"
    text = _number(abs(value), tokens).strip()
    return f"-{text}" if value < 0 and at != 1 and re.search("[1-9]", text) else text


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _moment(days: float, tokens: list[str], epoch: datetime) -> str:
    decimals = next((len(token) - 1 for token in tokens if token.startswith(".0")), 0)
    seconds = round(days * 86_400, decimals)
    date, whole = from_excel(max(seconds // 86_400, 1), epoch), int(seconds)
    hour, units = (
        whole // 3600 % 24,
        [(at, t.lower().strip("[]")[0]) for at, t in enumerate(tokens) if _TIME.fullmatch(t)],
    )
    # `m` means minutes after hours and before seconds.
    kinds = f" {''.join(unit for _, unit in units)} "
    minutes = {at for place, (at, _) in enumerate(units) if kinds[place] == "h" or kinds[place + 2] == "s"}
    is_12 = "am/pm" in map(str.lower, tokens)
    numbers = {"d": date.day, "m": date.month, "h": (hour - 1) % 12 + 1 if is_12 else hour, "s": whole % 60}
    words = {
        "mmm": "%b",
        "mmmm": "%B",
        "ddd": "%a",
        "dddd": "%A",
        "y": "%y",
        "yy": "%y",
        "yyy": "%Y",
        "yyyy": "%Y",
    }

    def part(at: int, token: str) -> str:
        if (low := token.lower()) in words:
            return str(date.strftime(words[low]))
        if low == "am/pm" or low.startswith(".0"):
            return f"{seconds % 1:.{decimals}f}"[1:] if low[0] == "." else "AM" if hour < 12 else "PM"
        if not _TIME.fullmatch(token):
            return _literal(token)
        if low[0] == "[":
            return str(whole // {"h": 3600, "m": 60, "s": 1}[low[1]]).zfill(len(low) - 2)
        number = whole // 60 % 60 if low[0] == "m" and at in minutes else numbers.get(low[0], date.year)
        return str(number).zfill(len(low[:2]))

    return "".join(part(at, token) for at, token in enumerate(tokens))


def _number(value: float, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        general = (
            f"{value:.15g}" if value >= 10**9 else f"{value:.10g}" if value >= 1 else f"{round(value, 9):.9g}"
        )
        return "".join(general if token.lower() == "general" else _literal(token) for token in tokens)
    plain = "".join(token if len(token) == 1 else "\0" for token in tokens)
    pieces = [_literal(token) for token in tokens]
    if found := re.search(r"([#0?,]+[ \0]+)?[#0?]+/([#?]+|[1-9]\d*)", plain):
        whole, rest = divmod(value, 1) if found[1] else (0, value)
        fraction = Fraction(rest).limit_denominator(10 ** len(found[2]) - 1)
        below = int(found[2]) if found[2].isdigit() else fraction.denominator
        above = round(rest * below)
        parts = f"{whole or ''} {above}/{below}".replace(".0 ", " ").strip()
        pieces[found.start() : found.end()] = [
            str(round(value)) if found[1] and above in (0, below) else parts
        ]
        return "".join(pieces)
    point = plain.index(".") if "." in plain else len(plain)
    before, after = [at for at in places if at < point], [at for at in places if at > point]
    thousands = len(plain[places[-1] + 1 :]) - len(plain[places[-1] + 1 :].lstrip(","))
    exact = Decimal(f"{value:.15g}").scaleb(2 * plain.count("%") - 3 * thousands)
    for at in (at for at, token in enumerate(tokens) if token[:2].lower() in ("e+", "e-")):
        power = exact.adjusted() if exact else 0
        exact, pieces[at] = exact.scaleb(-power), f"E{power:+0{len(tokens[at]) - 1}}"
    rounded = exact.quantize(Decimal(1).scaleb(-len(after)), ROUND_HALF_UP, Context(prec=1200))
    digits, _, decimals = f"{rounded:f}".partition(".")
    digits = digits.lstrip("0").zfill(sum(tokens[at] == "0" for at in before))
    if digits and "," in plain[places[0] : min(point, places[-1])]:
        digits = f"{int(digits):,}"
    decimals = decimals.rstrip("0").ljust(sum(tokens[at] == "0" for at in after), "0")
    for at in range(places[0], places[-1] + 1 + thousands):
        pieces[at] = "" if tokens[at] in (*_DIGITS, ",") else pieces[at]
    for at in reversed(before[1:]):
        digits, pieces[at] = digits[:-1], digits[-1:]
    for at, digit in zip(after, decimals, strict=False):
        pieces[at] = digit
    first = before[0] if before else point
    pieces[first] = digits + pieces[first]
    return "".join(pieces)
