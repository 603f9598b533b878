"""A card goes by its name and its plain words, wherever play shows it or asks for it."""

import re

import pytest

import advisor
from advisor.cli import main
from advisor.games import view_of

CATALOG = """
game = "dangerous-planet"
yellow = [
    "TREMOR = find farthest face down tile path B, reveal there",
    "STRANGE HUM = anomaly move -1",
    "SHORT CIRCUIT = offline comm",
    "Set Back = discard 1",
    "End of Days = bugs 1 nest F",
    "Ambush = bugs 3 nest A",
    "[red]Rush = bugs 3 nest A",
]
relics = ["Orb = 1 alien: draw 1"]
"""
TABLE = """
shuttle = { anomalies = ["strange hum", "hand -1"], relics = ["Orb"] }
skills = { face_up = "CST" }
alerts = { face_up = [%s] }
crew = [{ role = "Science Officer", hand = "AAS" }, { role = "Soldier" }]
"""


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Pipes entries into a new game with these face-up Alerts, or into the last game."""
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "box.toml").write_text(CATALOG)

    def run(alerts, *entries):
        (tmp_path / "table.toml").write_text(TABLE % (alerts or ""))
        (tmp_path / "entries").write_text("\n".join(entries) + "\n")
        with (tmp_path / "entries").open() as typed:
            monkeypatch.setattr("sys.stdin", typed)
            start = ["table.toml"] * (alerts is not None)
            assert main(["play", *start, "--catalog", "box.toml", "--simulations", "100"]) == 0
        printed = capsys.readouterr()
        assert "Not entered" not in printed.out + printed.err
        return " ".join(printed.out.split())

    return run


def test_no_phrase_is_shown(play):
    text = play('"Tremor", "2b"', "plan", "moves", "research Strange hum", "cc", "relic orb", "c", "end", "plan", "log")
    assert "TREMOR: reveal the face-down tile on path B farthest from the Shuttle 2 Bugs to Nest B" in text
    assert "STRANGE HUM: a move goes 1 less space" in text and 'Accept "TREMOR"' in text
    assert "[1] research STRANGE HUM" in text and "[3] relic Orb" in text
    assert not re.search(r"find|move -1|hand -1|bugs 2", text)


@pytest.mark.parametrize("name", ["SHORT CIRCUIT", "Set Back", "End of Days"])
def test_a_known_name_beats_a_command_or_a_step(play, name):
    assert f"[2] alert {name} (" in play("", "end", name.swapcase())


def test_cards_that_are_alike_keep_the_names_that_were_said(play):
    assert "Ambush or [red]Rush: 3 Bugs" in play('"3a"', "show")
    play("", "alert [RED]rush", "alert ambush")
    assert "Alerts [red]Rush: 3 Bugs to Nest A Ambush: 3 Bugs to Nest A" in play(None, "show")
    after = play(None, "end", "plan", "accept", "show").partition("> end")[2]
    assert 'Accept "[red]Rush"' in after and "Alerts Ambush: 3 Bugs to Nest A ?" in after


def test_a_name_typed_in_play_is_saved_and_learned(play, tmp_path):
    play("", "end", "Short Fuse: Add 2 Bugs to Nest E.", "accept", "alert Fog = anomaly kill +1", "end", "accept")
    text = play(None, "alert short fuse", "learn", "show")
    assert "Anomalies" in text and "Fog: an action kills 1 more Bug" in text and "Short Fuse: Add 2 Bugs" in text
    assert "Short Fuse = bugs 2 nest E" in (tmp_path / "box.toml").read_text()


def test_files_and_steps_keep_their_phrases(play, tmp_path):
    position = advisor.loads(TABLE % '"Tremor"', catalog=tmp_path / "box.toml")
    assert "research move -1" in position.moves()
    assert position.apply("research strange hum") == position.apply("research move -1")
    assert position.apply("alert ambush").document()["alerts"]["face_up"][1] == "bugs 3 nest A"
    for step in view_of(position).steps(position):
        assert position.read_plan([step.spoken]) == position.read_plan([step.text])


def test_a_system_or_a_role_is_corrected_as_printed(play):
    text = play("", "card systems Computers: 1 Action: Draw 3 Skills.", "card roles Soldier: move +1")
    assert text.count("Kept in your catalog.") == 2


@pytest.mark.parametrize(
    ("game", "deck", "text", "words"),
    [
        ("insecta", "gear", "Glass = look", "Look under any token."),
        ("insecta", "threats", "Nest = 2 insects west", "Place 2 insects toward the west."),
        ("insecta", "threats", "Odd = by hand: a threat", "By hand: a threat."),
        (
            "alien-transmission",
            "threats",
            "M = lull: infiltrate red outer",
            "Lull: infiltrate the red outer planet.",
        ),
    ],
)
def test_the_other_games_have_plain_words(game, deck, text, words):
    assert advisor.games.get_game(game).load_catalog.reference.reading(deck, text).words == words


@pytest.mark.parametrize(("verb", "ends"), [("lure", ["A1f", "A2f"]), ("pull", ["A1f"])])
def test_the_stack_that_is_found_is_lured_or_pulled(verb, ends):
    table = f"""
    tunnels = {{ revealed = ["A1-A3"] }}
    bugs = {{ A2n = 3, A3f = 1 }}
    crew = [{{ role = "Spy", tools = ["Horn = find largest stack, {verb} 1 there"] }}]
    """
    used = advisor.loads(table, catalog="reference").apply("use horn")
    moved = [used.apply(step) for step in used.moves()] if used.pending == "choice" else [used]
    assert [each.document()["bugs"] for each in moved] == [{end: 3, "A3f": 1} for end in ends]


def test_one_more_copy_of_a_named_card_is_learned_with_its_name(play, tmp_path):
    play("", "end", "short circuit", "accept", "alert short circuit", "learn")
    assert (tmp_path / "box.toml").read_text().count("SHORT CIRCUIT = offline comm") == 2


def test_an_alert_that_a_tile_sets_off_is_named(play):
    text = play('"Set Back", "2b"', "move A1n", "tile alert")
    assert 'raw the Alert "Set Back"' in text.partition("> tile alert")[2]


def test_a_repair_with_its_own_actions_leans_on_no_guess_at_them(play):
    cost = "card systems Computers: Repair: 1 action, 3 Science."
    text = play("", cost, "set offline computers", "repair computers")
    assert "Repair the Computers: spend 1 Science." in text


def test_an_anomaly_with_its_own_cost_leans_on_no_guess_at_it(play):
    text = play(
        '"Fog = anomaly kill +1, research 1 action + 3 science"', "end", "accept", "set turn sci", "research fog"
    )
    assert 'Research "Fog": spend 1 Science' in text and not re.search(r'Research "Fog"[^.]*if research', text)


def test_a_turn_that_is_set_has_the_bonuses_of_its_start(play):
    cards = "card science-officer.ability Your first kill action each turn is free."
    text = play("", cards, "set at sci A1n", "set bugs A1n 3", "set turn sci", "kill")
    assert re.search(r"\] kill .*Now: Science Officer at A1n, 4 actions", text)
