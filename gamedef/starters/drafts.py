"""The text of each kind of starter. Where there are several drafts, the most useful comes first."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from string import Template

from gamedef.definitions.model import Definition, Field
from gamedef.definitions.sheets.infer_game import Guess
from gamedef.source.shell import command_line
from gamedef.starters.samples import Sample, samples
from gamedef.starters.sentences import wordings
from gamedef.starters.yaml_text import Data, as_data, comment, describe, scalar, yaml_lines

_MOST_PHRASES = 60


@dataclass(frozen=True)
class Target:
    """The game that a pack or a deck is for."""

    definition: Definition
    reference: str
    """What `for:` says: a shipped game's name, or a path from the new file."""


def game_drafts(name: str, file: str) -> Iterator[str]:
    yield _filled("game.yaml.txt", name, file)


def _filled(template: str, name: str, file: str, **more: str) -> str:
    title = name.replace("-", " ").replace("_", " ").title()
    text = Template(files(__package__).joinpath(template).read_text(encoding="utf-8"))
    return text.substitute(more, name=scalar(name), title=scalar(title), file=command_line(file))


def sheet_drafts(name: str, file: str, sheet: str, guess: Guess) -> Iterator[str]:
    """Scored by the likeliest of the sheet's numbers, or else by the cards kept."""
    keys = guess.keys | {"cards": guess.keys["cards"] | {"from": sheet}}
    numbers = [field for field, spec in keys.get("card", {}).items() if spec["type"] == "number"]
    numbers = [field for field in numbers if field not in keys.get("layout", {}).get("hide", ())]
    numbers.sort(key=lambda field: not re.search("point|vp|score|value", field))
    goals = {}
    for field in numbers[:3]:
        given = f" where c.{field} != none" if "optional" in keys["card"][field] else ""
        goals[f"sum(c.{field} for c in me.pile{given})"] = (
            f"The most {field.replace('_', ' ')} in your pile wins."
        )
    cards, phrases = "\n".join(yaml_lines(keys)), _text(_phrases(guess.texts)) if guess.texts else ""
    for score, goal in (goals | {"count(me.pile)": "The largest pile wins."}).items():
        yield _filled("sheet-game.yaml.txt", name, file, cards=cards, phrases=phrases, score=score, goal=goal)


def _phrases(texts: Iterable[str]) -> Iterator[str]:
    """As comments, since only the designer knows what a sentence means, or whether it is a rule at all."""
    yield ""
    yield "# The cards' text does nothing yet. To make it their rules:"
    yield "# 1. Under `card`, add `effect: {type: script, from: text}`. At the end of `pick`, add `run card.effect`."
    yield "# 2. Take the `# ` off the lines below. In place of each TODO, write what the sentence does for `me`,"
    yield '#    such as `me.coins += n`, `draw n from deck to me.pile` or `"for p in opponents: p.coins -= n"`.'
    said = wordings(texts)
    phrases: list[Data] = [{"says": wording, "does": "TODO"} for wording in said[:_MOST_PHRASES]]
    yield from (
        f"# {line}" for line in yaml_lines({"variables": {"coins": {"per": "player"}}, "phrases": phrases})
    )
    if more := len(said[_MOST_PHRASES:]):
        yield f"# # The sheet has {more:,} more."


def pack_drafts(name: str, file: str, target: Target) -> Iterator[str]:
    game, file = target.definition, command_line(file)
    for sample, body in (*((each, _group(game, each)) for each in samples(game)), (None, _house_rule(game))):
        table = f"{command_line(target.reference)} --pack {file}"
        pick = f" --pick {command_line(sample.name)}" if sample and sample.family.is_drawn else ""
        commands = [f"validate {file}", f"test {file}", f"run {table}{pick}", f"playtest {table}"]
        commands += [f"print {file} -o cards.pdf"] if sample else []
        yield _text([*_heading("pack", name, target, commands), *body])


def deck_drafts(name: str, file: str, target: Target) -> Iterator[str]:
    game = target.definition
    commands = [f"{command} {command_line(file)}" for command in ("validate", "test", "run", "playtest")]
    lines = _heading("deck", name, target, commands)
    lines += [
        "# More packs: the paths of your own, or the names of the game's.",
        "# packs: [my-pack.yaml]",
        "",
    ]
    if game.min_players < game.max_players:
        lines.append(comment(f"From {game.min_players} to {game.max_players}."))
    lines += [f"players: {game.players}"]
    if options := [option for option in game.modules[0].options if option.value is not None]:
        lines += ["", "options:"]
        for option in options:
            setting = yaml_lines({option.field.name.value: as_data(option.value)})
            about = describe(option.field)
            lines += [f"  {line}" for line in (comment(about[0].upper() + about[1:]), *setting)]
    expect: list[Data] = [f"count(players) == {game.players}"]
    for family in game.families:
        if family.pool and not (game.lists and game.lists.waiting and family.pool[0].is_list):
            about = f"The {family.name} that can play, from any pack. Leave the list out to take them all."
            lines += ["", comment(about)]
            lines += [f"{family.name}:", *(f"  - {scalar(group.name)}" for group in family.pool)]
            playing = game.players if family.per_player else family.draw or len(family.pool)
            expect.append(f"count({family.name}) == {playing}")
    yield _text([*lines, *_test({"name": "The table is set", "expect": expect})])


def _heading(kind: str, name: str, target: Target, commands: Iterable[str]) -> list[str]:
    return [
        comment(f"A {kind} for {target.definition.title}"),
        "# After each change, try these in this folder:",
        *(f"#   gamedef {command}" for command in commands),
        *yaml_lines({"gamedef": "1", kind: name, "for": target.reference}),
        "",
    ]


def _group(game: Definition, sample: Sample) -> list[str]:
    family, size = sample.family, sum(card.copies for card in sample.original.cards)
    lines = [
        comment(
            f"{sample.name} starts as a copy of {sample.original.name}. Change it, and add more below it."
        ),
        *_legend(
            f"Each {family.each} has a `name`, `cards`, and may have `text` and `abilities`", family.fields
        ),
        *_card_legend(game),
        *yaml_lines({family.name.value: [sample.group]}),
    ]
    if sample.rules:
        lines += ["", "# What those cards need. These names are this pack's own.", *yaml_lines(sample.rules)]
    test: dict[str, Data] = {"name": f"{sample.name} brings {size} cards"}
    if sample.family.is_drawn:
        test["pick"] = [sample.name]
    own = f'first({family.name} where it.name == "{sample.name}")'
    test["expect"] = [f"count({f'seat(1).{family.each}' if family.per_player else own}.cards) == {size}"]
    return [*lines, *_test(test)]


def _house_rule(game: Definition) -> list[str]:
    sign = "-" if game.winner == "lowest" else "+"
    hooks = [action.name.value for action in game.modules[0].actions]
    hooks += [define.signature.value for define in game.modules[0].defines]
    text = "The last seat gets a head start of one point."
    rules: list[Data] = [
        {"text": text, "after": "setup", "do": "top(players).head_start = 1"},
        {"modify": "score", "to": f"value {sign} me.head_start"},
    ]
    return [
        "# A pack can have variables, zones and actions of its own.",
        *yaml_lines({"variables": {"head_start": {"per": "player", "default": "0"}}}),
        "",
        "# A house rule. An ability runs `before`, `after` or `instead_of` an action or a procedure,",
        "# or can `modify` a function. This game has:",
        *(f"#   {line}" for line in textwrap.wrap(", ".join(("setup", "score", *hooks)), 100)),
        *yaml_lines({"abilities": rules}),
        "",
        "# To add cards, list them under `cards:`.",
        *_card_legend(game),
        *_test({"name": "Only the last seat has a head start", "expect": _HEAD_START}),
    ]


_HEAD_START: list[Data] = ["top(players).head_start == 1", "sum(p.head_start for p in players) == 1"]


def _card_legend(game: Definition) -> list[str]:
    return _legend(
        "Each card has a `name`, and may have `copies`, `text`, `art` and `abilities`", game.card_fields
    )


def _legend(built_in: str, fields: tuple[Field, ...]) -> list[str]:
    own = [f"#   {field.name}: {describe(field)}" for field in fields]
    return [comment(f"{built_in}. Also:" if own else f"{built_in}."), *own]


def _test(test: dict[str, Data]) -> list[str]:
    return [
        "",
        "# Keep this true as you edit. A test can also lay out cards (`given`) and make `moves`.",
        *yaml_lines({"tests": [test]}),
    ]


def _text(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
