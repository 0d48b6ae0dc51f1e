"""Tokens, which `create` brings in from their supply, and dice, which `roll` turns."""

from __future__ import annotations

from gamedef.definitions.model import all_kinds
from gamedef.definitions.types import CARD, CARDS, LABEL, NUMBER, TRUTH, list_of
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Expr,
    FixedField,
    For,
    GameVariable,
    If,
    Kinds,
    Let,
    Read,
    Say,
    Template,
    Variable,
    among,
    apply,
    local,
    mapping,
    substitute,
)
from gamedef.source.nodes import whole_number
from gamedef.source.positions import Span


class Rolled(Template, frozen=True):
    """What dice show. Only those who see them all are told, since even that a hidden card is a die is a secret."""


def declare_pieces(names: Names) -> list[GameVariable]:
    """A game with dice gains the field `faces` and the variable `face`: numbers, unless some face is a word."""
    kinds = all_kinds(names.definition)
    dice = [kind for kind in kinds if kind.faces]
    if not dice:
        return []
    numbers = {face: whole_number(face) for die in dice for face in die.faces}
    type = list_of(LABEL if None in numbers.values() else NUMBER)
    worded = [die for die in dice if any(numbers[face] is None for face in die.faces)]
    with_words = {die.module for die in worded}
    numbered = next((die for die in dice if die.module not in with_words), None)
    if worded and numbered and names.definition.modules[0].name not in with_words:
        type = list_of(NUMBER)  # so that the others' scripts are not blamed
        for die in worded:
            hint = f"Write `faces: 1..{len(die.faces)}`, and give the numbers their words in a `say`."
            message = f"{die.name} has words for faces, but the rules for {numbered.name} need `face` to be a number."
            names.mistake("wrong-type", message, die.span, hint)
    written = {
        kind: tuple(face if type.item == LABEL else numbers[face] or 0 for face in kind.faces)
        for kind in kinds
    }
    names.fields[CARD]["faces"] = FixedField(
        "faces", type, True, {kind: names.encode(faces, type, kind.span) for kind, faces in written.items()}
    )
    face = names.built_in["face"] = GameVariable("face", type.item, "card", (NONE,), assigned=True)
    if type.item == NUMBER:
        face.min, face.max = (end(number or 0 for number in numbers.values()) for end in (min, max))
    return [face]


def without_tokens(names: Names, cards: Expr) -> Expr:
    """`cards`, and a group's cards, leave out what only `create` brings in."""
    kinds = all_kinds(names.definition)
    if not any(kind.is_token for kind in kinds):
        return cards
    plain = frozenset(kind for kind in kinds if not kind.is_token)
    return among(cards, Kinds(CARDS, cards.span, (), plain), cards.span)


def roll(names: Names, dice: Expr, span: Span) -> Block:
    """Cards with no faces are left alone."""
    face, faces = names.built_in.get("face"), names.fields[CARD].get("faces")
    if not (isinstance(face, GameVariable) and isinstance(faces, FixedField)):
        names.mistake(
            "wrong-type", "This game has no dice.", span, "Give a card `faces`, as in `faces: 1..6`."
        )
        return ()
    rolled, die, shown = Variable("", CARDS, span), Variable("die", CARD, span), Variable("die", CARD, span)
    result = apply(ValueOp.RANDOM, face.type, span, Read(faces.type, span, (local(die),), faces))
    results = mapping(local(rolled), shown, Read(face.type, span, (local(shown),), face), span)
    tell = Say(span, Rolled(("Rolled: ", results), span))
    return (
        Let(span, rolled, dice),
        For(span, die, local(rolled), (Assign(span, Read(face.type, span, (local(die),), face), result),)),
        If(span, apply(ValueOp.ANY, TRUTH, span, substitute(results, {})), (tell,)),
    )
