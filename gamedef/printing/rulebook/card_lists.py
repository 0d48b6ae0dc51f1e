"""The chapters about cards: how many there are, how to read one, and what each says."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, groupby

from gamedef.definitions.model import Group
from gamedef.definitions.sections.layouts import BLANK
from gamedef.printing.faces import Face, caption, group_facts, rules_text
from gamedef.printing.looks import Looks, icon
from gamedef.printing.markup import Words, plain, spoken
from gamedef.printing.rulebook.blocks import Block, Writer, bold, joined
from gamedef.printing.rulebook.components import Lot, how_dealt, shared_cards, sort_of, tally
from gamedef.printing.rulebook.glossary import Entry
from gamedef.source.nodes import counted, fold


def counts(writer: Writer, lots: Sequence[Lot]) -> Iterator[Block]:
    for family, own in groupby(lots, lambda lot: lot.family):
        how = how_dealt(family) if family else ""
        for number, lot in enumerate(own):
            if family and lot.group and not number:
                yield writer.says("section", caption(family.name.value), how)
            name = f"{lot.name} ({how})" if how and not lot.group else lot.name
            yield _named(writer.looks, "count", replace(lot, name=name))
    faces = [face for lot in lots for face in lot.faces]
    sorts = set(map(sort_of, faces))
    if lots[1:] or sorts - {"card"}:
        yield writer.says("total", "In all", counted(sum(face.copies for face in faces), "printed card"))
    if "die" in sorts:
        yield writer.says("aside", "A die is printed as a card that lists its faces. Roll a real one for it.")


def _named(looks: Looks, kind: str, lot: Lot) -> Block:
    """Its icon, name and size, in its colour."""
    words = plain(lot.name), plain(tally(lot.faces))
    if not (group := lot.group):
        return Block(kind, [(), *words], lot.faces[0])
    layout = looks.layout(group.module, group)
    mark = icon(layout, group.path[-1]) if fold(group.path[-1]) in layout["icons"] else ()
    return Block(kind, [mark, *words], group, looks.group_colors[group.name])


def anatomy(writer: Writer, faces: Sequence[Face]) -> Iterator[Block]:
    """A card that has as many of its places filled as any, beside the `help` of the fields that cards show."""
    fields = [field for field in writer.looks.definition.card_fields if field.type.value != "script"]
    cards = [
        face for face in faces if face.front.design == "rules" and (face.front.corner or face.front.stats)
    ]
    if not (cards and any(field.help for field in fields)):
        return
    card = max(cards, key=lambda f: 2 * bool(f.front.corner) + len(f.front.stats) + bool(f.front.text))
    layout, lines = writer.looks.layout(card.pack, card.holder), []
    corner = BLANK.findall(layout["corner"]) if card.front.corner else []
    hidden = set(layout["hide"]).difference(layout["stats"], BLANK.findall(layout["subtitle"]))
    for field in fields:
        if (name := field.name.value) in corner or (field.help and name not in hidden):
            entry = Entry(caption(name), "In the corner. " * (name in corner) + field.help, field.name.span)
            mark = icon(layout, name) if name in layout["stats"] else ()
            lines.append(joined([mark, *writer.entry(entry, writer.game).words], " "))
    if lines:
        yield Block("figure", lines, card, card=card)


def listings(writer: Writer, lots: Sequence[Lot]) -> Iterator[Block]:
    for family, run in groupby(lots, lambda lot: lot.family):
        own = list(run)
        yield writer.says("chapter", caption(family.name.value) if family else "The cards")
        shared = shared_cards(own, writer.game)
        if family and shared:
            yield writer.says("section", f"Every {family.each.value.replace('_', ' ')} has")
            yield from _cards([face for face in own[0].faces if face.card and face.name in shared])
        for lot in own:
            if lot.group or own[1:]:
                yield _named(writer.looks, "band", lot)
            if family and lot.group:
                yield from _powers(writer.looks, lot.group, family.each.value)
            faces = [face for face in lot.faces if face.card and face.name not in shared]
            yield from _names(faces) if lot.is_list else _cards(faces)
    # A deck list only names its cards, and no other lot need have them.
    listed = {f.name: f for lot in lots if lot.is_list for f in lot.faces if f.card and _is_wordy(f)}
    described = {face.name for lot in lots if not lot.is_list for face in lot.faces}
    rest = [replace(face, copies=1) for name, face in listed.items() if name not in described]
    yield from writer.headed("The cards in these lists", _cards(rest))


def _powers(looks: Looks, group: Group, each: str) -> Iterator[Block]:
    layout = looks.layout(group.module, group)
    for text in (rules_text("", (group, *group.abilities)), " · ".join(group_facts(group, each, layout))):
        if text:
            yield Block("entry", [looks.words(text, layout, group)], group)


def _cards(faces: Sequence[Face]) -> Iterator[Block]:
    for face in filter(_is_wordy, faces):
        side, name = face.front, _copies(face) + bold(plain(face.name))
        about = [
            side.subtitle if spoken(side.subtitle) != face.group else (),
            plain("Token" if face.is_token else ""),
            *(joined([label, value], "\u00a0") for _, value, label in side.stats),
            tuple(replace(run, text=run.text.replace("\n", " · "), bold=False) for run in side.facts),
            () if side.text else side.flavor,
        ]
        yield Block("card", [side.corner, name, joined(about, " · "), side.text], face, side.color)
    suits = defaultdict(list)
    for face in filterfalse(_is_wordy, faces):
        suits[face.front.color, face.front.suit].append(face)
    for suit in suits.values():
        yield from _names(suit)


def _is_wordy(face: Face) -> bool:
    """Whether there is more to say of it than its name."""
    side = face.front
    return bool(side.text or side.flavor) or side.design == "rules" or sort_of(face) != "card"


def _names(faces: Sequence[Face]) -> Iterator[Block]:
    if faces:
        yield Block("names", [joined((_copies(face) + plain(face.name) for face in faces), ", ")], faces[0])


def _copies(face: Face) -> Words:
    return plain(f"{face.copies}\u00a0×\u00a0" if face.copies > 1 else "")
