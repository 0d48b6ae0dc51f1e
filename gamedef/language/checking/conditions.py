"""Takes a test's condition apart, to show what its parts were when it fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gamedef.definitions import model
from gamedef.language.checking.declarations import define_name
from gamedef.language.syntax.nodes import Node
from gamedef.language.syntax.parser import parse
from gamedef.source.positions import Text

_JOINS = ("expression", "parentheses", "and", "or", "not", "comparison", "member")


def parts_of(expected: Text, modules: Sequence[model.Module]) -> list[Text]:
    """The values that a condition compares or joins."""
    names = {"turn", "next_turn", "clockwise", "me"}
    for module in modules:
        names |= {zone.name.value for zone in module.zones}
        names |= {variable.field.name.value for variable in module.variables}
        names |= {define_name(define).value for define in module.defines}

    def computed(node: Node) -> Iterator[Node]:
        if node.kind in _JOINS:
            for child in node.children:
                yield from computed(child)
        elif node.kind == "name":
            if node.source in names:
                yield node
        elif node.kind not in ("number", "string", "list", "negative", "range"):
            if node.kind != "call" or node.children[0].source != "card":
                yield node

    tree = parse(expected, "expression")[0]  # compiling the condition itself reports a mistake
    return [expected.part(node.start, node.end) for node in computed(tree)] if tree else []
