"""Says what a place in a file is for, by the schema: a key, a script, a card's text, or a name of some sort."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, get_args

from gamedef.definitions.files.editor_schema import Schema, types_of
from gamedef.definitions.files.headers import peek, shipped_games
from gamedef.definitions.files.schemas import checking_schema
from gamedef.definitions.model import BOTS, Family, Field, Module, Timing
from gamedef.definitions.phrases.patterns import BLANK
from gamedef.definitions.values import as_script
from gamedef.language.guide.scripts import Setting
from gamedef.language.guide.symbols import Symbol
from gamedef.lsp.sites import Site
from gamedef.lsp.tables import Table
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import MapNode, Node, ScalarNode, as_list, as_map, fold_key, stripped
from gamedef.source.positions import Text

_STATEMENTS = ("do", "does", "to", "setup", "flow", "score", "wins", "define")
"""The keys of scripts that may be more than an expression."""


class Role:
    """The schema's records go by their titles, such as "a card"."""

    def __init__(self, site: Site, kind: str, table: Table | None, module: Module | None) -> None:
        self.site, self.table, self.module = site, table, module
        self.records: dict[str, tuple[MapNode, str]] = {}
        """Each around the site, outermost first, with the key that leads on from it."""
        self.names: list[str] = []
        """The keys below the innermost record's, which the designer has chosen."""
        self.record, self.key = "", ""
        self.schema = checking_schema(kind, table.vocabulary if table and kind != "decklist" else None)
        for node, step in site.steps[: -1 if site.is_key else None]:
            self.schema = self._below(node, step)
        has_own_keys = "object" in types_of(self.schema) and "properties" not in self.schema
        if (has_own_keys or self.key == "given") and site.steps and isinstance(site.steps[-1][1], str):
            self.site = replace(site, is_key=site.is_key or self._could_be_key())

    def _below(self, node: Node, step: str | int) -> Schema:
        if isinstance(step, int):
            return dict(self.schema.get("items", {}))
        known = self.schema.get("properties", {})
        if key := next((each for each in known if fold_key(each) == fold_key(step)), None):
            self.record, self.key, self.names = self.schema["title"], key, []
            self.records[self.record] = as_map(node), key
            return dict(known[key])
        self.names.append(step)
        others = self.schema.get("additionalProperties")
        return others if isinstance(others, dict) else {}

    @property
    def is_card_text(self) -> bool:
        return (self.record, self.key, self.site.is_key) == ("a card", "text", False)

    def keys(self) -> Iterator[Symbol]:
        """A word that stands where a mapping can is as likely a key whose colon is still to come."""
        fields = {each.name.value: each for each in self._fields(self.schema.get("title", ""))}
        if self.site.is_key or ("object" in types_of(self.schema) and self._could_be_key()):
            for key, schema in self.schema.get("properties", {}).items():
                yield (
                    _field(fields[key], "key")
                    if key in fields
                    else Symbol(key, "key", "", schema.get("description", ""))
                )

    def _could_be_key(self) -> bool:
        """Not on the line of the key above it, where YAML allows none."""
        node, step = self.site.steps[-1] if self.site.steps else (None, 0)
        entry = node.entries.get(step) if isinstance(node, MapNode) and isinstance(step, str) else None
        is_apart = not entry or entry.key.span.line != entry.value.span.line
        return is_apart and bool(re.fullmatch(r"[\w-]*", self.site.text.value))

    def setting(self) -> Setting | None:
        """If this is a script."""
        if self.site.is_key or not self.module:
            return None
        field, key, record = self._own_field(), self.key, self.record
        is_script_field = bool(field and field.type.value == "script")
        form: Literal["script", "expression", "loop", "template"]
        if (record, key) == ("a check", "for"):
            form = "loop"
        elif key in ("label", "why") and record in ("an action", "a rule", "a check"):
            form = "template"
        elif is_script_field or self.schema.get("title") == "script":
            form = "script" if is_script_field or key in _STATEMENTS else "expression"
        elif key == "expect" or (record, key) == ("an action", "require"):
            form = "expression"
        else:
            return None
        return Setting(
            self.module.name,
            form,
            has_me=key not in ("setup", "flow", "table") and record != "a check",
            signature=self._named_key() if key == "define" else None,
            holder=self._holder(),
            holder_field=key if is_script_field else "",
            hook=self._hook(),
            move=self.names[0] if record == "a strategy" and self.names else "",
            choices=self._choices(),
            loops=self._loops(),
            others=dict(self._others()),
        )

    def _spec(self, record: str) -> MapNode | None:
        return self.records[record][0] if record in self.records else None

    def _named_key(self) -> Text | None:
        node, step = self.site.steps[-1]
        return node.entries[step].key if isinstance(node, MapNode) and isinstance(step, str) else None

    def _family(self) -> Family | None:
        families = self.table.definition.families if self.table and self.site.steps else ()
        return next(
            (each for each in families if fold_key(each.name.value) == fold_key(str(self.site.steps[0][1]))),
            None,
        )

    def _holder(self) -> str:
        if self.records.keys() & {"a card", "a phrase"} or self.key == "ordered_by":
            return "card"
        return family.each.value if "a group" in self.records and (family := self._family()) else ""

    def _fields(self, record: str) -> tuple[Field, ...]:
        if record == "a card" and self.table:
            return self.table.definition.card_fields
        return family.fields if record in ("a group", "a deck's entry") and (family := self._family()) else ()

    def _own_field(self) -> Field | None:
        """The one whose value this is."""
        is_by_name = self.key in ("for_each", "sets") and self.names
        fields, name = (
            (self._fields("a card"), self.names[0]) if is_by_name else (self._fields(self.record), self.key)
        )
        return next((each for each in fields if each.name.value == name), None)

    def _hook(self) -> tuple[Timing, Text] | None:
        hooked = ((timing, _texts(peek(self._spec("an ability"), timing))) for timing in get_args(Timing))
        return next(((timing, stripped(names[0])) for timing, names in hooked if names), None)

    def _choices(self) -> tuple[tuple[Text, Text], ...]:
        """An action's parameters, up to the one that is being written."""
        section, found = peek(self._spec("an action"), "choose"), list[tuple[Text, Text]]()
        for name, entry in section.entries.items() if isinstance(section, MapNode) else ():
            if (self.key, self.names) == ("choose", [name]):
                break
            if options := as_script(entry.value, name, Report()):
                found.append((entry.key, options))
        return tuple(found)

    def _loops(self) -> tuple[Text, ...]:
        step = self.site.steps[-1][1]
        last = None if self.key != "for" else step if isinstance(step, int) else 0
        return tuple(_texts(peek(self._spec("a check"), "for"))[:last])

    def _others(self) -> Iterator[tuple[Text, str]]:
        if self.record == "`shows`" and self.key != "table":
            yield Text.typed(self.key, "shows"), self.key
        if "a phrase" in self.records:
            yield Text.typed("that", "phrase"), "cards"
            if self.key == "means":  # It may be put after another phrase's `where`.
                yield Text.typed("it", "phrase"), "card"
        for says in _texts(peek(self._spec("a phrase"), "says"))[:1]:
            for blank in BLANK.finditer(says.value):
                sort = blank[2] or blank[1]
                yield says.part(*blank.span(1)), sort if self._is_type(sort) else self._type_of_target(sort)

    def _is_type(self, name: str) -> bool:
        return bool(
            self.table and self.table.guide and any(each.name == name for each in self.table.guide.types())
        )

    def _type_of_target(self, sort: str) -> str:
        """What is chosen is a card, unless its sort is `player`. What else a blank holds depends on the card."""
        is_target = (
            self.table and self.module and sort in self.table.phrasebook(self.module).dialect.target_sorts
        )
        return "card" if is_target else ""

    def values(self) -> list[Symbol]:
        """The names that can stand here: as a key that the designer chooses, or in a value that is no script."""
        found: list[Symbol] = []
        if not self.site.is_key:
            field, about = self._own_field(), self.schema.get("description", "")
            is_truth = field.type.value == "truth" if field else types_of(self.schema) == ["boolean"]
            words = ("true", "false") if is_truth else field.one_of if field else self.schema.get("enum", ())
            found = [
                Symbol(word, "value", "", field.help if field else about, field.name.span if field else None)
                for word in words
            ]
            if self.key == "for" and self.record.endswith(" file"):
                return [Symbol(name, "game", "a shipped game") for name in shipped_games()]
        return found + (self._named(self.table, self.module.name) if self.table and self.module else [])

    def _named(self, table: Table, module: str) -> list[Symbol]:
        guide, definition, is_key = table.guide, table.definition, self.site.is_key

        def declared(*kinds: str) -> list[Symbol]:
            return [each for each in (guide.declared(module) if guide else ()) if each.kind in kinds]

        match self.record, self.key, is_key:
            case "an ability", "before" | "after" | "instead_of" | "modify", False if guide:
                return guide.hooks(module, self.key)
            case (
                ("an ability", "in" | "was_in", False)
                | ("a zone", "under" | "beside", False)
                | (_, "tap", False)
            ):
                return declared("zone")
            case "an action", "offered_with", False if guide:
                return guide.actions(module)
            case "a strategy", "score", True if guide:
                return guide.moves(module)
            case "a variable" | "a field", "type" | "gives" | "takes", False if guide:
                return guide.types()
            case (_, "sort" | "stats" | "hide" | "by" | "into", False) | (_, "for_each" | "sets", True):
                return [_field(each, "field") for each in definition.card_fields]
            case "a test" | "a deck file", "options", True:
                return declared("option")
            case "a test", "given", True:
                seats = (Symbol(f"seat {number}", "value") for number in range(1, definition.max_players + 1))
                return [*declared("zone", "variable"), *(() if self.names else (*seats, *table.cards()))]
            case (
                ("a test", "given", False)
                | ("a decklist file", "cards" | "sideboard", _)
                | (_, "card", False)
            ):
                return table.cards()
            case "a test" | "a test's step" | "a refused move", "moves" | "refused" | "move", False:
                return [*(guide.actions(module) if guide else ()), *table.cards()]
            case "a deck's entry", "cards", False:
                return table.cards()
            case "a deck file", "without", False:
                return [*table.groups(), *table.cards()]
            case "a test", "pick", False:
                return table.groups()
            case "a deck file", _, False if self._family():
                return table.groups()
            case "a game file", "smart", False:
                own = [
                    Symbol(each.name.value, "value", "a strategy", each.help, each.name.span)
                    for each in definition.modules[0].strategies
                ]
                return own + [Symbol(name, "value", "a bot") for name in BOTS if name != "smart"]
        return []

    def declarations(self) -> list[Symbol]:
        """What the key that is being looked at may declare."""
        guide = self.table.guide if self.table and self.site.is_key else None
        if guide and self.module and self.key in ("zones", "variables", "options", "define", "actions"):
            return (guide.actions if self.key == "actions" else guide.declared)(self.module.name)
        return []


def _texts(node: Node | None) -> list[Text]:
    return [each.text for each in as_list(node) if isinstance(each, ScalarNode)]


def _field(field: Field, kind: str) -> Symbol:
    detail = f"one of {', '.join(field.one_of)}" if field.one_of else field.type.value
    return Symbol(
        field.name.value, kind, f"a list: {detail}" if field.is_list else detail, field.help, field.name.span
    )
