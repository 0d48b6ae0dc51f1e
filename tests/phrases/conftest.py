import json
from pathlib import Path
from textwrap import dedent

import pytest

from gamedef.definitions.loading import load_definition
from gamedef.source.diagnostics import GameError

RULES = """\
gamedef: 1
game: toll
players: 2
options: {wage: {default: 4, min: 0, max: 9}}
card:
  effect: {type: script, from: text}
  ally: {type: script, optional: true}
  amount: {default: 0}
  echo: {default: 0}
  guard: {type: truth}
  swift: {type: truth}
  tags: {type: text, list: true}
  faction: {one_of: [Ember, Deep Tide], optional: true}
zones:
  hand: {per: player}
  field: {per: player}
variables:
  gold: {per: player}
  hurt: {per: card}
define:
  foe: me.left
actions:
  play:
    choose: {card: me.hand}
    do: |
      move card to me.field
      run card.effect
      run card.ally
setup: move cards to seat(1).hand
flow: |
  take turns until not seat(1).hand:
    may act play
score: me.gold
phrases:
  - {says: "Gain {n as number} gold.", does: me.gold += n}
  - {says: "Each foe loses {n as number} gold.", does: "for p in opponents: p.gold -= n"}
  - {says: "Take your foe's gold.", does: me.gold += foe.gold}
  - {says: "Hit {t as target}.", does: t.hurt += 1}
  - {says: "Fetch {c as card}.", does: "if c in me.hand: me.gold += 1"}
  - {says: "Count {faction} cards.", does: me.gold += count(me.field where it.faction == faction)}
  - {says: "You may {x as sentence}.", does: may run x}
  - {says: "{x as sentence} and {y as sentence}.", does: "run x\\nrun y"}
  - {says: Guard., sets: {guard: true}, reminder: Foes must break this first.}
  - {says: Swift., sets: {swift: true, tags: fast}}
  - {says: "Echo {n as number}.", sets: {echo: n}, reminder: "Gain {n} next turn."}
  - {says: "Ally: {then as sentences}", into: ally, does: run then}
  - {says: "Watch: {then as sentences}", abilities: [{after: play, in: field, if: card != this, do: run then}]}
  - {says: an enemy creature, is: target, from: foe.field}
  - {says: all enemy creatures, is: target, each: foe.field}
  - {says: it, is: target, each: that}
"""


class Workshop:
    """Writes toll.yaml, whose cards are `A`, `B` and so on: each a text, or a card's keys."""

    def write(self, *cards, phrases="", rest="", name="toll.yaml"):
        specs = [{"text": card} if isinstance(card, str) else card for card in cards]
        rows = [
            json.dumps({"name": chr(65 + at)} | spec, ensure_ascii=False) for at, spec in enumerate(specs)
        ]
        more = "".join(f"  - {line}\n" for line in dedent(phrases).strip().splitlines())
        listing = "cards:\n" + "".join(f"  - {row}\n" for row in rows) if rows else ""
        Path(name).write_text(RULES + more + listing + dedent(rest), "utf-8")
        return name

    def card(self, card, **more):
        return load_definition(self.write(card, **more)).cards[0]

    def mistakes(self, *cards, **more):
        with pytest.raises(GameError) as caught:
            load_definition(self.write(*cards, **more))
        return caught.value.diagnostics


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMEDEF_DEBUG", "1")
    return Workshop()
