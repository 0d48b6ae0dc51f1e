"""Puts a game, its packs and a deck together as one `Definition`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from gamedef.definitions.assembly.additions import namesakes
from gamedef.definitions.assembly.content import ContentReader
from gamedef.definitions.assembly.decklists import ListReader
from gamedef.definitions.assembly.decks import Selection, Supply
from gamedef.definitions.assembly.list_seats import ListSeats, list_seats
from gamedef.definitions.assembly.numbers import check_arrived, is_field, read_fields
from gamedef.definitions.assembly.packs import Pack, Reason, Shelf, is_borrowed
from gamedef.definitions.assembly.scenarios import read_scenarios
from gamedef.definitions.assembly.seating import (
    read_settings,
    seated,
    size_for_lists,
    too_few_groups,
    with_noted,
    with_settings,
)
from gamedef.definitions.assembly.sideboards import Judge, chosen_readings
from gamedef.definitions.files.bundles import bundle_of
from gamedef.definitions.files.headers import open_document
from gamedef.definitions.files.includes import GameTree, read_game
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.files.sources import Request, Sources
from gamedef.definitions.model import Definition, Display, Group, Layout, Module, all_groups, all_kinds
from gamedef.definitions.sections.cards import Author, Changes, checked_name
from gamedef.definitions.sections.rules import read_module, read_outcome
from gamedef.source import limits
from gamedef.source.diagnostics import (
    CappedReport,
    Diagnostic,
    GameError,
    Report,
    TooManyMistakes,
    UsageError,
    suggest,
)
from gamedef.source.nodes import MapNode, fold, fold_key, quoted, stripped, tidy
from gamedef.source.positions import Span, Text

_IDLE = "A deck that lists groups plays only those. List one of this pack's, or remove the pack."


class FlawedDefinition(GameError):
    """The files have mistakes, but were read to their end. `definition` is as much as they declare."""

    definition: Definition


class ContentError(FlawedDefinition):
    """Only cards, groups, tests or the deck are wrong, so the scripts can still be checked."""


class Assembly:
    """With `may_wait`, a game that is played with deck lists needs none. `expects_lists` readies it for some."""

    content_reader = ContentReader
    list_reader = ListReader

    def __init__(
        self,
        request: Request,
        sources: Sources,
        may_wait: bool = False,
        expects_lists: bool = False,
        judge: Judge | None = None,
    ) -> None:
        self.request, self.sources, self.may_wait, self.judge = request, sources, may_wait, judge
        self.expects_lists = expects_lists
        self.lists: ListSeats | None = None
        self.changes: Changes = {}
        self.report = CappedReport()
        self.declarations = CappedReport()
        """The mistakes that leave scripts with names they cannot find."""
        self._has_sound_files = True

    @property
    def sound(self) -> bool:
        return self._has_sound_files and not self.declarations.failed

    def finished(self, players: int | None = None, options: Mapping[str, object] | None = None) -> Definition:
        """Cards' fields among the `options` take a second reading, as only the first tells which cards are meant."""
        fields = {name: value for name, value in (options or {}).items() if is_field(name)}
        options = {name: value for name, value in (options or {}).items() if name not in fields}
        definition = self._read(players, options)
        if not fields:
            return definition
        values, self.changes = read_fields(definition, fields)
        check_arrived(definition := self._read(players, options), values)
        return with_noted(definition, values)

    def _read(self, players: int | None, options: Mapping[str, object]) -> Definition:
        definition, fatal = None, Report()
        try:
            with fatal.catching(), suppress(TooManyMistakes):  # The report says so.
                built = self.build(players, options)
                definition = seated(built, size_for_lists(built) if players is None else players, options)
        except UsageError:
            # What was asked for may be just what a broken file failed to declare.
            if not (self.report.failed or self.declarations.failed):
                raise
        if definition is None:
            raise GameError(*self.diagnostics(*fatal.diagnostics))
        if self.sound and not self.report.failed:
            self.report.add(*too_few_groups(definition, self.expects_lists))
        if self.report.failed or not self.sound:
            failure = (ContentError if self.sound else FlawedDefinition)(*self.diagnostics())
            failure.definition = definition
            raise failure
        return replace(definition, warnings=self.diagnostics())

    def diagnostics(self, *fatal: Diagnostic) -> tuple[Diagnostic, ...]:
        """Each once, in the order of reading: the game's file first."""

        def place(found: Diagnostic) -> tuple[bool, str, int]:
            if not (span := found.span):
                return False, "", 0
            return span.file is not self.request.game, span.file.path, span.start

        found = [*self.sources.guesses, *fatal, *self.declarations.diagnostics, *self.report.diagnostics]
        return tuple(sorted(dict.fromkeys(found), key=place))

    def build(self, table_size: int | None, options: Mapping[str, object] | None) -> Definition:
        game = read_game(self.request.game, self.sources, self.report)
        root = game.root
        name = root.text("game") or Text("", root.span)
        if name.value:
            checked_name(name.value, name.span, self.declarations)
        seats, usual, range_span = self.seats(root)
        deck, borrowed_deck = self.deck(game)
        shelf = Shelf(game, deck, self.request, self.sources, self.report)
        packs = shelf.packs()
        game = shelf.game_with(packs)
        reader = self.content_reader(game, self.sources, self.declarations, self.report)
        reader.cards.changes = self.changes
        self._has_sound_files = game.sound and all(pack.sound for pack in packs)
        reader.cards.options.update(name for pack in packs for name in pack.root.map("options").entries)
        reader.learn_phrases(packs, self.declarations)
        for pack in packs:
            reader.read_replacements(pack.root, pack.author, pack.reason is not Reason.LIBRARY)

        inline = [
            o for tree in game.lineage for o in reader.offers(tree.root, Author(game.name, tree is not game))
        ]
        cards = reader.game_cards()
        supplied = {}
        for pack in packs:
            offers = reader.offers(pack.root, pack.author)
            own, removed = reader.loose_cards(pack.root.get("cards"), pack.author)
            supplied[pack] = Supply(pack.author.module, pack.reason, offers, own)
            if pack.reason is not Reason.LIBRARY:
                cards = [card for card in cards if fold(card.name) not in removed]
        supplies = [Supply(game.name, Reason.GAME, inline, dict.fromkeys(cards))]
        packs.sort(key=lambda pack: fold(pack.author.module))
        supplies += [supplied[pack] for pack in packs]
        complete = shelf.complete and reader.complete
        if complete:
            reader.refuse_idle_replacements()
            self.lists = list_seats(
                reader,
                supplies,
                deck,
                self.request.game,
                self.expects_lists or bool(self.request.decklists),
                self.list_reader,
            )
        if self.lists:
            supplies.append(self.lists.ready_made())
        selection = Selection(deck, supplies, reader, complete)
        self.report.add(*namesakes(game.name, selection.cards, selection.families()))
        for pack in packs:
            is_idle = supplied[pack].offers and pack.author.module not in selection.chosen
            if pack.named_at and is_idle and not self.report.failed:
                self.report.warn(
                    "not-used", "None of this pack's groups is in the deck.", pack.named_at, _IDLE
                )

        trees = {read_module(game.name, name.span, root, self.declarations): root}
        playing = selection.modules()
        for pack in packs:
            module = self.rules_of(pack)
            if pack.reason is not Reason.LIBRARY:
                trees[module] = pack.rules
            elif module.name in playing:
                # Its tests were written for the whole pack, of which only a part plays.
                trees[module] = MapNode({}, pack.span)
        if deck.maps("tests") and not borrowed_deck:
            # A deck declares nothing, so it is a module only if it has tests to hold.
            trees[Module(f"deck/{deck.string('deck')}", deck.span, is_deck=True)] = deck
        modules = list(trees)
        # An option that is declared wrongly is missing here, which is no fault of a test that sets it.
        if self.sound:
            modules = [
                replace(own, tests=read_scenarios(trees[own], modules, own, seats, self.report))
                for own in modules
            ]
        if self.sound and complete:
            modules = self.with_deck_options(modules, deck.map("options"), borrowed_deck)
        players, players_span = usual, range_span
        if (wanted := deck.number("players")) is not None:
            players, players_span = self.deck_players(wanted, deck, seats, borrowed_deck)
        read = [
            self.lists.reader.readings(file, self.report) for file in self.request.decklists if self.lists
        ]
        score, sides, wins = read_outcome(root, self.declarations)
        definition = Definition(
            name=game.name,
            title=tidy(root.string("title", game.name)),
            span=name.span,
            min_players=seats[0],
            max_players=seats[-1],
            players=players,
            players_span=players_span,
            modules=tuple(modules),
            card_fields=tuple(reader.cards.form.fields.values()),
            cards=tuple(selection.cards),
            families=selection.families(),
            setup=root.text("setup"),
            flow=root.text("flow") or name,
            score=score,
            sides=sides,
            wins=wins,
            winner="lowest" if root.string("winner") == "lowest" else "highest",
            rules=root.string("rules"),
            smart=stripped(smart) if (smart := root.text("smart")) else None,
            max_decisions=root.number("max_decisions") or Definition.max_decisions,
            max_copies=root.number("max_copies"),
            display=self.display(game),
            layouts=self.layouts(game, packs, reader),
            range_span=range_span,
            deck_span=deck_name.span if (deck_name := deck.text("deck")) else None,
            spec=(root, *(pack.root for pack in packs)),
        )
        named = reader.cards.named.union(offer.group.name for supply in supplies for offer in supply.offers)
        named -= {group.name for group in all_groups(definition)}
        named -= {word for kind in all_kinds(definition) for word in (kind.name, *kind.faces)}
        definition = replace(definition, left_out=tuple(sorted(named)))
        library = [self.rules_of(pack) for pack in packs if pack.reason is Reason.LIBRARY and self.lists]

        def accepted(lists: Sequence[Group]) -> list[bool]:
            assert self.lists and self.judge
            return self.judge(
                seated(self.lists.table(definition, library, [], True), table_size, options), lists
            )

        can_judge = self.judge and self.sound and not self.report.failed
        given = chosen_readings(read, self.sources.sideboards, accepted if can_judge else None, self.report)
        definition = replace(definition, bundle=bundle_of(self.sources, self.request, shelf.added))
        return self.lists.table(definition, library, given, self.may_wait) if self.lists else definition

    def rules_of(self, pack: Pack) -> Module:
        module = read_module(pack.author.module, pack.span, pack.rules, self.declarations)
        return replace(module, title=tidy(pack.root.string("title")))

    def seats(self, root: MapNode) -> tuple[range, int, Span]:
        """The numbers of players allowed, the usual number, and where the game says so."""
        spec, fixed = root.map("players"), root.number("players")
        low, high = fixed or spec.number("min") or 1, fixed or spec.number("max") or limits.PLAYERS
        usual = spec.number("default") or low
        if low > high:
            self.declarations.error(
                "bad-value", "`min` is above `max`.", spec.entries["min"].value.span, "Swap them."
            )
            low, high = high, low
        elif not low <= usual <= high:
            message = f"The usual number of players must be from {low} to {high}, not {usual}."
            self.report.error(
                "bad-value", message, spec.entries["default"].value.span, "Change it, or the range."
            )
            usual = low
        return range(low, high + 1), usual, spec.span

    def deck(self, game: GameTree) -> tuple[MapNode, bool]:
        if self.request.deck:
            with self.report.catching():
                document = open_document(self.request.deck, "deck")
                borrowed = is_borrowed(document, game, self.sources)
                return check_document(document, "deck", game.vocabulary).reported(self.report), borrowed
        return MapNode({}, game.root.span), False

    def deck_players(self, wanted: int, deck: MapNode, seats: range, borrowed: bool) -> tuple[int, Span]:
        span = deck.entries["players"].value.span
        players = min(max(wanted, seats[0]), seats[-1])
        message = f"This game cannot be played by {wanted}."
        if players != wanted and borrowed:
            self.report.warn(
                "not-used", message, span, f"The table is set for {players} unless you say otherwise."
            )
        elif players != wanted:
            self.report.error("bad-value", message, span, f"Use a number from {seats[0]} to {seats[-1]}.")
        return players, span

    def with_deck_options(self, modules: list[Module], given: MapNode, borrowed: bool) -> list[Module]:
        if borrowed:
            # The rest are options of the deck's own game.
            known = {fold_key(option.field.name.value) for module in modules for option in module.options}
            given = MapNode(
                {key: entry for key, entry in given.entries.items() if fold_key(key) in known}, given.span
            )
        return list(with_settings(modules, read_settings(given, modules, self.report)))

    def layouts(self, game: GameTree, packs: Sequence[Pack], reader: ContentReader) -> dict[str, Layout]:
        in_order = sorted(packs, key=lambda pack: pack.reason is not Reason.GAME)
        roots = {game.name: game.root} | {pack.author.module: pack.root for pack in in_order}
        return {name: reader.layouts.read(root.map("layout")) for name, root in roots.items()}

    def display(self, game: GameTree) -> Display:
        spec, fields = game.root.map("display"), ["name", *game.vocabulary.card_fields]
        sort = [stripped(text) for text in spec.texts("sort")]
        fields += [
            each.string("each") for each in game.root.map("groups").values() if isinstance(each, MapNode)
        ]
        for text in sort:
            if text.value not in fields:
                hint = suggest(text.value, fields, "Sort by fields declared under `card`.")
                self.report.error(
                    "unknown-name", f"A card has no field {quoted(text.value)}.", text.span, hint
                )
        colors, symbols = spec.map("colors"), spec.map("symbols")
        return Display(
            sort=tuple(text.value for text in sort),
            colors={value: colors.string(value) for value in colors.entries if colors.text(value)},
            symbols={value: tidy(symbols.string(value)) for value in symbols.entries if symbols.text(value)},
        )
