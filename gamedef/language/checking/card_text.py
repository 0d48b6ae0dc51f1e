"""A card's `text`, as scripts and checks read it."""

from __future__ import annotations

from gamedef.definitions.model import Card, Group, all_kinds
from gamedef.definitions.phrases.words import Words
from gamedef.definitions.types import CARDS, LABEL, TRUTH
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import Expr, FixedField, Kinds, Read, apply
from gamedef.source.positions import Span, Text


def text_of(names: Names, card: Expr, span: Span) -> Expr:
    """Only a game that reads it has the field. It is `none` for a card without text."""
    if names.card_text is None:
        texts: dict[Card | Group, tuple[int, ...]] = {
            kind: (names.label(kind.text) if kind.text else NONE,) for kind in all_kinds(names.definition)
        }
        names.card_text = FixedField("text", LABEL, True, texts)
    return Read(LABEL, span, (card,), names.card_text)


def says(names: Names, text: Expr, words: str, span: Span) -> Expr | None:
    """`"words" in card.text`, if that is what `text` is."""
    if not (isinstance(text, Read) and text.source is names.card_text):
        return None
    kinds = (kind for kind in all_kinds(names.definition) if Words.of(Text.typed(kind.text, "")).says(words))
    return apply(ValueOp.IN, TRUTH, span, text.args[0], Kinds(CARDS, span, (), frozenset(kinds)))
