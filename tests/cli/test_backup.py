import json
import zipfile
from pathlib import Path

import pytest

from advisor.cli import main
from advisor.companion.opening import begin
from advisor.companion.saved.history import History
from advisor.companion.session import Session
from advisor.games import get_game
from advisor.search.budget import Budget

CARD = "Breach: The Shuttle takes {} damage."


@pytest.fixture
def computer(tmp_path, monkeypatch, capsys):
    """Runs a command on the computer of that name, and gives its status with all that it printed."""

    def run(name, *arguments):
        monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / name))
        capsys.readouterr()
        return main([*map(str, arguments)]) if arguments else 0, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    run("old", "cards", "set", "red", CARD.format(1))
    enter(begin(get_game("dangerous-planet").new(seed=1), None, 1), "set hull 1")
    assert run("old", "backup", "backup.zip")[0] == 0
    return run


def enter(history, entry):
    with Session(history, Budget(simulations=8, threads=1, seed=1), None) as session:
        session.submit(entry, session.version)


def games(name):
    return sorted(Path(name).glob("games/*.jsonl"))


def test_it_is_shown_first_and_then_comes_back_whole_and_only_once(computer):
    status, shown = computer("new", "restore", "backup.zip")
    assert status == 0 and "Breach" in shown and "Nothing was saved" in shown and not Path("new").exists()
    assert "Saved." in computer("new", "restore", "backup.zip", "--yes")[1]
    assert [path.read_bytes() for path in games("new")] == [path.read_bytes() for path in games("old")] != []
    assert computer("new", "cards", "export") == computer("old", "cards", "export")
    assert "nothing new to save" in computer("new", "restore", "backup.zip", "--yes")[1]


@pytest.mark.parametrize(
    ("theirs", "own", "said", "hulls"),
    [
        (3, None, "gone further than yours", [3]),
        (None, 2, "Yours has gone further", [2]),
        (3, 2, "both are kept", [2, 3]),
    ],
)
def test_no_entry_of_either_side_is_lost(computer, theirs, own, said, hulls):
    computer("new", "restore", "backup.zip", "--yes")
    for name, hull in (("new", own), ("old", theirs)):
        computer(name)
        if hull:
            enter(History.open(*games(name)), f"set hull {hull}")
    computer("old", "backup", "backup.zip")
    assert said in " ".join(computer("new", "restore", "backup.zip", "--yes")[1].split())
    assert sorted(History.open(path).position.document()["shuttle"]["hull"] for path in games("new")) == hulls


def test_a_card_of_ones_own_stays(computer):
    computer("new", "cards", "set", "red", CARD.format(2))
    before = Path("new/catalogs/dangerous-planet.toml").read_bytes()
    assert "was not taken" in " ".join(computer("new", "restore", "backup.zip", "--yes")[1].split())
    assert Path("new/catalogs/dangerous-planet.toml").read_bytes() == before


def test_a_language_that_disagrees_is_kept_beside_ones_own(computer):
    for name, meaning in (("old", "red"), ("new", "blue")):
        computer(name)
        history = begin(get_game("alien-transmission").new(seed=1), None, None)
        enter(history, "set group friday")
        enter(history, f"set language 1 = {meaning}")
    computer("old", "backup", "backup.zip")
    computer("new", "restore", "backup.zip", "--yes")
    texts = sorted(path.read_text() for path in Path("new/languages").glob("*.toml"))
    assert [("red" in text, "blue" in text) for text in texts] == [(False, True), (True, False)]


def test_a_bad_file_in_it_keeps_no_other_out_and_none_lands_outside_the_folder(computer, capsys):
    with zipfile.ZipFile("backup.zip", "a") as archive:
        for name in ("games/bad.jsonl", "games/../../out.jsonl", "../out.toml", "catalogs/chess.toml", "page/key"):
            archive.writestr(name, "{")
    status, shown = computer("new", "restore", "backup.zip", "--yes", "--json")
    arrivals = json.JSONDecoder().raw_decode(shown)[0]["arrivals"]
    assert status == 0 and [each["new"] for each in arrivals] == [True, True, False, False]
    assert len(games("new")) == 1 and not [*Path().rglob("out.*"), *Path().rglob("key")]


@pytest.mark.parametrize("cut", [0, 3, 100, -30])
def test_one_that_is_cut_short_is_refused(computer, cut):
    Path("cut.zip").write_bytes(Path("backup.zip").read_bytes()[:cut])
    status, said = computer("new", "restore", "cut.zip", "--yes")
    assert status == 2 and "cut.zip" in said and not Path("new").exists()


def test_a_backup_replaces_no_other_file(computer):
    Path("notes.zip").write_text("mine")
    assert computer("old", "backup", "notes.zip")[0] == 2 and Path("notes.zip").read_text() == "mine"


def test_a_game_whose_last_line_was_cut_off_is_said_to_be_and_counts_up_to_there(computer):
    Path("cut.jsonl").write_bytes(games("old")[0].read_bytes()[:-25])
    assert "cut off" in computer("new", "restore", "cut.jsonl", "--yes")[1]
    assert "gone further than yours" in " ".join(computer("new", "restore", "backup.zip", "--yes")[1].split())
    assert [path.read_bytes() for path in games("new")] == [path.read_bytes() for path in games("old")]
