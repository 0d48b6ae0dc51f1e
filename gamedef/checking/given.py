"""Lays out a test's `given` on a table that has just been set up."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NoReturn

from gamedef.compiled.manifest import NONE, VariableInfo, ZoneInfo
from gamedef.compiled.world import World
from gamedef.definitions import model
from gamedef.definitions.naming import matches, name_key, spellings
from gamedef.definitions.types import MAX_NUMBER, Type
from gamedef.runtime.game import State
from gamedef.runtime.sight import Sight
from gamedef.source.diagnostics import mistake, suggest
from gamedef.source.nodes import fold, fold_key, listed, quoted, truth, whole_number
from gamedef.source.positions import Text

_SEAT = re.compile(r"seat[ _]*\(?(\d{1,9})\)?", re.IGNORECASE)
_FACING = re.compile(r"(.+?),?\s+face[ -](up|down)", re.IGNORECASE)
_SHOWING = re.compile(r"(.+?),?\s+showing\s+(.+)", re.IGNORECASE)
_COPY = re.compile(r"copy\s+of\s+(.+)", re.IGNORECASE)
_INDEXED = re.compile(r"\s*(\w+)\s*\[\s*(.+?)\s*\]\s*")


def lay_out(state: State, given: Sequence[model.Given], module: model.Module, in_mid_game: bool) -> None:
    """Afterwards each player knows only what they can see. Raises `GameError` for what can't be given."""
    if given:
        game, *packs = (each.name for each in state.game.definition.modules)
        _Dealer(state.world, (*packs, game, module.name), in_mid_game).lay_out(given)


def _wrong(message: str, at: Text, hint: str) -> NoReturn:
    raise mistake("bad-given", message, at.span, hint)


def _items(given: model.Given) -> tuple[Text, ...]:
    return given.value if isinstance(given.value, tuple) else (given.value,)


@lru_cache(maxsize=4096)
def _keys_of(path: tuple[str, ...]) -> set[str]:
    return set(map(name_key, spellings(path)))


class _Dealer:
    def __init__(self, world: World, modules: Sequence[str], in_mid_game: bool) -> None:
        """The names of the later of `modules` hide those of the earlier."""
        self.world, self.manifest, self.sight = world, world.manifest, Sight(world)
        self.in_mid_game = in_mid_game
        self.placed: list[int] = []
        self.listed: dict[Text, int] = {}
        """The card that each entry of a zone's list became."""
        self.by_name: dict[str, list[int]] = {}
        for card, kind in world.declared_cards.items():
            for key in _keys_of(kind.path):
                self.by_name.setdefault(key, []).append(card)
        every: list[ZoneInfo | VariableInfo] = [*self.manifest.zones, *self.manifest.variables]
        self.declared = {
            fold_key(each.name): each
            for module in ("", *modules)
            for each in every
            if each.module == module and (isinstance(each, VariableInfo) or not each.owner)
        }

    def lay_out(self, given: Sequence[model.Given]) -> None:
        targets = [(each, self.target(each)) for each in given]
        zones = [(each, self.zone_number(each, at)) for each, at in targets if isinstance(at, ZoneInfo)]
        for _, zone in zones:
            for card in self.world.in_zone(zone):
                self.world.arrange(card, self.manifest.out_of_play)
        for each, zone in zones:
            for written in _items(each):
                self.place(written, zone)
                self.listed[written] = self.placed[-1]
        for each, target in targets:
            if isinstance(target, VariableInfo):
                self.assign(each, target)
        self.world.forget()

    def target(self, given: model.Given) -> ZoneInfo | VariableInfo:
        name, owner = given.name, given.owner
        forms = [name.value]
        if indexed := _INDEXED.fullmatch(name.value):
            forms = [f"{indexed[1]} {indexed[2]}", f"{indexed[2]} {indexed[1]}"]
        target = next(filter(None, (self.declared.get(fold_key(each)) for each in forms)), None)
        if target is None:
            names = [each.name for each in self.declared.values()]
            family = fold(indexed[1] if indexed else name.value)
            if members := [each for each in names if family in fold(each).split()]:
                message = f"{quoted(name.value)} is not one member of a family."
                raise mistake("unknown-name", message, name.span, f"Write {listed(members)}.")
            if owner is None and _SEAT.fullmatch(name.value):
                hint = f"Name the zone too, as in `{name}: {{hand: [...]}}`."
                _wrong(f"This does not say what {name} is given.", name, hint)
            hint = suggest(name.value, names, f"There are {listed(names, 'and')}.")
            raise mistake(
                "unknown-name", f"There is no zone or variable called {quoted(name.value)}.", name.span, hint
            )
        per = target.per if isinstance(target, VariableInfo) else "game" if target.owner is None else "player"
        if per == "game" and owner:
            hint = "Put it directly under `given`."
            _wrong(f"`{name}` is shared, not {owner}'s.", name, hint)
        if per != "game" and not owner:
            hint = f"Put it under {'`seat 1:`' if per == 'player' else 'the name of a card'}."
            _wrong(f"Each {per} has their own `{name}`.", name, hint)
        if isinstance(target, VariableInfo) and not target.module:
            self.check_built_in(target, name)
        return target

    def zone_number(self, given: model.Given, first: ZoneInfo) -> int:
        """The players' zones of one name are numbered in the order of their seats."""
        return self.manifest.zones.index(first) + (self.seat(given.owner) if given.owner else 0)

    def check_built_in(self, variable: VariableInfo, name: Text) -> None:
        if variable.name == "turn" or (variable.name == "next_turn" and not self.in_mid_game):
            hint = "`take turns` decides who starts. To begin with another seat, add `at: seat 2 to move`."
            _wrong(f"`{name}` can't be given.", name, hint)
        if variable.name == "eliminated" and not self.manifest.uses_elimination:
            _wrong("Nobody is ever eliminated in this game.", name, "Leave it out.")

    def seat(self, written: Text) -> int:
        found, players = _SEAT.fullmatch(written.value.strip()), self.manifest.players
        number = int(found[1]) if found else whole_number(written.value)
        if number is None or not 1 <= number <= players:
            hint = f"Write `seat 1` to `seat {players}`. The test's `players` sets the size of the table."
            _wrong(f"{quoted(written.value)} is not a seat at this table.", written, hint)
        return number - 1

    def named(self, name: str) -> list[int]:
        return self.by_name.get(name_key(name), [])

    def copies(self, written: Text, player: int | None) -> list[int]:
        """The copies of one card. A name that several cards share means this player's own."""
        world, name = self.world, written.value
        found = self.named(name)
        if not found:
            for group in self.manifest.pool:
                if any(matches(name, self.manifest.kinds[kind].path) for kind in group.kinds):
                    message = f"{quoted(name)} belongs to {group.name}, which is not in this game."
                    _wrong(message, written, f"Add `{group.name}` to the test's `pick`.")
            hint = suggest(name, [kind.name for kind in world.cards.values()], "Check its spelling.")
            raise mistake("unknown-name", f"No card is called {quoted(name)}.", written.span, hint)
        own = [] if player is None else [self.manifest.pool.index(group) for group in world.groups_of(player)]
        found = [slot for slot in found if world.cards[slot].group in own] or found
        if len(names := list(dict.fromkeys(map(self.sight.full_name, found)))) > 1:
            message = f"Several cards are called {quoted(name)}."
            raise mistake("ambiguous-name", message, written.span, f"Write {listed(names)}.")
        return found

    def place(self, written: Text, zone: int) -> None:
        world, owner, down = self.world, self.manifest.zones[zone].owner, False
        if (facing := _FACING.fullmatch(written.value)) and not self.named(written.value):
            down = facing[2].lower() == "down"
            if down and not self.manifest.uses_facing:
                hint = "Leave `face down` out. A zone's `seen_by` is what hides its cards."
                _wrong("No card is ever face down in this game.", written, hint)
            written = written.part(*facing.span(1))
        face = None
        if (showing := _SHOWING.fullmatch(written.value)) and not self.named(written.value):
            written, face = written.part(*showing.span(1)), written.part(*showing.span(2))
        if (copy := _COPY.fullmatch(written.value)) and not self.named(written.value):
            self.placed.append(self.new_copy(written.part(*copy.span(1)), zone))
        else:
            self.placed.append(self.spare(written, owner))
        world.arrange(self.placed[-1], zone, down)
        if face:
            self.turn(self.placed[-1], face)

    def new_copy(self, written: Text, zone: int) -> int:
        if not self.manifest.offsets["ORIGINAL"][1]:
            _wrong("No card is ever copied in this game.", written, "Leave `copy of` out.")
        copy = self.world.make_copy(self.copies(written, self.manifest.zones[zone].owner)[0], zone)
        if copy is None:
            _wrong("This zone holds no copies.", written, "Leave `copy of` out.")
        return copy

    def spare(self, written: Text, owner: int | None) -> int:
        copies = self.copies(written, owner)
        spare = [card for card in copies if card not in self.placed]
        if not spare:
            there = "is only one" if len(copies) == 1 else f"are only {len(copies)}"
            message = f"There {there} of {quoted(written.value)}, and this test gives more."
            _wrong(message, written, "Give another card here.")

        def disturbance(card: int) -> tuple[bool, bool, bool]:
            holder = self.manifest.zones[source := self.world.zone_of(card)].owner
            return source != self.manifest.out_of_play, holder not in (None, owner), holder is not None

        return min(spare, key=disturbance)

    def turn(self, die: int, face: Text) -> None:
        kind = self.world.cards[die]
        if fold_key(face.value) not in map(fold_key, kind.faces):
            hint = f"Write {listed(list(dict.fromkeys(kind.faces)))}." if kind.faces else "It is not a die."
            _wrong(f"{kind.name} has no face {quoted(face.value)}.", face, hint)
        variable = next(each for each in self.manifest.variables if each.name == "face" and not each.module)
        self.world.assign(variable, die, [self.value(face, variable.type, variable, None, ())])

    def given_copies(self, written: Text, player: int | None) -> list[int]:
        """The copies that this test has laid out, or else all of them. An entry of a zone means its own card."""
        if written in self.listed:
            return [self.listed[written]]
        laid_out = [card for card in self.named(written.value) if card in self.placed]
        if len(set(map(self.sight.full_name, laid_out))) == 1:
            return laid_out
        copies = self.copies(written, player)
        return [card for card in copies if card in self.placed] or copies

    def assign(self, given: model.Given, variable: VariableInfo) -> None:
        player = self.seat(given.owner) if given.owner and variable.per == "player" else None
        owners = (
            self.given_copies(given.owner, None) if given.owner and variable.per == "card" else [player or 0]
        )
        items = _items(given)
        if not variable.type.is_list and len(items) != 1:
            _wrong(f"`{given.name}` holds one value.", given.name, f"Give it {variable.type}.")
        if len(items) >= variable.width and variable.type.is_list:
            _wrong(f"`{given.name}` can't hold so many.", given.name, "Give a shorter list.")
        if variable.name == "face" and not variable.module:
            for die in owners:
                self.turn(die, items[0])
            return
        values: list[int] = []
        for written in items:
            if variable.type.is_list:
                values.append(self.value(written, variable.type.item, variable, player, values))
            elif fold(written.value) in ("none", "null", "~") and self.may_be_none(variable.type):
                values.append(NONE)
            else:
                values.append(self.value(written, variable.type, variable, player, ()))
        for owner in owners:
            self.world.assign(variable, owner, values)

    def may_be_none(self, type: Type) -> bool:
        return type.kind != "truth" and "none" not in map(fold, type.values)

    def value(
        self, written: Text, type: Type, variable: VariableInfo, player: int | None, taken: Sequence[int]
    ) -> int:
        world, text = self.world, written.value
        match type.kind:
            case "player":
                return self.seat(written)
            case "card":
                for card in (*self.given_copies(written, player), *self.copies(written, player)):
                    if card not in taken:
                        return card
                _wrong("A list never holds one card twice.", written, "Give another card here.")
            case "number":
                low = -MAX_NUMBER if variable.min is None else variable.min
                high = MAX_NUMBER if variable.max is None else variable.max
                if (number := whole_number(text)) is not None and low <= number <= high:
                    return number
                hint = f"Give a whole number from {low:,} to {high:,}."
                _wrong(f"`{variable.name}` can't be {quoted(text)}.", written, hint)
            case "truth":
                if (answer := truth(text)) is not None:
                    return int(answer)
                words = {"true": 1, "false": 0}
            case "group":
                family = next(each for each in self.manifest.families if each.each == type.name)
                words = {world.groups[at].name: at for at in family.positions}
            case "zone":
                zones = {str(self.sight.zone_id(zone)): zone for zone in range(len(self.manifest.zones))}
                words = {name.removeprefix("the "): zone for name, zone in zones.items()}
            case _:
                texts = type.values if type.kind == "enum" else self.manifest.texts
                words = {word: number for number, word in enumerate(texts)}
        for word, number in words.items():
            if fold_key(word) == fold_key(text):
                return number
        hint = suggest(text, words, f"Write {listed(list(words))}.")
        _wrong(f"`{variable.name}` can't be {quoted(text)}.", written, hint)
