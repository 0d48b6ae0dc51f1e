"""Unicode is read as it is. Of any other file, the reading is shown with the way to correct it."""

import os
import re
import sys

import pexpect
import pytest
from click.testing import CliRunner

from gamedef.definitions.loading import load_bundle, load_definition, load_file, load_sheet
from gamedef.source.diagnostics import GameError
from gamedef.source.encodings import decode
from gamedef_cli.main import main

GUESSED = [
    ("Café", "cp1252"),
    ("„Der Spaß“", "cp1252"),
    ("Баба Яга и Кощей Бессмертный", "cp1251"),
    ("Μέδουσα η Γοργόνα", "cp1253"),
    ("Żółta łódź Baby Jagi, zła wiedźma", "cp1250"),
    ("Świątynia źródła śpi i wciąż ściąga gąsienice", "iso8859-2"),
    ("白骨精是一个妖怪", "gbk"),
    ("구미호와 도깨비", "cp949"),
    ("ももたろうと鬼婆", "cp932"),
    ("İki kartını değiştir ve sıranı başkasına geçir", "cp1254"),
]
DOUBTFUL = [
    ("Şahmaran Ağa", "cp1254"),
    ("Hook’s Mate", "mac-roman"),
    ("鬼婆", "cp932"),
    ("白骨精", "big5"),
    ("Яга", "koi8-r"),
    ("Волк", "cp866"),
    ("שד", "cp1255"),
]


@pytest.fixture(params=["yaml", "sheet", "sheet alone", "deck list"])
def load(write, request):
    """Gives the name as it was read, and the warnings. The encoding is stated where the warning says to."""

    def load(name, encoding, stated=""):
        line, head = f"encoding: {stated}\n" if stated else "", "gamedef: 1\npack: p\nfor: guilds\n"
        sheet = f'number,name\r\n1,"{name}"\r\n'
        match request.param:
            case "yaml":
                text = f'{head}{line}cards: [{{name: "{name}", number: 1}}]'
                definition = load_file(write("p.yaml", text.encode(encoding)))
            case "sheet":
                write("c.csv", sheet.encode(encoding))
                definition = load_file(write("p.yaml", f"{head}{line}cards: c.csv"))
            case "sheet alone":
                definition = load_sheet(write("c.csv", f"{line}{sheet}".encode(encoding)))[0]
            case _:
                game = write(
                    "g.yaml", "cards: [{name: A}]\ngroups: {decks: {each: deck, per: player}}", "game"
                )
                mine = write("mine.txt", f"{line}name: {name}\n1 A\n".encode(encoding))
                definition = load_definition(game, decklists=[mine] * 2)
                return definition.lists.seated[0].name, definition.warnings
        assert load_bundle(definition.bundle).cards[0].name == definition.cards[0].name
        return definition.cards[0].name, definition.warnings

    return load


@pytest.mark.parametrize(("name", "encoding"), GUESSED)
def test_a_right_guess_is_still_shown_with_the_line_that_settles_it(load, name, encoding):
    read, (found,) = load(name, encoding)
    assert (read, found.code) == (name, "guessed-encoding")
    assert found.span.source in name and not found.span.source.isascii()
    assert f"`{found.span.source}`" in found.message
    assert load(name, encoding, re.search(r"`encoding: (\S+)`", found.hint)[1]) == (name, ())


@pytest.mark.parametrize(("name", "encoding"), DOUBTFUL)
def test_one_word_is_read_rightly_once_its_encoding_is_stated(load, name, encoding):
    assert [found.code for found in load(name, encoding)[1]] == ["guessed-encoding"]
    assert load(name, encoding, encoding) == (name, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["HPΔ", "CAFÉ Azərbaycan", "一个白骨精"])
def test_unicode_is_no_guess_whatever_is_stated(load, name, encoding):
    assert load(name, encoding, "windows-1251") == (name, ())


@pytest.mark.parametrize("form", ["name: HP{}", "name,qty\nJOS{},2\n", "2 {}"])
def test_any_letter_in_utf8_is_itself(form):
    for letter in "ɒߓΔΩ×½°™€–’“…♠→éßøğŁơЖאبकไあア漢한🍎\xa0\ufffd":
        file, guess = decode(form.format(letter).encode(), "a.yaml")
        assert (file.text, guess) == (form.format(letter), None)


@pytest.mark.parametrize(
    ("text", "encoding", "stated"),
    [
        ("①鬼婆", "cp932", "shift_jis"),
        ("镕炉", "gbk", "gb2312"),
        ("똠방", "cp949", "euc-kr"),
        ("ช้าง…", "cp874", "windows-874"),
    ],
)
def test_a_stated_encoding_means_what_it_does_on_windows(text, encoding, stated):
    file, guess = decode(f"encoding: {stated}\n{text}".encode(encoding), "a.csv")
    assert (file.line_text(2), guess) == (text, None)


@pytest.mark.parametrize("stated", ["klingon", "base64", "unicode_escape"])
def test_what_is_no_encoding_is_named(load, stated):
    assert f"no encoding `{stated}`" in load("Café", "cp1252", stated)[1][0].message


def test_a_file_that_is_not_what_it_states_is_refused_where_it_changes(write):
    write("c.csv", "name,number\nCafé 1,1\n".encode() + "Café 2,1\n".encode("cp1252"))
    with pytest.raises(GameError, match=r"c.csv:3:4: error\[bad-encoding"):
        load_file(write("p.yaml", "encoding: utf-8\ncards: c.csv", "pack"))


def test_a_workbook_is_refused(write):
    with pytest.raises(GameError, match="bad-encoding"):
        load_file(write("p.yaml", b"PK\x03\x04\x14\x00"))


def test_run_shows_the_guess(write):
    write("c.csv", "name\nCafé\n".encode("cp1252"))
    game = write("g.yaml", "gamedef: 1\ngame: g\nplayers: 2\ncards: c.csv\nflow: end game\nscore: 0")
    result = CliRunner().invoke(main, ["run", str(game), "--headless", "--backend", "interpreter"])
    assert result.exit_code == 0 and re.search(r"read as windows-125\d, which gives `Café`", result.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_it_waits_until_the_guess_is_read(write):
    write("c.csv", "name\nCafé\n".encode("cp1252"))
    game = write("g.yaml", "gamedef: 1\ngame: g\nplayers: 1\ncards: c.csv\nflow: end game\nscore: 0")
    words = ["-c", "from gamedef_cli.main import main; main()", "run", str(game), "--backend", "interpreter"]
    with pexpect.spawn(sys.executable, words, env=os.environ | {"TERM": "xterm"}, encoding="utf-8") as child:
        child.expect("Press any key")
        assert "guessed-encoding" in child.before and "\x1b[?1049h" not in child.before
