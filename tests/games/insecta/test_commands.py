"""Insecta from the command line."""

import io
import json
import re
from pathlib import Path

import pytest

from advisor.cli import main

SAMPLES = Path(__file__).parents[3] / "positions" / "insecta"
ROW_B = 'B1 = "flower"\nB2 = "tipi"\nB3 = "food"\nB4 = "skull"\nB5 = "food"\nB7 = "food"\n'


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    monkeypatch.setattr("advisor.games.insecta.deduction.SWEEPS", 500)
    monkeypatch.setattr("advisor.games.insecta.engines.SHOWN_SWEEPS", 500)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


def odds(run, text, *options):
    return json.loads(run("odds", "-", "--json", *options, typed=f'game = "insecta"\n{text}')[1])


def test_odds_names_the_rules_that_a_proof_rests_on(run):
    text = "[explored]\n" + ROW_B.replace("flower", "tipi") + '[seen]\nG1 = "mud"'
    found = odds(run, text)
    assert found["certain"] == {"B6": "wood", "G1": "mud"} and found["reasons"]["B6"]["not_rulebook"] == ["wood"]
    assert len(found["cells"]) == 43 and sum(found["cells"]["A1"].values()) == pytest.approx(1, abs=0.01)
    assert odds(run, text, "--rules", "rulebook")["certain"] == {"G1": "mud"}


def test_odds_says_what_is_proved_not_to_be_there(run):
    text = '[explored]\nA7 = "hill 0"\n[seen]\nG1 = "mud"'
    found = odds(run, text)
    assert found["impossible"]["A6"] == ["rock", "skull"] and "C3" not in found["impossible"]
    assert len(found["impossible"]["G1"]) == 9 and found["absences"][0]["paths"] == ["A7"]
    drawn = run("odds", "-", "--terrain", "skull", typed=f'game = "insecta"\n{text}')[1]
    assert drawn.splitlines()[2].split() == ["A", *["no"] * 6, "HILL", "0"] and "Safe:" in drawn


def test_odds_goes_on_past_a_conflict(run):
    found = odds(run, '[explored]\nD7 = "hill 0"\nD6 = "skull"\nA1 = "wood"')
    assert found["conflicts"] == [{"rules": ["hill"], "paths": ["D7", "D6"]}]
    assert found["cells"]["A2"]["wood"] == 0


def test_a_grid_of_rows_is_the_same_map(run):
    rows = ["1 2 3 4 5 6 7", "A . . . . . . Hill 2", "b: fl,ti,food,sk,fo,(mud),Fo", *["? ? ? ? ? ? ?"] * 5]
    listed = f'[explored]\na7 = "HILL2"\n{ROW_B}[seen]\nB6 = "mud"'
    assert odds(run, f"map = {rows}") == odds(run, listed)


def test_the_owner_switches_and_adds_rules(run):
    text = '[explored]\nA1 = "tipi"\nA2 = "wood"'
    assert not odds(run, text)["certain"]
    assert run("cards", "--game", "insecta", "set", "rules.tipi", "Each Tipi touches Food")[0] == 0
    assert odds(run, text, "--rules", "rulebook")["certain"] == {"B1": "food"}
    assert odds(run, text)["cells"]["A5"]["wood"] == 0
    run("cards", "--game", "insecta", "set", "rules.wood", "off")
    assert odds(run, text)["cells"]["A5"]["wood"] > 0


def test_a_real_card_displaces_a_stand_in(run):
    run("cards", "--game", "insecta", "set", "challenges", "Rapids = 3 paths, pay 2 wood, else lose 1 water")
    cards = json.loads(run("cards", "--game", "insecta", "list", "challenges", "--json")[1])["values"]
    assert len(cards) == 15 and [card["name"] for card in cards if card["source"] == "mine"] == ["Rapids"]


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("rules.tipi", "tipi loves food", "not a logic rule"),
        ("challenges", "Rapids = pay 1 wood", "number of tokens"),
        ("threats", "Chain = threat", "cannot draw"),
        ("action.fire", "gain 1 wood", "without end"),
        ("map.rows", "9", "2 to 8"),
    ],
)
def test_a_bad_card_is_refused(run, key, text, words):
    status, _, error = run("cards", "--game", "insecta", "set", key, text)
    assert status == 2 and words in error


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[explored]\nH1 = "mud"', "A1 to G7"),
        ('[explored]\nA1 = "[/b]mdu"', 'unknown terrain "[/b]mdu"'),
        ('[explored]\nA1 = "hill 99"', "at most"),
        ("[explored]\nA1 = 3", "in quotes"),
        ("[explored]\nwater = 3", "top of the file"),
        ('[explored]\nA1 = "mud"\n[seen]\na1 = "mud"', "given twice"),
        ('[explored]\nB2 = "peak"\nC3 = "peak"', "one Peak"),
        ('map = [". . ."]', "has 1 rows"),
        ("water = -1", "too low"),
        ('killed = 6\ninsects = ["B2"]', "6 tokens"),
        ('challenges = ["Fjord"]', 'nearest is "Ford"'),
        ("day = 9", "lasts 4 days"),
    ],
)
def test_a_bad_file_is_refused(run, text, words):
    status, out, error = run("odds", "-", typed=f'game = "insecta"\n{text}')
    assert (status, out) == (2, "") and words in error


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_the_samples_are_drawn(run, path):
    for command in ("show", "odds"):
        status, out, _ = run(command, path)
        assert status == 0 and "PEAK" in out and ("No map fits" in out) == ("misprint" in path.name)


def test_a_game_at_the_table_is_followed_and_reviewed(run):
    entries = ["E4", "crew Sacagawea + Spear", "distract mud", "G7", "mu", "shuttle", "Ford", "G6 h2", "set water 3"]
    entries += ["undo", "set meat 1", "nonsense", "show"]
    status, out, _ = run("play", "--game", "insecta", "--new", "--simulations", 30, typed="\n".join(entries))
    assert status == 0 and "Calm Waters" in out and "HILL 2" in out and out.count("Not entered") == 1
    assert re.search(r"Supplies +Water 5/9, Meat 1", out)
    assert json.loads(run("review", "--simulations", 30, "--json")[1])["decisions"] >= 3


def test_a_practice_game_is_played_to_its_end(run):
    status, out, _ = run("play", "--game", "insecta", "--practice", "--seed", 1, "--simulations", 5, typed="ok\n" * 150)
    assert status == 0 and "Gear scores" in out


def test_the_arena_counts_the_guesses(run):
    agents = ("--agent", "guide", "--agent", "random")
    out = run("arena", "--game", "insecta", *agents, "--games", 8, "--seed", 2, "--workers", 1, "--json")[1]
    guide, blind = json.loads(out)["agents"]
    assert guide["progress"] > blind["progress"]
    assert guide["terrain_guesses"]["made"] > guide["terrain_guesses"]["right"] > blind["terrain_guesses"]["right"]
