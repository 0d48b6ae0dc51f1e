"""`gamedef serve`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options
from gamedef_cli.output import notice, say

if TYPE_CHECKING:
    from gamedef.server.house import Settings


@click.command("serve")
@click.argument("game", required=False)
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="Where to listen; 0.0.0.0 lets your network in."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="8000, or the next that is free.")
@click.option(
    "--url", "urls", multiple=True, metavar="URL", help="The address of your tunnel or proxy. Repeats."
)
@click.option("--no-open", is_flag=True, help="Don't open a browser.")
@click.option("--saves", default="gamedef-saves", metavar="FOLDER", help="Where games and tables are kept.")
@click.option(
    "--pace", type=click.FloatRange(0, 60), default=0.7, metavar="S", help="Seconds before a bot moves."
)
@click.option("--max-tables", type=click.IntRange(1), default=100, metavar="N", help="100 by default.")
@options.players
@options.content
@options.decklists
@options.pick
@options.seats
@options.seed
@options.backend
@options.pack_as_game
def command(game: str | None, no_open: bool, saves: str, **flags: Any) -> None:
    """Play with friends in a browser.

    Opens a table for GAME, or a page from which to choose one. Share the table's link; bots take the empty
    seats. Stop with Ctrl-C: the same command brings every table back.

    \b
    Examples:
      gamedef serve
      gamedef serve my-game.yaml --players 4 --host 0.0.0.0
    """
    import asyncio
    import logging

    from gamedef.server.game_menu import Files
    from gamedef.server.house import Settings
    from gamedef.source.diagnostics import GameError, UsageError

    table = {name: flags.pop(name) for name in ("packs", "deck", "decklists", "players", "options")}
    if game:
        try:
            options.game_from(game, "interpreter", may_wait=True, **table)
        except (GameError, UsageError):
            # A game under way needs no files. If there is none, the server meets the same mistake.
            if not Path(saves, "tables").is_dir():
                raise
    elif any(table.values()) or flags["pick"] or flags["seats"]:
        raise click.UsageError("Name the game that this table is for, or set the table in the browser.")

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            notice(self.format(record))

    logging.getLogger("gamedef").addHandler(Notices())
    try:
        asyncio.run(
            _serve(Settings(Path(saves), Files(game, **table) if game else None, **flags), not no_open)
        )
    except KeyboardInterrupt:
        notice(f"Stopped. The tables are kept in {saves}.")


async def _serve(settings: Settings, opens: bool) -> None:
    import asyncio
    import webbrowser

    from gamedef.server.app import serving
    from gamedef.server.threads import in_thread

    async with serving(settings) as server:
        say(f"Your link, as the host (keep it to yourself): {server.host_link}")
        if server.addresses.is_local:
            say("Only this computer can join. For friends on your network, add --host 0.0.0.0.")
        elif server.table:
            say(f"For your friends: {server.addresses.link(server.table)}")
        say(f"Games are saved in {settings.folder}. Ctrl-C stops the server.")
        if opens:
            await in_thread(lambda: webbrowser.open(server.host_link))
        await asyncio.Event().wait()
