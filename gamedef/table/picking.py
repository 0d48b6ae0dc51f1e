"""Before the deal: which groups each human may choose from."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from gamedef.definitions.model import Definition, Family, Group
from gamedef.definitions.naming import find_group
from gamedef.table.catalogue import in_a_line, tokens


def picked_family(definition: Definition) -> Family | None:
    """The one of which each player may choose a group."""
    family = next((family for family in definition.families if family.is_drawn), None)
    return family if family and family.per_player else None


def pick_groups(
    definition: Definition, humans: Sequence[int], pick: Sequence[str], ask: Callable[[str, list[Group]], str]
) -> tuple[str, ...]:
    """`pick` with the choices of the humans whose seats it doesn't reach. `ask` gives a name, or none for chance."""
    family = picked_family(definition)
    if not family:
        return tuple(pick)
    own = [name for name in pick if not name or find_group(definition, name)[0] is family]
    others = [name for name in pick if name not in own]
    if definition.lists and definition.lists.seated and own:
        return tuple(pick)
    if definition.lists and definition.lists.family == family.name.value:
        own = own or [group.name for group in definition.lists.seated]
    for seat in (seat for seat in humans if seat > len(own)):
        taken = [find_group(definition, name)[1] for name in own if name]
        question = f"Seat {seat}, choose your {family.each}" if humans[1:] else f"Choose your {family.each}"
        own += [""] * (seat - 1 - len(own)) + [ask(question, [g for g in family.pool if g not in taken])]
    return (*own, *others)


def with_picks(definition: Definition, pick: Sequence[str], chosen: Sequence[str | None]) -> tuple[str, ...]:
    """`pick`, but for the groups that people have `chosen`, by seat."""
    if not any(chosen):
        return tuple(pick)
    family = picked_family(definition)
    others = [name for name in pick if name and find_group(definition, name)[0] is not family]
    return (*seat_groups(definition, pick, chosen), *others)


def seat_groups(
    definition: Definition, pick: Sequence[str], chosen: Sequence[str | None], withheld: Collection[str] = ()
) -> list[str]:
    """By seat, its group's name, or none for chance. Whoever chooses takes nothing from the others but that group."""
    family, lists = picked_family(definition), definition.lists
    groups = [find_group(definition, name) if name else None for name in pick]
    own = [found[1].name if found else "" for found in groups if not found or found[0] is family]
    seated = lists.seated if lists and family and lists.family == family.name.value else ()

    def with_lists(names: list[str]) -> list[str]:
        spare = (group.name for group in seated if group.name not in (*names, *withheld))
        return [name or next(spare, "") for name in names]

    given = with_lists([*own, *[""] * len(chosen)][: len(chosen)])
    return with_lists([new or ("" if old in chosen else old) for new, old in zip(chosen, given, strict=True)])


def about(group: Group, or_cards: bool = True) -> str:
    """What sets it apart: its own text, or else that of its cards."""
    texts = [group.text, *(ability.text for ability in group.abilities)]
    if or_cards and not any(texts):
        texts = [f"{card.name}: {card.text}" for card in group.cards if card.text]
    return in_a_line(" ".join(texts))


def names_starting(typed: str, names: Sequence[str]) -> list[str]:
    """Those in which each typed word starts a word."""
    return [n for n in names if all(any(part.startswith(w) for part in tokens(n)) for w in tokens(typed))]
