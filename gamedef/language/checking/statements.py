"""Checks statements: a script's syntax in, a block of the typed tree out."""

from __future__ import annotations

import re
from functools import partial

from msgspec.structs import replace

from gamedef.definitions.types import (
    ABSENT,
    CARD,
    CARDS,
    ERROR,
    NOTHING,
    NUMBER,
    NUMBERS,
    PLAYER,
    PLAYERS,
    SCRIPT,
    TRUTH,
    ZONE,
    Type,
    common,
    list_of,
)
from gamedef.kernel.subset.constants import AS_USUAL, TURNED_DOWN, TURNED_UP
from gamedef.language.checking import choosing, lookup, modes
from gamedef.language.checking.conversions import as_list, as_value, as_verdict, convert
from gamedef.language.checking.creating import create, some_named
from gamedef.language.checking.expressions import (
    arithmetic,
    check,
    expect,
    filtered,
    loop,
    script_call,
    template,
)
from gamedef.language.checking.names import Scope
from gamedef.language.checking.pieces import roll
from gamedef.language.checking.postponed import makes_effects, postpone
from gamedef.language.checking.ranges import range_ends
from gamedef.language.checking.silence import silence, to_be_silenced
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import COMMANDS, Command, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Act,
    Assign,
    Block,
    Call,
    Choose,
    Do,
    Evaluate,
    Expr,
    For,
    Function,
    GameVariable,
    If,
    Let,
    Local,
    Question,
    Read,
    Return,
    Say,
    Stmt,
    Turns,
    Variable,
    While,
    apply,
    const,
    local,
    mentions,
    plain_choice,
    walk,
)
from gamedef.source.diagnostics import rewrite
from gamedef.source.positions import Span

_DECLARED = re.compile(r"(\w+)(?:\s+as\s[\w ]+)?\s*=(?!=)")


def script(scope: Scope, node: Node) -> Block:
    """A function's whole script. A lone expression is its value."""
    assert scope.function is not None
    function = scope.function
    if function in scope.names.unfinished and _is_partly_read(node):
        function.returns = ERROR
    lone = len(node.children) == 1 and node.children[0].kind == "evaluate"
    if not lone or function.returns == NOTHING:
        body = block(scope, node)
        if function.returns not in (NOTHING, ERROR) and not _returns(body) and not _is_partly_read(node):
            hint = "End it with `return` and a value."
            last = node.children[-1].span if node.children else function.span
            scope.names.mistake(
                "missing-return", f"`{function.name}` can end without giving a value.", last, hint
            )
        return body
    value = check(scope, node.children[0].children[0], function.returns)
    if value.type == NOTHING and function in scope.names.unfinished and function not in scope.names.guessed:
        function.returns = NOTHING
        return (Evaluate(value.span, value),)
    return (Return(value.span, _result(scope, function, value)),)


def _is_partly_read(node: Node) -> bool:
    return node.kind == "unreadable" or any(map(_is_partly_read, node.children))


def gives_value(node: Node) -> bool:
    if node.kind == "unreadable":
        return True
    if node.kind == "script" and len(node.children) == 1 and node.children[0].kind == "evaluate":
        return True
    return bool(node.children) if node.kind == "return" else any(map(gives_value, node.children))


def _returns(body: Block) -> bool:
    match body[-1:]:
        case (Return() | Do(command=Command.END),):
            return True
        case (
            If(body=first, otherwise=second) | Choose(body=first, otherwise=tuple() as second, together=None),
        ):
            return _returns(first) and _returns(second)
    return False


def _result(scope: Scope, function: Function, value: Expr) -> Expr:
    """A `define` that doesn't declare its type takes it from the values that it returns."""
    value = as_value(scope.names, value)
    if (function.role, function.name) == ("rule", "wins"):
        return as_verdict(scope.names, value)
    if function in scope.names.unfinished and function not in scope.names.guessed:
        open_type = function.returns in (ABSENT, list_of(ABSENT))
        if function.returns == ABSENT or (open_type and common(function.returns, value.type)):
            function.returns = common(function.returns, value.type) or value.type
    return convert(scope.names, value, function.returns)


def block(scope: Scope, node: Node) -> Block:
    inner = scope.inside()
    return tuple(statement for child in node.children for statement in _statement(inner, child))


def _statement(scope: Scope, node: Node) -> Block:
    if node.kind == "turns":
        return _turns(scope, node)
    if node.kind == "create":
        return create(scope, node)
    if node.kind == "run_as":
        return _run_as(scope, node)
    if node.kind == "roll":
        return roll(scope.names, expect(scope, node.children[0], CARDS), node.span)
    if cards := to_be_silenced(scope, node):
        return silence(scope.names, expect(scope, cards, CARDS), node.span)
    if node.kind == "at_once" or makes_effects(node):
        return postpone(scope, node)
    if node.kind != "proceed":
        return _after_ending_turn(scope, _single(scope, node))
    if scope.proceed is None:
        hint = "It carries on with what an `instead_of` ability replaced."
        scope.names.mistake("misplaced", "There is nothing to `proceed` with here.", node.span, hint)
        return ()
    return *block(scope, node), *scope.proceed(node.span)


def _run_as(scope: Scope, node: Node) -> Block:
    """Nobody does nothing, so `me` is never `none`."""
    me, player = Variable("me", PLAYER, span := node.children[0].span), _who(scope, node)
    body = block(replace(scope, me=me, has_me=True), node.children[1])
    return Let(span, me, player), If(span, apply(ValueOp.PRESENT, TRUTH, span, local(me)), body)


def _after_ending_turn(scope: Scope, statement: Stmt) -> Block:
    """The statement, and first whatever must end a turn that it leaves."""
    match statement:
        case Do(command=Command.BREAK | Command.CONTINUE):
            return (*scope.ending_pass, statement)
        case Return(value=Expr() as value) if scope.ending_all and value.type not in (ERROR, ABSENT):
            result = Variable("", value.type, value.span)
            return (Let(value.span, result, value), *scope.ending_all, Return(statement.span, local(result)))
        case Return():
            return (*scope.ending_all, statement)
    return (statement,)


def _single(scope: Scope, node: Node) -> Stmt:
    names, span, children = scope.names, node.span, node.children
    match node.kind:
        case "unreadable":
            # Its mistake is reported; what it may have declared must not bring more.
            for name in _DECLARED.findall(node.source.partition("\n")[0]):
                if not names.find(name, scope.module):
                    scope.variables.setdefault(name, Variable(name, ERROR, span, assignable=True))
            return Evaluate(span, const(ERROR, span, 0))
        case "let":
            return _let(scope, node)
        case "assign":
            return _assign(scope, node)
        case "evaluate":
            return _evaluate(scope, node)
        case "return":
            return _return(scope, node)
        case "break" | "continue":
            if not scope.in_loop:
                hint = "To leave a script early, write `return`."
                names.mistake("misplaced", f"`{node.kind}` is not inside a loop.", span, hint)
            return Do(span, COMMANDS[node.kind])
        case "say":
            return Say(span, template(scope, children[0].unquoted()))
        case "run":
            return _run(scope, node)
        case "if":
            return _if(scope, [node, *node.parts("elif")], node.part("else"))
        case "for":
            variable, items = loop(scope, children[0])
            return For(span, variable, items, block(scope.inside(variable, loop=True), children[1]))
        case "while":
            return While(span, expect(scope, children[0], TRUTH), block(scope.inside(loop=True), children[1]))
        case "repeat":
            times = apply(
                ListOp.RANGE, NUMBERS, span, const(NUMBER, span, 1), expect(scope, children[0], NUMBER)
            )
            return For(span, Variable("", NUMBER, span), times, block(scope.inside(loop=True), children[1]))
        case "insert":
            return _insert(scope, node)
        case "choose":
            return _choose(scope, node)
        case "act":
            return _act(scope, node, None)
        case "act_else":
            return _act(scope, children[0], block(scope, children[1]))
    return _command(scope, node)


def _evaluate(scope: Scope, node: Node) -> Stmt:
    names, span = scope.names, node.span
    value = check(scope, node.children[0])
    acts = isinstance(value, Call) or value.is_op(ValueOp.ANNOUNCE)
    if not acts and value.type != ERROR:
        hint = "To set a variable use `=`; to give a value write `return` before it."
        if value.type == SCRIPT:
            hint = rewrite(f"Write `run {node.source}` to run it.", span, f"run {span.source}")
        names.mistake("no-effect", "This line works out a value and does nothing with it.", span, hint)
    return Evaluate(span, value)


def _run(scope: Scope, node: Node) -> Stmt:
    called = node.children[-1]
    target, *args = called.children if called.kind == "call" else (called,)
    if target.kind != "attribute":
        message = "`run` needs a script field."
        hint = "Write `run card.effect`. A procedure runs by its name alone."
        return Evaluate(node.span, scope.names.mistake("not-callable", message, target.span, hint))
    me = _who(scope, node) if node.part("who") else None
    return Evaluate(node.span, script_call(scope, target, args, node, me))


def _insert(scope: Scope, node: Node) -> Stmt:
    span = node.span
    # Where nobody is named and it is nobody's turn, no player sees where a secret card goes.
    knowers: list[Expr] = [_who(scope, node)] if node.part("who") or scope.has_me else []
    seen_by = apply(ListOp.PLAYERS, PLAYERS, span)
    if "secretly" in node.words:
        seen_by = apply(ListOp.LITERAL, PLAYERS, span, *knowers)
    placed = map(partial(expect, scope), node.children[-3:], (CARD, ZONE, NUMBER))
    return Do(span, Command.INSERT, (*placed, seen_by))


def _command(scope: Scope, node: Node) -> Stmt:
    """A statement that only takes values, of the types that its record lists."""
    command, span = COMMANDS[node.kind], node.span
    types = (type for type in command.record.takes.values() if isinstance(type, Type))
    values = [
        some_named(scope, child) if child.kind == "some" else expect(scope, child, type)
        for child, type in zip(node.children, types, strict=False)
    ]
    if command in (Command.MOVE, Command.DRAW):
        facing = node.part("facing")
        side = AS_USUAL if facing is None else TURNED_UP if "up" in facing.words else TURNED_DOWN
        values += [const(NUMBER, span, side), const(TRUTH, span, "under" in node.words)]
    return Do(span, command, tuple(values))


def _let(scope: Scope, node: Node) -> Stmt:
    name = node.children[0]
    if annotation := node.part("annotation"):
        type = scope.names.type_from(annotation.children[0])
        value = expect(scope, node.children[-1], type)
    else:
        value = as_value(scope.names, check(scope, node.children[-1]))
        type = value.type
        if type in (ABSENT, list_of(ABSENT)):
            hint = (
                f"Write `let {name.source} as {'cards' if type.is_list else 'card'} = ...`, or another type."
            )
            type = scope.names.mistake(
                "missing-type", f"What will `{name.source}` hold?", name.span, hint
            ).type
    variable = Variable(name.source, type, name.span, assignable=True)
    scope.variables[name.source] = variable
    return Let(node.span, variable, value)


def _assign(scope: Scope, node: Node) -> Stmt:
    left, right = node.children
    name = left.source
    if left.kind == "name" and name not in scope.variables and not scope.names.find(name, scope.module):
        hint = f"Start a new one with `let {name} = ...`, or declare it under `variables`."
        if node.words[0] == "=":
            hint = rewrite(hint, left.span, f"let {name}")
        known = [*scope.variables, *scope.names.visible(scope.module)]
        target = scope.names.unknown(f"There is no variable called `{name}`.", name, left.span, known, hint)
        scope.variables[name] = Variable(name, ERROR, left.span, assignable=True)
    else:
        target = check(scope, left)
    if node.words[0] == "=":
        value = expect(scope, right, target.type)
    else:
        value = convert(scope.names, arithmetic(scope, node.words[0][:-1], target, right, node), target.type)
    match target:
        case Local(variable=variable) if variable.assignable:
            variable.assigned = True
            return Assign(node.span, target, value)
        case Read(source=GameVariable() as stored) if stored is not scope.names.built_in["turn"]:
            stored.assigned = True
            scope.names.assigners[statement := Assign(node.span, target, value)] = scope.me
            return statement
    if target.type != ERROR:
        hint = "Only a `let` or something under `variables` can be set. Cards change with `move` and `flip`."
        scope.names.mistake("read-only", f"`{name}` can't be changed.", left.span, hint)
    return Evaluate(node.span, value)


def _return(scope: Scope, node: Node) -> Stmt:
    function = scope.function
    assert function is not None
    if function.returns != ERROR and bool(node.children) == (function.returns == NOTHING):
        problem = "gives no value" if node.children else "must give a value"
        hint = "Write `return` alone." if node.children else "Write the value after `return`."
        scope.names.mistake("wrong-type", f"`{function.name}` {problem}.", node.span, hint)
    elif node.children:
        return Return(node.span, _result(scope, function, check(scope, node.children[0], function.returns)))
    return Return(node.span, None)


def _if(scope: Scope, branches: list[Node], last: Node | None) -> Stmt:
    if len(branches) > 30:
        hint = "Give the cards a field for this, or split it between two `define`s."
        scope.names.mistake("too-complex", "This `if` has more than 30 branches.", branches[30].span, hint)
        del branches[30:]
    tests = [(expect(scope, b.children[0], TRUTH), block(scope, b.children[1])) for b in branches]
    chain = block(scope, last.children[0]) if last else ()
    for condition, body in reversed(tests):
        chain = (If(condition.span, condition, body, chain),)
    return chain[0]


def _who(scope: Scope, node: Node) -> Expr:
    if who := node.part("who"):
        return expect(scope, who.children[0], PLAYER)
    return lookup.who_am_i(scope, node.text.at(node.start, node.start + 1))


def _turns(scope: Scope, node: Node) -> Block:
    names, first, until = scope.names, node.part("first"), node.part("until")
    span = node.text.at(node.start, node.children[-1].start)
    start = expect(scope, first.children[0], PLAYER) if first else const(PLAYER, span, 0)
    me, is_inner, turn = Variable("me", PLAYER, span), Variable("", TRUTH, span), names.built_in["turn"]
    assert isinstance(turn, GameVariable)

    def around(*stages: str) -> Block:
        procedures = (names.around_turn[stage] for stage in stages if stage in names.around_turn)
        calls = tuple(Evaluate(span, Call(NOTHING, span, (local(me),), each)) for each in procedures)
        return (If(span, local(is_inner), (), calls),) if calls else ()

    ending = around("after", "resets", "ends")
    inner = replace(
        scope.inside(loop=True), me=me, has_me=True, ending_pass=ending, ending_all=ending + scope.ending_all
    )
    test = expect(inner, until.children[0], TRUTH) if until else None
    turns = Turns(
        span, me, start, test, (*around("begins", "before"), *block(inner, node.children[-1]), *ending)
    )
    if not names.around_turn:
        return (turns,)
    return Let(span, is_inner, apply(ValueOp.PRESENT, TRUTH, span, Read(PLAYER, span, (), turn))), turns


def _choose(scope: Scope, node: Node) -> Stmt:
    names, who, alias = scope.names, node.part("who"), node.part("alias")
    header = node.part("loop") or node.parts("modes")[0]
    end = header.end if header.kind == "loop" else header.start + len(modes.NAME)
    span, chooser, outer = node.text.at(node.start, end), None, scope
    if who and "together" in node.words:
        player = expect(scope, who.children[0], PLAYERS)
        chooser = Variable(alias.children[0].source if alias else "it", PLAYER, who.span)
        scope = scope.inside(chooser) if alias else replace(scope.inside(chooser), me=chooser, has_me=True)
    else:
        player = _who(scope, node)
    if node.part("amount"):
        offer = _several(scope, node, span)
    elif header.kind == "modes":
        offer = modes.offer(scope, header, span)
    else:
        offer = choosing.offer_of(*loop(scope, header, or_subsets=True))
    choosing.require_some(names, offer.options, offer.options.span)
    secret = "secretly" in node.words or chooser is not None
    made = choosing.choose(names, span, player, offer, secret=secret, may="may" in node.words)
    if (asked := node.part("question") or header.part("question")) and not names.definition.is_unworded:
        words = template(scope, asked.children[0].unquoted())
        made.choice.question = Question(words.parts, words.span)
    made.choice.together = made.decline.together = chooser is not None
    if header.kind == "modes":
        body = modes.branches(scope, header, offer.variable, block)
    else:
        body = block(scope.inside(offer.variable), node.parts("block")[0])
    last = node.part("else")
    otherwise = block(scope, last.children[0]) if last else None
    made = replace(made, body=body, otherwise=otherwise, together=chooser)
    if who and chooser and not alias and outer.has_me:
        choosing.refuse_doubtful_me(outer, made, who.source)
    return made


def _several(scope: Scope, node: Node, span: Span) -> choosing.Offer:
    """The name stands for what has been chosen so far, so each item is tested as `it`."""
    header, written = node.parts("loop")[0], node.parts("amount")[0].children[0]
    amount = tuple(expect(scope, end, NUMBER) for end in range_ends(scope.names, written))
    name, options = header.children[0], as_list(scope.names, check(scope, header.children[1]))
    variable = Variable(name.source, options.type, name.span)
    each = Variable("it", options.type.item, name.span)
    if condition := header.part("filter"):
        options = filtered(scope.inside(variable), options, each, condition, header)
    if node.part("fewer") or any(expr.type == ERROR for expr in walk(options, *amount)):
        return choosing.Offer(variable, options, amount)
    if condition and mentions(options, variable) and not mentions(options, each):
        message = f"This `where` tests only what is in `{name.source}` so far, which at first is nothing."
        hint = "To go on picking for as long as it holds, put `, or as many as possible` before the colon."
        if options.type == CARDS:
            whole = (
                f"{name.source} in subsets({header.children[1].source}, {written.source}) {condition.source}"
            )
            hint = f"To test the whole set, write `choose {whole}:`. {hint}"
        scope.names.mistake("partial-choice", message, span, hint)
    return choosing.in_full(scope, variable, options, amount)


def _act(scope: Scope, node: Node, otherwise: Block | None) -> Stmt:
    player = _who(scope, node)
    written = [node.text.part(name.start, name.end) for name in node.parts("name")]
    actions = [action for name in written for action in scope.names.actions_named(name, scope.module)]
    decline = plain_choice("pass", node.span) if "may" in node.words else None
    if decline:
        scope.names.choices.append(decline)
    return Act(node.span, player, tuple(dict.fromkeys(actions)), decline, otherwise)
