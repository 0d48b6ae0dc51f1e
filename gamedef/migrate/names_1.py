"""Renames what the files of a format 1 save call by a name that is reserved today.

The new name only adds underscores, which a move's label shows as spaces, so labels keep their words.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import chain, count
from typing import Any

from gamedef.definitions import model
from gamedef.definitions.files.headers import peek_names
from gamedef.source.nodes import MapNode, as_map, fold_key
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.yaml_reader import read_yaml

_FAMILIES = ("encoding", "layout", "max_copies", "phrases", "shows", "sides", "wins")
_HOOKS = ("turn", "wins")
_TOKEN = re.compile(r"""("[^"\n]*"|'[^'\n]*')|#.*|\. *\w+|\bact +(\w+(?: *, *\w+)*)|(\w+)""")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
Edits = dict[tuple[int, int], str]


def spare_names(texts: Iterable[str]) -> dict[str, str]:
    """For each reserved name, one that no file has."""
    whole = "\n".join(texts).lower()
    return {
        word: next(name for n in count(1) if not re.search(rf"\b{(name := word + '_' * n)}\b", whole))
        for word in (*_FAMILIES, *_HOOKS)
    }


def edited(text: str, edits: Edits) -> str:
    for (start, end), new in sorted(edits.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def with_families_renamed(texts: Sequence[str], spare: Mapping[str, str]) -> list[str]:
    """In YAML: under `groups`, and at the top of each file that lists such a family's groups."""
    roots = [as_map(read_yaml(SourceFile("", text)).root) for text in texts]
    taken = {name for root in roots for name in peek_names(root, "groups") if name in _FAMILIES}

    def edits(root: MapNode) -> Edits:
        keys = [entry.key for name, entry in peek_names(root, "groups").items() if name in taken]
        is_list = any(fold_key(name) == "decklist" for name in root.entries)
        keys += [entry.key for name, entry in root.entries.items() if fold_key(name) in taken and not is_list]
        return {(key.span.start, key.span.end): spare[fold_key(key.value)] for key in keys}

    return [edited(text, edits(root)) for text, root in zip(texts, roots, strict=True)]


def renamed(definition: model.Definition, spare: Mapping[str, str]) -> model.Definition:
    """Its families have their new names already; its actions, `define`s and scripts get theirs."""
    for word, new in spare.items():
        if (renaming := _Renaming(definition, word, new)).values or renaming.actions:
            definition = renaming.of(definition, definition.name)
    return definition


class _Renaming:
    def __init__(self, definition: model.Definition, word: str, new: str) -> None:
        self.word, self.new = word, new
        modules = [*definition.modules, *(definition.lists.library if definition.lists else ())]
        hooks = modules if word in _HOOKS else []
        defining = {
            m.name for m in hooks if any(re.match(rf"\s*{word}\b", str(d.signature)) for d in m.defines)
        }
        acting = {m.name for m in hooks if any(action.name.value == word for action in m.actions)}
        if any(family.name.value == new for family in definition.families):
            defining.add(definition.name)
        stored = {m.name: [o.field for o in m.options] + [v.field for v in m.variables] for m in modules}
        declared = {m.name: [z.name for z in m.zones] + [f.name for f in stored[m.name]] for m in modules}
        unshadowed = {name for name, own in declared.items() if all(each.value != word for each in own)}
        self.values = unshadowed if definition.name in defining else defining
        """The modules in which the bare word means what is renamed."""
        self.actions = set(declared) if definition.name in acting else acting
        self.is_action = bool(acting)
        typed = chain(model.all_fields(definition), *stored.values())
        self.is_enum_value = any(word in field.one_of for field in typed)
        self._done: dict[int, Any] = {}
        """A definition's parts are told apart by identity, so each is replaced once."""

    def of(self, thing: Any, module: str) -> Any:
        if isinstance(thing, tuple):
            return tuple(self.of(item, module) for item in thing)
        if isinstance(thing, Mapping):
            return {key: self.of(item, module) for key, item in thing.items()}
        if not is_dataclass(thing) or isinstance(thing, type | Span | MapNode | model.Asset | model.Scenario):
            return thing
        if id(thing) not in self._done:
            if isinstance(thing, Text):
                self._done[id(thing)] = _changed(thing, self._in_script(thing.value, module))
            else:
                module = thing.name if isinstance(thing, model.Module) else getattr(thing, "module", module)
                parts = {each.name: self._part(thing, each.name, module) for each in fields(thing)}
                self._done[id(thing)] = replace(thing, **parts)
        return self._done[id(thing)]

    def _part(self, owner: Any, key: str, module: str) -> Any:
        part = getattr(owner, key)
        match owner, key:
            case model.Action(), "name":
                return self._name(part, module in self.actions)
            case model.Action(), "offered_with":
                return tuple(self._name(name, module in self.actions) for name in part)
            case model.Ability(), "target":
                return self._name(part, module in self.actions or module in self.values)
            case model.Strategy(), "scores":
                is_renamed = self.is_action or module in self.values
                return tuple((self._name(name, is_renamed), self.of(script, module)) for name, script in part)
            case _, "label" | "why" if part:
                return _changed(part, self._in_message(part.value, module))
            case (model.Strategy() | model.Field() | model.Zone(), "name" | "index") | (
                _,
                "each" | "warnings",
            ):
                return part
        return self.of(part, module)

    def _name(self, name: Text, is_renamed: bool) -> Text:
        return _changed(
            name, {(0, len(self.word)): self.new} if is_renamed and name.value == self.word else {}
        )

    def _in_script(self, script: str, module: str, at: int = 0) -> Edits:
        edits: Edits = {}
        for token in _TOKEN.finditer(script):
            before = script[: token.start()].rstrip() if token[1] or token[3] == self.word else ""
            if token[1] and re.search(r"\bsay$", before):
                edits |= self._in_message(token[1], module, at + token.start())
            elif token[2] and module in self.actions:
                for name in re.compile(rf"\b{self.word}\b").finditer(script, *token.span(2)):
                    edits[at + name.start(), at + name.end()] = self.new
            elif token[3] == self.word and module in self.values:
                if not (self.is_enum_value and re.search(r"([=!]=|\w =)$", before)):
                    edits[at + token.start(), at + token.end()] = self.new
        return edits

    def _in_message(self, message: str, module: str, at: int = 0) -> Edits:
        blanks = (found for found in _BRACES.finditer(message) if found[1])
        return {
            k: new
            for found in blanks
            for k, new in self._in_script(found[1], module, at + found.start(1)).items()
        }


def _changed(text: Text, edits: Edits) -> Text:
    if not edits:
        return text
    offsets = [text.at(at, at + 1).start for at in range(len(text.value))]
    for (start, end), new in sorted(edits.items(), reverse=True):
        offsets[end:end] = [offsets[end - 1]] * (len(new) - (end - start))
    return Text(edited(text.value, edits), text.span, offsets)
