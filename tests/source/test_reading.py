"""Positions inside scalars, and YAML's own features."""

import csv
import io

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gamedef.source.csv_reader import csv_rows
from gamedef.source.nodes import ListNode, MapNode
from gamedef.source.positions import SourceFile
from gamedef.source.yaml_reader import read_yaml

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def read(text):
    document = read_yaml(SourceFile("f.yaml", text))
    assert document.diagnostics == ()
    return document.root


def data(node):
    if isinstance(node, MapNode):
        return {key: data(entry.value) for key, entry in node.entries.items()}
    return [data(item) for item in node.items] if isinstance(node, ListNode) else node.text.value


@pytest.mark.parametrize(
    "source",
    [
        "k: one WORD two",
        "狐: 😀 x\nk: é😀 WORD",
        "k: one\n   two\n\n   WORD",
        "k: |\n  one\n    two WORD\n",
        "k: |+2  # WORLD\n\n    one\n  WORD\n\n",
        "k: >-\n  one\n  two\n\n   WORD\n",
        "k: 'it''s ''WORD'''",
        'k: "a\\"\\n\\t\\u00e9\\x41\\\\ WORD"',
        'k: "one \\\n    \\ two\n\n  WORD"',
        "j: &a !!str |\n  one WORD\nk: *a",
        "{k: &WORLD WORD, j: *WORLD}",
    ],
)
def test_a_word_is_found_where_it_was_written(source):
    text = read(source).text("k")
    start = text.value.index("WORD")
    span = text.at(start, start + 4)
    assert (span.start, span.source) == (source.index("WORD"), "WORD")


@seeded
@given(
    st.text("ab é'\"\\\n\t#", max_size=30), st.text("ab \n", max_size=9), st.sampled_from([None, *"|>'\""])
)
def test_positions_in_whatever_style_a_library_writes(before, after, style):
    source = yaml.dump({"k": f"{before}Q{after}"}, default_style=style, width=12)
    text = read(source).text("k")
    assert text.value == f"{before}Q{after}"
    assert text.at(len(before), len(before) + 1).start == source.index("Q")


def test_anchors_and_merge_keys_mean_what_they_do_in_yaml():
    source = "a: &a {x: p, z: q}\nb: &b {x: r, w: s}\nc:\n  z: t\n  <<: [*a, *b]\nd: [*a]\n"
    assert data(read(source)) == yaml.safe_load(source)


@seeded
@given(
    st.lists(st.text('ab,;"\n é', min_size=1).filter(str.strip), min_size=2, max_size=2),
    st.sampled_from(",;\t"),
)
def test_cells_are_read_as_the_csv_module_wrote_them(cells, delimiter):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter, lineterminator="\n").writerows([["name", "text"], cells])
    _, row = csv_rows(SourceFile("f.csv", sheet.getvalue()), delimiter)
    for text, cell in zip(row, cells, strict=True):
        assert text.value == cell.strip()
        written = [text.at(at, at + 1).source for at in range(len(text.value))]
        assert written == [character.replace('"', '""') for character in text.value]
