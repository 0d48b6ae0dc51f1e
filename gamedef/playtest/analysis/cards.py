"""How each card is used, and what it is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from gamedef.compiled.batches import MOST_CUT, Usual
from gamedef.compiled.totals import WHOLE_WIN, Sums, Totals
from gamedef.definitions.model import Card, Group
from gamedef.playtest.results import CardUse, UseRate
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.statistics.intervals import ENOUGH, Estimate, effect, share, spreads
from gamedef.source.positions import Text

DEAD = 0.02
"""A card is dead if, beyond doubt, it is played or fires in less than this share of its games."""
RARELY_PLAYABLE = 0.05
"""One that is playable more often than this is dead only if playing it has been shown to cost."""
IDLE = 0.05
"""Rules change nothing if no replay missed them, in enough replays to rule out this share."""
MOST_BROKEN = 0.01
"""If more of the replays fail, those that are left are no fair sample."""
NOTHING = Estimate(0, 0, 0)


class Worths:
    """What the replays of one table found. `risk` is shared among their figures."""

    def __init__(self, totals: Totals, has_winners: bool, risk: float) -> None:
        self._totals, self._counts, self._has_winners = totals, totals.counts, has_winners
        self._risk = risk / max(sum(key[0] == "replays" for key in totals.counts), 1)
        self._spreads = spreads(totals, "mute", WHOLE_WIN) | spreads(totals, "cut", WHOLE_WIN)

    def _is_measured(self, how: str, number: int) -> bool:
        broken, replays = (self._counts[name, how, number] for name in ("broken", "replays"))
        enough = self._totals.of(how, number).games >= ENOUGH
        return self._has_winners and enough and broken <= MOST_BROKEN * replays

    def of_rules(self, number: int, has_rules: bool) -> Estimate | None:
        if not has_rules:
            return NOTHING if self._has_winners else None
        if not self._is_measured("mute", number):
            return None
        gains = self._totals.of("mute", number)
        gain = gains.average(WHOLE_WIN)
        found = effect(gain.mean, gain.sd**2 / gains.games, gains.games, self._risk)
        spread = self._spreads.get(("mute", number), 0) if self._counts["changed", "mute", number] else 0
        return found.widened(spread, -1, 1)

    def in_list(self, whole: Sums, copies: Mapping[int, int]) -> dict[int, Estimate]:
        """By kind: what a list loses by cutting it, beyond what it loses by cutting as many of its other cards.

        That leaves out what any shorter deck gains or loses. It is shuffled anew, so the replays are set against
        the `whole` of the list's games. A cut that changed no game was not one: the rules deal in some other way.
        """
        kinds = [
            kind for kind in copies if self._is_measured("cut", kind) and self._counts["changed", "cut", kind]
        ]
        cuts = {kind: self._totals.of("cut_wins", kind) for kind in kinds}
        sizes, found = {kind: min(copies[kind], MOST_CUT) for kind in kinds}, {}
        for kind in kinds if len(kinds) > 1 else ():
            part = sizes[kind] / (sum(sizes.values()) - sizes[kind])
            terms = [(-1, cuts[kind]), *((part, cuts[other]) for other in kinds if other != kind)]
            terms.append((1 - part * (len(kinds) - 1), whole))
            loss = sum(weight * sums.average(WHOLE_WIN).mean for weight, sums in terms)
            variance = sum((weight * sums.average(WHOLE_WIN).sd) ** 2 / sums.games for weight, sums in terms)
            worth = effect(max(-1, min(loss, 1)), variance, cuts[kind].games, self._risk)
            found[kind] = worth.widened(self._spreads.get(("cut", kind), 0), -1, 1)
        return found

    def changes_nothing(self, number: int) -> bool:
        missed, changed, broken = (
            self._counts[name, "mute", number] for name in ("missed", "changed", "broken")
        )
        return not (changed or broken) and share(0, missed, self._risk).high < IDLE

    def is_seldom_missed(self, number: int) -> bool:
        """Scripts that only give points never count as fired, but a replay does miss them."""
        missed, broken, replays = (
            self._counts[name, "mute", number] for name in ("missed", "broken", "replays")
        )
        return replays >= ENOUGH and missed + broken <= 2 * DEAD * replays


def has_rules(holder: Card | Group) -> bool:
    return bool(holder.abilities) or any(isinstance(value, Text) for value in holder.fields.values())


def _cards(
    totals: Totals, lineup: Lineup, worths: Worths
) -> Iterator[tuple[Card, Group | None, int, Estimate | None]]:
    """In the order of the manifest's kinds: each with its group, its games, and its worth in a deck list."""
    definition, finished = lineup.game.definition, totals.of("scores").games
    yield from ((card, None, finished, None) for card in definition.cards)
    first = len(definition.cards)
    for number, family in enumerate(definition.families):
        for group in family.pool:
            drawn = totals.of("group_wins" if family.per_player else "on_table", number, group.name)
            cards, first = dict(enumerate(group.cards, first)), first + len(group.cards)
            places = worths.in_list(drawn, {kind: card.copies for kind, card in cards.items()})
            for kind, card in cards.items():
                yield card, group, drawn.games if family.is_drawn else finished, places.get(kind)


def card_uses(
    totals: Totals,
    lineup: Lineup,
    worths: Worths,
    has_winners: bool,
    risk: float,
    holds: Callable[[Usual], bool],
) -> Iterator[CardUse]:
    lists, counts, cards = lineup.game.definition.lists, totals.counts, list(_cards(totals, lineup, worths))
    risk /= max(len(cards), 1) * 4  # three win shares, and whether it is dead
    # Where no move names a card and none has rules, as in a game of pure chance, no card is to blame.
    any_used = any(key[0] == "used" for key in counts)
    pooled = set(lists.collection if lists else ())

    def use(name: str, kind: int, games: int) -> UseRate:
        if not (count := counts[name, "games", kind]):
            return UseRate(0.0, None)
        # Several seats may use a card in one game; only games are independent.
        wins = counts[name, "wins", kind] / WHOLE_WIN / counts[name, "seats", kind]
        return UseRate(count / games, share(wins * count, count, risk) if has_winners else None)

    def is_rare(name: str, kind: int, games: int) -> bool:
        count = counts[name, "games", kind]
        return count < DEAD * games and share(count, games, risk).high < DEAD

    def is_dead(card: Card, kind: int, games: int) -> bool:
        """One without rules that comes into play, but never where cards are played from, is a prize or a token."""
        is_prize = (
            not has_rules(card) and counts["in_play", "games", kind] and not counts["at_hand", "games", kind]
        )
        may_be = any_used and (counts["playable", "games", kind] > 0 or not is_prize)
        return may_be and not counts["scored", "games", kind] and is_rare("used", kind, games)

    for kind, (card, group, games, place) in enumerate(cards):
        # What lies in a pool for deck lists to draw on is not meant to be played from there.
        if games and (card not in pooled or counts["used", "games", kind]):
            is_unused = is_dead(card, kind, games)
            is_offered = counts["playable", "games", kind] / games >= RARELY_PLAYABLE
            dead = is_unused and (not is_offered or holds(Usual("shunned", kind)))
            yield CardUse(
                card.name,
                group.name if group else None,
                has_rules(card),
                games,
                playable=use("playable", kind, games),
                played=use("played", kind, games),
                fired=use("fired", kind, games),
                dead=dead,
                worth=worths.of_rules(kind, True) if has_rules(card) else None,
                worth_in_list=place,
                copies=card.copies,
                changes_nothing=not is_unused and worths.changes_nothing(kind),
                rules_unused=not is_unused
                and worths.is_seldom_missed(kind)
                and is_rare("fired", kind, games),
            )
