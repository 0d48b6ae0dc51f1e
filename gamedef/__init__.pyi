"""The public names. Type checkers read this file, and so does `__init__.py`."""

from .bots.bot import Bot as Bot
from .bots.bot import RandomBot as RandomBot
from .bots.roster import bot_named as bot_named
from .compiled.faults import PlayError as PlayError
from .pipeline import load as load
from .playtest.running.simulation import Summary as Summary
from .playtest.running.simulation import simulate as simulate
from .runtime.game import Game as Game
from .runtime.game import IllegalMove as IllegalMove
from .runtime.game import State as State
from .runtime.game import View as View
from .runtime.narration import Line as Line
from .runtime.pieces import Card as Card
from .runtime.pieces import Move as Move
from .runtime.pieces import Refusal as Refusal
from .runtime.pieces import Term as Term
from .runtime.pieces import Zone as Zone
from .runtime.pieces import ZoneId as ZoneId
from .source.diagnostics import Diagnostic as Diagnostic
from .source.diagnostics import GameError as GameError
from .source.diagnostics import UsageError as UsageError
from .table.prompt import Prompt as Prompt
from .table.prompt import Quit as Quit
from .table.session import Session as Session
