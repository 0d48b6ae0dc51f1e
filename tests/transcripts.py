"""What every seat sees of the opening of a shipped game, as text.

    PYTHONPATH=tests python tests/transcripts.py [GAME...]

That stores them in tests/games/transcripts/. Words may change freely: store them again, and read what differs.

A line starts with the seats that it is true for: `*` is the view that hides nothing, and `all` is that and every
seat. After each move come the log's new lines, and then whatever has changed in the views.

In a zone, `?12` is an unknown card that could be any of 12, `(Ace)` is remembered but out of sight, `_` marks a
card that lies face down, and `<5>` stands for five cards that are as they were. A long list of moves ends
in a checksum of the rest.
"""

import json
import sys
import zlib
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import gamedef
from gamedef.definitions.files.headers import shipped_games

FOLDER = Path(__file__).parent / "games" / "transcripts"
MOVES = 12


def transcribe(name, backend="interpreter"):
    game = gamedef.load(name, backend=backend)
    state = game.start(seed=1)
    seats = [*range(1, game.players + 1), None]
    known = {seat: {} for seat in seats}
    changes = [{seat: _changes(state.view(seat), known[seat]) for seat in seats}]
    while state.to_move and len(state.history) < MOVES:
        state.apply(gamedef.RandomBot().choose(state.view(state.to_move)))
        changes.append({seat: _changes(state.view(seat), known[seat]) for seat in seats})

    titles = [game.title, *(f"{n}. seat {seat}: {label}" for n, (seat, label) in enumerate(state.history, 1))]
    lines = []
    for title, changed in zip(titles, changes, strict=True):
        lines.append(f"# {title}")
        for key in dict.fromkeys(key for seat in reversed(seats) for key in changed[seat]):
            lines += _merged({seat: changed[seat].get(key, []) for seat in seats})
        lines.append("")
    return "\n".join(lines)


def _merged(lines_by_seat):
    """A line that several seats share is written once, so long as each seat's lines stay in their order."""
    rows = []
    for seat, lines in reversed(lines_by_seat.items()):
        at = 0
        for line in lines:
            later = [text for text, _ in rows[at:]]
            if line in later:
                at += later.index(line)
            else:
                rows.insert(at, (line, []))
            rows[at][1].insert(0, str(seat or "*"))
            at += 1
    return [
        f"{'all' if len(seats) == len(lines_by_seat) else ','.join(seats)} {line}" for line, seats in rows
    ]


def _changes(view, known):
    facts, new = _facts(view), view.log[known.pop("lines told", 0) :]
    lines = {"log": [f"{line.kind}{f' {line.seat}' if line.seat else ''}> {line.text}" for line in new]}
    for key, now in facts.items():
        before = known.get(key, [])
        if now != before:
            lines[key.removesuffix(" (closed)")] = [f"{key}: {_difference(before, now)}"]
    lines["gone"] = [f"{key} is gone" for key in known if key not in facts]
    known.clear()
    known.update(facts | {"lines told": len(view.log)})
    if view.moves:
        lines["menu"] = [f"menu: {_listed([move.label for move in view.moves], 16)}"]
    if view.left_to_choose:
        lines["left"] = ["left to choose: {} to {}".format(*view.left_to_choose)]
    refused = defaultdict(list)
    for refusal in view.refusals:
        refused[refusal.why].append(refusal.move.label)
    lines["refused"] = [f"refused: {_listed(labels, 3)} -- {why}" for why, labels in refused.items()]
    return lines


def _listed(labels, most):
    if rest := labels[most:]:
        labels = [*labels[:most], f"{len(rest)} more, {zlib.crc32('|'.join(rest).encode()):08x}"]
    return " | ".join(labels)


def _facts(view):
    facts = {"to move": [str(view.to_move)], "turn": [str(view.turn)]}
    for seat, groups in view.groups.items():
        facts[_of("groups", seat)] = list(groups)
    for zone in view.zones:
        key = _of(zone.name, zone.seat)
        facts[key if zone.seen else f"{key} (closed)"] = [_card(card) for card in zone.cards]
    for seat, variables in view.variables.items():
        facts |= {f"${_of(name, seat)}": [json.dumps(value)] for name, value in variables.items()}
    return facts


def _of(name, seat):
    return f"{name} {seat}" if seat else name


def _card(card):
    name = f"{card.group}/{card.name}" if card.group else card.name
    text = f"?{len(card.could_be)}" if card.name is None else name if card.seen else f"({name})"
    if not card.face_up:
        text = f"_{text}"
    if card.back:
        text += f" back={card.back}"
    return text + "".join(f" {key}={value}" for key, value in sorted(card.variables.items()))


def _difference(before, now):
    start = _alike(before, now)
    end = _alike(before[start:][::-1], now[start:][::-1])
    runs = [(text, len(list(run))) for text, run in groupby(now[start : len(now) - end])]
    words = [text if count == 1 else f"{text} x{count}" for text, count in runs]
    return ", ".join(filter(None, [start and f"<{start}>", *words, end and f"<{end}>"])) or "empty"


def _alike(one, other):
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or shipped_games():
        (FOLDER / f"{name}.txt").write_text(transcribe(name), "utf-8")
