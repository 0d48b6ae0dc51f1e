"""Writes a lowered game's `Manifest`."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.compiled import manifest as m
from gamedef.definitions import model
from gamedef.definitions.naming import card_path
from gamedef.definitions.option_text import with_reminders
from gamedef.definitions.types import NOTHING
from gamedef.ir.printer import Listing
from gamedef.language.checking.declarations import define_name
from gamedef.language.checking.pieces import Rolled
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Choice,
    Expr,
    Function,
    GameVariable,
    Question,
    Template,
    expressions,
)
from gamedef.lowering.builder import Unit
from gamedef.lowering.describing.showing import showing
from gamedef.lowering.describing.side_sources import side_sources
from gamedef.lowering.slots import ZoneInstance, copies
from gamedef.source.positions import SourceFile, Span, Text


def describe(unit: Unit, listing: Listing) -> m.Manifest:
    return _Describer(unit).manifest(listing)


class _Describer:
    def __init__(self, unit: Unit) -> None:
        self.unit, self.program, self.layout = unit, unit.program, unit.layout
        self.slots, self.definition = unit.layout.slots, unit.program.definition
        self.files: dict[SourceFile, int] = {}
        self.home: dict[object, str] = {
            declared: module.name
            for module in self.definition.modules
            for declared in (*module.zones, *module.variables)
        }

    def place(self, span: Span) -> m.Place:
        return self.files.setdefault(span.file, len(self.files)), span.start, span.end

    def manifest(self, listing: Listing) -> m.Manifest:
        unit, program, slots, definition = self.unit, self.program, self.slots, self.definition
        reasons = {why for choice in program.choices for _, why in choice.rules}
        defines = {each.name: each for each in reversed(program.functions) if each.role == "define"}
        own = (defines[define_name(define).value] for define in definition.modules[0].defines)
        return m.Manifest(
            module=definition.name,
            players=slots.players,
            place=self.place(definition.span),
            kinds=(
                *(self.kind(card, None) for card in definition.cards),
                *(self.kind(card, group) for group in slots.pool for card in group.cards),
            ),
            loose=tuple(slots.kind_number[card] for card in slots.loose),
            pool=tuple(
                self.group(group, n) for n, family in enumerate(definition.families) for group in family.pool
            ),
            families=tuple(self.family(family, n) for n, family in enumerate(definition.families)),
            positions=tuple(slots.positions),
            slots=slots.count,
            zones=tuple(map(self.zone, slots.zones)),
            zone_order=tuple(
                n for zone in program.zones[1:] for n, z in enumerate(slots.zones) if z.zone is zone
            ),
            out_of_play=slots.zone_number[program.zones[0]],
            variables=tuple(each for stored in program.variables for each in self.variables(stored)),
            sides=tuple(side.name.value for side in definition.sides),
            side_sources=tuple(side_sources(unit)),
            has_score=definition.score is not None,
            has_wins=definition.wins is not None,
            field_types={field.name: field.type for field in program.fields},
            texts=tuple(program.labels),
            choices=tuple(map(self.choice, program.choices)),
            messages=tuple(self.message(t, told, t in reasons) for t, (_, told) in unit.messages.items()),
            scripts=tuple(
                m.ScriptInfo(each.name, each.role, self.place(each.span))
                if isinstance(each, Function)
                else m.ScriptInfo(each.name, "wiring", self.place(definition.span))
                for each in unit.scripts
            ),
            defines=tuple(
                m.DefineInfo(each.name, tuple(p.name for p in each.params[1:]), each.returns != NOTHING)
                for each in own
            ),
            strategies=tuple(self.strategy(name, scores) for name, scores in program.strategies.items()),
            checks=tuple(self.place(check.span) for check in program.checks),
            questions=len(program.questions),
            mutable=tuple(n for n, each in enumerate((*slots.kinds, *slots.pool)) if each in unit.mutable),
            price=self.layout.prices.fields,
            priced_choices=tuple(
                sorted((program.choices.index(each), at) for each, at in self.layout.prices.choices.items())
            ),
            showing=showing(unit),
            uses_facing=self.layout.uses_facing,
            uses_elimination=bool(self.layout.constants["USES_ELIMINATION"]),
            offsets=self.layout.regions,
            lines=tuple(self.place(span) if span else None for _, span in listing),
            files=tuple(self.files),
        )

    def message(self, template: Template, told: tuple[Expr, ...], is_reason: bool) -> m.Message:
        is_named, veiled = self.program.provenance.is_named, self.layout.secrecy.veiled_in(template)
        return m.Message(
            tuple(part if isinstance(part, str) else None for part in template.parts),
            tuple(m.Told("", each.type, not is_named(each), each in veiled) for each in told),
            is_reason,
            isinstance(template, Rolled),
            isinstance(template, Question),
        )

    def kind(self, card: model.Card, group: model.Group | None) -> m.KindInfo:
        fields = {name: v for name, v in card.fields.items() if v is not None and not isinstance(v, Text)}
        number, path = self.slots.group_number[group] if group else None, card_path(group, card)
        place = self.place(card.span)
        return m.KindInfo(
            card.name, number, card.module, path, with_reminders(card), card.back, fields, place, card.faces
        )

    def group(self, group: model.Group, family: int) -> m.GroupInfo:
        kinds = tuple(self.slots.kind_number[card] for card in copies(group.cards))
        return m.GroupInfo(group.name, family, group.module, kinds, self.place(group.span))

    def family(self, family: model.Family, number: int) -> m.FamilyInfo:
        positions = tuple(range(*self.slots.family_start[number : number + 2]))
        pool = tuple(self.slots.group_number[group] for group in family.pool)
        return m.FamilyInfo(family.each.value, family.is_drawn, pool, positions)

    def zone(self, instance: ZoneInstance) -> m.ZoneInfo:
        zone = instance.zone
        return m.ZoneInfo(
            name=_member_name(zone.name.value, instance.member),
            owner=instance.owner,
            ordered=zone.ordered,
            seen_by=zone.seen_by,
            module=self.home.get(zone, ""),
            family=zone.name.value,
            keeps_facing=zone.keeps_facing,
            row_length=zone.row_length,
            member=instance.member or "",
        )

    def variables(self, stored: GameVariable) -> Iterator[m.VariableInfo]:
        members = self.program.members.get(stored)
        is_set_by_rules = stored.assigned and stored.name not in ("turn", "next_turn")
        for number, member in enumerate(members.names if members else [None]):
            yield m.VariableInfo(
                name=_member_name(stored.name, member),
                type=stored.type,
                per=stored.per,
                seen_by=stored.seen_by,
                min=stored.min,
                max=stored.max,
                module=self.home.get(stored.declared, ""),
                is_shown=stored.declared is not None or is_set_by_rules,
                by_place=stored in self.program.provenance.placed,
                tells_side=stored in self.layout.secrecy.tell_sides,
                cell=self.layout.cell_of(stored, number * self.layout.owners(stored)),
                width=self.layout.width_of(stored),
                family=stored.name,
                member=member or "",
                starts_as_none=stored.default == (m.NONE,),
            )

    def choice(self, choice: Choice) -> m.ChoiceInfo:
        params = tuple(m.Told(p.name, p.type, p in self.program.provenance.placed) for p in choice.params)
        label = self.unit.messages[choice.label][0]
        return m.ChoiceInfo(
            choice.name,
            params,
            choice.do is not None,
            choice.secret,
            choice.together,
            label,
            self.place(choice.span),
        )

    def strategy(self, name: str, scores: dict[Choice, Function]) -> m.StrategyInfo:
        held = (expr for function in scores.values() for expr in expressions(function.body))
        asks_chance = any(expr.is_op(ValueOp.CHANCE) for expr in held)
        return m.StrategyInfo(name, tuple(map(self.program.choices.index, scores)), asks_chance)


def _member_name(name: str, member: str | None) -> str:
    """`column 3`, or `red trek`. A declared name has no space in it, so none of these can be taken."""
    if member is None:
        return name
    return f"{name} {member}" if member.isdecimal() else f"{member} {name}"
