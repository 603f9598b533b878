import io
import tomllib
from pathlib import Path

import pytest

from advisor.base.errors import InputError
from advisor.base.toml_text import MAX_FILE_BYTES, format_toml, parse_toml
from advisor.games import GAMES
from advisor.games.loading import load_position
from advisor.protocol import DEFAULT_GAME

TEXT = '# caf\N{LATIN SMALL LETTER E WITH ACUTE}\n[[crew]]\nrole = "Spy"\nhand = "CS"\n'


def load(tmp_path, data):
    path = tmp_path / "table.toml"
    path.write_bytes(data)
    return load_position(path, "reference")


@pytest.mark.parametrize(("ending", "encoding"), [("\r\n", "utf-8"), ("\r", "utf-8"), ("\n", "utf-8-sig")])
def test_line_ends_and_a_byte_order_mark_make_no_difference(tmp_path, ending, encoding):
    position = load(tmp_path, TEXT.replace("\n", ending).encode(encoding))
    assert position.document()["crew"][0]["hand"] == ["command", "science"]


@pytest.mark.parametrize("space", ["\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}", "\N{THIN SPACE}"])
def test_any_space_is_a_space(tmp_path, space):
    assert load(tmp_path, TEXT.replace(" ", space).encode()) == load(tmp_path, TEXT.encode())


@pytest.mark.parametrize("game", [name for name in GAMES if name != DEFAULT_GAME])
def test_a_file_without_its_game_is_told_which_line_it_lacks(tmp_path, game):
    for path in (Path(__file__).parents[2] / "positions" / game).glob("*.toml"):
        with pytest.raises(InputError, match=f'^game: is missing.* game = "{game}"'):
            load(tmp_path, path.read_bytes().replace(f'game = "{game}"'.encode(), b""))


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert load_position("-", "reference").document()["turn"] == "Spy"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "crew: is missing"),
        ((TEXT + "# caf\xe9").encode("cp1252"), "UTF-8"),
        (b"#" * (MAX_FILE_BYTES + 1), "limit of 64 KB"),
        (b"[[crew]]\nrole = Spy\n", "line 2.*role = Spy"),
        ("[[crew]]\nrole = \u201cSpy\u201d".encode(), "straight quotes"),
        (b"dificulty = 1\n" + TEXT.encode(), 'nearest is "difficulty"'),
        (b"a = " + b"[" * 9000, "nested too deeply"),
        (b"a = " + b"1" * 9000, "too long"),
        (b'Game = "dangerous plant"', 'game: .*"dangerous-planet"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_why(tmp_path, data, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, data)


def test_a_path_that_is_no_file_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing.toml"):
        with pytest.raises(InputError, match="cannot be read") as raised:
            load_position(path)
        assert raised.value.faults[0].key == str(path)


def test_any_text_survives_being_written():
    names = ['say "hi"', "back\\slash", "[yellow]", "tab\there", "\N{SNOWMAN}"] * 5
    document = {"flag": True, "names": names, "table": {"inner": {"count": 2}}, "rows": [{"name": names[0]}, {}]}
    assert tomllib.loads(format_toml(document)) == document


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("role = Soldier", 'quotes around it: role = "Soldier"'),
        ("at = A3f  # far", 'quotes around it: at = "A3f"'),
        ("hull = 4,", "without a comma: hull = 4"),
        ("hull: 4", "need = between them"),
        ("hull =", "value is missing"),
        ("injured = True", "Write injured = true"),
        ('role = "Soldier', "not closed"),
        ('hand = ["command", science]', "Each text in it needs quotes"),
        ("hull = 4\nhull = 3", "given twice"),
    ],
)
def test_a_common_slip_gets_its_remedy(line, remedy):
    with pytest.raises(InputError) as refused:
        parse_toml(line)
    assert remedy in str(refused.value)
