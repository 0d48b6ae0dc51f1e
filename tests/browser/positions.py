"""The messages that a browser is sent at several positions of a game, made without playing it through a server."""

import copy
import json
import random

from gamedef.server.editions import Editions
from gamedef.server.game_menu import Files
from gamedef.server.match import Match
from gamedef.server.screens import Screen, Screens
from gamedef.server.store import Chair, Record
from gamedef.server.table import Table
from gamedef.table.session import Session

NAMES = ["Ann", "Bartholomew", "Cy", "Dolores", "Eve", "Fitzgerald", "Gus", "Hermione", "Ivo", "Jo"]
MOST_MOVES = 120


def _random_game(game):
    """The session before each move, and after the last. Nobody ends the game while they could go on."""
    dice, sessions = random.Random(1), [Session(game, ["human"] * game.players, seed=1)]
    while len(sessions) <= MOST_MOVES and (seat := sessions[-1].state.to_move):
        moves = sessions[-1].state.legal_moves
        for move in dice.sample(moves, min(len(moves), 2)):
            after = copy.copy(sessions[-1])
            after.submit(seat, move.label)
            if not after.state.is_over:
                break
        sessions.append(after)
    return sessions


def _messages(files, edition, session):
    """By type, for the seat that is to move."""
    chairs = [Chair("human", name, name) for name in NAMES[: session.game.players]]
    table = Table(Record("table", files, chairs, session.seats, session.game.title), None, None)
    table.edition, table.match = edition, Match(session)
    screens = [Screen(None, chair.token, False, "", True) for chair in chairs]
    mine = screens[(session.state.to_move or 1) - 1]
    sent = [json.loads(message) for screen, message in Screens(table).updates(screens) if screen is mine]
    return {message["type"]: message for message in sent}


def edition_of(files):
    return Editions("interpreter").of(files.load())


def positions(game, players=None):
    """The first, the one with most moves on offer, a late one, the last, and the first of each `choose`."""
    files = Files(game, players=players)
    edition = edition_of(files)
    sessions = _random_game(edition.game)
    offers = [session.state.legal_moves for session in sessions]
    sorts = {
        tuple(sorted({move.action for move in moves if move.args[:1] and move.args[0][0] == move.action})): at
        for at, moves in reversed(list(enumerate(offers)))
    }
    widest = max(range(len(offers)), key=lambda at: len(offers[at]))
    chosen = {0, widest, len(offers) * 2 // 3, len(offers) - 1, *sorted(sorts.values())[:4]}
    return {at: _messages(files, edition, sessions[at]) for at in sorted(chosen)}
