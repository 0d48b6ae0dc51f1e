"""Reads what a game or a pack declares besides its cards: zones, variables, actions and the like."""

from __future__ import annotations

import re
from itertools import chain, repeat
from typing import Literal, cast

from gamedef.definitions.model import (
    Ability,
    Action,
    Check,
    DeclaredVariable,
    Define,
    Figure,
    Module,
    Option,
    Rule,
    SeenBy,
    Side,
    Strategy,
    Timing,
    Zone,
)
from gamedef.definitions.sections.fields import declared_name, read_field
from gamedef.definitions.sections.phrases import read_phrases
from gamedef.source import limits
from gamedef.source.diagnostics import Report, did_you_mean, nearest, suggest
from gamedef.source.nodes import (
    Entry,
    MapNode,
    Node,
    as_map,
    fold_key,
    listed,
    quoted,
    stripped,
    text_in,
)
from gamedef.source.positions import Span, Text

_TIMINGS: tuple[Timing, ...] = ("before", "after", "instead_of", "modify")
_SHOWN_FOR: tuple[Literal["table", "player", "card"], ...] = ("table", "player", "card")
_RESETS = ("turn", "zone")


def read_module(name: str, span: Span, root: MapNode, report: Report) -> Module:
    """Everything but the tests, which need the whole table to be known."""

    def section(key: str) -> list[Entry]:
        return list(root.map(key).entries.values())

    options = (read_field(entry, "option", report) for entry in section("options"))
    return Module(
        name=name,
        span=span,
        options=tuple(Option(field, field.default) for field in options if field),
        zones=tuple(_zone(entry, report) for entry in section("zones")),
        variables=tuple(filter(None, (_variable(entry, report) for entry in section("variables")))),
        defines=tuple(Define(*pair) for pair in _scripts(root.map("define"))),
        actions=tuple(_action(entry, report) for entry in section("actions")),
        abilities=read_abilities(root, name, report),
        checks=tuple(filter(None, map(_check, root.maps("checks")))),
        strategies=tuple(_strategy(entry, report) for entry in section("strategies")),
        phrases=read_phrases(root),
        shows=tuple(
            Figure(per, *pair) for per in _SHOWN_FOR for pair in _scripts(root.map("shows").map(per))
        ),
    )


def read_abilities(
    owner: MapNode, module: str, report: Report, *, on_card: bool = False
) -> tuple[Ability, ...]:
    """One that hooks several things is read as one for each, with the same script."""
    return tuple(each for spec in owner.maps("abilities") for each in _ability(spec, module, on_card, report))


def read_outcome(root: MapNode, report: Report) -> tuple[Text | None, tuple[Side, ...], Text | None]:
    """A game's `score`, `sides` and `wins`."""
    if "score" not in root and "wins" not in root and not root.doubtful:
        hint = "Add `score:`, the score of `me` at the end; or `wins:`, whether `me` has won."
        report.error(
            "missing-key", "A game file needs `score`.", next(iter(root.entries.values())).key.span, hint
        )
    sides = tuple(
        Side(declared_name(name, report), condition) for name, condition in _scripts(root.map("sides"))
    )
    return root.text("score"), sides, root.text("wins")


def _ability(spec: MapNode, module: str, on_card: bool, report: Report) -> list[Ability]:
    timings = [timing for timing in _TIMINGS if timing in spec]
    if not timings:
        hint = f"Add one of {listed(_TIMINGS)}, with the name of an action or definition."
        if not spec.doubtful:
            report.error("bad-ability", "This ability does not say what it changes.", spec.span, hint)
        return []
    timing = timings[0]
    body, other = ("to", "do") if timing == "modify" else ("do", "to")
    placed = [key for key in ("in", "was_in") if key in spec]
    only_orders = "ordered_by" in spec and body not in spec
    if len(timings) > 1:
        message = f"An ability cannot have both `{timing}` and `{timings[1]}`."
        report.error("bad-ability", message, spec.entries[timings[1]].key.span, "Write two abilities.")
    elif other in spec:
        message = f"`{timing}` goes with `{body}`, not `{other}`."
        hint = "`modify` gives a new value with `to`; the others run a script with `do`."
        report.error("bad-ability", message, spec.entries[other].key.span, hint)
    elif timing == "modify" and (keys := [key for key in ("was_in", "once", "ordered_by") if key in spec]):
        message = f"`{keys[0]}` needs an event, and `modify` has none."
        hint = (
            "It goes with `before`, `after` or `instead_of`. A card's `modify` works while it is `in` a zone."
        )
        report.error("bad-ability", message, spec.entries[keys[0]].key.span, hint)
    elif body not in spec and not only_orders and not spec.doubtful:
        span = spec.entries[timing].key.span
        report.error("missing-key", f"An ability with `{timing}` needs `{body}`.", span, f"Add `{body}:`.")
    elif on_card and not any(map(spec.each, placed)) and not spec.doubtful:
        hint = "Add `in:` with the zone that the card must be in, or a list of zones."
        report.error("bad-ability", "A card's ability must say where it works.", spec.span, hint)
    elif placed and not on_card:
        hint = "Remove it, or move the ability to a card. Use `if` for other conditions."
        message = f"Only a card's ability has `{placed[0]}`."
        report.error("bad-ability", message, spec.entries[placed[0]].key.span, hint)
    elif not spec.each(timing):
        report.error(
            "missing-value", f"`{timing}` has no value.", spec.entries[timing].key.span, "Name what it hooks."
        )
    elif ((script := spec.text(body)) or only_orders) and (any(map(spec.texts, placed)) or not on_card):
        zones, was_in = (tuple(map(stripped, spec.texts(key))) for key in ("in", "was_in"))
        script, condition, ordered_by = (
            script or Text("", spec.span),
            spec.text("if"),
            spec.text("ordered_by"),
        )
        once = cast(Literal["", "turn", "game"], fold_key(spec.string("once")))
        targets = {target.value: target for target in map(stripped, spec.texts(timing))}.values()
        # The words are printed once, however many things it hooks.
        words = chain([spec.string("text")], repeat(""))
        return [
            Ability(timing, each, script, condition, zones, text, module, "", was_in, once, ordered_by)
            for each, text in zip(targets, words, strict=False)
        ]
    return []


def _scripts(section: MapNode) -> tuple[tuple[Text, Text], ...]:
    pairs = ((entry.key, section.text(key)) for key, entry in section.entries.items())
    return tuple((key, script) for key, script in pairs if script)


def _seen_by(spec: MapNode, owned: bool, report: Report) -> SeenBy:
    seen_by = spec.string("seen_by", "everyone")
    unreadable = spec.doubtful or ("per" in spec and not spec.texts("per"))
    if seen_by in ("owner", "others") and not owned and not unreadable:
        message = f"`seen_by: {seen_by}` needs an owner, but this is shared."
        hint = "Add `per: player`, or use `everyone` or `nobody`."
        if any(each.value == "side" for each in spec.texts("per")):
            hint = "A side can't have a secret of its own. Keep it `per: player`, and `secretly show` it to the side."
        report.error("bad-value", message, spec.entries["seen_by"].value.span, hint)
    return cast(SeenBy, seen_by)


def _per(spec: MapNode, owners: tuple[str, ...], report: Report) -> tuple[str, Text | None]:
    """Which of `owners` has it, the first by default; and the type for each of whose values there is one."""
    words = [stripped(text) for text in spec.texts("per")]
    owned = [word for word in words if fold_key(word.value) in owners]
    indexes = [word for word in words if word not in owned]
    owner = fold_key(owned[0].value) if owned else owners[0]
    needs_owner = not owned and spec.string("seen_by") in ("owner", "others")
    if needs_owner and indexes and (meant := nearest(indexes[0].value, owners)):
        message = f"`per` cannot be {quoted(indexes[0].value)}."
        report.error("bad-value", message, indexes[0].span, did_you_mean(indexes[0].value, meant))
        return meant, None
    if owned[1:] or len(indexes) + ("count" in spec) > (owner != "card"):
        hint = "Write `per: player`, with one field that has `one_of`, or with `count`. A card has just one of each."
        report.error("bad-value", "This is divided in too many ways.", spec.entries["per"].value.span, hint)
    return owner, next(iter(indexes), None)


def _row_length(spec: MapNode, report: Report) -> int | None:
    shown = fold_key(spec.string("shown"))
    if rows := re.fullmatch(r"rows_of_([1-9]\d{0,2})", shown):
        return int(rows[1])
    if shown not in ("", "pile", "spread", "column", "heap"):
        hint = "Use `pile`, `spread`, `column`, `heap`, or `rows of 3`."
        report.error("bad-value", "A zone can't be shown like this.", spec.entries["shown"].value.span, hint)
    return {"pile": 0, "spread": limits.CARDS, "column": limits.CARDS}.get(shown)


def _zone(entry: Entry, report: Report) -> Zone:
    spec = as_map(entry.value)
    owner, index = _per(spec, ("game", "table", "player"), report)
    shown, (under, beside) = fold_key(spec.string("shown")), map(spec.text, ("under", "beside"))
    return Zone(
        name=declared_name(entry.key, report),
        per_player=owner == "player",
        seen_by=_seen_by(spec, owner == "player", report),
        ordered=spec.flag("ordered", True),
        keeps_facing=spec.flag("keeps_facing"),
        help=spec.string("help"),
        index=index,
        count=spec.number("count"),
        row_length=_row_length(spec, report),
        refuses_tokens=not spec.flag("holds_tokens", True),
        layout=shown if shown in ("column", "heap") else "",
        in_middle=fold_key(spec.string("place")) == "middle",
        under=stripped(under) if under else None,
        beside=stripped(beside) if beside else None,
        stays={"stays": True, "goes": False}.get(fold_key(spec.string("when_empty"))),
        lingers=spec.flag("lingers"),
        sort=tuple(map(stripped, spec.texts("sort"))),
    )


def _variable(entry: Entry, report: Report) -> DeclaredVariable | None:
    spec = as_map(entry.value)
    field = read_field(entry, "variable", report)
    owner, index = _per(spec, ("game", "player", "card"), report)
    per, seen_by = cast(Literal["game", "player", "card"], owner), _seen_by(spec, owner != "game", report)
    count = spec.number("count")
    resets = {fold_key(when.value): when for when in spec.texts("resets")}
    for when in (when for word, when in resets.items() if word not in _RESETS):
        hint = suggest(when.value, _RESETS, "Use `turn`, `zone`, or `[turn, zone]`.")
        report.error("bad-value", f"`resets` cannot be {quoted(when.value)}.", when.span, hint)
    if "zone" in resets and per != "card":
        message, hint = "Only a card changes zone.", "Add `per: card`, or write `resets: turn`."
        report.error("bad-value", message, resets["zone"].span, hint)
    if "tells_apart" in spec and per != "card":
        message, hint = "`tells_apart` is about copies of a card.", "Add `per: card`, or remove it."
        report.error("bad-value", message, spec.entries["tells_apart"].key.span, hint)
    if field is None:
        return None
    shown = not spec.flag("shown", True), spec.flag("logged") if "logged" in spec else None
    when_reset = "turn" in resets, "zone" in resets
    return DeclaredVariable(
        field, per, seen_by, index, count, *when_reset, *shown, spec.flag("tells_apart", True)
    )


def _action(entry: Entry, report: Report) -> Action:
    spec = as_map(entry.value)
    return Action(
        name=declared_name(entry.key, report),
        choose=tuple(
            (declared_name(name, report), options) for name, options in _scripts(spec.map("choose"))
        ),
        require=tuple(filter(None, map(_rule, spec.each("require")))),
        do=spec.text("do"),
        label=spec.text("label"),
        offered_with=tuple(map(stripped, spec.texts("offered_with"))),
        help=spec.string("help"),
        ask=_scripts(spec.map("ask")),
        tap=stripped(tap) if (tap := spec.text("tap")) else None,
    )


def _rule(node: Node) -> Rule | None:
    rule = text_in(node, "rule")
    return Rule(rule, as_map(node).text("why")) if rule else None


def _check(spec: MapNode) -> Check | None:
    require, why = spec.text("require"), spec.text("why")
    return Check(spec.texts("for"), require, why) if require and why else None


def _strategy(entry: Entry, report: Report) -> Strategy:
    spec = as_map(entry.value)
    name, scores = declared_name(entry.key, report), _scripts(spec.map("score"))
    return Strategy(name, scores, spec.string("help"), spec.flag("extend"))
