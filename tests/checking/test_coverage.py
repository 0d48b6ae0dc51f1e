"""What takes a plan to reach is not called unreachable, and what no play can reach still is."""

import pytest

SAVING = """\
    gamedef: 1
    game: saving
    players: 2
    card: {{cost: {{default: 0}}, effect: {{type: script, optional: true}}}}
    cards: [{{name: Bun, cost: 1}}, {{name: Castle, cost: {cost}, effect: {effect}}}]
    variables: {{coins: {{per: player}}, fame: {{per: player}}}}
    actions:
    {earning}
      buy:
        choose: {{card: cards}}
        require: card.cost <= me.coins
        do: |
          me.coins -= card.cost
          run card.effect
    flow: |
      repeat 16 times:
        for p in players: p act {actions}
    score: me.fame
"""
BY_ACTIONS = {
    "earning": "  work: {do: me.coins += 1}\n      feast: {do: me.coins = 0}\n      pray: {do: me.coins = 0}",
    "actions": "work, feast, pray, buy",
}
BY_AN_OPTION = {
    "earning": "  dig: {choose: {spot: 1..6}, do: me.coins = me.coins + 1 if spot == 4 else 0}",
    "actions": "dig, buy",
}


@pytest.fixture
def found(desk, monkeypatch):
    monkeypatch.setattr("gamedef.checking.validation.MORE_GAMES", 200)

    def validate(way, cost, effect="me.fame += 1"):
        path = desk.write("saving.yaml", SAVING.format(cost=cost, effect=effect, **way))
        return desk.json("validate", path, "--games", "5")["diagnostics"]

    return validate


@pytest.mark.parametrize("way", [BY_ACTIONS, BY_AN_OPTION])
def test_a_card_that_must_be_saved_for_is_not_reported(found, way):
    """At random, twelve coins in a row come in under one game in a million."""
    assert found(way, 12) == []


def test_a_card_that_nobody_can_ever_afford_is_reported(found):
    (warning,) = found(BY_ACTIONS, 16)
    assert warning["code"].startswith("never-") and "Castle" in warning["message"]


def test_a_fault_that_only_a_plan_reaches_is_an_error(found):
    (error,) = found(BY_ACTIONS, 12, "me.fame = 1 // me.fame")
    assert error["code"] == "division-by-zero" and "favourite moves" in error["hint"]
