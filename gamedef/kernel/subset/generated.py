"""The functions that the lowering writes for every game, as the kernel calls them.

`fp` is the first free cell of the stack. A script that can pause gives 1 if it did; called with
`at` set, it carries on from there.
"""

from gamedef.kernel.subset.primitives import Cards, State, Worlds


def run_setup(S: State, at: int) -> int:
    raise NotImplementedError


def run_flow(S: State, at: int) -> int:
    raise NotImplementedError


def run_score(S: State, fp: int, player: int) -> int:
    raise NotImplementedError


def run_side(S: State, fp: int, player: int) -> int:
    """Or none."""
    raise NotImplementedError


def run_wins(S: State, fp: int, player: int) -> int:
    raise NotImplementedError


def run_query(S: State, fp: int, query: int, me: int) -> int:
    """Runs a check, a question or the refusals of an action; its answer is what it tells."""
    raise NotImplementedError


def run_strategy(S: State, fp: int, worlds: Worlds, strategy: int) -> int:
    """The strategy's score for the move in MOVE; 0 if it has none. `chance` looks at `worlds`."""
    raise NotImplementedError


def run_term(S: State, fp: int, term: int, me: int, about: int) -> int:
    """One of the `define`s that a learner goes by, of a card, a player or a zone."""
    raise NotImplementedError


def tell_label(S: State, fp: int, choice: int, a: int, b: int, c: int, d: int) -> None:
    """Of a move of the deciding player's."""
    raise NotImplementedError


def resample_variables(S: State, viewer: int) -> None:
    """Fits the declared variables to a sampled world."""
    raise NotImplementedError


def all_cards(S: State) -> Cards:
    raise NotImplementedError


def later_twins(S: State) -> Cards:
    """The cards that are copies of the card in the slot before."""
    raise NotImplementedError
