"""Text to syntax trees. Each mistake points into the YAML file."""

from __future__ import annotations

import functools
import json
import re
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Token, Transformer, Tree, UnexpectedInput, UnexpectedToken
from lark.grammar import Rule
from lark.indenter import DedentError, Indenter
from lark.lexer import TerminalDef

from gamedef import cache
from gamedef.language.syntax.nodes import Node
from gamedef.source.diagnostics import Diagnostic, GameError, mistake, rewrite, suggest
from gamedef.source.positions import Text

MAX_NESTING = 60
MAX_MISTAKES = 20
"""In one script."""

_SKIPPED = re.compile(r""""[^"\n]*"|'[^'\n]*'|(#[^\n]*|\n)""")
_STRUCTURE = re.compile(r"""(?m)^(?P<indent>[\t ]*)(?=[^\s#])|"[^"\n]*"|'[^'\n]*'|#[^\n]*|[][()]""")
_ELSE = re.compile(r"(else|elif)\b")
_STATEMENTS = "move draw shuffle flip swap show say run let if for while repeat choose act return".split()
_SHAPES = {
    "move": "move CARDS to ZONE",
    "draw": "draw NUMBER from ZONE to ZONE",
    "swap": "swap CARD with CARD",
    "show": "show CARDS to PLAYERS",
    "create": 'create NUMBER "NAME" in ZONE',
    "say": 'say "TEXT"',
    "let": "let NAME = VALUE",
    "for": "for NAME in LIST:",
    "choose": "choose NAME in LIST:",
    "take": "take turns until CONDITION:",
    "until": "until end of turn:`, `until my next turn:` or `until next EVENT:",
    "modify": "modify NAME if CONDITION to VALUE",
}
_FOREIGN = {
    "/": "Numbers are whole: divide with `//`.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write `not`, or `!=` for `is not`.",
    ";": "Put each statement on a line of its own.",
    '"': "This text has no closing quote.",
    "'": "This text has no closing quote.",
    "“": 'Use straight quotes: "like this".',
    "=": "Compare with `==`; a single `=` sets a variable.",
    "is": "Compare with `==` or `!=`.",
}

_SIGNS = {"/ ": "// ", "&& ": "and ", "|| ": "or ", "= ": "== ", "is not ": "!= ", "is ": "== "}
"""Those of `_FOREIGN` that have one plain meaning."""


class _Blocks(Indenter):
    NL_type = "_NL"
    OPEN_PAREN_types = ["LPAR", "LSQB"]
    CLOSE_PAREN_types = ["RPAR", "RSQB"]
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 4
    position = 0

    def handle_NL(self, token: Token) -> Iterator[Token]:
        self.position = token.end_pos or 0
        return super().handle_NL(token)


class _Builder(Transformer[Token, Node]):
    text: Text
    unreadable: dict[int, int]
    """Where each statement that was blanked out starts and ends."""

    def __default__(self, data: str, children: list[Any], meta: object) -> Node | Tree[Token]:
        if data.startswith("_"):
            return Tree(data, children)  # lark splices these into their parent
        nodes: list[Node] = []
        words: list[str] = []
        edges: list[int] = []
        for child in children:
            if isinstance(child, Token) and child.type in ("_NL", "_INDENT", "_DEDENT"):
                continue
            node = self.leaf(child)
            edges += (node.start, node.end)
            if node.kind == "word":
                words.append(str(child))
            else:
                nodes.append(node)
        depth = 1 + max((node.depth for node in nodes), default=0)
        start, end = (edges[0], edges[-1]) if edges else (0, 0)
        if data == "evaluate" and start in self.unreadable:
            return Node("unreadable", (), (), self.text, start, self.unreadable[start])
        if depth > MAX_NESTING:
            hint = "Name a part of it with `let`, or move it to a `define`."
            raise mistake("too-complex", "This is nested too deeply.", nodes[0].span, hint)
        return Node(str(data), tuple(nodes), tuple(words), self.text, start, end, depth)

    def leaf(self, child: Node | Token) -> Node:
        if isinstance(child, Node):
            return child
        kind = child.type.lower() if child.type in ("NAME", "NUMBER", "STRING") else "word"
        return Node(kind, (), (), self.text, child.start_pos or 0, child.end_pos or 0)


def grammar() -> str:
    """grammar.lark with each keyword made a terminal that ends at a word boundary."""
    source = re.sub(r"(?m)^//.*", "", Path(__file__).with_name("grammar.lark").read_text("utf-8"))
    keyword = re.compile(r'"([a-z]+)"')
    terminals = "".join(f"KW_{w.upper()}.2: /{w}\\b/\n" for w in sorted(set(keyword.findall(source))))
    return keyword.sub(lambda found: f"KW_{found[1].upper()}", source) + terminals


STARTS = ["script", "expression", "signature", "parameter", "type", "loop"]
_blocks = _Blocks()
_builder = _Builder()
_lock = threading.Lock()


@functools.cache
def _parser() -> Lark:
    """Its tables take long to work out. lark's own cache is a pickle, so they are kept as plain data."""

    def tables() -> bytes:
        parser = Lark(
            grammar(),
            parser="lalr",
            start=STARTS,
            postlex=_blocks,
            keep_all_tokens=True,
            maybe_placeholders=False,
        )
        data, memo = parser.memo_serialize([TerminalDef, Rule])
        data["options"] = data["options"] | {"postlex": None}
        return json.dumps([data, memo]).encode()

    def with_numbers(entries: dict[str, object]) -> dict[object, object]:
        return {int(key) if key.isdigit() else key: value for key, value in entries.items()}

    stored = cache.remembered(cache.key("parser", lark.__version__), tables)
    data, memo = json.loads(stored, object_hook=with_numbers)
    parser: Lark = Lark._load_from_dict(data, memo, postlex=_blocks, transformer=_builder)  # type: ignore[no-untyped-call]
    return parser


@functools.lru_cache(maxsize=1024)  # An editor checks a game again at each key.
def parse(text: Text, start: str) -> tuple[Node | None, tuple[Diagnostic, ...]]:
    """`text` as one of `STARTS`, and its mistakes. Only a script cares where its lines break.

    A statement that can't be read becomes an `unreadable` node, so that the rest can still be checked.
    """
    if start == "script":
        source = text.value + "\n"
    else:
        source = _SKIPPED.sub(lambda found: " " * len(found[0]) if found[1] else found[0], text.value)
    mistakes: tuple[Diagnostic, ...] = ()
    unreadable: dict[int, int] = {}
    while True:
        found = _parse(source, start, text, unreadable)
        if isinstance(found, Node):
            return found, mistakes
        wrong, at = found
        if at < max(unreadable.values(), default=-1):
            return None, mistakes  # blanking the last statement out has not mended it
        mistakes += (wrong,)
        if start != "script" or at < 0 or len(mistakes) == MAX_MISTAKES:
            return None, mistakes
        first, end = _statement_around(source, at)
        unreadable[first] = end
        source = f"{source[:first]}{'0'.ljust(end - first)}{source[end:]}"


def _parse(source: str, start: str, text: Text, unreadable: dict[int, int]) -> Node | tuple[Diagnostic, int]:
    """The tree; or the first mistake and its place, which is -1 if nothing after it can be trusted."""
    with _lock:
        parser = _parser()
        _builder.text, _builder.unreadable = text, unreadable
        try:
            node = parser.parse(source, start)
        except UnexpectedInput as error:
            return _explain(error, text)
        except GameError as error:
            return error.diagnostics[0], -1
        except DedentError:
            at = _blocks.position
            message = "This line's indentation matches no line above it."
            hint = "Line it up with the statement that it follows."
            return Diagnostic("syntax", message, text.at(at, at + 1), hint), -1
    assert isinstance(node, Node)
    return node


def accepted_after(source: str, start: str) -> dict[str, bool]:
    """The terminals that can follow, each with whether it is a sign and no word. Earlier mistakes are passed over."""
    with _lock:
        parser = _parser()
        for _ in range(MAX_MISTAKES):
            _builder.text, _builder.unreadable = Text.typed(source, ""), {}
            # Some words are keywords only before another word, so one is put there, and never parsed.
            state: Any = parser.parse_interactive(f"{source}x", start)
            try:
                at = next((len(source) for token in state.iter_parse() if token.start_pos == len(source)), -1)
            except UnexpectedInput as error:
                at = error.pos_in_stream or 0
            except (GameError, DedentError):
                break
            if at == len(source):
                words = {each.name for each in parser.terminals if each.pattern.type == "re"} - {"_NL"}
                return {name: name not in words for name in state.accepts()}
            first, end = _statement_around(f"{source}x\n", at)
            if start != "script" or at < 0 or end > len(source):
                break
            source = f"{source[:first]}{'0'.ljust(end - first)}{source[end:]}"
    return {}


def _statement_around(source: str, at: int) -> tuple[int, int]:
    """The start and end of the statement whose first line holds this place, with its block and its `else`."""
    lines, depth = [], 0
    for found in _STRUCTURE.finditer(source):
        if found["indent"] is None:
            depth = max(depth + (found[0] in "([") - (found[0] in ")]"), 0)
        elif depth == 0:
            lines.append((found.end(), len(found["indent"].expandtabs(4))))
    first, indent = max((line for line in lines if line[0] <= at), default=(0, 0))
    for start, width in lines:
        if start > first and (width < indent or (width == indent and not _ELSE.match(source, start))):
            return first, source.rindex("\n", first, start)
    return first, len(source) - 1


def _explain(error: UnexpectedInput, text: Text) -> tuple[Diagnostic, int]:
    source = text.value
    token = error.token if isinstance(error, UnexpectedToken) else None
    expected = error.accepts if isinstance(error, UnexpectedToken) else set()
    at = min(error.pos_in_stream or 0, len(source))
    kind = token.type if token is not None else ""
    if token is not None and kind == "_INDENT":
        at = token.end_pos or at
        message, hint = "This line is indented too far.", "Only a line that ends with `:` starts a block."
        return Diagnostic("syntax", message, text.at(at, at + 1), hint), -1
    if kind in ("_NL", "$END", "_DEDENT"):
        at = max(len(source[: at if kind == "_NL" else None].rstrip()) - 1, 0)
        found, message = "", "This line stops too soon."
    else:
        found = str(token) if token is not None else source[at : at + 1]
        message = f"`{found}` doesn't belong here."
    line = source[source.rfind("\n", 0, at) + 1 :].split("\n")[0]
    words = re.findall(r"\w+", line)
    if words[1:2] == [found] and words[0] not in _STATEMENTS and (near := suggest(words[0], _STATEMENTS)):
        start = source.rfind(words[0], 0, at)
        span = text.at(start, start + len(words[0]))
        return Diagnostic("syntax", f"`{words[0]}` is not a statement.", span, near), at
    span = text.at(at, at + max(len(found), 1))
    if "_INDENT" in expected:
        hint = "After a line that ends with `:`, indent what it does."
        return Diagnostic("syntax", "An indented block is missing.", span, hint), -1
    if not found and source.count("(") + source.count("[") > source.count(")") + source.count("]"):
        hint = "A bracket is never closed."
    elif not found and "COLON" in expected:
        hint = "End the line with `:`."
        hint = hint if "#" in line else rewrite(hint, span, f"{span.source}:")
    else:
        hint = _FOREIGN.get(found) or _hint(line, found, text, expected)
    if sign := next((each for each in _SIGNS if found and source.startswith(each, at)), None):
        hint = rewrite(hint, text.at(at, at + len(sign)), _SIGNS[sign])
    return Diagnostic("syntax", message, span, hint), at


def _hint(line: str, found: str, text: Text, expected: set[str]) -> str:
    words = re.findall(r"\w+", line) or [""]
    if found.isdecimal() and re.search(rf"\d\.{found}\b", line):
        return "Numbers are whole. For one and a half times, write `n * 3 // 2`."
    if found == "for" and words.count("for") > 1:
        return "Give each `for` its own brackets: `(c.rank for c in p.hand) for p in players`."
    if words[0] == "take" and {"rounds", "times"} & set(words):
        return "Count turns in a variable: `take turns until turns == 10 * count(players):`, and below it `turns += 1`."
    if "together" in words and found == "act":
        return "Only `choose` goes with `together`."
    if found in _STATEMENTS and "\n" in text.span.source.strip() and "\n" not in text.value.strip():
        return "YAML joined these lines into one. Start a script of several lines with `|`."
    for word in words[:4]:
        if word in _SHAPES:
            return f"The form is `{_SHAPES[word]}`."
    if "NAME" in expected:
        return "A value is needed here: a name, a number, or text in quotes."
    keywords = [name[3:].lower() for name in expected if name.startswith("KW_")]
    return suggest(found, keywords, "Is an operator, a comma or a bracket missing before it?")


def split_template(text: Text) -> list[str | Text]:
    """The literal parts of a message, and the text of each `{...}`. A doubled brace is a brace."""
    parts: list[str | Text] = []
    for found in re.finditer(r"\{\{|\}\}|\{([^{}]*)\}|([{}])|[^{}]+", text.value):
        if found[2] or (found[1] is not None and not found[1].strip()):
            hint = "Put a value between braces, as in `{card}`; for a brace itself, double it."
            raise mistake("syntax", "This brace holds no value.", text.at(*found.span()), hint)
        if found[1] is not None:
            parts.append(text.part(*found.span(1)))
        else:
            parts.append(found[0][0] if found[0] in ("{{", "}}") else found[0])
    return parts
