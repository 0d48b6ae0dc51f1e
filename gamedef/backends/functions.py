"""Translates one function of the subset. Branches on constants are dropped here, with all that they call."""

from __future__ import annotations

import ast

from gamedef.backends import primitives, records
from gamedef.backends.blocks import UNLIKELY, BasicBlock, BlockWriter, Kind, Register, number
from gamedef.backends.cursors import cursor_over
from gamedef.backends.llvm_module import LlvmModule, ParsedFunction, kind_of
from gamedef.backends.machine import LINE_SHIFT
from gamedef.kernel.subset.constants import NONE
from gamedef.kernel.subset.lanes import LANE_CELLS

MAX_INLINING = 6


class FunctionTranslator:
    def __init__(self, module: LlvmModule, function: ParsedFunction) -> None:
        self.module, self.function = module, function
        self.b = BlockWriter(64 * module.words, function.returns)
        self.variables: dict[str, Register] = {}
        self.inlined: list[dict[str, Register]] = []
        """The arguments of each one-line function being written in place."""
        self.loops: list[tuple[BasicBlock, BasicBlock]] = []
        self.line = 0
        self.calls: list[str] = []

    def translate(self) -> list[str]:
        b, tree = self.b, self.function.tree
        params = [
            Register(kind_of(each), f"%a{index}", shape=self.module.shape(each))
            for index, each in enumerate(self.function.annotations)
        ]
        for arg, param in zip(tree.args.args, params, strict=True):
            self.assign(arg.arg, param)
        self.statements(tree.body)
        if b.live:
            b.give(number(0))
        head = f"define internal fastcc {b.result_type(b.returns)} @game.{tree.name}({', '.join(map(b.typed, params))})"
        return [head, *b.body(), "}"]

    def assign(self, name: str, value: Register, kind: Kind | None = None) -> None:
        if name not in self.variables:
            kind = kind or ("int" if value.kind == "bool" else value.kind)
            self.variables[name] = self.b.variable(kind, value.shape)
        self.b.store(self.variables[name], value)

    def statements(self, body: list[ast.stmt]) -> None:
        for statement in body:
            if self.b.live:
                self.line = self.function.lines_above + statement.lineno if self.function.generated else 0
                self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        b = self.b
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                self.assign(name, self.value(value))
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                self.assign(name, self.value(value), kind_of(node.annotation))
            case ast.Assign(targets=[ast.Subscript() | ast.Attribute() as member], value=value):
                result = self.value(value)
                kind, cell = self.place(member)
                b.do(f"store {b.typed(b.convert(result, kind))}, {cell}")
            case ast.AugAssign(target=ast.Name(id=name) as target):
                self.assign(name, primitives.binary(b, node.op, self.value(target), self.value(node.value)))
            case ast.AugAssign(target=ast.Subscript() | ast.Attribute() as member):
                kind, cell = self.place(member)
                held = b.make(kind, f"load {b.type(kind)}, {cell}")
                result = primitives.binary(b, node.op, held, self.value(node.value))
                b.do(f"store {b.typed(b.convert(result, kind))}, {cell}")
            case ast.Expr(value=ast.Call() as call):
                self.value(call)
            case ast.Return(value=result_node):
                result = self.value(result_node) if result_node else number(0)
                b.give(result, self.module.shape(self.function.tree.returns))
            case ast.If():
                yes, no, after = b.block(), b.block(), b.block()
                self.test(node.test, yes, no)
                for block, body in ((yes, node.body), (no, node.orelse)):
                    b.here = block
                    self.statements(body)
                    b.jump(after)
                b.here = after
            case ast.While():
                top, inside, after = b.block(), b.block(), b.block()
                b.jump(top)
                b.here = top
                self.test(node.test, inside, after)
                b.here = inside
                self.loop_body(node.body, top, after)
            case ast.For(target=ast.Name(id=name), iter=ast.Call(func=ast.Name(id=over), args=args)):
                match over, args:
                    case "reversed", [ast.Call(func=ast.Name(id="range"), args=bounds)]:
                        args = bounds
                self.for_loop(name, over, [self.value(arg) for arg in args], node.body)
            case ast.Match():
                self.switch(node)
            case ast.Break() | ast.Continue():
                b.jump(self.loops[-1][isinstance(node, ast.Break)])
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                pass
            case _:
                raise SyntaxError(f"not in the subset: {ast.unparse(node)}")

    def loop_body(self, body: list[ast.stmt], top: BasicBlock, after: BasicBlock) -> None:
        self.loops.append((top, after))
        self.statements(body)
        self.loops.pop()
        self.b.jump(top)
        self.b.here = after

    def for_loop(self, name: str, over: str, args: list[Register], body: list[ast.stmt]) -> None:
        b = self.b
        cursor = cursor_over(b, over, args)
        top, inside, after = b.block(), b.block(), b.block()
        b.jump(top)
        b.here = top
        b.branch(cursor.has_more(), inside, after)
        b.here = inside
        self.assign(name, cursor.take())
        self.loop_body(body, top, after)

    def switch(self, node: ast.Match) -> None:
        b = self.b
        subject = b.convert(self.value(node.subject), "int")
        blocks = [b.block() for _ in node.cases]
        default = after = b.block()
        arms = []
        for case, block in zip(node.cases, blocks, strict=True):
            if isinstance(case.pattern, ast.MatchValue):
                arms.append(f"i64 {self.value(case.pattern.value).text}, label %{block.label}")
            else:
                default = block
        b.end(f"switch {b.typed(subject)}, label %{default.label} [{' '.join(arms)}]", default, *blocks)
        for case, block in zip(node.cases, blocks, strict=True):
            b.here = block
            self.statements(case.body)
            b.jump(after)
        b.here = after

    def test(self, node: ast.expr, yes: BasicBlock, no: BasicBlock) -> None:
        b = self.b
        if not b.live:
            return
        match node:
            case ast.BoolOp(op=op, values=[*first, last]):
                for part in first:
                    onward = b.block()
                    self.test(part, *((onward, no) if isinstance(op, ast.And) else (yes, onward)))
                    b.here = onward
                self.test(last, yes, no)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                self.test(operand, no, yes)
            case _:
                b.branch(self.value(node), yes, no)

    def value(self, node: ast.expr) -> Register:
        b = self.b
        match node:
            case ast.Constant(value=int() as constant):
                return number(constant)
            case ast.Name(id=name):
                if self.inlined and name in self.inlined[-1]:
                    return self.inlined[-1][name]
                if name == "at" and self.function.generated and not self.module.constants["CAN_PAUSE"]:
                    return number(0)  # a build that never pauses never resumes
                if name in self.module.constants:
                    return self.module.constant(name)
                return b.load(self.variables[name])
            case ast.BinOp(left=left, op=op, right=right):
                return primitives.binary(b, op, self.value(left), self.value(right))
            case ast.UnaryOp(op=unary, operand=operand):
                return primitives.unary(b, unary, self.value(operand))
            case ast.Compare(left=left, ops=[comparison], comparators=[right]):
                return primitives.compare(b, comparison, self.value(left), self.value(right))
            case ast.BoolOp(op=logic, values=[first, *others]):
                head = self.value(first)
                rest = others[0] if len(others) == 1 else ast.BoolOp(logic, others)
                yes, no = b.block(), b.block()
                b.branch(head, yes, no)
                if isinstance(logic, ast.And):
                    return self.join((yes, rest), (no, head))
                return self.join((yes, head), (no, rest))
            case ast.IfExp():
                yes, no = b.block(), b.block()
                self.test(node.test, yes, no)
                return self.join((yes, node.body), (no, node.orelse))
            case ast.Subscript(value=array, slice=index):
                return self.element(self.value(array), index)
            case ast.Attribute(value=holder, attr=name):
                return records.read_field(b, self.value(holder), name, self.module.tag("buffer"))
            case ast.Call(func=ast.Name(id=name), args=args):
                return self.call(name, args)
        raise SyntaxError(f"not in the subset: {ast.unparse(node)}")

    def join(self, *sides: tuple[BasicBlock, ast.expr | Register]) -> Register:
        """The value of whichever side is taken."""
        b = self.b
        ends: list[tuple[BasicBlock, Register]] = []
        for block, side in sides:
            if block.reached:
                b.here = block
                result = side if isinstance(side, Register) else self.value(side)
                ends.append((b.here, result))
        if len(ends) < 2:
            return ends[0][1] if ends else number(0)
        kinds = {result.kind for _, result in ends}
        kind: Kind = "set" if "set" in kinds else kinds.pop() if len(kinds) == 1 else "int"
        variable, after = b.variable(kind, ends[0][1].shape), b.block()
        for b.here, result in ends:
            b.store(variable, result)
            b.jump(after)
        b.here = after
        return b.load(variable)

    def element(self, array: Register, index: ast.expr) -> Register:
        b = self.b
        if array.kind in ("state", "buffer"):
            return self.get("int", array, index)
        at = b.convert(self.value(index), "int")
        if array.shape:
            return records.read(b, records.item(b, array, at), self.module.tag("buffer"))
        b.guard_below(at, self.length(array))
        if array.kind == "worlds":
            return b.make(
                "state", f"getelementptr [{self.module.state_size} x i64], ptr {array.text}, i64 {at.text}"
            )
        kind: Kind = "set" if array.kind == "set_table" else "int"
        place = b.make("none", f"getelementptr inbounds {b.type(kind)}, ptr {array.text}, i64 {at.text}")
        return b.make(kind, f"load {b.type(kind)}, ptr {place.text}")

    def length(self, array: Register) -> Register:
        """A buffer keeps its length, and worlds their number, in the cell before the first."""
        if array.shape:
            return records.length(self.b, array)
        if array.kind not in ("buffer", "worlds"):
            return number(self.module.state_size if array.kind == "state" else array.length)
        place = self.b.make("none", f"getelementptr i64, ptr {array.text}, i64 -1")
        return self.b.make("int", f"load i64, ptr {place.text}, !invariant.load !1")

    def get(self, kind: Kind, array: Register, index: ast.expr) -> Register:
        return self.b.make(kind, f"load {self.b.type(kind)}, {self.cell(array, index, kind)}")

    def place(self, node: ast.Subscript | ast.Attribute) -> tuple[Kind, str]:
        """What is assigned to: its kind, and its address as `cell` gives one."""
        b, holder = self.b, self.value(node.value)
        if isinstance(node, ast.Attribute):
            return records.cell(records.field(b, holder, node.attr), self.module.tag("buffer"))
        if holder.shape:
            return records.cell(records.item(b, holder, self.value(node.slice)), self.module.tag("buffer"))
        return "int", self.cell(holder, node.slice)

    def cell(self, array: Register, index: ast.expr, kind: Kind = "int") -> str:
        """The checked address of a value of this kind, as the tail of a load or a store."""
        b, first, width = self.b, index, {"set": self.module.words, "lanes": LANE_CELLS}.get(kind, 1)
        while isinstance(first, ast.BinOp) and isinstance(first.op, ast.Add | ast.Sub):
            first = first.left
        region = first.id if isinstance(first, ast.Name) and array.kind == "state" else ""
        start, size = self.module.regions.get(region, (0, -1))
        at = b.convert(self.value(index), "int")
        limit = primitives.binary(
            b, ast.Sub(), self.length(array) if size < 0 else number(size), number(width - 1)
        )
        limit = primitives.FUNCTIONS["max"](b, limit, number(0)) if width > 1 else limit
        b.guard_below(primitives.binary(b, ast.Sub(), at, number(start)), limit)
        tag = self.module.tag(region or "buffer") if size >= 0 or array.kind == "buffer" else ""
        place = b.make("none", f"getelementptr inbounds i64, ptr {array.text}, i64 {at.text}")
        return f"ptr {place.text}, align 8{tag}"

    def call(self, name: str, nodes: list[ast.expr]) -> Register:
        b = self.b
        match name, nodes:
            case "get_set" | "get_lanes", [array, index]:
                return self.get("set" if name == "get_set" else "lanes", self.value(array), index)
            case "put_set", [array, index, value]:
                cards = b.convert(self.value(value), "set")
                b.do(f"store {b.typed(cards)}, {self.cell(self.value(array), index, 'set')}")
                return number(0)
            case "attempt", [ast.Name(id=callee), *rest]:
                result, fault = self.invoke(callee, [self.value(node) for node in rest])
                return b.make(
                    "int", f"select i1 {b.convert(fault, 'bool').text}, i64 {NONE}, {b.typed(result)}"
                )
        args = [self.value(node) for node in nodes]
        if name == "tell" and self.module.constants["CAN_WATCH"]:
            return number(0)
        if name in primitives.FUNCTIONS:
            return primitives.FUNCTIONS[name](b, *args)
        if name == "len":
            return self.length(args[0])
        if name == "clear":
            return records.clear(b, args[0])
        if name == "fail":
            b.fault(primitives.binary(b, ast.Add(), args[0], number(self.line << LINE_SHIFT)).text)
            return number(0)
        if name == "copy_cells":
            return self.copy_cells(*args)
        function = self.module.functions[name]
        if function.expression is not None and len(self.inlined) < MAX_INLINING:
            given = zip(function.tree.args.args, self.passed(function, args), strict=True)
            self.inlined.append({param.arg: arg for param, arg in given})
            result = self.value(function.expression)
            self.inlined.pop()
            return b.convert(result, "set") if function.returns == "set" else result
        result, fault = self.invoke(name, args)
        failed, onward = b.block(), b.block()
        b.branch(fault, failed, onward, UNLIKELY)
        b.here = failed
        if self.line:
            unplaced = b.make("bool", f"icmp ult i64 {fault.text}, {1 << LINE_SHIFT}")
            line = b.make("int", f"select i1 {unplaced.text}, i64 {self.line << LINE_SHIFT}, i64 0")
            fault = b.make("int", f"or i64 {fault.text}, {line.text}")
        b.fault(fault.text)
        b.here = onward
        return result

    def passed(self, function: ParsedFunction, args: list[Register]) -> list[Register]:
        given = zip(args, function.params, function.annotations, strict=True)
        return [self.b.convert(arg, kind, self.module.shape(each)) for arg, kind, each in given]

    def invoke(self, name: str, args: list[Register]) -> tuple[Register, Register]:
        b, function = self.b, self.module.want(name)
        self.calls.append(name)
        given = ", ".join(map(b.typed, self.passed(function, args)))
        type = b.result_type(function.returns)
        pair = b.make("none", f"call fastcc {type} @game.{name}({given})").text
        kind: Kind = "int" if function.returns == "none" else function.returns
        result = b.make(kind, f"extractvalue {type} {pair}, 0", self.module.shape(function.tree.returns))
        return result, b.make("int", f"extractvalue {type} {pair}, 1")

    def copy_cells(
        self, to: Register, to_at: Register, source: Register, at: Register, count: Register
    ) -> Register:
        b, ends = self.b, []
        for array, start in ((to, to_at), (source, at)):
            room = primitives.binary(b, ast.Add(), self.length(array), number(1))
            b.guard_below(start, room)
            b.guard_below(count, primitives.binary(b, ast.Sub(), room, start))
            ends.append(b.make("none", f"getelementptr i64, ptr {array.text}, i64 {start.text}").text)
        size = primitives.binary(b, ast.Mult(), count, number(8))
        b.do(f"call void @llvm.memmove.p0.p0.i64(ptr {ends[0]}, ptr {ends[1]}, i64 {size.text}, i1 false)")
        return number(0)
