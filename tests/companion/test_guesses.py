"""The screen of guesses, and the remark of a step that uses one."""

import pytest

import advisor
from advisor.base.errors import InputError
from advisor.companion import guesses
from advisor.companion.opening import begin
from advisor.companion.saved.history import History
from advisor.companion.session import Session
from advisor.games import get_game, view_of
from advisor.games.owners_catalog import OwnersCatalog
from advisor.search.budget import Budget

TABLE = """
tunnels = { revealed = ["A1-A3"] }
[[crew]]
role = "Admiral"
tools = ["jump pack", "medkit B"]
[[crew]]
role = "Scholar"
tools = ["medkit", "probe"]
"""


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))


@pytest.fixture
def table():
    with Session(begin(advisor.loads(TABLE), None, None), Budget(simulations=8, threads=1, seed=1)) as session:
        yield session


def rows(table):
    return guesses.listed(table.history, table.position())


def answer(table, line, about=""):
    number = next(number for number, row in enumerate(rows(table), 1) if about in row.label)
    table.submit(line.format(number), table.version)
    return rows(table)[number - 1]


def mine(game="dangerous-planet"):
    overlay = OwnersCatalog(game, None).read().overlay()
    return {key: value for key, value in overlay.items() if key not in ("game", "format") and value}


def remarks(position):
    return {step.text: step.guess for step in view_of(position).steps(position)}


def test_it_is_due_once_and_only_at_a_real_table(table):
    assert guesses.is_due(table.history)
    answer(table, "check yes 1")
    assert guesses.is_due(History.open(table.history.log.path))
    answer(table, "check done")
    assert not guesses.is_due(History.open(table.history.log.path))
    for catalog, seed in (("reference", None), (None, 1)):
        history = begin(advisor.loads(TABLE, catalog=catalog), catalog, seed)
        assert not guesses.is_due(history)
        assert not any(remarks(history.position).values())


def test_a_step_names_its_guess_until_that_is_confirmed(table):
    said = remarks(table.position())
    assert (said["move A1n"], said["move A1f"]) == ("", "(if a move is 2 spaces: our guess)")
    assert "the Admiral's ability applies: our guesses" in said["draw"]
    events = table.submit("move A1f", table.version).events
    assert events[0].text.endswith("(if a move is 2 spaces: our guess).")
    table.submit("undo", table.version)
    assert answer(table, "check yes {}", "move").state == "confirmed"
    assert remarks(table.position())["move A1f"] == ""


def test_a_tool_is_confirmed_in_as_many_copies_as_the_table_shows(table):
    for line in ("check yes {}", "check yes {}", "check drop {}", "check yes {}"):
        answer(table, line, "probe")
    answer(table, "check yes {}", "medkit")
    assert [line.partition(" =")[0] for line in mine()["tools"]] == ["probe", "medkit", "medkit"]
    assert table.history.now.box.overlay()["tools"] == mine()["tools"]


def test_a_dropped_card_is_not_planned_with_and_never_reaches_the_catalog(table):
    for card in ("jump pack", "medkit", "Admiral"):
        assert answer(table, "check drop {}", card).state == "dropped"
    assert not any(step.startswith("use jump pack A") for step in table.position().moves())
    with pytest.raises(InputError, match="leave it unconfirmed"):
        answer(table, "check drop {}", "healing")
    answer(table, "check yes")
    assert {row.state for row in rows(table)} == {"confirmed", "dropped"}
    assert "by hand" not in str(mine())
    assert "admiral" not in mine()


def test_a_retyped_tool_takes_its_printed_name_and_one_undo_takes_all_back(table):
    before = rows(table)
    answer(table, "check {} Bandage: Heal one player in your location.", "medkit")
    (row,) = (row for row in rows(table) if row not in before)
    assert (row.title, row.state) == ("Bandage (Admiral, Scholar)", "confirmed")
    assert "Bandage B" in table.position().document()["crew"][0]["tools"]
    assert mine() == {"tools": ["Bandage = heal here"] * 2}
    table.submit("undo", table.version)
    assert (rows(table), mine()) == (before, {})
    table.submit("redo", table.version)
    assert len(mine()["tools"]) == 2


@pytest.mark.parametrize("typed", ["heal here", "Heal one player in your location.", "PROBE: heal here"])
def test_a_tool_that_is_retyped_without_a_new_name_keeps_its_own(table, typed):
    assert answer(table, "check {} " + typed, "probe").title.lower() == "probe (scholar)"
    assert [line.lower() for line in mine()["tools"]] == ["probe = heal here"]


@pytest.mark.parametrize(
    ("about", "typed", "words"),
    [
        ("move", "3 spaces", "A move is 3 spaces."),
        ("move", "Move up to 3 spaces.", "A move is 3 spaces."),
        ("Comm", "Repair: 1 action, 2 Science", "Repairing the Comm System costs 1 action and 2 Science."),
        ("Swarm", "The Swarm grows at 5, 9 and 14 Artifacts.", "The Swarm grows at 5, 9 and 14 Artifacts."),
        ("healing", "Healing costs 2 actions and 1 Science.", "Healing costs 2 actions and 1 Science."),
        ("Comm", "1 engineering + 1 alien", "Repairing the Comm System costs 1 Engineering and 1 Alien Language."),
    ],
)
def test_a_cost_is_retyped_bare_or_in_the_screens_words(table, about, typed, words):
    assert answer(table, "check {} " + typed, about).words == words


@pytest.mark.parametrize(
    "line", ["", "0 3", "99 3", "1", "1 far", "1 3 tiles", "1 not 3 spaces", "drop", "yes all", "yes 1 99", "\u00b2 3"]
)
def test_a_bad_answer_changes_nothing(table, line):
    with pytest.raises(InputError):
        table.submit(f"check {line}", table.version)
    assert (len(table.history.timeline), mine()) == (1, {})


@pytest.mark.parametrize("game", ["insecta", "alien-transmission"])
def test_the_other_games_have_the_same(game):
    with Session(begin(get_game(game).new(seed=1), None, None), Budget(simulations=8, threads=1, seed=1)) as table:
        assert guesses.is_due(table.history)
        assert any(remarks(table.position()).values())
        answer(table, "check yes")
        assert {row.state for row in rows(table)} == {"confirmed"}
        assert mine(game)
        assert game == "insecta" or not any(remarks(table.position()).values())  # its Challenges are still guesses


def test_only_a_skill_that_is_passed_from_afar_leans_on_the_comm_system():
    said = remarks(advisor.loads(TABLE.replace('role = "Admiral"', 'role = "Admiral"\nat = "A1n"\nhand = "S"')))
    assert "Comm System" in said["give Scholar science"] and "Comm System" not in said["give Scholar jump pack"]
