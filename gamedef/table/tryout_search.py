"""Plays games until one has a position in which a card can be tried, or says what stood in the way.

Work is counted in steps, so a seed finds the same position on any machine, and whatever back end then plays it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from gamedef.compiled.engine import why_no_native_code
from gamedef.compiled.faults import PlayError
from gamedef.compiled.manifest import ChoiceInfo
from gamedef.compiled.tryouts import Nearness, Sighting, Tryouts
from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.types import CARD
from gamedef.runtime.seat_events import Witness
from gamedef.source.nodes import quoted
from gamedef.source.positions import Span
from gamedef.table.tryout_tables import TryoutTable, Unplayable

INTERPRETED_WORK = 400_000
"""Steps. They find most cards sooner than native code is compiled."""
NATIVE_WORK = 60_000_000
WORK_WITHOUT_NATIVE_CODE = 6_000_000
FURTHER_PART = 6
"""Once a position will do, one part in so many of the work goes on looking for a sooner or a livelier one."""
EARLY = 80
"""Decisions. A position that takes more is left to native code to improve on."""
FEWEST_GAMES = 4
"""Before it is believed that cards are not played in some better way."""
USUAL_DECISIONS = 300
"""Every second game may go on for twice as many, every fourth for four times as many, and so on."""
QUESTIONED_DECISIONS = 60
"""Those at which the rules are asked why they refuse the card."""


def best_sighting(table: TryoutTable, people: Sequence[int], seed: int) -> tuple[Sighting, list[int]]:
    """In one of these seats, if it can be. With it come the numbers of the moves that lead there."""
    is_slow = bool(why_no_native_code())
    search = _Search(table, people, seed, is_native=False)
    best = search.run(WORK_WITHOUT_NATIVE_CODE if is_slow else INTERPRETED_WORK)
    if not (is_slow or (best and best.decision <= EARLY)):
        search = _Search(table, people, seed, is_native=True)
        best = search.run(NATIVE_WORK)
    best = best or search.next_best()
    return best, search.tryouts.moves_of(best.game, best.decision)


class _Search:
    def __init__(self, table: TryoutTable, people: Sequence[int], seed: int, is_native: bool) -> None:
        self.table, self.seed, self.is_native, self.manifest = table, seed, is_native, table.game.manifest
        self.has_rules = table.has_effect or bool(table.card.abilities)
        picks, players = table.game.picks(table.pick), {seat - 1 for seat in people}
        owners = {
            at.owner
            for at, group in zip(self.manifest.positions, picks, strict=True)
            if group >= 0 and at.owner is not None and table.kinds & set(self.manifest.pool[group].kinds)
        }
        self.tryouts = Tryouts(table.game.engine, is_native, picks, seed)
        self.tryouts.look_for(
            table.kinds, table.makers, self.has_rules, owners & players or owners or players
        )

    def run(self, most_work: int) -> Sighting | None:
        """The best, if more games could hardly find one of a better sort."""
        tryouts, found = self.tryouts, None
        while tryouts.work < most_work and not found:
            number = tryouts.games + 1
            tryouts.play(USUAL_DECISIONS * (number & -number if number > 2 * FEWEST_GAMES else 1))
            found = None if self.is_native and number % 32 else self._good_enough()
        most_work = min(most_work, tryouts.work + most_work // FURTHER_PART)
        while (
            found and tryouts.work < most_work and (self.has_rules or found.decision > self.manifest.players)
        ):
            tryouts.play(found.decision + (20 if self.has_rules else 0))
        return self._good_enough() or found

    def _ranked(self) -> list[Sighting]:
        """Best first."""
        usual = self.tryouts.usual_way()[1]

        def rank(each: Sighting) -> tuple[int, ...]:
            nearness, is_usual = each.nearness, each.choice == usual
            is_action = each.choice is not None and self.manifest.choices[each.choice].is_action
            # Some other `choose` that leaves its rules idle is likelier to give the card away than to play it.
            if not (each.choice is None or is_action or is_usual or each.runs):
                most = Nearness.TAKEN if self.has_rules else Nearness.PLAYED
                nearness = min(nearness, most if each.is_picky else Nearness.SEEN)
            return nearness, each.runs, is_usual, each.is_picky, is_action, each.moves, -(each.choice or 0)

        return sorted(self.tryouts.sightings(), key=rank, reverse=True)

    def _good_enough(self) -> Sighting | None:
        (nearness, usual), has_effect = self.tryouts.usual_way(), self.table.has_effect
        for best in self._ranked()[:1]:
            is_usual = best.choice == usual and best.nearness >= nearness
            if usual is None:
                is_enough = best.nearness > Nearness.SEEN and (best.runs or not self.has_rules)
            elif best.nearness >= nearness and best.runs:
                is_enough = (best.tells and best.has_options) or not has_effect
            elif self.table.card.is_token or nearness < Nearness.PLAYED:
                is_enough = best.nearness >= min(nearness, Nearness.USED) and not has_effect
            else:
                is_enough = is_usual and not has_effect
            is_sure = self.tryouts.games >= FEWEST_GAMES or (is_usual and nearness == Nearness.PLAYED)
            if is_enough and is_sure and best.is_for_a_person:
                return best
        return None

    def next_best(self) -> Sighting:
        """Raises `Unplayable` if the card is meant to be played, and never was."""
        ranked, usual, fault = self._ranked(), self.tryouts.usual_way()[1], self.tryouts.fault
        for each in ranked:
            is_played = each.nearness >= Nearness.USED and (each.choice == usual or each.is_picky)
            if is_played or (each.runs and each.nearness != Nearness.TAKEN):
                return each
        if fault and not ranked:
            raise fault
        if not (reason := self._obstacle(ranked)):
            return next((each for each in ranked if each.nearness < Nearness.PLAYED), ranked[0])
        for found in fault.diagnostics if fault else ():
            reason += f"\nSome games broke down, at {found.span}: {found.message}"
        games = f"{self.tryouts.games:,} games, by players who saved up, spent or moved at random"
        message = f"{quoted(self.table.card.name)} could not be played in {games}."
        raise Unplayable(self.table.card, message, reason)

    def _obstacle(self, ranked: Sequence[Sighting]) -> str:
        """Why none of these counts as playing it; nothing if it is for holding, buying or the like."""
        if not ranked:
            return "It never came into anyone's sight. Do the rules bring it out, with these players and options?"
        manifest, near = self.manifest, {each.nearness for each in ranked}
        offers = {manifest.choices[each.choice] for each in ranked if each.choice is not None}
        has_a_use = any(each.tells or each.nearness in (Nearness.TAKEN, Nearness.SPENT) for each in ranked)
        refusals = {choice: why for choice, why, is_own in self._refusals(ranked) if is_own or not offers}
        for choice in (each for each in manifest.choices if each in refusals and each not in offers):
            if not has_a_use or manifest.span(choice.place) in self._takers:
                return f"`{choice.name}`, at {manifest.span(choice.place)}, always refused it: {refusals[choice]}"
        if self.table.has_effect and not any(each.runs for each in ranked):
            return "It came up, but its script never ran. Does a move take it, and `run` the script?"
        usual = self.tryouts.usual_way()[1]
        if Nearness.HELD in near and not has_a_use and usual is not None:
            choice = manifest.choices[usual]
            if choice not in offers and (place := manifest.span(choice.place)) in self._takers:
                return f"It was held, but `{choice.name}` never offered it. Look at its `choose`, at {place}."
        return ""

    @cached_property
    def _takers(self) -> set[Span]:
        """The actions that don't leave out this sort of card on purpose."""
        from gamedef.compiler import Review  # slow to import

        takers = (
            Review(self.table.game.definition, (), Authorship(None, is_everything=True)).watchlist().takers
        )
        return {span for kind in self.table.kinds for span in takers[kind]}

    def _refusals(self, ranked: Sequence[Sighting]) -> Iterator[tuple[ChoiceInfo, str, bool]]:
        """Each time that a rule forbids a move with it, in one game in which it came up, and whether it was held."""
        best = max(ranked, key=lambda each: (each.nearness == Nearness.HELD, each.nearness == Nearness.SEEN))
        world = self.table.game.start(self.seed, self.table.pick, best.game).world
        kinds = {self.manifest.kinds[kind] for kind in self.table.kinds}
        with suppress(PlayError):
            for at, number in enumerate(
                self.tryouts.moves_of(best.game, best.decision + QUESTIONED_DECISIONS)
            ):
                for move, why in world.refused() if at >= best.decision else ():
                    for param, card in zip(move.choice.params, move.args, strict=True):
                        if param.type == CARD and card >= 0 and world.cards[card] in kinds:
                            is_own = self.manifest.zones[world.zone_of(card)].owner == move.player
                            yield move.choice, Witness(world).hear(why), is_own
                world.apply(number)
