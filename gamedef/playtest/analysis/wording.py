"""How figures are written, in findings and tables alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from gamedef.bots.agendas.naming import PREFIX
from gamedef.compiled.totals import Average
from gamedef.playtest.results import CardUse, Change, Finding
from gamedef.playtest.statistics.intervals import Estimate

MEASURES = {
    "decisions": "decisions a game",
    "choices_per_turn": "real choices a turn",
    "lead_changes": "lead changes a game",
    "score": "mean score",
    "margin": "winning margin",
    "ties": "ties",
    "shut_outs": "shut-outs",
    "unfinished": "unfinished games",
    "won": "games won",
    "win_share": "win share",
}
SHARES = ("ties", "shut_outs", "unfinished", "won", "win_share")
LEARN_LONGER = "To have them practise four times as long, add --seats learned:4."
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()


def spelled(number: int) -> str:
    return _NUMBERS[number - 1] if 1 <= number <= len(_NUMBERS) else str(number)


def joined(names: Sequence[str], most: int = 6) -> str:
    names = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")


def rounded_up(number: float, places: int) -> str:
    """So that a printed interval is never narrower than the true one."""
    return f"{math.ceil(round(number * 10**places, 6)) / 10**places:.{places}f}"


def round_figure(number: float) -> int:
    """Up, to two significant digits."""
    step: int = 10 ** max(len(str(math.ceil(number))) - 2, 0)
    return math.ceil(number / step) * step


def share_text(share: Estimate, places: int = 1) -> str:
    """As in `41.2% ± 2.1`."""
    return f"{share.value:.{places}%} ± {rounded_up(100 * share.reach, places)}"


def points_text(change: Estimate, sign: str = "") -> str:
    """A difference of shares, as in `18.0 ± 2.6`. In a sentence, "points" alone would be taken for the score's."""
    return f"{100 * change.value:{sign}z.1f} ± {rounded_up(100 * change.reach, 1)}"


def games_text(change: Estimate) -> str:
    """What follows "wins", as in `18.0 ± 2.6 fewer games in 100`."""
    size, way = (change, "more") if change.value > 0 else (change.negated(), "fewer")
    return f"{points_text(size)} {way} games in 100"


def average_text(average: Average | None) -> str:
    return f"{average.mean:,.2f} (s.d. {average.sd:,.2f})" if average else "-"


def change_name(change: Change) -> str:
    return f"{change.of}'s win share" if change.of else MEASURES[change.measure]


def change_texts(change: Change) -> tuple[str, str, str]:
    """Before, after, and the difference, which for a share is in points."""
    scale, places, unit = (100, 1, "%") if change.measure in SHARES else (1, 2, "")
    before, after = scale * change.before, scale * change.after
    reach = rounded_up(scale * change.change.reach, places) if change.change else "?"
    return (
        f"{before:.{places}f}{unit}",
        f"{after:.{places}f}{unit}",
        f"{after - before:+z.{places}f} ± {reach}",
    )


def bot_name(bot: str) -> str:
    """It can stand before "bots". A plan's own name spells out all of its rules."""
    return "simple-plan" if bot.startswith(PREFIX) else "self-taught" if bot == "learned" else bot


def bot_names(bots: Iterable[str]) -> str:
    return joined([bot_name(bot) for bot in dict.fromkeys(bots)]) + " bots"


def subject(finding: Finding) -> str:
    return f"the side {finding.subjects[0]}" if finding.kind == "side" else finding.subjects[0]


def card_name(card: CardUse) -> str:
    return f"{card.group}/{card.name}" if card.group and card.group != card.name else card.name
