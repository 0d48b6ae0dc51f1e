"""What `validate` and `test` find."""

CODES: dict[str, str] = {
    "nothing-to-check": (
        "The folders that you named hold no game, pack or deck. That is an error, so that a wrong path can't "
        "pass in CI. Hidden folders, virtual environments, what git ignores and YAML that doesn't look like "
        "gamedef's are passed over."
    ),
    "endless-game": (
        "A trial game passed `max_decisions`, was played 10,000 decisions further, and still had not ended. "
        "It is an error if no trial at that table ended, and a warning if some did or if the game was too "
        "slow to follow that far. Look for an ending that can become unreachable, or cards that return to "
        "the deck for ever. If only aimless play goes on so long, add a limit of rounds."
    ),
    "long-game": (
        "A warning that trial games do end, but each needed more than `max_decisions`, so `simulate` and "
        "`playtest` would count them as unfinished. Raise `max_decisions`, or shorten the game."
    ),
    "never-playable": (
        "A warning that an action was never a legal move, or that a card lay among cards that could be played "
        "and never could be itself, as when it costs 30 and nobody ever has more than 9. A card that an action "
        "leaves out by its sort, as `it.kind == spell` does, is not reported. If the move is only rare, add a "
        "test that reaches it. It is an error where `run --try` finds no position for its card."
    ),
    "never-run": (
        "A warning that a card's script or an ability did not run in any trial game or test. Its card may "
        "never reach the zone named by `in`, or its `if` may never hold. Many more games are played before "
        "this is reported, some by players who keep to a plan; if it is only rare, add a test that reaches it."
    ),
    "never-fires": (
        "A warning that an ability waits for its own card in a zone where the card can't be at that moment. `in` is "
        "tested as the ability fires, so with `after: dies, in: field, if: card == this` the card has already left. "
        "`was_in: field` is tested as the event begins."
    ),
    "unused": (
        "A warning that an option, zone, variable, `define`, action or script field is declared and no script "
        "uses it. Often a script uses a similar name by mistake, or an action is missing from `act`. Use it "
        "or remove it. What a game's own packs use counts as used."
    ),
    "gives-away": (
        "A warning that a rule or a message depends on cards that the player can't see, as with "
        '`require: card in target.hand` or `say "It is a {top(deck).suit}"`. People would learn from it and '
        "bots would not. If players are meant to learn it, test with `announce(...)` in the action's `do`, "
        "or `show` the cards first. Otherwise let the rule look only at what the player sees."
    ),
    "no-tests": (
        "`gamedef test` found files, but none has `tests`. A test lays out a table, makes moves and says what "
        "must then be true:\n\n"
        "    tests:\n"
        "      - name: A played card goes to the pile\n"
        "        given:\n"
        "          seat 1: {hand: [red 3]}\n"
        "        moves: [play red 3]\n"
        "        expect: top(pile).number == 3"
    ),
    "bad-given": (
        "A test's `given` can't be laid out: it names a seat that isn't at the table, more copies of a card "
        "than there are, a card of a group that the test doesn't `pick`, or a value that the variable can't "
        "hold. A player's zone goes under the seat, as in `seat 1: {hand: [red 3]}`."
    ),
    "test-failed": (
        "A test's move was not legal, a `refused` move was, or an `expect` did not hold. The hint shows what "
        "was found, and the table is printed below it. Mend the rule or the test. Remember that `flow` starts "
        "after `given`, and that every `choose` needs an entry in `moves`."
    ),
}
