"""Reads a game file with all that it includes or borrows, as one checked tree."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from gamedef.definitions.files.headers import open_document, own_name, peek, peek_names, peek_text
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.files.schemas import Vocabulary, top_level_keys
from gamedef.definitions.files.sources import Sources
from gamedef.source import limits
from gamedef.source.diagnostics import GameError, Report, mistake
from gamedef.source.nodes import Entry, ListNode, MapNode, Node, ScalarNode, as_list, as_map, fold, quoted
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.yaml_reader import Document

T = TypeVar("T")
# Sections in one row share their names, so a game can replace an included `define` by an option.
_NAMESPACES = (
    ("options", "zones", "variables", "define"),
    ("actions",),
    ("strategies",),
    ("card",),
    ("groups",),
)
_BORROWED = ("card", "groups")


@dataclass(frozen=True)
class GameTree:
    name: str
    root: MapNode
    vocabulary: Vocabulary
    card_lists: tuple[tuple[SourceFile, Node], ...]
    """The `cards` of each file, the included ones first."""
    includes: dict[SourceFile, set[SourceFile]]
    """What each of the game's own files includes, directly or not."""
    lender: GameTree | None
    """The game named by `content_from`."""
    sound: bool
    added_fields: tuple[tuple[Entry, bool], ...] = ()
    """The entries of its packs' `card`, each with whether its pack is for another game."""

    @property
    def lineage(self) -> list[GameTree]:
        """This game, the one whose content it plays with, and so on."""
        return [self, *(self.lender.lineage if self.lender else [])]

    def borrowed(self, name: Text) -> bool:
        return name.span.file not in self.includes


def read_game(
    file: SourceFile, sources: Sources, report: Report, trail: tuple[SourceFile, ...] = ()
) -> GameTree:
    """Raises `GameError` when a file that the game is made of cannot be read at all."""
    document = open_document(file, "game")
    lender = None
    if reference := peek_text(document.root, "content_from"):
        other = sources.follow(reference, "game")
        _refuse_circle(reference, other, (*trail, file))
        open_document(other, "game", asked_at=reference.span)
        lender = read_game(other, sources, report, (*trail, file))

    includes: dict[SourceFile, set[SourceFile]] = {}
    unread = Report()
    documents = _gathered(document, (), sources, includes, unread)
    if unread.failed:
        raise GameError(*document.diagnostics, *unread.diagnostics)

    if any(map(_hides_its_fields, documents)):
        # Every card and pack would seem to have unknown keys, so only the game's own form is checked.
        rough = [check_document(each, "game" if each is document else "part", None) for each in documents]
        raise GameError(*(found for each in rough for found in each.diagnostics))
    vocabulary = _vocabulary(documents, lender)
    checked = [check_document(each, "game" if each is document else "part", vocabulary) for each in documents]
    roots = {each.file: result.reported(report) for each, result in zip(documents, checked, strict=True)}
    clashes = Report()
    root = _merged(roots, includes, lender, clashes)
    report.add(*clashes.diagnostics)
    cards = tuple((owner, node) for owner, tree in roots.items() if (node := tree.get("cards")))
    sound = all(each.sound for each in checked) and not clashes.failed and (lender is None or lender.sound)
    return GameTree(own_name(document), root, vocabulary, cards, includes, lender, sound)


def prevailing(
    declared: Iterable[tuple[str, SourceFile, Text, T]],
    includes: dict[SourceFile, set[SourceFile]],
    report: Report,
) -> list[T]:
    """Each thing comes with its name, its file and its name as written.

    Of the files that declare one name, the one that includes the others wins, in the place of the first.
    """
    by_name: dict[str, list[tuple[SourceFile, Text, T]]] = {}
    for name, file, written, thing in declared:
        by_name.setdefault(name, []).append((file, written, thing))
    kept = []
    for versions in by_name.values():
        replaced = {other for file, _, _ in versions for other in includes[file]}
        standing = [version for version in versions if version[0] not in replaced]
        winner, first, _ = standing[0]
        for file, again, thing in standing:
            if file is winner:
                kept.append(thing)
            else:
                message = f"{quoted(again.value)} is also declared by another included file, at {first.span}."
                hint = "Rename one, or declare it in the including file, which replaces both."
                report.error("duplicate-name", message, again.span, hint)
    return kept


def _refuse_circle(reference: Text, file: SourceFile, trail: tuple[SourceFile, ...]) -> None:
    if file in trail:
        circle = " -> ".join(each.path for each in (*trail[trail.index(file) :], file))
        hint = "Move what they share into a file that names neither."
        raise mistake("include-cycle", f"These files go round in a circle: {circle}.", reference.span, hint)
    if len(trail) > limits.INCLUDE_DEPTH:
        message = f"Files may include each other {limits.INCLUDE_DEPTH} levels deep."
        raise mistake("file-limit", message, reference.span, "Include them side by side.")


def _gathered(
    document: Document,
    trail: tuple[SourceFile, ...],
    sources: Sources,
    includes: dict[SourceFile, set[SourceFile]],
    report: Report,
) -> list[Document]:
    """The document, after those below it that `includes` doesn't have yet."""
    trail, documents, below = (*trail, document.file), [], set[SourceFile]()
    for node in as_list(peek(document.root, "include")):
        if isinstance(node, ScalarNode) and not node.null:
            with report.catching():
                file = sources.follow(node.text, "part")
                _refuse_circle(node.text, file, trail)
                if file not in includes:
                    part = open_document(file, "part", asked_at=node.span)
                    documents += _gathered(part, trail, sources, includes, report)
                below |= {file, *includes[file]}
    includes[document.file] = below
    return [*documents, document]


def _hides_its_fields(document: Document) -> bool:
    """Whether a section that names fields or families is there but is no mapping."""
    groups = peek(document.root, "groups")
    families = groups.values() if isinstance(groups, MapNode) else []
    sections = [peek(document.root, "card"), groups, *(peek(family, "fields") for family in families)]
    filled = [node for node in sections if node and not (isinstance(node, ScalarNode) and node.null)]
    return not all(isinstance(node, MapNode) for node in (*families, *filled))


def _vocabulary(documents: list[Document], lender: GameTree | None) -> Vocabulary:
    inherited = lender.vocabulary if lender else Vocabulary()
    fields, families = dict.fromkeys(inherited.card_fields), dict(inherited.families)
    for document in documents:
        fields |= dict.fromkeys(peek_names(document.root, "card"))
        for name, family in peek_names(document.root, "groups").items():
            if name in top_level_keys():
                message = (
                    f"A family cannot be called `{name}`, which means something else at the top of a file."
                )
                raise mistake(
                    "bad-name",
                    message,
                    family.key.span,
                    f"Choose another word, such as `my_{name}`, here and wherever it is used.",
                )
            families[name] = tuple(peek_names(family.value, "fields"))
        if max(len(fields), len(families), *map(len, families.values())) > limits.FIELDS:
            message = f"A game may have {limits.FIELDS} families, and a card or group as many fields."
            raise mistake("file-limit", message, Span(document.file, 0, 1), "Declare fewer.")
    return Vocabulary(tuple(fields), tuple(families.items()))


def _merged(
    roots: dict[SourceFile, MapNode],
    includes: dict[SourceFile, set[SourceFile]],
    lender: GameTree | None,
    report: Report,
) -> MapNode:
    game = list(roots.values())[-1]
    sections: dict[str, Node] = {}
    for namespace in _NAMESPACES:
        declared = (
            (re.split(r"\(|\sa[st]\s", entry.key.value)[0].strip(), file, entry.key, (section, entry))
            for file, root in roots.items()
            for section in namespace
            for entry in root.map(section).entries.values()
        )
        entries = {
            key: dict(lender.root.map(key).entries) if lender and key in _BORROWED else {}
            for key in namespace
        }
        for section, entry in prevailing(declared, includes, report):
            entries[section][entry.key.value] = entry
        sections |= {key: MapNode(entries[key], game.span) for key in namespace}
    for key in ("checks", "abilities"):
        sections[key] = ListNode([item for root in roots.values() for item in root.each(key)], game.span)
    phrases = (
        (fold(f"{spec.string('is')}/{says.value}").rstrip("."), file, says, spec)
        for file, root in roots.items()
        for spec in root.maps("phrases")
        for says in spec.texts("says")[:1]
    )
    sections["phrases"] = ListNode([*prevailing(phrases, includes, report)], game.span)
    trees = [*([lender.root] if lender else []), *roots.values()]
    sections["display"] = _layered([tree.map("display") for tree in trees])
    sections["layout"] = _layered([tree.map("layout") for tree in trees])
    sections["shows"] = _layered([root.map("shows") for root in roots.values()])
    if "back" not in game and lender and (back := lender.root.get("back")):
        sections["back"] = back
    merged = {key: Entry(Text(key, node.span), node) for key, node in sections.items()}
    return MapNode(game.entries | merged, game.span)


def _layered(layers: list[MapNode]) -> MapNode:
    """Later files win: key by key, and for colours, symbols, icons and figures value by value."""
    entries: dict[str, Entry] = {}
    for layer in layers:
        for key, entry in layer.entries.items():
            if key in ("colors", "symbols", "icons", "table", "player", "card") and key in entries:
                values = as_map(entries[key].value).entries | as_map(entry.value).entries
                entry = Entry(entry.key, MapNode(values, entry.value.span))
            entries[key] = entry
    return MapNode(entries, layers[-1].span)
