"""What the functions of one native module share: the subset's functions, constants and alias tags."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from gamedef.backends.blocks import METADATA, Kind, Register, number
from gamedef.backends.machine import Code, Constant
from gamedef.backends.namespace import kernel_modules
from gamedef.backends.shapes import Shape, Shapes

_KINDS: dict[str, Kind] = {
    "int": "int",
    "Cards": "set",
    "Lanes": "lanes",
    "State": "state",
    "Buffer": "buffer",
    "Worlds": "worlds",
}


def kind_of(annotation: ast.expr | None) -> Kind:
    if isinstance(annotation, ast.Name):
        return _KINDS.get(annotation.id, "shaped")
    return "shaped" if isinstance(annotation, ast.Subscript) else "none"


@dataclass(frozen=True)
class ParsedFunction:
    """It is parsed when first wanted, since a build reaches few of the kernel's functions."""

    source: str
    generated: bool
    """Only generated lines have a place in the YAML."""
    lines_above: int = 0

    @cached_property
    def tree(self) -> ast.FunctionDef:
        tree = ast.parse(self.source).body[0]
        assert isinstance(tree, ast.FunctionDef)
        return tree

    @cached_property
    def annotations(self) -> list[ast.expr]:
        return [arg.annotation for arg in self.tree.args.args if arg.annotation]

    @cached_property
    def params(self) -> list[Kind]:
        return [kind_of(each) for each in self.annotations]

    @property
    def returns(self) -> Kind:
        return kind_of(self.tree.returns)

    @cached_property
    def expression(self) -> ast.expr | None:
        """What it returns, if that is all that it does."""
        body = [
            s for s in self.tree.body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))
        ]
        return body[0].value if len(body) == 1 and isinstance(body[0], ast.Return) else None


def _functions(source: str, generated: bool) -> dict[str, ParsedFunction]:
    functions, lines = {}, 0
    for part in re.split(r"\n(?=def )", source):
        if part.startswith("def "):
            functions[part[4 : part.index("(")]] = ParsedFunction(part, generated, lines)
        lines += part.count("\n") + 1
    return functions


@cache
def kernel_functions() -> dict[str, ParsedFunction]:
    return {
        name: r
        for module in kernel_modules()
        for name, r in _functions(inspect.getsource(module), False).items()
    }


class LlvmModule:
    """The module being written: what functions share."""

    def __init__(self, code: Code, constants: Mapping[str, Constant]) -> None:
        self.functions = kernel_functions() | _functions(code.source, True)
        self.constants, self.set_tables = constants, code.set_tables
        self.regions, self.shapes = code.regions, Shapes(constants)
        self.words = code.number("WORDS")
        self.state_size = code.number("STATE_SIZE")
        self.wanted: list[str] = []
        self.globals = {"INITIAL": f"@INITIAL = global [{len(code.initial)} x i64] zeroinitializer"}
        self.tags: dict[str, int] = {}

    def want(self, name: str) -> ParsedFunction:
        if name not in self.wanted:
            self.wanted.append(name)
        return self.functions[name]

    def shape(self, annotation: ast.expr | None) -> Shape | None:
        if annotation is None or kind_of(annotation) != "shaped":
            return None
        return self.shapes.of(annotation.id if isinstance(annotation, ast.Name) else ast.unparse(annotation))

    def constant(self, name: str) -> Register:
        value = self.constants[name]
        if isinstance(value, int):
            return number(value)
        of_sets = name in self.set_tables
        type = f"i{64 * self.words}" if of_sets else "i64"
        if name not in self.globals:
            items = ", ".join(f"{type} {int(item)}" for item in value)
            self.globals[name] = f"@{name} = private unnamed_addr constant [{len(value)} x {type}] [{items}]"
        return Register("set_table" if of_sets else "table", f"@{name}", length=len(value))

    def tag(self, region: str) -> str:
        """Tells LLVM that this access can overlap only those with the same tag."""
        return f", !tbaa !{self.tags.setdefault(region, len(METADATA) + 2 * len(self.tags)) + 1}"
