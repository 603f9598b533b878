import json
import re
from html.parser import HTMLParser

import pytest

from advisor.cli import main
from advisor.companion.saved.log import last_game
from tests.terminal.conftest import QUICK

MUST_GAMBLE = """
shuttle = { hull = 1, swarm = 3, collected = 14, relics = ["extra-move", "extra-kill", "device-kills"] }
alerts = { left = 6, face_up = ["hull -1, advance, no override", "bugs 2 each nest, no override"] }
tunnels = { revealed = ["A1-A6", "B4-B5", "C1-C6", "D4-D5", "E1-E5", "F4"] }

[[crew]]
role = "Admiral"
hand = "CS"

[[crew]]
role = "Scholar"
hand = "SS"
"""

TWO_FRONTS = """
shuttle = { hull = 2, swarm = 2 }
alerts = { left = 25 }
tunnels = { revealed = ["A1-A2", "C1"] }
bugs = { C1f = 3 }
artifacts = { A2f = 3 }
crew = [{ role = "Soldier", at = "A2f", hand = "SSS" }, { role = "Admiral" }]
"""


@pytest.mark.long
def test_following_the_advice_is_never_an_error(play, review):
    play(*["ok"] * 25, arguments=["--practice", "--simulations", "5"])
    graded = json.loads(review("--json", "--seed", "9").out)
    assert graded["followed"] == graded["decisions"] > 10
    assert (graded["mistakes"], graded["habits"], graded["cost"]) == ([], [], 0)
    assert graded["start"] + graded["luck"] == pytest.approx(graded["end"], abs=0.001)


def test_a_thrown_game_is_put_down_to_the_decision(sit, review):
    sit("end", name="puzzle-last-hull-soldier")
    graded = json.loads(review(last_game(), "--json").out)
    (mistake,) = graded["mistakes"]
    assert (graded["result"], mistake["played"], mistake["win"]) == ("lost", ["end"], 0)
    assert "kill" in mistake["better"]
    assert graded["cost"] > abs(graded["luck"])
    assert re.search(
        r"Turn 1, Soldier: it threw the game away .*Shuttle.* Played end Better .*kill.* Why ", review().text
    )


def test_the_best_steps_are_no_mistake_when_they_are_typed_unadvised(sit, review):
    steps = sit("ok", name="puzzle-last-hull-soldier").history.now.entry.lines
    sit(*steps, name="puzzle-last-hull-soldier")
    graded = json.loads(review("--json").out)
    assert graded["decisions"] > graded["followed"]
    assert not graded["mistakes"]


def test_an_undone_mistake_is_not_graded_and_a_correction_is_not_luck(sit, review):
    sit("end", "undo", "ok 1", "set collected 15", name="puzzle-last-hull-soldier")
    graded = json.loads(review("--json").out)
    assert (graded["mistakes"], graded["luck"]) == ([], 0)
    assert graded["corrections"] == pytest.approx(1 - graded["start"], abs=0.001)


def test_the_chart_and_the_page_have_every_turn(play, review, tmp_path):
    turns = play(*["ok"] * 20, arguments=["--practice"]).history.now.entry.turn
    before = last_game().read_bytes()
    shown = review()
    assert shown.out.isascii()
    assert max(len(line) for line in shown.out.splitlines()[:-1]) <= 80
    assert last_game().read_bytes() == before

    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page := last_game().with_suffix(".html").read_text())
    spare, wins = (chart.count("<circle") for chart in page.split("<svg")[1:])
    assert "Turns to spare" in shown.out and turns / 2 < spare < wins and wins in (turns + 1, turns + 2)
    assert not any(tag == "script" or {"src", "href"} & set(attributes) for tag, attributes in tags)
    assert "url(" not in page


def test_a_game_with_no_decision_or_a_pending_reveal_is_reviewed(sit, review):
    sit()
    assert "Unfinished" in review().out
    sit("move A4n")
    assert json.loads(review("--json").out)["decisions"] == 1


def test_bad_input(review, sit, sample):
    assert "no game is saved" in review().err
    assert "not a game that advisor saved" in review(sample()).err
    sit()
    assert review("--html", last_game()).status == 2


@pytest.mark.long
def test_the_sums_agree_and_skipped_turns_are_booked_to_their_players(play, review):
    begun = play(*["ok"] * 6, arguments=["--practice"]).history.now.entry.turn
    play(*["end", "accept"] * 4, arguments=["--hints"])
    graded = json.loads(review("--json").out)
    turns = {turn["turn"]: turn for turn in graded["turns"]}
    assert graded["start"] - graded["cost"] + graded["luck"] == pytest.approx(graded["end"], abs=0.001)
    assert sum(each["actions_lost"] for each in graded["players"]) == pytest.approx(graded["actions_lost"], abs=0.01)
    skipped = [each for each in graded["mistakes"] if each["turn"] > begun]
    assert len(skipped) >= 2
    for mistake in skipped:
        assert mistake["best"] == turns[mistake["turn"]]["win"]
        assert mistake["reasons"] and mistake["actions_lost"] >= 2


def test_a_turn_is_one_mistake_and_a_kill_that_it_made_later_was_not_missed(play, review, tmp_path):
    (path := tmp_path / "table.toml").write_text(TWO_FRONTS)
    play("move A3n", "0", "teleport C1f; kill", "end", "alert nothing", "accept", arguments=[path, "--hints"])
    graded = json.loads(review("--json", "--simulations", "400").out)
    (mistake,) = graded["mistakes"]
    assert mistake["actions_lost"] == pytest.approx(graded["actions_lost"], abs=0.01)
    assert not re.search("C1f|on the board", " ".join(mistake["reasons"]))


@pytest.mark.long
def test_the_review_opens_with_the_habit_of_several_games_and_the_drill_has_its_kind(play, review, capsys):
    for _ in range(2):
        play(*["ok"] * 6, *["end", "accept"] * 3, arguments=["--practice", "--hints"])
    assert re.search(
        r"^Unfinished .* Your costliest habit: Unused actions It showed in \d turns, "
        r"over the 2 games that were looked at, and you lost about \d+ actions in all.*drill --habit unused-actions"
        r".*(== Turn \d+ of .*? Played end Better .*){2}",
        review().text,
    )
    (habit,) = json.loads(review("--json").out)["habits"]
    assert (habit["name"], len(habit["examples"])) == ("unused-actions", 2)
    assert main(["drill", "--habit", "Unused actions", "--json", *QUICK]) == 0
    assert {tuple(each["played"]) for each in json.loads(capsys.readouterr().out)["puzzles"]} <= {
        ("end",),
        ("end", "accept"),
    }
    assert main(["drill", "--habit", "dawdling"]) == 2


def test_a_large_fall_is_a_mistake_however_few_moves_it_is_worth(play, review, pytestconfig):
    table = pytestconfig.rootpath / "tests" / "search" / "cases" / "alien-gives-up-planet.toml"
    assert re.search(
        r"Tutor: that costs about [2-9] moves", play("green reclaim left", arguments=[table, "--tutor"]).text
    )
    (mistake,) = json.loads(review("--json").out)["mistakes"]
    assert mistake["cost"] > 0.2 and mistake["actions_lost"] > 2


def test_a_gamble_that_was_the_only_chance_is_not_blamed(play, review, tmp_path):
    (path := tmp_path / "gamble.toml").write_text(MUST_GAMBLE)
    sitting = play("teleport F4f; move F5f", "0", "move F6f", "0", "end", "accept", arguments=[path, "--hints"])
    assert sitting.position.result == "lost"
    graded = json.loads(review("--json", "--simulations", "400").out)
    assert not graded["mistakes"]
    assert graded["cost"] < -graded["luck"]
