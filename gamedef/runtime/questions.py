"""What a deciding player is asked, in words: the game's own, or else some made from what is chosen."""

from __future__ import annotations

from collections.abc import Sequence

from gamedef.compiled.events import Chose, Said
from gamedef.compiled.manifest import ChoiceInfo, Manifest, Told
from gamedef.definitions.types import CARD
from gamedef.runtime.pieces import spaced, text_of
from gamedef.runtime.sight import Sight
from gamedef.source import limits

YOUR_MOVE = "Your move"
_NOUNS = {"label": "option", "truth": "answer", "zone": "place"}


def asked_choice(manifest: Manifest, offered: Sequence[Chose]) -> ChoiceInfo | None:
    """The `choose` that these moves answer. A `may choose` with nothing to offer has still been asked."""
    choices: Sequence[ChoiceInfo] = [each.choice for each in offered]
    if len(choices) == 1 and not choices[0].is_action and not choices[0].params:
        choices = [each for each in manifest.choices if each.place == offered[0].choice.place]
    return next((each for each in choices if each.params and not each.is_action), None)


def question(sight: Sight, offered: Sequence[Chose], chosen: int) -> str:
    """`chosen` items of several have been picked already."""
    manifest = sight.manifest
    if (choice := asked_choice(manifest, offered)) is None:
        return YOUR_MOVE if offered else ""
    asking = manifest.showing.askings[manifest.choices.index(choice)]
    if choice.name in asking.params:
        return asking.params[choice.name]
    if asking.question is None and not any(each.choice is choice for each in offered):
        return YOUR_MOVE
    if asking.question is not None:
        message, seat = manifest.messages[asking.question], offered[0].player
        told = (e for e in reversed(sight.world.events) if isinstance(e, Said) and e.message.is_question)
        if (said := next(told, None)) and said.message.parts == message.parts:
            return text_of(sight.phrase(said, lambda c, to: sight.term(CARD, c) if to >> seat & 1 else None))
    words = _choose(choice, sight.world.left_to_choose, chosen)
    return f"{asking.source}: choose {words}" if asking.source else f"Choose {words}"


def parameter_questions(sight: Sight, offered: Sequence[Chose]) -> dict[str, dict[str, str]]:
    """By action, and then by parameter."""
    manifest, found = sight.manifest, dict[str, dict[str, str]]()
    for choice in dict.fromkeys(each.choice for each in offered if each.choice.is_action):
        written = manifest.showing.askings[manifest.choices.index(choice)].params
        action = spaced(choice.name).capitalize()
        for param in choice.params:
            usual = f"{action}: which {_noun(param)}{_aside(param)}?"
            found.setdefault(choice.name, {})[param.name] = written.get(param.name, usual)
    return found


def is_telling(manifest: Manifest, choice: ChoiceInfo) -> bool:
    """Whether a `choose`'s name is worth a place in the log. A card needs none that its question doesn't use."""
    if len(choice.name) == 1 or choice.name == "card":
        return False
    asked = manifest.showing.askings[manifest.choices.index(choice)].question
    if asked is None or choice.params[0].type.single != CARD:
        return True
    word = spaced(choice.name).split()[-1].removesuffix("s").casefold()
    return any(word in part.casefold() for part in manifest.messages[asked].parts if part)


def lacking(choice: ChoiceInfo) -> str:
    """Of a `choose` that had nothing to offer."""
    return f"there is no {_noun(choice.params[0])} to choose{_aside(choice.params[0])}"


def _choose(choice: ChoiceInfo, left: tuple[int, int] | None, chosen: int) -> str:
    param, (fewest, most) = choice.params[0], left or (1, 1)
    noun, more = _noun(param), " more" if chosen else ""
    if (fewest, most) == (1, 1) and not chosen:
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}{_aside(param)}"
    if most >= limits.CARDS:
        amount, last = (f"at least {fewest}", fewest) if fewest else ("any", 0)
    elif fewest == most:
        amount, last = str(most), most
    else:
        amount, last = f"{fewest} to {most}" if fewest else f"up to {most}", most
    return f"{amount}{more} {noun}{'' if last == 1 else 's'}{_aside(param)}"


def _noun(param: Told) -> str:
    kind = param.type.kind
    return spaced(param.type.name) or "option" if kind in ("enum", "group") else _NOUNS.get(kind, kind)


def _aside(param: Told) -> str:
    """Its name, where that says more than its type. A name may be any part of speech, so it stands apart."""
    name, noun = spaced(param.name), _noun(param)
    return "" if len(name) < 3 or name in (noun, f"{noun}s", "one") else f" ({name})"
