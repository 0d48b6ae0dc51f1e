"""Errors as you type: which, where, and in which file."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from gamedef.checking.validation import validate_file
from gamedef_cli.main import main

CORPUS = Path(__file__).parent.parent / "corpus"
PACK = "gamedef: 1\npack: extra\nfor: market\n"
SOUND = PACK + "cards:\n  - {name: Tax, effect: me.gold -= 1}\n"
SLIP = SOUND.replace("gold", "glod")


def test_an_error_comes_with_its_code_and_hint_and_goes_when_mended_or_closed(editor):
    (found,) = editor.type("never-saved.yaml", SLIP).diagnostics("never-saved.yaml")
    assert (found.code, found.message) == ("unknown-name", "A player has no `glod`.\nDid you mean `gold`?")
    assert editor.type("never-saved.yaml", SOUND).problems("never-saved.yaml") == []
    assert editor.type("never-saved.yaml", SLIP).problems("never-saved.yaml") == [("unknown-name", "glod")]
    editor.close("never-saved.yaml")
    editor.until(lambda: not editor.client.diagnostics[editor.uri("never-saved.yaml")])


def test_a_pack_follows_its_unsaved_game_and_then_the_saved_one(editor):
    editor.type("extra.yaml", SOUND).type("market.yaml", editor.saved("market.yaml").replace("gold", "coin"))
    assert editor.problems("extra.yaml") == [("unknown-name", "gold")]
    editor.close("market.yaml")
    assert editor.problems("extra.yaml") == []


def test_a_slip_in_a_phrase_shows_once_on_the_slip_with_its_cards(editor):
    editor.save("extra.csv", "name,text\nTax,Tithe.\nToll,Guard. Tithe.\n")
    text = PACK + "phrases: [{says: Tithe., does: me.glod -= 1}]\ncards: extra.csv\n"
    assert editor.type("extra.yaml", text).problems("extra.yaml") == [("unknown-name", "glod")]
    cards = [each.location for each in editor.diagnostics("extra.yaml")[0].related_information]
    assert [(each.uri, each.range.start.line) for each in cards] == [
        (editor.uri("extra.csv"), n) for n in (1, 2)
    ]
    assert editor.problems("extra.csv") == []


def test_a_game_follows_its_unsaved_pack(editor):
    editor.save("extra.yaml", SOUND + "options: {toll: {default: 1}}")
    editor.type("market.yaml", editor.saved("market.yaml") + "packs: [extra.yaml]\n")
    assert editor.problems("market.yaml") == []
    editor.type("extra.yaml", SLIP)
    assert editor.problems("extra.yaml") == [("unknown-name", "glod")]
    (told,) = editor.diagnostics("market.yaml")
    assert editor.words("market.yaml", told.range) == "extra.yaml"
    assert told.related_information[0].location.uri == editor.uri("extra.yaml")


@pytest.mark.long
def test_a_change_on_disk_is_noticed_unasked(editor):
    assert editor.type("extra.yaml", SOUND).problems("extra.yaml") == []
    editor.save("market.yaml", editor.saved("market.yaml").replace("round += 1", "ruond += 1"))
    editor.until(lambda: editor.client.diagnostics[editor.uri("extra.yaml")])
    assert editor.problems("market.yaml") == [("unknown-name", "ruond")]
    assert editor.problems("extra.yaml") == [("unknown-name", "for: market")]


def test_a_pack_finds_a_game_that_is_written_later(editor):
    editor.type("extra.yaml", SOUND.replace("market", "bazaar"))
    assert editor.problems("extra.yaml") == [("unknown-name", "bazaar")]
    editor.save("bazaar.yaml", editor.saved("market.yaml").replace("game: market", "game: bazaar"))
    assert editor.problems("extra.yaml") == []


def test_a_part_is_checked_with_the_game_that_includes_it(editor):
    editor.save("market.yaml", editor.saved("market.yaml") + "include: [parts/rich.yaml]\n")
    editor.save("parts/rich.yaml", part := "gamedef: 1\npart: rich\ndefine:\n  is_rich: me.gold > 9\n")
    assert editor.type("parts/rich.yaml", part.replace("gold", "glod")).problems("parts/rich.yaml") == [
        ("unknown-name", "glod")
    ]


def test_a_sheet_is_checked_with_the_pack_that_names_it(editor):
    editor.save("extra.yaml", PACK + "cards: sheets/extra.csv\n")
    editor.save("sheets/extra.csv", "name,text\nTax,Gain 1 gold.\n")
    editor.type("sheets/extra.csv", 'name,text\r\n"Tax 🪙","Gain 1 gold. Lose it."\r\n')
    assert editor.problems("sheets/extra.csv") == [("no-phrase", "Lose it")]


@pytest.mark.long
def test_a_workbook_s_cell_is_told_where_the_workbook_is_named(editor):
    book = openpyxl.Workbook()
    for row in (["name", "cost"], ["Tax", 1], ["Toll", 12]):
        book.active.append(row)
    book.save(editor.folder / "extra.xlsx")
    (found,) = editor.type("extra.yaml", PACK + "cards: extra.xlsx\n").diagnostics("extra.yaml")
    assert editor.words("extra.yaml", found.range) == "extra.xlsx"
    assert "Sheet!B3: `cost` must be at most 9" in found.message


@pytest.mark.long
def test_decks_and_deck_lists(editor):
    editor.type("deck.yaml", "gamedef: 1\ndeck: few\nfor: market\nwithout: [Coper Coin]\n")
    editor.type("list.txt", "for: duel\n2 Wolf\n2 Wlof\n")
    assert editor.problems("deck.yaml") == [("unknown-name", "Coper Coin")]
    assert editor.problems("list.txt") == [("unknown-name", "Wlof")]


def test_what_only_compiling_finds(editor):
    assert editor.type("market.yaml", editor.saved("market.yaml") + "smart: serch\n").problems(
        "market.yaml"
    ) == [("unknown-name", "serch")]


@pytest.mark.parametrize(
    "name, text",
    [
        ("ci.yml", "name: CI\non: [push]\njobs:\n  test:\n    steps:\n      - run: gamedef validate .‸\n"),
        ("compose.yaml", "services:\n  game: {image: x, ‸\n"),
        ("costs.csv", "name,text\nRent,‸"),
        ("shopping.txt", "2 Eggs\n3 Ap‸"),
    ],
)
def test_other_files_get_nothing(editor, name, text):
    editor.type(name, text)
    assert not editor.offers() and not editor.hover() and not editor.definition()
    assert editor.uri(name) not in editor.client.diagnostics


PLACES = [
    '  - {name: "🂡🂢 é", effect: me.glod -= 1}',
    '  - {name: "e\u0301\u0301 a\u030a",\teffect:\tme.glod -= 1}',
    '  - {name: A, effect: "say \\"\\U0001F0A1\\t\\u00e9🂡 {me.glod}\\""}',
    "  - {name: A, effect: 'say ''🂡 {me.glod}'''}",
    "  - name: A\n    effect: >\n      me.gold = 1 +\n      me.glod",
    '  - name: A\n    effect: "me.gold = 1 + \\\n      me.glod"',
    '  - name: A # \u2028\n    effect: |\n      say "🂡"\n\n      say "🂡 {me.glod}"',
]


def check_places(editor, line_ends):
    for place in PLACES:
        for start, end in line_ends:
            text = start + f"{PACK}cards:\n{place}\n".replace("\n", end)
            assert editor.type("extra.yaml", text).problems("extra.yaml") == [("unknown-name", "glod")], text
            editor.type("extra.yaml", text.replace("glod", "go‸ld"))
            assert editor.words("extra.yaml", editor.hover().range) == "gold", text
            assert editor.words("extra.yaml", editor.offers()["gold"].text_edit.range) == "go", text


def test_places_after_emoji_accents_escapes_and_folds(editor):
    check_places(editor, [("\ufeff", "\r\n")])
    editor.type("extra.yaml", PACK + 'cards: [{name: A, effect: "flip card(\\"Nobody\\")"}]')
    assert editor.problems("extra.yaml") == [("unknown-name", '\\"Nobody\\"')]
    editor.type("extra.yaml", "\ufeff{gamedef: 1, pack: x, for: market, crads: []}")
    assert editor.problems("extra.yaml") == [("unknown-key", "crads")]


@pytest.mark.long
@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_places_in_other_encodings(start_editor, encoding):
    check_places(editor := start_editor(encoding=encoding, is_plain=True), [("", "\r")])
    offer = editor.type("extra.yaml", PACK + "cards:\n  - name: A\n    text: Ga‸").offers()["Gain 2 gold."]
    assert (offer.text_edit.new_text, offer.insert_text_format) == ("Gain 2 gold.", None)


def test_a_fast_typist_gets_one_check_of_the_last_text(editor, monkeypatch):
    editor.type("extra.yaml", SOUND).diagnostics("extra.yaml")
    told = []

    class Counting(dict):
        def __setitem__(self, uri, diagnostics):
            told.append(uri)
            super().__setitem__(uri, diagnostics)

    monkeypatch.setattr(editor.client, "diagnostics", Counting())
    for length in range(200):
        editor.type("extra.yaml", SOUND.replace("gold", "g" * length))
    assert editor.type("extra.yaml", SLIP).problems("extra.yaml") == [("unknown-name", "glod")]
    assert 1 <= len(told) < 20


@pytest.mark.long
def test_typing_adds_nothing_to_the_cache(editor):
    editor.type("extra.yaml", SOUND).diagnostics("extra.yaml")
    before = set(os.listdir(os.environ["GAMEDEF_CACHE"]))
    for amount in range(2, 12):
        assert (
            editor.type("extra.yaml", SOUND.replace("-= 1", f"-= {amount}") + f"title: T{amount}").problems(
                "extra.yaml"
            )
            == []
        )
    names = set(re.findall(r"[0-9a-f]{64}\.gamedef", editor.log.read_text()))  # Other tests share the folder.
    assert len(names - before) >= 10 and not (names - before) & set(os.listdir(os.environ["GAMEDEF_CACHE"]))


def test_it_reads_nothing_outside_the_project(editor, tmp_path):
    for name in ("private.yaml", "private.csv"):
        (tmp_path / name).write_text("gamedef: 1\ngame: private\ncards: extra.csv\n")
    (editor.folder / "link.yaml").symlink_to(tmp_path / "private.yaml")
    for text in (
        f"gamedef: 1\npack: extra\nfor: {tmp_path}/priv‸ate.yaml\n",
        "gamedef: 1\npack: extra\nfor: li‸nk.yaml\n",
        f"{PACK}cards: {tmp_path}/priv‸ate.csv\n",
    ):
        assert [code for code, _ in editor.type("extra.yaml", text).problems("extra.yaml")] == [
            "outside-folder"
        ]
        editor.offers(), editor.hover(), editor.definition()
    assert editor.type("extra.csv", "name\nA\n").problems("extra.csv") == []
    opened = editor.log.read_text()
    assert "market.yaml" in opened and "private." not in opened and "link.yaml" not in opened


def test_it_runs_no_script(editor):
    """Had it tried, the server would have ended. `validate` does, and so finds both."""
    text = (
        PACK
        + "checks: [{require: false, why: Never.}]\ncards: [{name: Loop, effect: 'while true: round += 0'}]"
    )
    assert editor.type("extra.yaml", text).problems("extra.yaml") == []
    editor.save("extra.yaml", text)
    assert [each.code for each in validate_file(editor.folder / "extra.yaml", 0).diagnostics] == [
        "failed-check"
    ]


@pytest.mark.long
def test_the_errors_are_those_of_validate(editor, monkeypatch):
    shutil.copytree(CORPUS, editor.folder, dirs_exist_ok=True)
    monkeypatch.chdir(editor.root)
    for path in sorted(CORPUS.glob("*/*.yaml")):
        name, text = path.relative_to(CORPUS).as_posix(), path.read_bytes().decode()
        expected = {
            (each.code, each.span.line - 1, each.message)
            for each in validate_file(editor.folder / name, 0).diagnostics
            if each.code != "failed-check"
        }
        found = editor.type(name, text).diagnostics(name)
        first = {each.message.partition("\n")[0]: each for each in reversed(found)}
        shown = {(each.code, each.range.start.line, each.message.partition("\n")[0]) for each in found}
        if "gamedef" in text.partition("#>")[0]:
            assert expected <= shown and set(first) == {message for *_, message in expected}, name
        editor.close(name)


def test_without_its_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = CliRunner().invoke(main, ["lsp"])
    assert result.exit_code == 2 and "pip install" in result.stderr and "gamedef[lsp]" in result.stderr


@pytest.mark.long
def test_it_ends_quietly_with_its_input_and_other_commands_do_not_load_it():
    done = subprocess.run([sys.executable, "-m", "gamedef_cli", "lsp"], input=b"", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    code = "import sys, gamedef_cli.commands.lsp, gamedef.checking.validation; print('pygls' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
