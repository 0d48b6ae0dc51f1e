"""No pack can read outside the allowed folders, hang the loader or make it crash."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamedef.definitions.files.headers import file_kind
from gamedef.definitions.loading import load_definition, load_file
from gamedef.source import limits
from gamedef.source.diagnostics import GameError
from gamedef.source.render import render

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
SHEET = "name,number\nPrivate,1\n"


def codes(path):
    with pytest.raises(GameError) as caught:
        load_file(path)
    assert "Private" not in "".join(map(render, caught.value.diagnostics))
    return {found.code for found in caught.value.diagnostics}


@pytest.mark.parametrize(
    "text",
    ["cards: ../private.csv", "cards: {outside}", "cards: [{{name: A, number: 1, art: ../private.csv}}]"],
)
def test_paths_stay_inside(write, tmp_path, text):
    write("../private.csv", SHEET)
    assert codes(write("p.yaml", text.format(outside=tmp_path / "private.csv"), "pack")) == {"outside-folder"}


@posix
def test_links_are_judged_by_where_they_lead(write, tmp_path):
    write("../private.csv", SHEET)
    write("../private.yaml", "Private: [")
    write(".env", SHEET)
    for link, target in [
        ("out.csv", "../private.csv"),
        ("up", ".."),
        ("env.csv", ".env"),
        ("loop.csv", "loop.csv"),
    ]:
        Path(link).symlink_to(target)
    assert codes(write("p.yaml", "cards: out.csv", "pack")) == {"outside-folder"}
    assert codes(write("p.yaml", "cards: up/private.csv", "pack")) == {"outside-folder"}
    assert codes(write("p.yaml", "cards: env.csv", "pack")) == {"unreadable-file"}
    assert codes(write("p.yaml", "cards: loop.csv", "pack")) == {"unreadable-file"}
    assert codes(write("p.yaml", "cards: loop.csv/../out.csv", "pack")) <= {
        "outside-folder",
        "unreadable-file",
    }
    Path("linked.yaml").symlink_to("../private.yaml")
    assert codes("linked.yaml") == {"outside-folder"}


def test_a_named_file_opens_its_checkout_but_not_the_git_folder(write):
    write("../repo/.git/list.csv", SHEET)
    write("../repo/data/list.csv", SHEET)
    pack = write("../repo/packs/p.yaml", "cards: ../data/list.csv", "pack")
    assert [card.name for card in load_file(pack).cards] == ["Private"]
    assert codes(write(pack, "cards: ../.git/list.csv", "pack")) == {"outside-folder"}


@posix
def test_a_pipe_is_not_opened(write):
    os.mkfifo("pipe.csv")
    os.mkfifo("pipe.yaml")
    assert codes(write("p.yaml", "cards: pipe.csv", "pack")) == {"unreadable-file"}
    assert codes("pipe.yaml") == {"unreadable-file"}
    assert file_kind("pipe.yaml") is None


def test_a_picture_is_found_from_its_pack(write):
    write("fan/art/a.png", b"")
    text = "cards: [{name: A, number: 1, art: art/a.png}, {name: B, number: 1, art: b.png}]"
    definition = load_file(write("fan/p.yaml", text, "pack"))
    assert [card.art for card in definition.cards] == [
        str(Path("fan", name).resolve()) for name in ("art/a.png", "b.png")
    ]
    assert [found.span.source for found in definition.warnings] == ["b.png"]


ALIASES = "x-0: &a0 [x, x]\n" + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
BLANKS = f'cards: [{{name: A, number: 1, traits: [{"x" * 40_000}], text: "{"{traits}" * 5000}"}}]'
TOO_MUCH = {
    "bytes": "# " + "x" * limits.FILE_BYTES,
    "nesting": "x-deep: " + "[" * 100_000,
    "aliases": ALIASES,
    "script": "define:\n  f: " + "1 + " * limits.TEXT_CHARACTERS,
    "name": f"cards: [{{name: {'x' * 999}, number: 1}}]",
    "blanks": BLANKS,
    "cards": "cards:\n"
    + "".join(f"- {{name: '{n} {{x}}', number: 1, for_each: {{x: 1..1000}}}}\n" for n in range(200)),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_limits(write, case):
    assert codes(write("p.yaml", TOO_MUCH[case], "pack")) == {"file-limit"}


@pytest.mark.parametrize("line", ["{name: A, number: 9}", "{name: A, numbr: 1}", "*nothing"])
def test_a_flood_of_mistakes_is_cut_short(write, line):
    with pytest.raises(GameError, match="the rest was not checked") as caught:
        load_file(write("p.yaml", "cards:\n" + f"- {line}\n" * 500, "pack"))
    assert len(caught.value.diagnostics) == limits.MISTAKES + 1


def test_includes_only_go_so_deep(write):
    for depth in range(limits.INCLUDE_DEPTH + 2):
        write(f"{depth}.yaml", f"include: {depth + 1}.yaml", "part")
    assert codes(write("g.yaml", "include: 0.yaml", "game")) == {"file-limit"}


JUNK = [
    *":#,[]{}\"'|>&*!-~?\t\n\\/",
    "",
    ": ",
    "- ",
    "  ",
    "\n  ",
    "{}",
    "[]",
    "0",
    "-1",
    "<<: ",
    "é",
    "1..3",
    "name",
]
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), st.sampled_from(JUNK)), min_size=1, max_size=3
)


@settings(
    max_examples=250, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), database=None
)
@given(name=st.sampled_from(["guilds.yaml", "town.yaml", "d.yaml", "c.csv"]), edits=EDITS)
@pytest.mark.long
def test_a_mangled_file_loads_or_gets_located_messages(write, name, edits):
    write("c.csv", 'guild,name,number,traits\nA,"B, C",1,"x, y"\n')
    write("p.yaml", "guilds: c.csv", "pack")
    write("d.yaml", "packs: [p.yaml]\nguilds: [A, {name: M, cards: [{card: Pearl, copies: 2}]}]", "deck")
    original = text = Path(name).read_text(encoding="utf-8")
    for place, length, junk in edits:
        place %= len(text)
        text = text[:place] + junk + text[place + length :]
    write(name, text.encode())
    try:
        load_definition("guilds.yaml", deck="d.yaml")
    except GameError as error:
        assert any(found.severity == "error" for found in error.diagnostics)
        assert all(f":{found.span.line}:" in render(found) for found in error.diagnostics)
    finally:
        write(name, original.encode())
