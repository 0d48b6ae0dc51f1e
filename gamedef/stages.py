"""Each stage of the compiler as text."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

import yaml

from gamedef.compiled.batches import RANDOM_GAMES
from gamedef.compiler import checked
from gamedef.definitions.assembly.seating import with_open_options
from gamedef.definitions.model import Card, Definition, Group, all_groups, all_kinds
from gamedef.ir.printer import Listing
from gamedef.language.syntax.nodes import Node
from gamedef.language.syntax.parser import parse
from gamedef.language.typed.printer import show_program
from gamedef.language.typed.program import Program
from gamedef.lowering.lower import lower, passes, print_unit
from gamedef.source.diagnostics import UsageError
from gamedef.source.positions import Span, Text


def emit(definition: Definition, stage: str) -> str:
    """`llvm` and `assembly` are the build that plays random games."""
    if stage == "definition":
        return yaml.safe_dump(_plain(definition), sort_keys=False, allow_unicode=True, width=100)
    program = checked(with_open_options(definition)[0])
    if stage == "syntax":
        trees = ((name, text, parse(text, "script")[0]) for name, text in _scripts(definition))
        return "\n".join(
            f"{name}  # {text.span}\n{''.join(_tree(tree, 1))}" for name, text, tree in trees if tree
        )
    if stage == "typed":
        return show_program(program)
    if stage in ("inlined", "ir", "charged", "lowered"):
        game = next(game for name, game in passes(program) if name == stage)
        return show_program(game) if isinstance(game, Program) else "\n".join(_annotated(print_unit(game)))
    manifest, code = lower(program)
    if stage == "manifest":
        return json.dumps(json.loads(manifest.to_json()), indent=1)
    if stage == "layout":
        regions = (f"{at:6} {size:6}  {name}" for name, (at, size) in code.regions.items() if size)
        return "\n".join(["  cell   size  region", *regions])
    from gamedef.backends import object_code, processor, translator

    if stage == "llvm":
        return translator.translate(code, RANDOM_GAMES, has_pdep=False)
    if reason := processor.why_unavailable():
        raise UsageError(f"There is no native code here: {reason}.")
    return object_code.assembly(code, RANDOM_GAMES)


def _plain(value: object) -> object:
    if isinstance(value, Text):
        return value.value
    if is_dataclass(value):
        held = ((f.name, getattr(value, f.name)) for f in fields(value) if f.repr)
        return {
            key: _plain(item)
            for key, item in held
            if item not in (None, "", ()) and not isinstance(item, Span)
        }
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _scripts(definition: Definition) -> Iterator[tuple[str, Text]]:
    for module in definition.modules:
        yield from ((define.signature.value, define.script) for define in module.defines)
        yield from ((action.name.value, action.do) for action in module.actions if action.do)
        yield from ((f"{each.timing} {each.target}", each.script) for each in module.abilities)
    holders: list[Card | Group] = [*all_groups(definition), *all_kinds(definition)]
    for holder in holders:
        yield from (
            (f"{holder.name}.{key}", text) for key, text in holder.fields.items() if isinstance(text, Text)
        )
        yield from ((f"{holder.name}, {each.timing} {each.target}", each.script) for each in holder.abilities)
    stages = {"setup": definition.setup, "flow": definition.flow, "score": definition.score}
    yield from ((name, text) for name, text in stages.items() if text)


def _tree(node: Node, depth: int) -> Iterator[str]:
    yield (
        f"{'  ' * depth}{node.kind} {' '.join(node.words) if node.children else node.source}".rstrip() + "\n"
    )
    for child in node.children:
        yield from _tree(child, depth + 1)


def _annotated(listing: Listing) -> Iterator[str]:
    last = None
    for line, span in listing:
        place = span and f"{span.file.path}:{span.line}"
        yield f"{line}  # {place}" if place and place != last else line
        last = place
