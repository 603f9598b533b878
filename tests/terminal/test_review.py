import json
import re
from html.parser import HTMLParser

import pytest

from advisor.companion.log import last_game


def test_following_the_advice_is_never_an_error(play, review):
    play(*["ok"] * 25, arguments=["--practice", "--simulations", "5"])
    graded = json.loads(review("--json", "--seed", "9").out)
    assert graded["followed"] == graded["decisions"] > 10
    assert (graded["mistakes"], graded["cost"]) == ([], 0)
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
    assert [tag for tag, _ in tags].count("circle") in (turns + 1, turns + 2)
    assert not any(tag == "script" or {"src", "href"} & set(attributes) for tag, attributes in tags)
    assert "url(" not in page


def test_a_game_with_no_decision_or_a_pending_reveal_is_reviewed(sit, review):
    sit()
    assert "Unfinished" in review().out
    sit("move A4n")
    assert json.loads(review("--json").out)["decisions"] == 1


def test_bad_input(review, sit, sample):
    assert "no game is saved" in review().err
    assert "not a game saved by" in review(sample()).err
    sit()
    assert review("--html", last_game()).status == 2
