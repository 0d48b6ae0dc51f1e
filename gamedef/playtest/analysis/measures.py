"""Turns totals into figures with intervals. docs/playtesting.md defines each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from gamedef.compiled.batches import Usual
from gamedef.compiled.totals import WHOLE_WIN, Average, Key, PairSums, Totals
from gamedef.definitions.model import all_groups
from gamedef.playtest import results as r
from gamedef.playtest.analysis.cards import Worths, card_uses, has_rules
from gamedef.playtest.analysis.habits import habits
from gamedef.playtest.running.game_measures import CHOICE_UNIT
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.opponents import Contest, contest_of, is_divided
from gamedef.playtest.running.run_study import StudyTotals
from gamedef.playtest.running.study import Study
from gamedef.playtest.statistics.intervals import FAMILY_RISK, Estimate, difference, share, spreads

FIELD_GAMES = 100
"""The fewest for a result by a field."""


def measure(
    study: Study,
    played: StudyTotals,
    number: int,
    looks: int = 1,
    holds: Callable[[Usual], bool] = lambda _: False,
) -> r.Measures:
    """The intervals of win shares hold at all of `looks` such measurings, as often as they would at one.

    Of what the players nearly always do, it claims only what `holds`.
    """
    setting, totals = study.settings[number], played[number, "main"]
    lineup, manifest = setting.lineup, setting.lineup.game.manifest
    # Good players may tie every game of a contest, but then weaker ones don't.
    tables = ((n, each) for (n, table), each in played.items() if table in ("main", "casual"))
    divided = any(is_divided(study.settings[n].lineup.game.manifest, each) for n, each in tables)
    players, contest = manifest.players, contest_of(manifest, totals, divided)
    # Declared sides are measured as if each were one player.
    side = 1 if manifest.sides else contest.side_size
    mute = _meaningless(lineup, contest)
    told = replace(totals, sums={key: sums for key, sums in totals.sums.items() if key[0] not in mute})
    # The five families are groups, seats and bots, match-ups, cards, and the course of the game.
    risk = FAMILY_RISK / len(study.settings) / looks
    rungs = [(each, played[number, f"skill_{n}"]) for n, each in enumerate(setting.skill_lineups)]
    bots = [(each.seats[0], each, games) for each, games in rungs]
    if len(set(lineup.seats)) > 1:
        bots = [(bot, lineup, totals) for bot in dict.fromkeys(lineup.seats)]
    seat_risk, course_risk = risk / (players + len(bots) + len(manifest.sides)), risk / 2 / 3
    shut_out_scores = totals.histogram("shut_out_score")
    impact = versus_first = tuple[r.Change, ...]()
    if without := played.get((number, "without_packs")):
        impact = _changes(without, told, without.pairs, players, players, side, risk / 4)
    if number:
        first, before = played[0, "main"], study.settings[0].lineup.game.players
        versus_first = _changes(first, told, totals.pairs, before, players, side, risk / 4)
    worths = Worths(totals, contest.has_winners, risk / 2)
    groups = _groups(totals, lineup, risk, worths, looks)
    casual, faults = None, totals.counts["faults",]
    if setting.casual and contest.has_winners:
        weaker = played[number, "casual"]
        shares = _seats(weaker, weaker, players, seat_risk), tuple(_groups(weaker, lineup, risk, None))
        casual = r.Casual(setting.casual.seats[0], weaker.of("scores").games, *shares)
    return r.Measures(
        label=setting.label,
        players=players,
        options=dict(setting.options),
        bots=lineup.seats,
        fair_share=contest.fair_share,
        side_size=contest.side_size,
        finished=totals.of("scores").games,
        unfinished=share(totals.of("unfinished").total, totals.of("unfinished").games, course_risk),
        ties=_share(told, ("tie", side), 1, course_risk),
        shut_outs=_share(told, ("shut_out",), 1, course_risk),
        shut_out_score=max(shut_out_scores, key=shut_out_scores.__getitem__, default=None),
        margin=_average(told, ("margin", side)),
        decisions=totals.of("decisions").average(),
        turns=_average(totals, ("turns",)),
        branching=totals.branching,
        choices_per_turn=_average(totals, ("choices",), CHOICE_UNIT),
        lead_changes=_average(told, ("lead_changes",)),
        seats=_seats(totals, told, players, seat_risk, looks),
        groups=tuple(sorted(groups, key=lambda group: -group.win_share.value)),
        table_groups=tuple(_table_groups(totals, lineup)),
        match_ups=_match_ups(told, risk),
        skill=tuple(found for bot in bots if not contest.together and (found := _bot_share(*bot, seat_risk))),
        cards=tuple(card_uses(totals, lineup, worths, contest.has_winners, risk / 4, holds)),
        habits=tuple(habit for usual, habit in habits(totals, lineup, risk / 4) if holds(usual)),
        histograms=r.Histograms(
            *(
                () if key[0] in mute else tuple(totals.histogram(*key).items())
                for key in (("score",), ("margin", side), ("decisions",))
            )
        ),
        pack_impact=() if study.baseline else impact,
        versus_baseline=impact if study.baseline else (),
        versus_first=versus_first,
        sides=tuple(_sides(told, manifest.sides, seat_risk, looks)),
        together=contest.together,
        has_winners=contest.has_winners,
        won=_share(totals, ("won",), 1, course_risk),
        score=_average(told, ("scores",), players),
        hidden_teams=contest.hidden_teams,
        trainings=lineup.trainings,
        casual=casual,
        by_field=() if contest.together else tuple(_by_field(totals, course_risk)),
        faults=share(faults, faults + totals.of("decisions").games, course_risk) if faults else None,
    )


def _meaningless(lineup: Lineup, contest: Contest) -> set[str]:
    """The measures that were counted, but say nothing of such a game."""
    manifest, names = lineup.game.manifest, set()
    if not manifest.has_score:
        names |= {"score", "scores", "seat_score"}
    if contest.together or contest.hidden_teams:
        names |= {"tie", "margin", "shut_out"}
    if contest.together or manifest.has_wins:
        names.add("lead_changes")
    if contest.together:
        names |= {"ahead", "seat_wins"}
    if not contest.has_winners:
        names |= {"group_wins", "side_wins"}
    return names


def _share(totals: Totals, key: Key, unit: int, risk: float, looks: int = 1) -> Estimate | None:
    if key not in totals.sums:
        return None
    found = share(totals.sums[key].total / unit, totals.sums[key].games, risk)
    return found.widened(spreads(totals, key[0], unit, looks).get(key, 0), 0, 1)


def _seats(
    totals: Totals, told: Totals, players: int, risk: float, looks: int = 1
) -> tuple[r.SeatShare, ...]:
    return tuple(
        r.SeatShare(seat + 1, wins, _average(told, ("seat_score", seat)))
        for seat in range(players)
        if (wins := _share(totals, ("seat_wins", seat), WHOLE_WIN, risk, looks))
    )


def _average(totals: Totals, key: Key, unit: int = 1) -> Average | None:
    return totals.sums[key].average(unit) if key in totals.sums else None


def _sides(totals: Totals, names: Sequence[str], risk: float, looks: int) -> Iterator[r.SideShare]:
    for name in names:
        if wins := _share(totals, ("side_wins", name), WHOLE_WIN, risk, looks):
            games, seats = totals.of("side_wins", name).games, totals.histogram("side_seat", name)
            always = tuple(
                seat
                for seat, count in seats.items()
                if count == totals.of("decisions").games - totals.of("unfinished").total
            )
            even = totals.of("side_even", name).average(WHOLE_WIN).mean
            yield r.SideShare(name, games, wins, sum(seats.values()) / games, always, even)


def _groups(
    totals: Totals, lineup: Lineup, risk: float, worths: Worths | None, looks: int = 1
) -> Iterator[r.GroupShare]:
    manifest, families = lineup.game.manifest, lineup.game.definition.families
    pool = enumerate(zip(manifest.pool, all_groups(lineup.game.definition), strict=True), len(manifest.kinds))
    owned = [
        (number, group, has_rules(own)) for number, (group, own) in pool if families[group.family].per_player
    ]
    for number, group, is_ruled in owned:
        each, scores = families[group.family].each.value, totals.of("group_score", group.family, group.name)
        if wins := _share(
            totals, ("group_wins", group.family, group.name), WHOLE_WIN, risk / len(owned), looks
        ):
            score = scores.average() if manifest.has_score else None
            worth = worths.of_rules(number, is_ruled) if worths else None
            idle = bool(worths and worths.changes_nothing(number))
            yield r.GroupShare(group.name, each, scores.games, wins, score, group.module, worth, idle)


def _by_field(totals: Totals, risk: float) -> Iterator[r.FieldShare]:
    """Of the fields by which players lean more than one way, each with its most winning value first."""
    keys = [key for key, sums in totals.sums.items() if key[0] == "field_wins" and sums.games >= FIELD_GAMES]
    # Trainings would seem to differ wildly on a rare value, which would widen the intervals of all.
    common = Totals({key: sums for key, sums in totals.sums.items() if key in keys or key[2:] in keys})
    for key in sorted(keys, key=lambda key: (key[1], -totals.sums[key].average().mean, key)):
        wins = _share(common, key, WHOLE_WIN, risk / len(keys))
        if wins and sum(other[1] == key[1] for other in keys) > 1:
            yield r.FieldShare(str(key[1]), str(key[2]), totals.sums[key].games, wins)


def _table_groups(totals: Totals, lineup: Lineup) -> Iterator[r.TableGroup]:
    for group in lineup.game.manifest.pool:
        lengths = totals.of("on_table", group.family, group.name)
        if lengths.games and lineup.game.definition.families[group.family].draw:
            yield r.TableGroup(group.name, lengths.games, lengths.average())


def _match_ups(totals: Totals, risk: float) -> tuple[r.MatchUp, ...]:
    """Each pair once, from the side of the one that is more often ahead; the most lopsided first."""
    pairs = sorted((key, sums) for key, sums in totals.sums.items() if key[0] == "ahead")
    found, widths = [], spreads(totals, "ahead", 2)
    for key, (games, halves, _) in pairs:
        one, other = key[2:]
        if halves < games:
            one, other, halves = other, one, 2 * games - halves
        ahead = share(halves / 2, games, risk / len(pairs)).widened(widths.get(key, 0), 0, 1)
        found.append(r.MatchUp(str(one), str(other), games, ahead))
    return tuple(sorted(found, key=lambda match_up: -match_up.ahead.low))


def _bot_share(bot: str, lineup: Lineup, totals: Totals, risk: float) -> r.BotShare | None:
    seats, others = lineup.seats.count(bot), tuple(other for other in lineup.seats if other != bot)
    # Where each winner has a whole win, a bot's seats can win several in one game.
    most = seats if lineup.game.manifest.has_wins or lineup.game.manifest.sides else 1
    if not (wins := _share(totals, ("bot_wins", bot), WHOLE_WIN * most, risk)):
        return None
    each = Estimate(*(end * most / seats for end in (wins.value, wins.low, wins.high)))
    fair = contest_of(lineup.game.manifest, totals).fair_share
    return r.BotShare(bot, others, totals.of("scores").games, each, fair)


def _changes(
    before: Totals, after: Totals, pairs: dict[Key, PairSums], was: int, players: int, side: int, risk: float
) -> tuple[r.Change, ...]:
    """`was` players sat at `before`."""
    wanted: list[tuple[str, str | None, Key, int]] = [
        ("decisions", None, ("decisions",), 1),
        ("choices_per_turn", None, ("choices",), CHOICE_UNIT),
        ("lead_changes", None, ("lead_changes",), 1),
        ("margin", None, ("margin", side), 1),
        ("ties", None, ("tie", side), 1),
        ("shut_outs", None, ("shut_out",), 1),
        ("unfinished", None, ("unfinished",), 1),
        ("won", None, ("won",), 1),
        *(
            ("win_share", str(key[1]), key, WHOLE_WIN)
            for key in sorted(after.sums, key=str)
            if key[0] == "side_wins"
        ),
    ]
    if was == players:  # or else a fair share has changed too
        wanted.insert(3, ("score", None, ("scores",), players))
        wanted += [("win_share", f"Seat {n + 1}", ("seat_wins", n), WHOLE_WIN) for n in range(players)]
        groups = sorted(key for key in after.sums if key[0] == "group_wins")
        wanted += [("win_share", str(key[2]), key, WHOLE_WIN) for key in groups]
    wanted = [each for each in wanted if each[2] in before.sums and each[2] in after.sums]
    changes = []
    for name, of, key, unit in wanted:
        old, new = before.sums[key], after.sums[key]
        change = difference(old, new, pairs.get(key, PairSums()), unit, risk / len(wanted))
        change = change and change.widened(
            math.hypot(*(spreads(t, key[0], unit).get(key, 0) for t in (before, after)))
        )
        changes.append(r.Change(name, of, old.average(unit).mean, new.average(unit).mean, change))
    return tuple(changes)
