"""What `gamedef print` wrote, in words."""

from __future__ import annotations

from pathlib import Path

from gamedef.printing.printout import Order, Printout
from gamedef.printing.rulebook.booklet import Rulebook
from gamedef.source.nodes import counted, listed
from gamedef.source.outputs import CARD_FILE
from gamedef_cli.output import notice, say


def report_cards(printout: Printout, order: Order, output: Path) -> None:
    cards = counted(printout.cards, "card")
    if order.format == "pdf" and order.paper == "card":
        say(f"Wrote {output}: {cards}, a side to a page.")
    elif order.format == "pdf":
        say(f"Wrote {output}: {cards} on {counted(printout.sheets, 'sheet')} of {order.paper.capitalize()}.")
        sides = ", on both sides, flipping on the long edge" if printout.has_backs else ""
        say(f"Print at actual size{sides}.")
    else:
        say(f"Wrote {output}: {cards} in {counted(len(printout.files), 'file')}.")
        if order.format == "tts":
            *_, saved = printout.files
            say(f"Copy {saved} to Tabletop Simulator's Saves/Saved Objects, and leave the pictures.")
        others = (
            path for path in sorted(output.glob(f"*.{order.format}")) if path.name not in printout.files
        )
        if stale := [path.name for path in others if path.is_file() and CARD_FILE.may_replace(path)]:
            notice(f"From an earlier print, and not among these cards: {listed(stale, 'and')}.")
    if printout.tokens:
        say(f"Tokens among them, which stay out of the decks: {printout.tokens}.")


def report_rulebook(book: Rulebook, order: Order, output: Path) -> None:
    say(f"Wrote {output}: {counted(book.pages, 'page')} of {order.paper.capitalize()}.")
    if book.reference_cards:
        last = "page has" if book.reference_pages == 1 else f"{book.reference_pages} pages have"
        cards = counted(book.reference_cards, "reference card")
        say(f"The last {last} {cards} to cut out. Print those at actual size, with nothing on the back.")
    if book.unexplained and book.reference_cards:
        names = listed(book.unexplained, "and")
        say(f"Players get only the names of {names}. Give each action a `help` that says what it does.")
    if book.left_out:
        notice(
            f"Actions and keywords with no room on a reference card, only in the booklet: {book.left_out}."
        )
