"""Before the deal: each human chooses their group."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from gamedef.definitions import model
from gamedef.definitions.loading import find_group
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import suggest
from gamedef_cli.table.decision import Quit
from gamedef_cli.table.layout import clipped, columns, heading
from gamedef_cli.table.manual import rules_of
from gamedef_cli.table.terminal import Terminal
from gamedef_cli.table.words import tokens


def choose_groups(
    terminal: Terminal, game: Game, humans: Sequence[int], pick: Sequence[str]
) -> tuple[str, ...]:
    """`pick` with the choices of the humans whose seats it doesn't reach."""
    drawn = [family for family in game.definition.families if family.is_drawn]
    if not drawn or not drawn[0].per_player:
        return tuple(pick)
    family = drawn[0]
    own = [name for name in pick if not name or find_group(game.definition, name)[0] is family]
    others = [name for name in pick if name not in own]
    for seat in (seat for seat in humans if seat > len(own)):
        taken = [find_group(game.definition, name)[1] for name in own if name]
        free = [group for group in family.pool if group not in taken]
        question = f"Seat {seat}, choose" if humans[1:] else "Choose"
        name = _ask(terminal, game, f"{question} your {family.each}", free)
        own += [""] * (seat - 1 - len(own)) + [name]
    return (*own, *others)


def _about(group: model.Group) -> str:
    """What sets it apart: its own text, or else that of its cards."""
    texts = [group.text, *(ability.text for ability in group.abilities)]
    if not any(texts):
        texts = [f"{card.name}: {card.text}" for card in group.cards if card.text]
    return " ".join(" ".join(texts).split())


def _ask(terminal: Terminal, game: Game, question: str, groups: list[model.Group]) -> str:
    names, note = [group.name for group in groups], ""
    while True:
        foot = f"{question}. Enter takes one at random; `rules` explains the game."
        rows = [heading(terminal, game.title), *_list(terminal, groups), Text()]
        terminal.show([*rows, *terminal.wrap(Text(foot, "bold")), *terminal.wrap(note)[: 1 if note else 0]])
        typed = terminal.ask(
            "> ", None, lambda text: [n for n in names if n.lower().startswith(text.lower())]
        )
        found = [name for number, name in enumerate(names, 1) if typed.lower() in (str(number), name.lower())]
        if not found and typed.lower() in ("rules", "help", "?"):
            terminal.page([row for line in rules_of(game.definition) for row in terminal.wrap(line)])
            continue
        if not found and typed.lower() in ("quit", "exit", "q"):
            raise Quit
        found = found or [name for name in names if all(_starts(word, name) for word in tokens(typed))]
        if not typed or len(found) == 1:
            return found[0] if typed else ""
        note = suggest(typed, names, f"Type a number from 1 to {len(names)}, or a name.")


def _starts(word: str, name: str) -> bool:
    return any(part.startswith(word) for part in tokens(name))


def _list(terminal: Terminal, groups: list[model.Group]) -> list[Text]:
    room = terminal.height - 5
    items = [
        Text.assemble((f"{number:>2})", "bold cyan"), " ", (group.name, "bold"))
        for number, group in enumerate(groups, 1)
    ]
    if len(groups) > room:
        return clipped(columns(terminal, items), room, terminal.width, "... Tab lists")
    return [
        row
        for item, group in zip(items, groups, strict=True)
        for row in clipped(terminal.wrap(item + f"  {_about(group)}", 6), room // len(groups), terminal.width)
    ]
