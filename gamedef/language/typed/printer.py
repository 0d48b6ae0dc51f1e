"""The typed tree as text, for `gamedef compile --emit typed`."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.definitions.types import Type
from gamedef.kernel.subset.constants import NONE
from gamedef.language.typed.operations import OPERATORS, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Act,
    Apply,
    Bind,
    Block,
    Call,
    Choose,
    Const,
    Do,
    Expr,
    For,
    Inlined,
    Kinds,
    Let,
    Local,
    OpenOption,
    Read,
    Say,
    Stmt,
    Variable,
    parts,
)


def show_program(program: Program) -> str:
    printer, lines = _Printer(program), []
    for choice in program.choices:
        if choice.do:
            lines.append(f"moves of {choice.name}  # {choice.span}")
            pairs = zip(choice.params, choice.options, strict=True)
            lines += [f"  {_declared(param)} in {printer.expression(options)}" for param, options in pairs]
            lines += [*(f"  require {printer.expression(rule)}" for rule, _ in choice.rules), ""]
    effects = program.effects
    for function in program.functions:
        marks = {"changes": effects.changes, "pauses": effects.pauses, "recursive": effects.recursive}
        notes = ", ".join(
            [str(function.span), *(mark for mark, marked in marks.items() if function in marked)]
        )
        params = ", ".join(map(_declared, function.params))
        lines.append(f"{function.role} {function.name}({params}) -> {_type(function.returns)}  # {notes}")
        lines += [*printer.block(function.body, 1), ""]
    return "\n".join(lines)


def _type(type: Type) -> str:
    return f"[{_type(type.item)}]" if type.is_list else type.name or type.kind


def _declared(variable: Variable) -> str:
    return f"{variable.name or '_'}: {_type(variable.type)}"


class _Printer:
    def __init__(self, program: Program) -> None:
        self.labels = program.labels

    def block(self, block: Block, depth: int) -> Iterator[str]:
        for statement in block:
            held, blocks = parts(statement)
            yield f"{'  ' * depth}{self.head(statement)} {', '.join(map(self.expression, held))}".rstrip()
            for index, inner in enumerate(blocks):
                if index and inner:
                    yield f"{'  ' * depth}else"
                yield from self.block(inner, depth + 1)

    def head(self, statement: Stmt) -> str:
        word = type(statement).__name__.lower()
        match statement:
            case Let(variable=variable) | For(variable=variable) | Choose(variable=variable):
                return f"{word} {_declared(variable)} <-"
            case Act(actions=actions):
                return f"act {' | '.join(action.name for action in actions)} by"
            case Say(template=template):
                return f"say {''.join(part if isinstance(part, str) else '{}' for part in template.parts)!r}"
            case Do(command=command):
                return command.record.name
        return word

    def expression(self, expr: Expr) -> str:
        args = [self.expression(arg) for arg in expr.args]
        match expr:
            case Const(value=value) if value == NONE:
                return "none"
            case Const(value=value) if expr.type.kind in ("enum", "label"):
                return expr.type.values[value] if expr.type.values else repr(self.labels[value])
            case Const(value=value):
                return str(value)
            case OpenOption(field=field):
                return field.name.value
            case Local(variable=variable):
                return variable.name or "_"
            case Read(source=source):
                return ".".join([*args, str(source.name)])
            case Kinds(kinds=kinds):
                return f"kinds({', '.join(sorted({kind.name for kind in kinds}))})"
            case Bind(op=op, variable=variable):
                return f"{op.record.name}({args[0]}, {variable.name or '_'} => {args[1]})"
            case Apply(op=op) if op in (*OPERATORS.values(), ValueOp.AND, ValueOp.OR, ValueOp.IN):
                return f"({args[0]} {op.record.name} {args[1]})"
            case Apply(op=op):
                return f"{op.record.name}({', '.join(args)})"
            case Inlined():
                return args[0]
            case Call(target=target):
                return f"{target.name}({', '.join(args)})"
        raise AssertionError(expr)
