import pytest

from gamedef.source.diagnostics import Diagnostic
from gamedef.source.positions import SourceFile, Span
from gamedef.source.render import plain, render, to_github, to_json


def at(text, word, path="p.yaml", message="Wrong.", hint="Mend it."):
    start = text.index(word)
    return Diagnostic("bad-value", message, Span(SourceFile(path, text), start, start + len(word)), hint)


def test_the_source_line_has_carets_and_a_hint():
    assert render(at("a: 1\ncopies: two\n", "two")).split("\n") == [
        "p.yaml:2:9: error[bad-value]: Wrong.",
        "   |",
        " 2 | copies: two",
        "   |         ^^^",
        "   = hint: Mend it.",
    ]


@pytest.mark.parametrize(
    ("line", "word", "carets"),
    [
        ("狐狸: two", "two", "      ^^^"),
        ("a: 狐狸", "狐狸", "   ^^^^"),
        ("x\u0301: two", "two", "   ^^^"),
        ("\U0001f468\u200d\U0001f467: two", "two", "    ^^^"),
        ("\ttwo", "two", "    ^^^"),
        ("a: b\nc: d", "b\nc", "   ^"),
        ("a:\n", "\n", "  ^"),
    ],
)
def test_carets_stand_under_their_text(line, word, carets):
    assert render(at(line, word)).split("\n")[3] == f"   | {carets}"


def test_a_long_line_is_clipped_around_the_mistake():
    _, _, source, carets, _ = render(at("a" * 5000 + "HERE" + "b" * 5000, "HERE")).split("\n")
    assert len(source) <= 110
    assert source.index("HERE") == carets.index("^^^^")


def test_a_diagnostic_without_a_place():
    found = Diagnostic("newer-format", "Too new.", None, severity="warning")
    assert render(found) == "warning[newer-format]: Too new."
    assert to_github(found) == "::warning title=newer-format::Too new."
    assert to_json(found)["line"] is None


def test_json():
    assert to_json(at("a: 1\ncopies: two\n", "two")) == {
        "code": "bad-value",
        "severity": "error",
        "message": "Wrong.",
        "file": "p.yaml",
        "line": 2,
        "column": 9,
        "hint": "Mend it.",
    }


def test_an_annotation_stays_one_command():
    found = at("two", "two", path="a,b:c.yaml", message="100%\nwrong")
    expected = (
        "::error file=a%2Cb%3Ac.yaml,line=1,col=1,title=bad-value::a,b:c.yaml:1:1: 100%25%0Awrong%0AMend it."
    )
    assert to_github(found) == expected


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("Señor 狐: a::b\n\tc #1 [red]", "Señor 狐: a::b\n\tc #1 [red]"),
        ("\x1b[2J\x9b\x07\r\u202e\u2066\udc80", "\ufffd[2J" + "\ufffd" * 6),
        ("::error::x\n  ::add-mask::y", ": :error::x\n  : :add-mask::y"),
        ("a\u2028::error::x", "a\n: :error::x"),
        ("a ##[error]b ###vso[task.x]", "a # #[error]b ## #vso[task.x]"),
    ],
)
def test_plain(text, safe):
    assert plain(text) == safe
    assert plain(safe) == safe


def test_nothing_unsafe_comes_through_a_rendered_line():
    shown = render(at("a: \x1b[31m", "a", path="::error::\x1b.yaml", message="\n::warning::x"))
    assert "\x1b" not in shown
    assert not any(line.strip().startswith("::") for line in shown.split("\n"))
