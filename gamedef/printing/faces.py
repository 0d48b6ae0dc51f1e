"""What is on each card, and in which design. Nothing here knows about paper."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from gamedef.definitions.model import Ability, Asset, Card, Definition, Family, Group, Layout, Value
from gamedef.definitions.option_text import as_text
from gamedef.definitions.sections.layouts import is_picture
from gamedef.definitions.values import is_nothing
from gamedef.printing.looks import Looks, icon, size_of
from gamedef.printing.markup import Words, plain
from gamedef.printing.places import COSTS, card_values, filled, items_of, labels_of
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import fold, fold_key
from gamedef.source.positions import Span

_MOST_MEMBERS = 13
_MOST_FACES = 20


@dataclass(frozen=True)
class Side:
    """All that is drawn on one side of a card. Equal sides are drawn once."""

    design: str
    size: tuple[float, float]
    color: str
    title: Words
    fonts: tuple[Asset | None, Asset | None]
    art: str | None = None
    fit: str = ""
    emblem: Words = ()
    corner: Words = ()
    suit: Words = ()
    subtitle: Words = ()
    text: Words = ()
    facts: Words = ()
    flavor: Words = ()
    footer: Words = ()
    stats: tuple[tuple[Words, Words, Words], ...] = ()
    """Each badge's icon, value and caption."""
    members: tuple[tuple[Words, Words, bool], ...] = ()
    """The corner and title of each card of the group, and whether it is this one."""
    faces: tuple[Words, ...] = ()
    """A die's, which stand in for its art."""


@dataclass(frozen=True, eq=False)
class Face:
    name: str
    span: Span
    copies: int
    front: Side
    back: Side
    holder: Group | None
    pack: str
    """The game or pack that brings it, or its group."""
    fields: Mapping[str, Value]
    card: Card | None
    """Nothing for the card that holds a group's own rules."""

    @property
    def group(self) -> str:
        return self.holder.name if self.holder else ""

    @property
    def is_token(self) -> bool:
        return bool(self.card and self.card.is_token)


def faces_of(
    definition: Definition, report: Report, pack: str | None = None, overrides: Layout | None = None
) -> list[Face]:
    """Every card that could play, or only those that one pack brings."""
    looks = Looks(definition, overrides or {}, report)
    faces = [_card(looks, card, None, None) for card in definition.cards if pack in (None, card.module)]
    for family in definition.families:
        for group in family.pool:
            if pack in (None, group.module):
                faces += _reference_card(looks, family, group)
                faces += [_card(looks, card, family, group) for card in group.cards]
    # A deck list only names its cards. What is wrong with a face is mended where the card is written.
    written = {(c.module, c.name): c.span for c in definition.lists.collection} if definition.lists else {}
    return [
        replace(face, span=written.get((face.card.module, face.card.name), face.span)) if face.card else face
        for face in faces
    ]


def _card(looks: Looks, card: Card, family: Family | None, group: Group | None) -> Face:
    definition = looks.definition
    # The cards that a game gives to every group look like the rest of that group's.
    layout = looks.layout(group.module if group and card.module == definition.name else card.module, group)
    values, labels = card_values(card, family, group), labels_of(card.fields.values())
    values["text"] = rules_text(as_text(values["text"]), card.abilities)
    words, slot = partial(looks.words, layout=layout, owner=card), partial(filled, values=values)

    title, corner, text = _title(layout, values), _corner(looks, layout, values), slot(layout["text"])
    is_unwritten = _is_default(definition, card, field := layout["corner"].strip("{}"))
    if is_unwritten and field not in layout["hide"]:  # it was in the corner only for want of a cost or a rank
        corner = ""
    suits = [
        looks.symbols[label]
        for label in labels
        if label in looks.symbols.keys() - {fold(slot(layout["corner"]))}
    ]
    suit, subtitle = plain("".join(suits[:2])), slot(layout["subtitle"])
    # A 0 that is only the default says nothing.
    silent = {
        each.name.value for each in definition.card_fields if each.default == 0 == values[each.name.value]
    }
    shown = {name: value for name, value in values.items() if items_of(value) and name not in silent}
    facts = [
        _fact(name, value)
        for name, value in shown.items()
        if name in card.fields
        and name not in (*layout["hide"], "text")
        and not _is_said(value, title, corner)
        and not (value is True and card.reminders and _is_said(caption(name), card.text, ""))  # a keyword
    ]
    facts += [_fact("faces", card.faces)] if card.faces else []
    stats = tuple(
        (icon(layout, name), words(as_text(shown[name])), plain(caption(name)))
        for name in layout["stats"]
        if name in shown
    )
    is_cost = field.casefold() in COSTS
    if card.art and not (text or facts or stats or corner):
        suited = "art"
    else:
        is_wordy = text or is_cost or facts[1:] or layout["flavor"] or card.faces or (corner and is_unwritten)
        suited = "rules" if is_wordy or (stats and not card.fields.keys() >= {"rank", "suit"}) else "number"
    design = layout.get("design", suited)
    if (design == "number" and not (corner or suit)) or (design == "family" and not group):
        design = "rules"
    emblem = _emblem(layout, values, [card.name, *labels, *((group.name, group.path[-1]) if group else ())])
    owner = group.name if group else definition.title
    owner += " · Token" if card.is_token else ""
    front = replace(
        _side(design, layout, looks.color(layout, values, labels, group), title),
        art=card.art,
        fit=layout.get("fit", ""),
        emblem=emblem or (() if design == "number" else suit or _initial(title)),
        corner=words(corner),
        suit=suit,
        subtitle=words(subtitle[:1].upper() + subtitle[1:]),
        text=words(text),
        facts=words("\n".join(facts)),
        flavor=words(slot(layout["flavor"]), italic=True),
        footer=plain(slot(layout["footer"]) if "footer" in layout else owner),
        stats=stats,
        members=_members(looks, layout, card, family, group) if group and design == "family" else (),
        faces=tuple(map(words, card.faces)) if len(card.faces) <= _MOST_FACES else (),
    )
    back = _back(looks, card.back, card.back_art, front)
    pack = (group or card).module
    return Face(card.name, card.span, card.copies, front, back, group, pack, card.fields, card)


def _reference_card(looks: Looks, family: Family, group: Group) -> Iterator[Face]:
    """A group's own rules have to be on the table too."""
    if text := rules_text("", (group, *group.abilities)):
        layout, each = looks.layout(group.module, group), family.each.value
        front = replace(
            _side("rules", layout, looks.group_colors[group.name], group.name),
            emblem=_emblem(layout, {each: group.name}, [group.path[-1]]) or _initial(group.name),
            subtitle=plain(caption(each)),
            text=looks.words(text, layout, group),
            facts=looks.words("\n".join(group_facts(group, each, layout)), layout, group),
            footer=plain("Keep this card in view"),
        )
        back = _back(looks, group.name, None, front)
        yield Face(group.name, group.span, 1, front, back, group, group.module, group.fields, None)


def group_facts(group: Group, each: str, layout: Layout) -> list[str]:
    return [
        _fact(name, value)
        for name, value in group.fields.items()
        if items_of(value) and f"{each}.{name}" not in layout["hide"]
    ]


def _back(looks: Looks, words: str, art: str | None, front: Side) -> Side:
    """It depends on nothing but the card's `back` and the game's own layout, or it would give the card away."""
    words = looks.definition.title if not words or is_picture(words) else words
    return replace(title_side(looks, "back", words), size=front.size, art=art, fit="fill")


def title_side(looks: Looks, design: str, words: str) -> Side:
    """In the game's own layout, with the colour and icon that it gives to these words."""
    layout = looks.layout(looks.definition.name)
    emblem = icon(layout, words) if fold(words) in layout["icons"] else ()
    return replace(_side(design, layout, looks.back_color(words), words), emblem=emblem)


def _side(design: str, layout: Layout, color: str, title: str) -> Side:
    return Side(design, size_of(layout), color, plain(title), (layout.get("font"), layout.get("title_font")))


def _title(layout: Layout, values: Mapping[str, Value]) -> str:
    pattern = layout.get("title", "{name}")
    return pattern and (filled(pattern, values) or as_text(values["name"]))


def rules_text(text: str, owners: tuple[Ability | Group, ...]) -> str:
    for owner in owners:
        text += "" if owner.text in text else f"\n{owner.text}"
    return text.strip()


def _corner(looks: Looks, layout: Layout, values: Mapping[str, Value]) -> str:
    """`queen` is Q, unless another rank starts with that letter."""
    word = filled(layout["corner"], values)
    ranks = [each.one_of for each in looks.definition.card_fields if layout["corner"] == f"{{{each.name}}}"]
    initials = [rank[:1].casefold() for each in ranks for rank in each]
    is_alone = word[:1].isalpha() and initials.count(word[0].casefold()) == 1
    return looks.symbols.get(fold(word)) or (word[0].upper() if is_alone else word)


def _is_default(definition: Definition, card: Card, name: str) -> bool:
    """Whether the card has its value only because nothing was written for it."""
    field = next((each for each in definition.card_fields if each.name.value == name), None)
    if not (field and card.spec) or field.look_up or card.fields[name] != field.default:
        return False
    is_varied = fold_key(name) in map(fold_key, card.spec.map("for_each").entries)
    return is_nothing(field, card.spec.get(name)) and not is_varied


def _members(
    looks: Looks, layout: Layout, card: Card, family: Family | None, group: Group
) -> tuple[tuple[Words, Words, bool], ...]:
    members = []
    for other in group.cards if len(group.cards) <= _MOST_MEMBERS else ():
        values = card_values(other, family, group)
        members.append((_corner(looks, layout, values), _title(layout, values), other is card))
    members.sort(key=lambda member: int(member[0]) if re.fullmatch("[0-9]{1,9}", member[0]) else 10**9)
    return tuple((plain(corner), plain(title), is_own) for corner, title, is_own in members)


def _emblem(layout: Layout, values: Mapping[str, Value], names: list[str]) -> Words:
    if "emblem" in layout:
        name = filled(layout["emblem"], values)
        is_mark = len(name) <= 2 or not ("{" in layout["emblem"] or is_picture(name))
        return icon(layout, name) or plain(name if is_mark else "")
    declared = [name for name in names if fold(name) in layout["icons"]]
    return next(filter(None, (icon(layout, name) for name in declared or names)), ())


def _is_said(value: Value, title: str, corner: str) -> bool:
    """The 2 in a name such as "Level 2" could be any of several numbers, so those are spelt out."""
    word = as_text(value)
    is_named = len(word) <= len(title) and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", title, re.IGNORECASE)
    return bool(is_named) and (word == corner or not word.isdigit())


def _fact(name: str, value: Value) -> str:
    return f"<b>{caption(name)}</b>" if value is True else f"<b>{caption(name)}:</b> {as_text(value)}"


def caption(name: str) -> str:
    if name in ("hp", "mp", "vp", "xp", "atk", "def"):
        return name.upper()
    name = re.sub(r"^n_(?=\d)", "", name)  # which a header such as `2 players` needs to be a field's name
    return name[:1].upper() + name[1:].replace("_", " ").rstrip()


def _initial(title: str) -> Words:
    return plain(next((letter.upper() for letter in title.removeprefix("The ") if letter.isalnum()), ""))
