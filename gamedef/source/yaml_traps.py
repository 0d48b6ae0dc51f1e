"""The ways YAML surprises people who write card text and scripts, each with its own hint."""

from __future__ import annotations

import re
from dataclasses import dataclass

from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, rewrite
from gamedef.source.nodes import Node, ScalarNode, quoted, whole_number
from gamedef.source.positions import SourceFile, Span

_PROSE_KEYS = frozenset({"name", "text", "why", "label", "help", "title", "back", "rules"})
_KEYED = re.compile(r"(?P<lead> *(?:- +)*)(?P<key>[^\s:#{\[\"'-][^:#]*):(?: ++(?P<value>\S(?:.*\S)?))?\s*$")
_ITEM = re.compile(r"(?P<lead> *(?:- +)+)(?P<value>\S(?:.*\S)?)\s*$")
_SCRIPT_WORD = re.compile(r"(if|for|while|repeat|take|let)\b|.*\bchoose\b")
_COMMENT = re.compile(r" *(#(?:[^\s#]| of ).*)")
_ODD_SPACE = re.compile(r" *+(?:- *+)?(?:\w++:)?[^\S \t]")
_JOINS = r"and|or|not|where|if|else|for|in|to|from|face|until|with|by"
_RUNS_ON = re.compile(rf"(\b({_JOINS})|[-+*/%=<>,(\[])$")
_CARRIES_ON = re.compile(rf"({_JOINS})\b|[-+*/%=<>!,.)\]]")


@dataclass(frozen=True)
class Trap:
    diagnostic: Diagnostic
    skip: tuple[int, int] | None = None
    """The value to pass over so that the rest of the file can still be read."""


def quote_it(whole: Span, more: str = "") -> str:
    value = " ".join(line.strip() for line in whole.source.strip().split("\n"))
    hint = f"Put the text in quotes: {in_quotes(value if len(value) <= 70 else value[:67] + '...')}. {more}"
    lead = whole.source[: len(whole.source) - len(whole.source.lstrip())]
    span = Span(whole.file, whole.start, whole.start + len(whole.source.rstrip()))
    return rewrite(hint.rstrip(), span, lead + in_quotes(value), "yaml")


def in_quotes(value: str) -> str:
    return "'" + value.replace("'", "''") + "'" if '"' in value or "\\" in value else f'"{value}"'


def needs_bar(key: str, span: Span) -> Diagnostic:
    return Diagnostic(
        "script-needs-bar",
        f"{quoted(key)} has several lines, so it needs a `|`.",
        span,
        f"Write `{key}: |` and put the lines below it, indented.",
    )


def lines_run_together(node: ScalarNode) -> bool:
    """Whether YAML has joined lines that each look like a whole statement."""
    if node.style not in ("", ">"):
        return False
    lines = [line.strip() for line in node.span.source.split("\n")[bool(node.style) :] if line.strip()]
    depth = 0
    for line, following in zip(lines, lines[1:], strict=False):
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
        if line.endswith(":") or not (depth > 0 or _RUNS_ON.search(line) or _CARRIES_ON.match(following)):
            return True
    return False


def cut_at_hash(key: str, node: ScalarNode) -> Diagnostic | None:
    """`text: Draw #2`. A `#` with a space after it is taken to be the comment that it looks like."""
    file, value = node.span.file, node.text.value
    comment = None if node.style else _COMMENT.match(file.text, node.span.end)
    if comment is None or comment.start(1) - node.span.end > 1:
        return None
    if key.lower() not in _PROSE_KEYS and (not comment[1][1].isdigit() or whole_number(value) is not None):
        return None
    return Diagnostic(
        "text-needs-quotes",
        f"YAML takes `#` for the start of a comment, so {quoted(comment[1])} is lost.",
        Span(file, *comment.span(1)),
        quote_it(
            Span(file, node.span.start, comment.end(1)), "If it is a comment, put two spaces before the `#`."
        ),
    )


def cut_at_comma(kept: Span, whole: Span) -> Diagnostic:
    return Diagnostic(
        "text-needs-quotes",
        f"Inside `{{ }}` a comma ends the text, so only {quoted(kept.source)} is left of it.",
        whole,
        quote_it(whole, "A list goes in `[ ]`."),
    )


def is_prose(key: Node | None) -> bool:
    return isinstance(key, ScalarNode) and key.text.value.lower() in _PROSE_KEYS


def lost_word(whole: Span) -> Diagnostic:
    message = "YAML takes a first word with `&` for an anchor, so it is not part of the text."
    hint = quote_it(whole, "If it is an anchor, remove it: no alias uses it.")
    return Diagnostic("text-needs-quotes", message, whole, hint)


def odd_space(span: Span) -> Diagnostic:
    message = "This is a no-break space or the like, which YAML does not count as a space."
    return Diagnostic("yaml-syntax", message, span, "Type the spaces again; pasted text often has these.")


def too_deep(span: Span) -> Diagnostic:
    return Diagnostic("file-limit", f"This is nested over {limits.NESTING} levels deep.", span, "Flatten it.")


def explain(file: SourceFile, problem: str, at: int, context: str, opened: int) -> Trap:
    """Names the cause of a parser's `problem` at an offset, met in a `context` begun at `opened`."""
    here = Span(file, at, at + 1)
    line = file.line_text(here.line)
    start = file.line_starts[here.line - 1]
    indent = line[: len(line) - len(line.lstrip())]

    def syntax(message: str, hint: str, span: Span = here) -> Trap:
        return Trap(Diagnostic("yaml-syntax", message, span, hint))

    if "\t" in indent or file.text[at : at + 1] == "\t":
        tab = start + line.index("\t")
        hint = "Replace each tab with spaces; two for each level is usual."
        span = Span(file, tab, tab + 1)
        tabs = Span(file, start, start + len(indent)) if "\t" in indent else span
        hint = rewrite(hint, tabs, tabs.source.replace("\t", "  "), "yaml")
        return Trap(Diagnostic("tab-indent", "YAML does not allow a tab here.", span, hint))
    if "nesting depth" in problem:
        return Trap(too_deep(here))
    if conflict := re.search("^<{7} ", file.text, re.MULTILINE):
        hint = "Keep one version and delete the marks."
        return syntax("A merge conflict was left in this file.", hint, Span(file, *conflict.span()))
    if fence := re.search("^```", file.text, re.MULTILINE):
        hint = "Delete this line and the one like it at the end."
        return syntax("This Markdown fence is not part of the YAML.", hint, Span(file, *fence.span()))
    # A line without a colon is only noticed when the next one begins.
    culprit = Span(file, opened, opened).line if "simple key" in context else here.line
    for number in filter(None, (culprit, _line_above(file, culprit))):
        if odd := _ODD_SPACE.match(file.line_text(number)):
            place = file.line_starts[number - 1] + odd.end()
            return Trap(odd_space(Span(file, place - 1, place)))
    if "quoted scalar" in context:
        if "escape" in problem or "hexdecimal" in problem:
            return syntax("Between double quotes, `\\` starts a code.", "Use single quotes, or write `\\\\`.")
        return syntax("This quote is never closed.", "Add the closing quote.", Span(file, opened, opened + 1))
    if trap := _script_without_bar(file, culprit) or _text_without_quotes(file, here.line, at):
        return trap
    if "flow" in context and file.text[opened : opened + 1] in ("[", "{"):
        bracket = file.text[opened]
        closer = "]" if bracket == "[" else "}"
        if Span(file, opened, opened).line == here.line and closer in line[at - start :]:
            hint = "Put text that holds any of `: , ? [ ] { }` in quotes, and a comma between entries."
            if whole := _value_in_braces(file, start, at):
                hint = rewrite(hint, whole, in_quotes(whole.source), "yaml")
                return syntax(f"This cannot stand inside `{bracket} {closer}`.", hint, whole)
            return syntax(f"This cannot stand inside `{bracket} {closer}`.", hint)
        return syntax(
            f"This `{bracket}` is never closed.", f"Add `{closer}`.", Span(file, opened, opened + 1)
        )
    if "simple key" in context:
        hint = "Write `key: value`, with a space after the colon. A line of a script or text is indented."
        return syntax("This line has no `: `.", hint, Span(file, opened, opened + 1))
    if "mapping values" in problem and (above := _line_above(file, here.line)):
        if not _KEYED.match(file.line_text(above)) and ":" in file.line_text(above):
            colon = file.line_starts[above - 1] + file.line_text(above).index(":")
            span = Span(file, colon, colon + 1)
            return syntax(
                "A colon needs a space after it.", rewrite("Write `key: value`.", span, ": ", "yaml"), span
            )
    if "mapping values" in problem or "block" in context or "document start" in problem:
        first = Span(file, start + len(indent), start + len(line))
        hint = "Keys that belong together start in the same column, and so do the dashes of a list."
        return syntax("This line does not line up with the lines above it.", hint, first)
    return syntax(f"This is not YAML: {problem}.", "If it is text, put it in quotes.")


def _value_in_braces(file: SourceFile, start: int, at: int) -> Span | None:
    """The text around this place, from its key to the next key or the closing brace. Not if a comma may be missing."""
    line = file.text[start:].partition("\n")[0]
    keys = [*re.finditer(r"[{,] *\w+: +(?=[^\s\"'\[])", line[: at - start])]
    if keys and (text := re.match(r"(\{[^{}:]*\}|[^{}])+?(?= *(, *\w+: |\}))", line[keys[-1].end() :])):
        span = Span(file, start + keys[-1].end(), start + keys[-1].end() + text.end())
        is_two_entries = re.search(r"\s[a-z_]+: ", text[0])
        return span if at < span.end and not is_two_entries else None
    return None


def _line_above(file: SourceFile, line: int) -> int | None:
    for number in range(line - 1, 0, -1):
        if file.line_text(number).strip()[:1] not in ("", "#"):
            return number
    return None


def _is_key(keyed: re.Match[str] | None) -> bool:
    return bool(keyed and re.fullmatch(r"\w+(\(.*\))?", keyed["key"]) and keyed["key"] != "else")


def _script_without_bar(file: SourceFile, line: int) -> Trap | None:
    """Finds the key above a line such as `for p in players:` that YAML took for a key itself."""
    failed = file.line_text(line)
    if _is_key(_KEYED.match(failed)):
        return None
    depth = len(failed) - len(failed.lstrip())
    opens_block = failed.rstrip().endswith(":") and bool(_SCRIPT_WORD.match(failed.strip()))
    above: int | None = line
    while above and (above := _line_above(file, above)):
        text = file.line_text(above)
        keyed = _KEYED.match(text)
        if keyed is None or not _is_key(keyed):
            opens_block |= text.rstrip().endswith(":") and bool(_SCRIPT_WORD.match(text.strip()))
            continue
        column = len(keyed["lead"])
        if not opens_block or column >= depth or (keyed["value"] or " ")[0] in "|>":
            return None
        start = file.line_starts[above - 1]
        span = Span(file, start + column, start + keyed.end("key"))
        return Trap(needs_bar(keyed["key"], span), (span.end + 2, _block_end(file, above, column)))
    return None


def _block_end(file: SourceFile, line: int, column: int) -> int:
    """The end of the last line that is indented under the key at `column`."""
    for number in range(line + 1, len(file.line_starts) + 1):
        text = file.line_text(number)
        if text.strip() and len(text) - len(text.lstrip()) <= column:
            return file.line_starts[number - 1] - 1
    return len(file.text)


def _text_without_quotes(file: SourceFile, line: int, at: int) -> Trap | None:
    text, start = file.line_text(line), file.line_starts[line - 1]
    found = _KEYED.match(text) or _ITEM.match(text)
    if found is None or not found["value"] or at < start + found.start("value"):
        return None
    value, key = found["value"], found.groupdict().get("key")
    span = Span(file, start + found.start("value"), start + found.end("value"))
    end = _block_end(file, line, len(found["lead"])) if key else span.end
    if key and value.endswith(":") and file.text[span.end : end].strip():
        return Trap(needs_bar(key, span), (span.start, end))
    if re.match(r"\{[^:{}]*\}|\[[^\[\]]*\] *[^\s#,]|[*&!%@`|>]|[-?] ", value):
        message = f"Text that starts with `{value[0]}` needs quotes, because YAML gives it a meaning."
    elif re.match(r"\"[^\"]*\" *[^\s#]|'[^']*' *[^\s#]", value):
        message = "The quotes end before this text does."
    elif value[0] not in "{[\"'" and (colon := re.search(r":( |$)", value)):
        message = "YAML takes this `:` for the start of another value."
        hint = quote_it(span)
        place = Span(file, span.start + colon.start(), span.start + colon.start() + 1)
        return Trap(Diagnostic("text-needs-quotes", message, place, hint), (span.start, end))
    else:
        return None
    hint = quote_it(span)
    if key and value[0] == "|":
        hint = f"After `{key}: |` the text starts on the next line, indented."
    return Trap(Diagnostic("text-needs-quotes", message, span, hint), (span.start, end))
