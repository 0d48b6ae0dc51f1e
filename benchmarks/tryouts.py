"""How many of the shipped games' cards `run --try` finds a position for, of what sort, and in how much processor time.

Each distinct card of each game and its library is tried with seed 1, from reading the files to the finished position.
All run in one process, so only a game's first card that needs native code waits for it to be compiled.

    python benchmarks/tryouts.py [--every N] [GAME...]
"""

import argparse
import statistics
import time
from collections import Counter

from gamedef.definitions.files.headers import shipped_games
from gamedef.definitions.loading import load_definition
from gamedef.definitions.model import all_groups
from gamedef.table.tryout import find_position
from gamedef.table.tryout_tables import Unplayable


def cards_of(game: str) -> list[str]:
    usual = load_definition(game)
    if usual.lists:
        return list(dict.fromkeys(card.name for card in usual.lists.collection))
    names = {card.name: card.name for card in usual.cards}
    for table in (usual, *(load_definition(game, packs=[pack]) for pack in list(usual.layouts)[1:])):
        for group in all_groups(table):
            for card in group.cards:
                names.setdefault(card.name, f"{group.name}/{card.name}")
    return list(names.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(shipped_games()))
    parser.add_argument("--every", type=int, default=1, help="Try only every Nth card.")
    arguments = parser.parse_args()
    times, sorts = list[float](), Counter[str]()
    for game in arguments.games:
        for card in cards_of(game)[:: arguments.every]:
            began = time.process_time()
            try:
                position = find_position(card, {"game": game, "packs": ()}, seed=1)
                sort, told = position.nearness.name.lower(), f"{len(position.moves)} moves. {position.note}"
            except Unplayable as error:
                sort, told = "none", error.diagnostics[0].hint
            times.append(time.process_time() - began)
            sorts[sort] += 1
            print(f"{game}\t{card}\t{times[-1]:.2f} s\t{sort}\t{told}", flush=True)
    print(f"{len(times)} cards: {', '.join(f'{count} {sort}' for sort, count in sorts.most_common())}.")
    print(f"Median {statistics.median(times):.2f} s, worst {max(times):.2f} s.")


if __name__ == "__main__":
    main()
