"""Reads the cards and groups that a game or a pack supplies, from YAML or a sheet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial

from gamedef.definitions.assembly.additions import with_added_fields
from gamedef.definitions.assembly.packs import Pack
from gamedef.definitions.files.includes import GameTree, prevailing
from gamedef.definitions.files.schema_check import check_node
from gamedef.definitions.files.schemas import checking_schema
from gamedef.definitions.files.sources import Sources
from gamedef.definitions.model import Card, Family, Group, Value
from gamedef.definitions.sections.cards import (
    Author,
    CardReader,
    Draft,
    Form,
    checked_name,
    refuse_twins,
    written_as,
)
from gamedef.definitions.sections.fields import declared_name
from gamedef.definitions.sections.layouts import LayoutReader
from gamedef.definitions.sections.rules import read_abilities
from gamedef.definitions.sheets import spreadsheets
from gamedef.source.diagnostics import Report, suggest
from gamedef.source.nodes import (
    BadNode,
    Entry,
    MapNode,
    Node,
    ScalarNode,
    as_list,
    as_map,
    fold,
    quoted,
    text_in,
    tidy,
)
from gamedef.source.positions import SourceFile, Text

_PICTURES = ("art", "back")


@dataclass(frozen=True)
class Mould:
    """A family before it has any groups."""

    family: Family
    form: Form
    back: Text | None
    given: tuple[Draft, ...]


@dataclass(frozen=True, eq=False)
class Offer:
    """A group that may play, with the drafts from which a deck can take its own cards one by one."""

    family: str
    group: Group
    own: tuple[tuple[Card, Draft], ...]


class ContentReader:
    """Mistakes in declarations go to `declarations`, and those in cards and groups to `report`."""

    def __init__(self, game: GameTree, sources: Sources, declarations: Report, report: Report) -> None:
        self.game = game
        self.sources = sources
        self.report = report
        self.complete = True
        """Whether every group and card got as far as having a name."""
        self._sheets: dict[tuple[SourceFile, str, str], Node] = {}
        """Each sheet is read once, even if it fails, however many groups name it."""
        self._replacements: dict[str, Draft] = {}
        """By the folded name of the cards whose place each takes."""
        self._replaced: set[str] = set()
        self._replacing: set[MapNode] = set()
        form = with_added_fields(self._form(game.root.map("card"), declarations), game, declarations)
        self.cards = CardReader(form, game.root.text("back"), sources, report)
        self.cards.options.update(game.root.map("options").entries)
        self.moulds: dict[str, Mould] = {
            name: self._mould(entry, declarations) for name, entry in game.root.map("groups").entries.items()
        }
        shown = ["name", "text", *game.vocabulary.card_fields]
        for mould in self.moulds.values():
            each = mould.family.each.value
            shown += [each, *(f"{each}.{key}" for key in mould.form.fields)]
        self.layouts = LayoutReader(dict.fromkeys(shown), sources, report)

    def learn_phrases(self, packs: Sequence[Pack], declarations: Report) -> None:
        """Before any card is made. A pack's cards may use the game's phrases, and its own."""
        fields, game = self.cards.form.fields, self.game.root
        others = [field for mould in self.moulds.values() for field in mould.form.fields.values()]
        homes = [field for field in fields.values() if field.source == "text"]
        for field in (*homes[1:], *(each for each in others if each.source)):
            hint = "Remove `from`. A phrase can fill another script of a card with `into`."
            declarations.error(
                "bad-field", "Only one script of a card comes from its text.", field.name.span, hint
            )
        # The text of others' cards was not written for a field that a pack adds.
        hosts = [pack for pack in packs if any(field.name.value in pack.root.map("card") for field in homes)]
        is_shared = bool(game.maps("phrases") or (homes and not hosts))
        speakers = [pack for pack in packs if is_shared or pack in hosts or pack.rules.maps("phrases")]
        if is_shared or speakers:
            # Imported here, so that other games start no slower.
            from gamedef.definitions.phrases.card_text import TextReader
            from gamedef.definitions.phrases.phrasebook import Binder

            binder = Binder(game, fields, others, partial(self._card_names, packs), declarations)
            books = {pack.author.module: binder.book(pack.rules) for pack in speakers}
            books |= {self.game.name: binder.book()} if is_shared else {}
            reader = TextReader(fields, books, declarations)
            if any(field.allows_prose for field in homes):
                for pack in (each for each in speakers if "phrases" not in each.root):
                    with self.cards.quietly():
                        reader.allow_prose(self.cards, pack.author.module, pack.root, self._drafts_of(pack))
            self.cards.read_text = reader

    def _drafts_of(self, pack: Pack) -> Iterator[Draft]:
        for node in (pack.root.get("cards"), *self._grouped(pack.root)):
            for spec in self._specs(node, None):
                yield from self.cards.drafts(spec, pack.author) if "text" in spec else ()

    def _grouped(self, root: MapNode) -> Iterator[Node | None]:
        """The `cards` of each of a file's groups."""
        for family, mould in self.moulds.items():
            yield from (spec.get("cards") for spec in self._specs(root.get(family), mould))

    def _card_names(self, packs: Sequence[Pack]) -> Iterator[str]:
        """Ahead of the cards themselves, since a text may name one that comes later."""
        lists: list[Node | None] = [node for _, node in self.game.card_lists]
        lists += [pack.root.get("cards") for pack in packs]
        roots = (*(tree.root for tree in self.game.lineage), *(pack.root for pack in packs))
        lists += [node for root in roots for node in self._grouped(root)]
        lists += [self.game.root.map("groups").map(family).get("cards") for family in self.moulds]
        for spec in (spec for node in lists for spec in self._specs(node, None)):
            if "{" not in (name := tidy(spec.string("name"))):
                yield name
                continue
            with self.cards.quietly():
                made = [self.cards.make(draft) for draft in self.cards.drafts(spec, Author(self.game.name))]
            yield from (card.name for card in made)

    def reporting_to(self, report: Report) -> ContentReader:
        other = copy(self)
        other.cards = copy(self.cards)
        other.report = other.cards.report = report
        return other

    def read_replacements(self, root: MapNode, author: Author, is_in_play: bool) -> None:
        """Those of a pack's cards that have `replace: true`. This comes before any other card is read."""
        specs = list(filter(self._is_replacement, self._specs(root.get("cards"), None)))
        for family, mould in self.moulds.items():
            for group in self._specs(root.get(family), mould):
                # In a sheet of groups, a row of errata comes as a group that holds nothing else.
                cards = self._specs(group.get("cards"), None) if {*group.entries} == {"name", "cards"} else []
                if cards and all(map(self._is_replacement, cards)):
                    self._replacing.add(group)
                    specs += cards
        for spec in specs:
            self._replacing.add(spec)
            for draft in self.cards.drafts(spec, author) if is_in_play else ():
                with self.cards.quietly():
                    name = self.cards.make(draft).name
                if (first := self._replacements.setdefault(fold(name), draft)) is not draft:
                    message = f"{quoted(name)} is also replaced at {first.card.span}."
                    self.report.error("duplicate-name", message, draft.card.span, "Play with one of them.")

    def refuse_idle_replacements(self) -> None:
        for name, draft in self._replacements.items():
            if name not in self._replaced:
                others = sorted(each for each in self.cards.named if fold(each) not in self._replacements)
                hint = suggest(name, others, "For a new card, leave `replace` out.")
                message = f"There is no card called {quoted(draft.name.value)} to replace."
                self.report.error("unknown-name", message, draft.card.span, hint)

    def game_cards(self) -> list[Card]:
        """A card replaces the one of the same name in a file that its own file includes. No copies remove it."""
        declared: list[tuple[str, SourceFile, Text, Card]] = []
        for file, node in self.game.card_lists:
            cards, removed = self.loose_cards(node, Author(self.game.name))
            included = self.game.includes[file]
            declared = [each for each in declared if not (each[0] in removed and each[1] in included)]
            declared += [(fold(card.name), file, Text(card.name, card.span), card) for card in cards]
        return prevailing(declared, self.game.includes, self.report)

    def loose_cards(self, node: Node | None, author: Author) -> tuple[dict[Card, Draft], set[str]]:
        """Those that play, and the folded names of those with a count of 0."""
        drafts, left_out = self._drafts(node, author)
        cards = dict(map(self._made, drafts))
        refuse_twins(list(cards), self.report)
        return cards, self._names(left_out)

    def offers(self, root: MapNode, author: Author) -> list[Offer]:
        offers: dict[tuple[str, str], Offer] = {}
        for family, mould in self.moulds.items():
            for spec in self._specs(root.get(family), mould):
                if spec in self._replacing:
                    continue
                drafts, left_out = self._drafts(mould.form.built_in(spec).get("cards"), author)
                if (offer := self.offer(mould, spec, drafts, author, left_out)) is None:
                    continue
                group = offer.group
                refuse_twins(list(group.cards), self.report)
                first = offers.setdefault((family, fold(group.name)), offer).group
                if first is not group:
                    message = f"Another {mould.family.each} is called {quoted(first.name)}, at {first.span}."
                    self.report.error("duplicate-name", message, group.span, "Rename one of them.")
        return list(offers.values())

    def offer(
        self,
        mould: Mould,
        spec: MapNode,
        drafts: Sequence[Draft],
        author: Author,
        left_out: Sequence[Draft] = (),
    ) -> Offer | None:
        """The group does without those of its family's cards that are `left_out`."""
        own = mould.form.built_in(spec)
        written = own.text("name")
        if written is None:
            self.complete = False
            return None
        name, each = checked_name(written.value, written.span, self.report), mould.family.each.value
        fields = mould.form.values(spec, written, author, self.report)
        if new := self.cards.changes.get(written_as(spec, name)):
            fields = mould.form.changed(fields, new, spec, self.report)
        known: dict[str, Value] = {**dict.fromkeys(mould.form.ignored), **fields, "name": name}
        blanks = {each: name} | {f"{each}.{key}": value for key, value in known.items()}
        given = [self._made(draft, blanks, mould.back)[0] for draft in mould.given]
        removed = self._names(left_out, blanks)
        given = [card for card in given if fold(card.name) not in removed]
        cards = dict(self._made(draft, blanks, mould.back) for draft in drafts)
        group = Group(
            name=name,
            span=written.span,
            module=author.module,
            fields=fields,
            cards=(*given, *cards),
            text=own.string("text"),
            abilities=() if author.borrowed else read_abilities(own, author.module, self.report),
            path=(author.module, name),
            layout=self.layouts.read(own.map("layout")),
            spec=spec,
        )
        return Offer(mould.family.name.value, group, tuple(cards.items()))

    def _made(
        self, draft: Draft, group: Mapping[str, Value] = {}, back: Text | None = None
    ) -> tuple[Card, Draft]:
        """The card, or what a pack puts in its place. That keeps its count, art and back, unless it gives its own."""
        card = self.cards.make(draft, group, back)
        new = self._replacements.get(fold(card.name))
        if new is None or new.card.module == card.module:
            return card, draft
        self._replaced.add(fold(card.name))
        assert new.card.spec
        own = self.cards.form.built_in(new.card.spec)
        counted = new.card if "copies" in own or "supply" in own else card
        kept = replace(
            new.card, copies=counted.copies, is_token=counted.is_token, art=new.card.art or card.art
        )
        new = replace(new, card=kept, back=new.back or draft.back)
        return self.cards.make(new, group, back), new

    def _is_replacement(self, spec: MapNode) -> bool:
        own = self.cards.form.built_in(spec)
        return own.flag("replace") and own.number("copies") != 0

    def _names(self, left_out: Sequence[Draft], group: Mapping[str, Value] = {}) -> set[str]:
        with self.cards.quietly():
            return {fold(self.cards.make(draft, group).name) for draft in left_out}

    def _form(self, section: MapNode, report: Report) -> Form:
        borrowed = {name for name, entry in section.entries.items() if self.game.borrowed(entry.key)}
        return Form.read(section, borrowed, report)

    def _mould(self, entry: Entry, report: Report) -> Mould:
        spec, name = as_map(entry.value), declared_name(entry.key, report)
        form = self._form(spec.map("fields"), report)
        each = declared_name(spec.text("each") or name, report)
        per_player, draw = spec.string("per") == "player", spec.number("draw")
        if per_player and draw:
            message = "A family with `per: player` draws one group for each seat."
            report.error("bad-value", message, spec.entries["draw"].key.span, "Remove `draw`, or `per`.")
        given, _ = self._drafts(spec.get("cards"), Author(self.game.name, self.game.borrowed(name)))
        family = Family(name, each, tuple(form.fields.values()), (), per_player, draw)
        return Mould(family, form, spec.text("back"), tuple(given))

    def _drafts(self, node: Node | None, author: Author) -> tuple[list[Draft], list[Draft]]:
        """Those that play, and those with a count of 0, which need not be finished."""
        drafts, left_out = [], []
        for spec in self._specs(node, None):
            own = self.cards.form.built_in(spec)
            if spec in self._replacing:
                continue
            if self._is_replacement(spec):
                message = "A card can't replace another from here."
                hint = "Move it under a pack's own `cards`, or to a group that holds nothing but errata."
                self.report.error("bad-value", message, own.entries["replace"].value.span, hint)
            if own.number("copies") == 0 and "supply" not in own:
                entries = {
                    key: entry
                    for key, entry in spec.entries.items()
                    if key not in own or key not in _PICTURES
                }
                with self.cards.quietly():
                    left_out += self.cards.drafts(MapNode(entries, spec.span), author)
            else:
                found = self.cards.drafts(spec, author)
                self.complete &= bool(found)
                drafts += found
        return drafts, left_out

    def _specs(self, node: Node | None, mould: Mould | None) -> list[MapNode]:
        """A list of cards, or of a family's groups, wherever it is kept."""
        how = node if isinstance(node, MapNode) else None
        if node and (how or (isinstance(node, ScalarNode) and not node.blank)):
            path, key = text_in(node, "from"), mould.family.name.value if mould else "cards"
            node = self._sheet(path, how, key) if path else BadNode(node.span)
        specs = [item for item in as_list(node) if isinstance(item, MapNode)]
        self.complete &= len(specs) == len(as_list(node))
        return specs

    def _sheet(self, path: Text, how: MapNode | None, key: str) -> Node:
        with self.report.catching():
            file = self.sources.follow(path, "csv")
            if (asked := (file, key, how.span.source if how else "")) not in self._sheets:
                self._sheets[asked] = BadNode(path.span)
                sheet = spreadsheets.Sheet(file, how or MapNode({}, path.span))
                self._sheets[asked] = self._read_sheet(sheet, key)
            return self._sheets[asked]
        return BadNode(path.span)

    def _read_sheet(self, sheet: spreadsheets.Sheet, key: str) -> Node:
        if key == "cards":
            rows = spreadsheets.card_rows(sheet, self.cards.form, self.report)
        else:
            mould = self.moulds[key]
            rows = spreadsheets.group_rows(
                sheet, self.cards.form, mould.family.each.value, mould.form, self.report
            )
        return check_node(
            rows, checking_schema("pack", self.game.vocabulary)["properties"][key], key, self.report
        )
