"""The steps of a test, `move`, `refused` and `expect`, and what to say when one fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gamedef.checking.changes import unmentioned
from gamedef.checking.expectations import NOTHING_ELSE, Examiner, describe_standing
from gamedef.compiled.world import World
from gamedef.definitions.model import Step
from gamedef.runtime.game import IllegalMove, State
from gamedef.runtime.labels import is_alias, is_described, is_shortened
from gamedef.runtime.narration import listing
from gamedef.runtime.sight import Sight
from gamedef.source.diagnostics import Diagnostic, suggest
from gamedef.source.nodes import fold, listed, quoted


def make_move(state: State, label: str) -> None:
    """A test that begins `at` a decision of `setup` goes on into `flow`."""
    state.apply(label)
    if state.world.is_set_up:
        state.world.advance()


def _on_offer(state: State) -> str:
    if state.to_move is None:
        return describe_standing(state)
    return f"Seat {state.to_move} can: {listed([move.caption for move in state.legal_moves])}."


def failed_move(state: State, step: Step) -> Iterator[Diagnostic]:
    """Makes the move, or says why it can't be made."""
    try:
        make_move(state, step.text.value)
    except IllegalMove as error:
        reason = "" if error.hint.startswith("The moves are") else error.hint
        hint = "\n".join(filter(None, [reason, _on_offer(state)]))
        yield Diagnostic("test-failed", error.message, step.text.span, hint)


def _refused(state: State, step: Step) -> Iterator[Diagnostic]:
    wanted, label = fold(step.text.value), quoted(step.text.value)
    failure = Diagnostic("test-failed", f"{label} should be refused, but is allowed.", step.text.span)
    if state.to_move is None:
        yield replace(failure, message=f"Nobody is left to be refused {label}.", hint=_on_offer(state))
        return
    refusals, whys = state.refusals(), list[str]()
    for fits in (is_alias, is_shortened, is_described):
        if any(fits(wanted, move) for move in state.legal_moves):
            yield replace(failure, hint=_on_offer(state))
            return
        if whys := [each.why for each in refusals if fits(wanted, each.move)]:
            break
    if step.why and not any(fold(step.why.value) in fold(why) for why in whys):
        found = (
            f"The reason given is: {whys[0]}" if whys else "No `require` refuses it: it is never on offer."
        )
        message = f"{label} is refused, but not for this reason."
        yield Diagnostic("test-failed", message, step.why.span, found)
    elif not whys and (strange := _strange_word(state, wanted)):
        # Otherwise a misspelt move would be "refused" whatever the rules said.
        labels = [move.label for move in (*state.legal_moves, *(each.move for each in refusals))]
        message = f"{label} is no move of this game: nothing is called `{strange}`."
        yield replace(failure, message=message, hint=suggest(wanted, labels, _on_offer(state)))


def _words(text: str) -> list[str]:
    return "".join(letter if letter.isalnum() else " " for letter in fold(text)).split()


def _strange_word(state: State, label: str) -> str | None:
    manifest, sight = state.game.manifest, Sight(state.world)
    known = ["seat card none yes no of in a and", *manifest.texts, *map(sight.full_name, state.world.cards)]
    known += [str(sight.zone_id(zone)) for zone in range(len(manifest.zones))]
    known += [kind.back for kind in state.world.cards.values()]
    types = [*manifest.field_types.values(), *(variable.type for variable in manifest.variables)]
    for choice in manifest.choices:
        known += [choice.name, *filter(None, manifest.messages[choice.label].parts)]
        types += [param.type for param in choice.params]
    known += [value for type in types for value in type.single.values]
    words = set(_words(" ".join(known)))
    return next((word for word in _words(label) if word not in words and not word.isdigit()), None)


def failed_checks(
    state: State, before: World, steps: Sequence[Step], examiner: Examiner
) -> Iterator[Diagnostic]:
    """`before` is the game as it was when anything was last expected of it."""
    for step in steps:
        if step.kind == "refused":
            yield from _refused(state, step)
            continue
        if fold(step.text.value) == NOTHING_ELSE:
            changed = unmentioned(
                before, state.world, (each.text.value for each in steps if each.kind == "expect")
            )
            found = f"What also changed: {listing(changed)}." if changed else None
        else:
            found = examiner.objection(state, step.text)
        if found is not None:
            message = f"Expected `{' '.join(step.text.value.split())}`."
            yield Diagnostic("test-failed", message, step.text.span, found)
