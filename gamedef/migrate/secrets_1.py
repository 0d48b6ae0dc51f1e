"""What saves in format 1 assume about dice, and about what players know."""

from __future__ import annotations

from dataclasses import replace

from gamedef.compiled.engine import Engine
from gamedef.definitions.model import Definition, all_kinds
from gamedef.runtime.game import Game
from gamedef.source.nodes import whole_number

_WITHOUT_MIXING = "\ndef mix_pile(S, zone, cards, outsiders): pass\n"


def rewritten(definition: Definition) -> Definition:
    """A pack's die with words made every `face` text. So does one of the game's own, of which none need play."""
    dice, own = [kind for kind in all_kinds(definition) if kind.faces], definition.modules[0].name
    worded = {die.module: die for die in dice if any(whole_number(face) is None for face in die.faces)}
    if not worded or own in worded or all(die.module in worded for die in dice):
        return definition
    die = next(iter(worded.values()))
    absent = replace(die, name=f"{die.name} (no copies)", copies=0, module=own, abilities=(), is_token=False)
    return replace(definition, cards=(*definition.cards, absent))


def knowing_places(game: Game) -> Game:
    """The same game, only for reading labels, in which players follow every card in a hand or a pile.

    A card that was picked blind is called by its name in a label, if its picker knew in that way which it was.
    """
    code, everyone = game.engine.code, (1 << game.players) - 1
    heaps = tuple(0 if zone.ordered else everyone for zone in game.manifest.zones)
    code = replace(
        code, source=code.source + _WITHOUT_MIXING, constants={**code.constants, "ZONE_IS_HEAP": heaps}
    )
    return Game(game.definition, Engine(game.manifest, code, "interpreter"), lambda: game)
