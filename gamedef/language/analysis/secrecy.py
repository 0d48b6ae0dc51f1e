"""Says what play must trace, to learn who may be told of it.

A *discreet* statement is one that can be kept from the players who are not in on its secret: a secret `choose`,
a `show` to some players, a move that chooses a place in a hidden pile, and the making of a lasting effect. Only what
can reach one is traced.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gamedef.language.analysis.dependence import (
    Dependence,
    deciding,
    holder_of,
    holders_in,
    is_constant,
    jumps,
    turns_down,
)
from gamedef.language.analysis.effects import inverse, reach
from gamedef.language.typed.operations import Command, ListOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Call,
    Choose,
    Discreet,
    Do,
    Expr,
    Function,
    GameVariable,
    Read,
    Say,
    Stmt,
    Template,
    expressions,
    parts,
    statements,
)


def destination(move: Do) -> Expr:
    return move.args[2 if move.command is Command.DRAW else 1]


class Secrecy(Dependence):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.discreet: set[Stmt] = set()
        self.placings: set[Stmt] = set()
        """The discreet moves whose end of the pile, or depth in it, may be a secret."""
        self.branches: dict[Stmt, list[object]] = {}
        """The conditions and loops to trace, each with the watched holders that it steers."""
        self.watched: dict[object, int] = {}
        """The holders whose outsiders are kept, numbered."""
        self._find_discreet()
        self._find_watched()
        self.tell_sides = set(self._variables_of_secret_sides())
        """Open variables that each side has, where which one changed would tell a player's secret side."""
        self.tells_side = self._spread(lambda expr: holder_of(expr) in self.tell_sides, self._is_formula)
        self.in_menus = {each for c in program.choices for each in (c.label, *(why for _, why in c.rules))}
        """The messages that a player reads while deciding, and so before anything is revealed."""
        self._told_in_play = set(self._messages())

    def veiled_in(self, message: Template) -> list[Expr]:
        """The values that some players may have to be kept from."""

        def is_kept(value: Expr) -> bool:
            may_peek = message in self.in_menus and not value.type.holds_cards and self._looks(value)
            return may_peek or self.is_veiled(value) or self.tells_side(value)

        if isinstance(message, Discreet):
            return list(message.values)
        return list(filter(is_kept, message.values)) if message in self._told_in_play else []

    def watched_in(self, exprs: Iterable[Expr]) -> list[int]:
        """A result is traced before the calls in it are made, so their own results count as well."""
        found, pending = dict[object, int](), list(holders_in(exprs))
        while pending:
            if (holder := pending.pop()) in self.watched and holder not in found:
                found[holder] = self.watched[holder]
                if isinstance(holder, Function):
                    pending += (each for each in self._mentions[holder] if isinstance(each, Function))
        return sorted(found.values())

    def _find_discreet(self) -> None:
        for body in self._bodies.values():
            moves = [each for each in body if isinstance(each, Do) and self._lands_in_pile(each)]
            # `if ...: move c to deck` is half of a choice only where another line puts a card elsewhere in it.
            if any(each.command is Command.INSERT or is_constant(each.args[-1], 1) for each in moves):
                self.placings.update(moves)
            self.discreet.update(filter(self._is_discreet, body))

    def _lands_in_pile(self, move: Do) -> bool:
        is_move = move.command in (Command.MOVE, Command.DRAW, Command.INSERT)
        return is_move and (self._is_piled(destination(move)) or turns_down(move))

    def _is_discreet(self, statement: Stmt) -> bool:
        match statement:
            case Choose(choice=choice):
                return choice.secret
            case Do(command=Command.SHOW, args=(_, audience)):
                return not audience.is_op(ListOp.PLAYERS)
            case Do(command=Command.MAKE_EFFECT):
                return True
            case Do() if statement in self.placings:
                return True
            case Do(command=Command.MOVE, args=(cards, *_)):
                return (self._lands_in_pile(statement) or self._is_piled(cards)) and self.is_secret(cards)
            case Do(command=Command.INSERT | Command.SWAP, args=args):
                return any(map(self._is_piled, args)) and any(map(self.is_secret, args))
        return False

    def _find_watched(self) -> None:
        on_path = {e for e in self.discreet if e in self.placings or not _only_picks(e)}
        holding = [f for f, body in self._bodies.items() if f.is_discreet or not on_path.isdisjoint(body)]
        leading = reach(holding, inverse(self._program.effects.calls))

        def leads_on(block: Block) -> bool:
            calls = (each.target for each in expressions(block) if isinstance(each, Call))
            return not on_path.isdisjoint(statements(block)) or not leading.isdisjoint(calls)

        secret = {
            each: function
            for function, body in self._bodies.items()
            for each in body
            if each in self._steers and (isinstance(each, Choose) or any(map(self.is_secret, deciding(each))))
        }
        traced = [e for e, f in secret.items() if f in leading and leads_on(f.body if jumps(e) else (e,))]
        needs: dict[object, list[object]] = defaultdict(list)
        for holder in self._secret:
            needs[holder] += self._mentions.get(holder, ())
        for statement in secret:
            needs[statement] += holders_in(deciding(statement))
            for holder in self._steers[statement]:
                needs[holder].append(statement)
        start = [*traced, *holders_in(expr for each in self.discreet for expr in parts(each)[0])]
        start += holders_in(
            v for each in self._program.choices if each.question for v in each.question.values
        )
        needed = reach(start, needs)
        self.watched = {holder: n for n, holder in enumerate(self._in_order(needed & self._secret))}
        self.branches = {e: [h for h in self._steers[e] if h in self.watched] for e in secret if e in needed}

    def _in_order(self, holders: set[object]) -> list[object]:
        """As they are written, so that a game always compiles to the same code."""
        chosen = (v for e in self._steers if isinstance(e, Choose) for v in (e.variable, e.together))
        return [holder for holder in dict.fromkeys([*self._sources, *chosen]) if holder in holders]

    def _messages(self) -> Iterator[Template]:
        """What `score` says is told only at the end, when nothing is hidden."""
        for function in self._program.functions:
            if (
                function in self._changes
                or function.role not in ("rule", "check")
                or not function.must_be_pure
            ):
                yield from (each.template for each in statements(function.body) if isinstance(each, Say))
        yield from self.in_menus

    def _variables_of_secret_sides(self) -> Iterator[GameVariable]:
        side, members = self._program.side, self._program.members
        for statement in (each for body in self._bodies.values() for each in body if side):
            match statement:
                case Assign(target=Read(source=GameVariable() as stored, args=(*_, index))) if (
                    side and stored in members and members[stored].index == side.returns
                ):
                    yield from [stored] if self.is_secret(index) else ()


def _only_picks(statement: Stmt) -> bool:
    """Everyone sees that it runs, so only which cards it takes can be a secret."""
    return isinstance(statement, Do) and statement.command not in (Command.SHOW, Command.MAKE_EFFECT)
