"""The coach at the prompt, and the drill."""

import io
import json
import re
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import advisor
from advisor.cli import main
from advisor.companion.opening import begin
from advisor.companion.review import scorecards
from advisor.companion.saved.log import last_game
from tests.terminal.conftest import QUICK

PUZZLE = "puzzle-last-hull-soldier"


@pytest.fixture
def alone(play, sample):
    """`play` from the puzzle, with these options."""
    return lambda options, *entries, **more: play(*entries, arguments=[sample(PUZZLE), *options.split()], **more)


@pytest.fixture
def drill(capsys, monkeypatch):
    def run(*entries):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(f"{e}\n" for e in entries).encode())))
        assert main(["drill", *QUICK]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_the_alarm_comes_unasked_before_the_plan(sit):
    assert re.search(r"Alarm: If nobody acts, the game is lost this turn.* Plan: ", sit(name=PUZZLE).text)


def test_with_hints_it_is_silent_but_for_the_alarm_and_gives_more_away_each_time(alone):
    before, first, second, third = re.split(r"\n> ", alone("--hints", "", "hint", "").out)
    assert "Alarm:" in before
    assert "Hint 1 of 3" in first
    assert not re.search(r"[A-F]\d[nf]", first)
    assert re.search(r"Hint 2 of 3: Look at [A-F]\d[nf] \(", second)
    assert ["Plan:" in each for each in (before, first, second, third)] == [False, False, False, True]


def test_a_right_first_step_does_not_give_the_rest_of_the_plan_away(alone):
    first = alone("", "ok").history.now.entry.lines[0]
    assert "Next:" in alone("", first).out
    before, after = alone("--hints", "hint", "hint", first, "hint").out.split(f"> {first}")
    assert "Hint 2 of 3" in before and "Hint 1 of 3" in after and "Next:" not in after


def test_the_best_steps_are_the_tables_own_until_it_is_told_where_to_look(alone):
    steps = alone("--hints", "hint", "hint", "ok").history.now.entry.lines
    assert not alone("--hints", "hint", "; ".join(steps)).history.now.entry.followed
    assert alone("--hints", "hint", "hint", "; ".join(steps)).history.now.entry.followed


def test_enter_never_plays_where_it_gives_hints(alone):
    assert len(alone("--hints", *[""] * 6).history.timeline) == 1
    assert alone("--hints", "", "", "", "ok").history.now.entry.followed


def test_practice_deals_the_cards_that_later_steps_wait_for(play, sample):
    sitting = play("draw; pick top; pick top", arguments=[sample("opening-first-turn"), "--practice"])
    assert [line.split()[0] for line in sitting.history.now.entry.lines][:5] == [
        "draw",
        "pick",
        "skill",
        "pick",
        "skill",
    ]


def test_the_tutor_gives_its_reason_and_enter_shows_the_better_plan(alone):
    warned = alone("--tutor --practice", "end", "n", typed=True)
    assert re.search(r"Tutor: that throws the game away\..*the last Hull marker", warned.text)
    assert "Plan:" not in warned.out
    assert len(warned.history.timeline) == 1
    shown = alone("--tutor --practice", "end", "", typed=True)
    assert re.search(r"Enter shows the better plan.*Plan: .*kill", shown.text)
    assert len(shown.history.timeline) == 1
    assert alone("--tutor --practice", "end", "y", typed=True).position.result == "lost"


def test_the_tutor_rates_the_steps_after_a_card_too(play, sample):
    arguments = [sample("middle-two-fronts"), "--practice", "--tutor", "--seed", "3"]
    held = play("t b5n; c 2; e", "n", arguments=arguments, typed=True)
    assert 'Tutor: as for "end", that throws the game away' in held.text
    assert len(held.history.timeline) == 1


def test_the_tutor_and_try_take_a_step_that_skips_a_discard(play):
    arguments = ["--practice", "--tutor", "--difficulty", "veteran", "--seed", "11"]
    assert "Not entered" not in play("ok", "e", "a", "try move A1f", "move A1f", arguments=arguments).text


def test_a_short_collect_after_a_move_is_not_taken_for_the_tile(sit):
    tried, entered = sit("try m a4n; c 2", "m a4n; c 2").text.split("> m a4n")
    assert "Nest C" not in tried.partition("> try")[2] and "Not entered" in entered


def test_a_plan_that_the_hints_led_to_is_followed_step_by_step(alone):
    steps = alone("--hints", "hint", "hint", "ok").history.now.entry.lines
    assert all(each.entry.followed for each in alone("--hints", "hint", "hint", *steps[:2]).history.timeline[1:])


def test_an_idea_ends_with_the_game(sit):
    assert "throws the game away" in sit("try e; a").text


def test_a_line_typed_at_the_tutors_question_is_not_dropped_unsaid(alone):
    sitting = alone("--tutor --practice", "end", "draw", typed=True)
    assert "Nothing was played" in sitting.text
    assert len(sitting.history.timeline) == 1


def test_practice_never_reads_a_short_step_as_the_card_that_it_deals(play, sample):
    arguments = [sample("puzzle-last-hull-zapper"), "--practice"]
    assert "end" in play("m e1n; deploy zapper; e", arguments=arguments).history.now.entry.lines


def test_the_tutor_says_when_a_move_is_good(alone):
    steps = alone("", "ok").history.now.entry.lines
    assert "Tutor: good" in alone("--tutor --practice", "; ".join(steps), typed=True).out
    assert "Tutor:" not in alone("--tutor --practice", "", "", typed=True).out


def test_why_gives_reasons_and_the_coming_round_and_try_plays_nothing(sit):
    sitting = sit("try end", "why")
    tried, why = sitting.text.split("> try end")[1].split("> why")
    assert re.search(r"Yours: end It throws the game away.*the last Hull marker", tried)
    assert re.search(r"Best: .* Other: .*the round may go on.* Admiral: .* Scholar: .* Chief Engineer: ", why)
    assert "quick games" not in why
    assert len(sitting.history.timeline) == 1


def test_try_goes_on_past_a_reveal(sit):
    named, unnamed = sit("try move A4n; 2an; collect 2", "try move A4n; move A5n").text.split("> try")[1:]
    assert re.search(
        r"Yours: move A4n .*Supposing tile 2 Artifacts on the near space: .*Yours: collect 2 .*In all", named
    )
    assert re.search(r"Supposing tile .*Yours: move A5n", unnamed)


def test_try_keeps_the_plan_hidden_in_a_silent_mode(alone):
    assert "Best:" not in alone("--hints", "try end").out


def test_the_actions_left_follow_each_step(sit):
    assert "Now: Soldier at E1f, 3 actions" in sit("teleport E1f").out


@pytest.mark.long
def test_the_chance_without_advice_is_said_once_the_table_has_shown_its_level_and_then_when_it_changes(play):
    arguments = ["--practice", "--hints"]
    assert "without advice" not in play(*["ok"] * 12, arguments=arguments).out
    skipping = play(*["ok"] * 6, *["end", "accept"] * 5, arguments=arguments).text
    advised, alone = re.findall(r"wins >?(\d+)%[^.]* with advice\.[^%]*without advice: \w+ <?(\d+)%", skipping)[-1]
    assert int(alone) < int(advised) - 20
    following = play(*["ok"] * 8, arguments=["--practice"]).text  # the next game remembers
    assert 1 <= following.count("Chance without advice") < following.count("to spare")


def test_the_game_plan_comes_at_the_start_and_on_request_but_never_unasked_in_a_silent_mode(play):
    advised = play(*["ok"] * 10, "gameplan", arguments=["--practice"]).text
    start, asked = advised.split("> gameplan")
    assert start.count("Game plan Exploring:") == 1 < start.count("On pace to finish with about")
    changes = [
        at
        for at, turn in enumerate(play(*["ok"] * 60, arguments=["--practice"]).text.split("== Turn"))
        if "plan changes" in turn
    ]
    assert changes and all(later - at >= 4 for at, later in pairwise(changes))
    assert re.search(r"Game plan .*Exploring: .*Collecting: .*Save up: .* turns to spare", asked)
    silent, asked = play("hint", "gameplan", arguments=["--practice", "--hints"]).text.split("> gameplan")
    assert "Exploring:" not in silent and "Exploring:" in asked


def test_a_wrong_move_is_told_only_what_it_loses(play, drill):
    table = str(Path(__file__).parents[1] / "coaching" / "cases" / "one-way-out.toml")
    tried = play("try end", arguments=[table, "--hints"]).text.split("> try end")[1]
    held = play("end", "n", arguments=[table, "--tutor", "--practice"], typed=True).text.split("> end")[1]
    play("end", arguments=[table])
    for told in (tried, held, drill("end").split("> end")[1]):
        assert "The game is lost this turn" in told and not re.search(r"kill|teleport|best plan", told, re.IGNORECASE)


def test_the_drill_sets_a_mistake_again_until_it_is_solved(sit, drill):
    assert "no mistake to drill" in drill()
    steps = sit("ok", name=PUZZLE).history.now.entry.lines
    sit("end", name=PUZZLE)
    text = drill("[/b]", "end", "hint", steps[0], "undo", *steps)
    assert re.search(
        r'Puzzle 1 of 1.*Shuttle.*"\[/b\]".*throws the game away.*Hint: .*Good so far. Go on.*Solved.*solved 1 of 1',
        text,
    )
    assert [slip.solved for slip in scorecards.read(last_game()).slips] == [1]
    assert re.search(r"Best: .*kill.* In the game: end.*solved 0 of 1", drill("answer"))


def test_the_drill_lists_its_puzzles_as_json(sit, capsys):
    sit("end", name=PUZZLE)
    for seed in range(25):  # later games with no move of the table's own do not hide it
        begin(advisor.new(game="insecta", seed=seed), None, seed)
    assert main(["drill", "--json", *QUICK]) == 0
    (puzzle,) = json.loads(capsys.readouterr().out)["puzzles"]
    assert (puzzle["played"], puzzle["solved"]) == (["end"], 0) and puzzle["actions_lost"] > 2
    assert puzzle["advice"]["plans"][0]["steps"][0] in set(advisor.moves(advisor.loads(puzzle["position"]))) - {"end"}


def test_the_trend_covers_the_saved_games_and_survives_a_damaged_scorecard(sit, alone, review, home):
    sit("end", name=PUZZLE)
    alone("--hints", "; ".join(sit("ok", name=PUZZLE).history.now.entry.lines))
    levels = sorted(game["level"] for game in json.loads(review("--trend", "--json").out)["trend"])
    assert len(levels) == 2 and levels[0] < 1 < levels[1]
    assert "Your latest games" in review().out
    for card in (home / "scorecards").iterdir():
        card.write_text("{")
    assert len(json.loads(review("--trend", "--json").out)["trend"]) == 2


def test_the_map_keeps_the_order_that_was_given_and_is_drawn_where_there_is_room(play, tmp_path, monkeypatch):
    (path := tmp_path / "table.toml").write_text(
        'tunnels = {nests = "DAFBCE"}\ncrew = [{role = "Spy"}, {role = "Scholar"}]'
    )
    play("set hull 3", arguments=[path])
    assert re.findall(r"Nest (\w)\n", play("show").out) == [*"DAFBCE"] * 2
    for lines, maps in ((20, 1), (70, 2)):
        monkeypatch.setenv("LINES", str(lines))
        turn = ("", "?", "?", "end; alert 1a; accept", "?")
        assert play(*turn, arguments=[path], typed=True).out.count("Nest D\n") == maps


def test_practice_deals_the_alert_after_the_shots_that_a_step_skips(play, tmp_path):
    table = 'crew = [{role = "Spy"}]\nshuttle.offline = ["scanners"]\ntunnels.revealed = ["A1"]\n'
    (path := tmp_path / "table.toml").write_text(table + 'devices.blaster = "A1n"\nbugs = {A2n = 2, A2f = 2}')
    for entries in (["end; accept"], ["end", "accept"]):
        text = play(*entries, arguments=[path, "--practice", "--hints"]).text
        assert "Blaster: kill" in text and "Turn 2" in text and "Not entered" not in text
    assert "the Devices are firing" in play("end", "draw", arguments=[path, "--practice", "--hints"]).text
