"""Lays the layouts of a game, a pack and a group over each other, and finds the icons and colours they give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Protocol

from gamedef.definitions.model import Definition, Group, Layout, Value, all_groups
from gamedef.definitions.sections.layouts import COLORS, SIZES
from gamedef.printing.markup import Run, Words, built_in_icons, marked_up, plain
from gamedef.printing.palette import SLATE, color_for, own_colors
from gamedef.printing.places import card_values, color_code, completed, labels_of
from gamedef.source.diagnostics import Report, suggest
from gamedef.source.nodes import fold, quoted
from gamedef.source.positions import Span


class Owner(Protocol):
    """Whose words or picture a mistake is in."""

    @property
    def name(self) -> str: ...
    @property
    def span(self) -> Span: ...


class Looks:
    def __init__(self, definition: Definition, overrides: Layout, report: Report) -> None:
        self.definition, self.overrides, self.report = definition, overrides, report
        self.symbols = {fold(value): symbol for value, symbol in definition.display.symbols.items()}
        self._colors = COLORS | {fold(key): COLORS[name] for key, name in definition.display.colors.items()}
        self._layouts: dict[tuple[str, Group | None], Layout] = {}
        self._palettes: dict[str, dict[str, str]] = {}
        self._unknown_icons: set[str] = set()
        # The game's own groups come first, so that adding a pack changes none of their colours.
        order = {module: place for place, module in enumerate(definition.layouts)}
        groups = sorted(all_groups(definition), key=lambda group: order.get(group.module, len(order)))
        given = {group.name: self._given_color(group) for group in groups}
        rest = own_colors((name for name in given if not given[name]), filter(None, given.values()))
        self.group_colors = {name: color or rest[name] for name, color in given.items()}

    def layout(self, module: str, group: Group | None = None) -> Layout:
        if (module, group) not in self._layouts:
            own = self.definition.layouts
            layers = (
                own[self.definition.name],
                own.get(module),
                group.layout if group else None,
                self.overrides,
            )
            layout: Layout = {"colors": {}, "icons": {}}
            for layer in filter(None, layers):
                colors = layout["colors"] | layer.get("colors", {})
                icons = layout["icons"] | layer.get("icons", {})
                if "color" in layer:
                    layout.pop("color_by", None)
                layout = layout | layer | {"colors": colors, "icons": icons}
            self._layouts[module, group] = completed(layout, self.definition)
        return self._layouts[module, group]

    def color(
        self, layout: Layout, values: Mapping[str, Value], labels: list[str], group: Group | None
    ) -> str:
        field = layout.get("color_by", "")
        chosen = labels_of([values.get(field)])
        for label in chosen or labels:
            if (
                color := layout["colors"].get(label)
                or self._colors.get(label)
                or (chosen and color_code(label))
            ):
                return color
        if group and (not chosen or values[field] == group.name):
            return self.group_colors[group.name]
        if chosen:
            if field not in self._palettes:
                every = labels_of(each.get(field) for each in self._all_values())
                self._palettes[field] = own_colors(every, layout["colors"].values())
            return self._palettes[field][chosen[0]]
        return layout.get("color", COLORS["black"] if self.symbols.keys() & labels else SLATE)

    def back_color(self, words: str) -> str:
        layout = self.layout(self.definition.name)
        usual = layout.get("color", SLATE) if words == self.definition.title else color_for(words)
        return layout["colors"].get(fold(words), usual)

    def words(self, text: str, layout: Layout, owner: Owner, italic: bool = False) -> Words:
        return marked_up(text, partial(self._icon_in_text, layout, owner), Run(italic=italic))

    def _icon_in_text(self, layout: Layout, owner: Owner, name: str, has_colons: bool) -> Run | None:
        if fold(name) not in layout["icons"]:
            if not has_colons:
                return None
            if fold(name) in self.symbols:
                return Run(self.symbols[fold(name)])
            if fold(name) not in built_in_icons() and name not in self._unknown_icons:
                self._unknown_icons.add(name)
                add = f"Add `icons: {{{name}: {name}.png}}` to the `layout`, or write `\\:{name}:` for the text itself."
                hint = suggest(name, [*layout["icons"], *built_in_icons()], add)
                message = f"There is no icon {quoted(name)}, for the words on {quoted(owner.name)}."
                self.report.error("unknown-icon", message, owner.span, hint)
        return next(iter(icon(layout, name)), None)

    def _given_color(self, group: Group) -> str | None:
        layout = self.layout(group.module, group)
        named = (layout["colors"].get(fold(name)) for name in (group.name, group.path[-1]))
        return group.layout.get("color") or next(filter(None, named), layout.get("color"))

    def _all_values(self) -> Iterable[Mapping[str, Value]]:
        yield from (card_values(card, None, None) for card in self.definition.cards)
        for family in self.definition.families:
            yield from (card_values(card, family, group) for group in family.pool for card in group.cards)


def icon(layout: Layout, name: str) -> Words:
    """The layout's icon of that name, or else the built-in one, if there is one."""
    given = layout["icons"].get(fold(name))
    if given and given.is_file:
        return (Run(name, picture=given.path),) if given.path else ()
    if built_in := built_in_icons().get(fold(given.written.value if given else name)):
        return (built_in,)
    return plain(given.written.value) if given else ()


def size_of(layout: Layout) -> tuple[float, float]:
    width, height = layout.get("size", SIZES["poker"])
    return (max(width, height), min(width, height)) if layout.get("landscape") else (width, height)
