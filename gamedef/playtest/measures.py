"""Turns tallies into figures with intervals. docs/playtesting.md defines each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from gamedef.definitions.model import Card, Group
from gamedef.kernel.constants import WHOLE_WIN
from gamedef.playtest import results as r
from gamedef.playtest.intervals import ENOUGH, FAMILY_RISK, Average, Estimate, average, difference, share
from gamedef.playtest.running import Played
from gamedef.playtest.study import Lineup, Study
from gamedef.playtest.tallies import CHOICE_UNIT, USES, Key, Tally
from gamedef.source.positions import Text

DEAD = 0.02
"""A card is dead if, beyond doubt, it is played or fires in less than this share of its games."""


def measure(study: Study, played: Played, number: int) -> r.Measures:
    setting, tally = study.settings[number], played.tallies[number, "main"]
    lineup, players, side = setting.lineup, setting.lineup.game.players, _side_size(tally, setting.lineup)
    # The five families are groups, seats and bots, match-ups, cards, and the course of the game.
    risk = FAMILY_RISK / len(study.settings)
    rungs = [(each, played.tallies[number, f"skill_{n}"]) for n, each in enumerate(setting.skill_lineups)]
    bots = [(each.seats[0], each, games) for each, games in rungs]
    if len(set(lineup.seats)) > 1:
        bots = [(bot, lineup, tally) for bot in dict.fromkeys(lineup.seats)]
    seat_risk, course_risk = risk / (players + len(bots)), risk / 2 / 3
    shut_out_scores = tally.histogram("shut_out_score")
    impact = versus_first = tuple[r.Change, ...]()
    if without := played.tallies.get((number, "without_packs")):
        impact = _changes(without, tally, without, players, players, side, risk / 4, flipped=True)
    if number:
        first, before = played.tallies[0, "main"], study.settings[0].lineup.game.players
        versus_first = _changes(first, tally, tally, before, players, side, risk / 4)
    return r.Measures(
        label=setting.label,
        players=players,
        options=dict(setting.options),
        bots=lineup.seats,
        fair_share=1 / players,
        side_size=side,
        finished=tally.games("scores"),
        unfinished=share(tally.sums["unfinished",][1], played.games, course_risk),
        ties=_share(tally, ("tie", side), 1, course_risk),
        shut_outs=_share(tally, ("shut_out",), 1, course_risk),
        shut_out_score=max(shut_out_scores, key=shut_out_scores.__getitem__, default=None),
        margin=_average(tally, ("margin", side)),
        decisions=average(tally.sums["decisions",]),
        turns=_average(tally, ("turns",)),
        branching=tally.counts["offered",] / max(tally.sums["decisions",][1], 1),
        choices_per_turn=_average(tally, ("choices",), CHOICE_UNIT),
        lead_changes=_average(tally, ("lead_changes",)),
        seats=tuple(
            r.SeatShare(seat + 1, wins, average(tally.sums["seat_score", seat]))
            for seat in range(players)
            if (wins := _share(tally, ("seat_wins", seat), WHOLE_WIN, seat_risk))
        ),
        groups=tuple(sorted(_groups(tally, lineup, risk), key=lambda group: -group.win_share.value)),
        table_groups=tuple(_table_groups(tally, lineup)),
        match_ups=_match_ups(tally, risk),
        skill=tuple(found for bot in bots if (found := _bot_share(*bot, seat_risk))),
        cards=_cards(tally, lineup, risk),
        histograms=r.Histograms(
            *(tuple(tally.histogram(name).items()) for name in ("score", f"margin_{side}", "length"))
        ),
        pack_impact=impact,
        versus_first=versus_first,
    )


def _share(tally: Tally, key: Key, unit: int, risk: float) -> Estimate | None:
    return share(tally.sums[key][1] / unit, tally.games(*key), risk) if key in tally.sums else None


def _average(tally: Tally, key: Key, unit: int = 1) -> Average | None:
    return average(tally.sums[key], unit) if key in tally.sums else None


def _side_size(tally: Tally, lineup: Lineup) -> int:
    """Partners win by having the same score, so they show as scores that come in twos in every game."""
    side = math.gcd(*tally.histogram("equal_scores"))
    return side if side < lineup.game.players and tally.games("scores") >= ENOUGH else 1


def _groups(tally: Tally, lineup: Lineup, risk: float) -> Iterator[r.GroupShare]:
    count = sum(len(family.pool) for family in lineup.families)
    for number, family in enumerate(lineup.families):
        for group in family.pool:
            if wins := _share(tally, ("group_wins", number, group.name), WHOLE_WIN, risk / count):
                scores = tally.sums["group_score", number, group.name]
                yield r.GroupShare(group.name, family.each.value, scores[0], wins, average(scores))


def _table_groups(tally: Tally, lineup: Lineup) -> Iterator[r.TableGroup]:
    for family in lineup.game.definition.families:
        for group in family.pool if family.draw and not family.per_player else ():
            if sums := tally.sums.get(("on_table", group.name)):
                yield r.TableGroup(group.name, sums[0], average(sums))


def _match_ups(tally: Tally, risk: float) -> tuple[r.MatchUp, ...]:
    """Each pair once, from the side of the one that is more often ahead; the most lopsided first."""
    pairs = sorted((key, sums) for key, sums in tally.sums.items() if key[0] == "ahead")
    found = []
    for (_, _, one, other), (games, halves, _) in pairs:
        if halves < games:
            one, other, halves = other, one, 2 * games - halves
        found.append(r.MatchUp(str(one), str(other), games, share(halves / 2, games, risk / len(pairs))))
    return tuple(sorted(found, key=lambda match_up: -match_up.ahead.low))


def _bot_share(bot: str, lineup: Lineup, tally: Tally, risk: float) -> r.BotShare | None:
    if not (wins := _share(tally, ("bot_wins", bot), WHOLE_WIN, risk)):
        return None
    seats, others = lineup.seats.count(bot), tuple(other for other in lineup.seats if other != bot)
    each = Estimate(wins.value / seats, wins.low / seats, wins.high / seats)
    return r.BotShare(bot, others, tally.games("scores"), each)


def _cards(tally: Tally, lineup: Lineup, risk: float) -> tuple[r.CardUse, ...]:
    definition, numbers = lineup.game.definition, lineup.game.lowered.layout.slots.kind_number
    cards: list[tuple[Card, Group | None, int]] = [(c, None, tally.games("scores")) for c in definition.cards]
    for family in definition.families:
        of: Key = ("group_wins", lineup.families.index(family)) if family.per_player else ("on_table",)
        for group in family.pool:
            games = tally.games(*of, group.name) if family.is_drawn else tally.games("scores")
            cards += [(card, group, games) for card in group.cards]
    risk /= max(len(cards), 1) * (len(USES) + 1)
    counts: Counter[Key] = tally.counts
    # Where no move names a card and none has rules, as in a game of pure chance, no card is to blame.
    any_used = any(key[0] == "used" for key in counts)

    def use(name: str, kind: int, games: int) -> r.Use:
        if not (count := counts[name, "games", kind]):
            return r.Use(0.0, None)
        # Several seats may use a card in one game; only games are independent.
        wins = counts[name, "wins", kind] / WHOLE_WIN / counts[name, "seats", kind]
        return r.Use(count / games, share(wins * count, count, risk))

    return tuple(
        r.CardUse(
            card.name,
            group.name if group else None,
            bool(card.abilities) or any(isinstance(value, Text) for value in card.fields.values()),
            games,
            playable=use("playable", numbers[card], games),
            played=use("played", numbers[card], games),
            fired=use("fired", numbers[card], games),
            dead=any_used and share(counts["used", "games", numbers[card]], games, risk).high < DEAD,
        )
        for card, group, games in cards
        if games
    )


def _changes(
    before: Tally,
    after: Tally,
    pairs: Tally,
    was: int,
    players: int,
    side: int,
    risk: float,
    flipped: bool = False,
) -> tuple[r.Change, ...]:
    """`pairs` holds the sums over pairs, with `after` first unless `flipped`. `was` players sat at `before`."""
    wanted: list[tuple[str, str | None, Key, int]] = [
        ("decisions", None, ("decisions",), 1),
        ("choices_per_turn", None, ("choices",), CHOICE_UNIT),
        ("lead_changes", None, ("lead_changes",), 1),
        ("margin", None, ("margin", side), 1),
        ("ties", None, ("tie", side), 1),
        ("shut_outs", None, ("shut_out",), 1),
        ("unfinished", None, ("unfinished",), 1),
    ]
    if was == players:  # or else a fair share has changed too
        wanted.insert(3, ("score", None, ("scores",), players))
        wanted += [("win_share", f"Seat {n + 1}", ("seat_wins", n), WHOLE_WIN) for n in range(players)]
        groups = sorted(key for key in after.sums if key[0] == "group_wins")
        wanted += [("win_share", str(key[2]), key, WHOLE_WIN) for key in groups]
    wanted = [each for each in wanted if each[2] in before.sums and each[2] in after.sums]
    changes = []
    for name, of, key, unit in wanted:
        count, x, y, products = pairs.paired.get(key, (0, 0, 0, 0))
        paired = (count, y, x, products) if flipped else (count, x, y, products)
        old, new = before.sums[key], after.sums[key]
        change = difference(new, old, paired, unit, risk / len(wanted))
        changes.append(r.Change(name, of, average(old, unit).mean, average(new, unit).mean, change))
    return tuple(changes)
