"""Statements that hook something, or hold events back. They are checked last, once all that can be hooked is known."""

from __future__ import annotations

from gamedef.language.checking.names import Scope
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import Command
from gamedef.language.typed.tree import Block, Do


class EffectsLast(Exception):  # noqa: N818
    """A script makes a lasting effect, and the turns that were checked so far don't keep time for it."""


def makes_effects(node: Node) -> bool:
    """A `while` that does nothing else is no loop: it says how long they last."""
    if node.kind == "while":
        return all(map(makes_effects, node.children[-1].children))
    return node.kind in ("lasting", "waiting", "trigger", "modify")


def postpone(scope: Scope, node: Node) -> Block:
    """Gives a stand-in, which `abilities/wiring.py` replaces."""
    if node.kind != "at_once" and not {"begins", "before", "after"} <= scope.names.around_turn.keys():
        raise EffectsLast
    stand_in = Do(node.span, Command.MAKE_EFFECT)
    scope.names.postponed[stand_in] = scope.inside(), node
    return (stand_in,)
