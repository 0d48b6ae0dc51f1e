"""Settles what a game's tables show, with a default for all that its files leave unsaid."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.compiled.showing import Asking, FigureInfo, Placing, Showing
from gamedef.definitions import model
from gamedef.definitions.types import NUMBER
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Apply,
    Assign,
    Call,
    Choice,
    Choose,
    Const,
    Expr,
    Function,
    GameVariable,
    Read,
    Return,
    statements,
)
from gamedef.lowering.builder import Unit
from gamedef.lowering.slots import ZoneInstance
from gamedef.source import limits
from gamedef.source.positions import Text


def showing(unit: Unit) -> Showing:
    program, secrecy = unit.program, unit.layout.secrecy
    written = [figure for module in program.definition.modules for figure in module.shows]
    first = len(program.questions) - len(written)
    score = Call(NUMBER, program.score.span, (), program.score)
    is_secret = secrecy.is_secret(score) or secrecy.tells_side(score)
    members = (program.members.get(stored) for stored in program.variables)
    numbered = [
        v for v, of in zip(program.variables, members, strict=True) for _ in (of.names if of else [0])
    ]
    logged = set(_logged(unit)) - secrecy.tell_sides
    return Showing(
        tuple(FigureInfo(each.name.value, each.per, n) for n, each in enumerate(written, first)),
        not is_secret and not isinstance(_only_result(program.score), Const),
        tuple(_placings(unit)),
        tuple(_askings(unit)),
        frozenset(n for n, stored in enumerate(numbered) if stored in logged),
        frozenset(each.name for each in program.variables if each.declared and each.declared.is_unshown),
    )


def _only_result(score: Function) -> Expr | None:
    """Its result, if it has but one."""
    results = [each.value for each in statements(score.body) if isinstance(each, Return)]
    return results[0] if len(results) == 1 else None


def _logged(unit: Unit) -> Iterator[GameVariable]:
    """Numbers that are added to or taken from. One of the table or the turn that moves by fixed steps only counts."""
    is_counter: dict[object, bool] = {}
    for statement in unit.program.statements(Assign):
        match statement:
            case Assign(
                target=Read(source=stored),
                value=Apply(op=ValueOp.ADD | ValueOp.SUBTRACT, args=(Read(source=read), step)),
            ) if read is stored:
                is_counter[stored] = is_counter.get(stored, True) and isinstance(step, Const)
    for each in (each for each in unit.program.variables if each.is_open_number):
        assert each.declared
        is_minor = each.declared.resets or (each.per == "game" and each not in unit.program.members)
        usual = each in is_counter and not (is_counter[each] and is_minor) and not each.declared.is_unshown
        if usual if each.declared.logged is None else each.declared.logged:
            yield each


def _placings(unit: Unit) -> Iterator[Placing]:
    instances, modules = unit.layout.slots.zones, unit.program.definition.modules
    home = {zone: module for module in modules for zone in module.zones}
    held = [z for z in home if z.seen_by in ("owner", "others") and not (_layout(z) or z.count or z.index)]
    hand = min(held, key=lambda zone: zone.name.value != "hand", default=None)

    def neighbour(of: ZoneInstance, name: Text | None) -> int | None:
        if name is None:
            return None
        zone = next(
            z
            for z in (*home[of.zone].zones, *modules[0].zones, *unit.program.zones)
            if z.name.value == name.value
        )
        return next(
            number
            for number, other in enumerate(instances)
            if other.zone is zone and other.owner in (None, of.owner) and other.member in (None, of.member)
        )

    for each in instances:
        zone = each.zone
        layout = "hand" if zone is hand else _layout(zone)
        if each.member and zone.keeps_facing and zone.ordered and not zone.per_player:
            layout = "column" if layout in ("", "spread") and zone.seen_by == "everyone" else layout
        stays = not zone.per_player or (bool(_layout(zone)) and not each.member)
        yield Placing(
            layout,
            zone.in_middle or not zone.per_player,
            neighbour(each, zone.under),
            neighbour(each, zone.beside),
            stays if zone.stays is None else zone.stays,
            zone.lingers,
            tuple(text.value for text in zone.sort),
            zone.help,
        )


def _layout(zone: model.Zone) -> str:
    return zone.layout or {None: "", 0: "pile", limits.CARDS: "spread"}.get(zone.row_length, "rows")


def _askings(unit: Unit) -> Iterator[Asking]:
    program = unit.program
    actions = {each.name.span: each for module in program.definition.modules for each in module.actions}
    holders: dict[Choice, model.Card | model.Group] = {
        statement.choice: function.holder
        for function in program.functions
        for statement in statements(function.body)
        if isinstance(statement, Choose) and function.holder
    }
    # An action's last parameter, if it is a subset, is asked for by a `choose` of its own.
    owners = {name.span: each for each in actions.values() for name, _ in each.choose}
    for choice in program.choices:
        action, holder = (actions if choice.do else owners).get(choice.span), holders.get(choice)
        yield Asking(
            unit.messages[choice.question][0]
            if choice.question and choice.question in unit.messages
            else None,
            {name.value: words.value for name, words in action.ask} if action else {},
            holder.name if holder else "",
            " ".join(holder.text.split()) if holder else "",
        )
