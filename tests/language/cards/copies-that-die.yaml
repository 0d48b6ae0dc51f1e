gamedef: 1
pack: copies-that-die
for: duel
cards:
  - name: Mirror
    kind: spell
    effect: |
      choose model in players.field:
        create 2 copies of model in me.field
  - name: Doom
    kind: spell
    effect: "for creature in players.field: creature.damage += 9"
  - name: Phoenix
    kind: creature
    health: 1
    abilities: [{after: dies, was_in: field, if: card == this, do: create copy of this in me.hand}]
tests:
  - name: Each copy that dies hears of its own death, and leaves no body
    pick: [Swarm, Fortress]
    given: {seat 1: {hand: [Mirror, Doom], grave: []}, seat 2: {hand: [], field: [Phoenix]}}
    moves: [cast Mirror, Phoenix, cast Doom]
    expect: [count(me.hand where it == card("Phoenix")) == 2, count(foe.hand) == 1, count(me.grave) == 2, count(foe.grave) == 1]
