import pytest

from advisor.arena import crew
from advisor.arena.crew import Trial, rank_crews, read_choices
from advisor.arena.match import Setup
from advisor.games import get_game

COLOURS = get_game().capabilities.roles.colours("reference")
PURPLE = ("Counselor", "Medical Officer", "Diplomat")


def test_a_colour_is_named_by_itself_by_a_role_or_by_its_choices():
    assert read_choices(["PURPLE", "spy/ hacker"], ["admiral"], COLOURS) == [PURPLE, ("Spy", "Hacker"), ("Admiral",)]
    assert read_choices(["medical-officer,"], [], COLOURS) == [PURPLE]


def test_planted_strengths_are_found_among_2187_crews_and_equals_are_too_close_to_call(monkeypatch):
    choices = read_choices(sorted(set(COLOURS.values())), [], COLOURS)
    strong = {choice[index % 3] for index, choice in enumerate(choices[:3])}

    def play_deal(setup, task):
        luck = setup.deck_seed(task[0]) % 1000 / 1000
        return [Trial(roles, luck < 0.2 + 0.2 * len(strong & set(roles)), 0.5) for roles in task[1]]

    monkeypatch.setattr(crew, "play_deal", play_deal)
    ranking = rank_crews(Setup("dangerous-planet", 1), choices, list(COLOURS), 1800, workers=1)
    assert {choice[0].roles[0] for choice in ranking.choices[:3]} == strong
    assert not any(rating.too_close for choice in ranking.choices[:3] for rating in choice)
    assert sum(rating.too_close for choice in ranking.choices[3:] for rating in choice[1:]) >= 6
    assert all(strong <= set(rating.roles) and rating.too_close for rating in ranking.crews[1:])
    assert ranking.crews[0].rate.low < 0.8 < ranking.crews[0].rate.high


def test_real_games_prefer_a_role_that_can_collect(run):
    report = run("crew hologram/scholar --difficulty 3 --games 600 --seed 1 --workers 1 --json").json
    scholar, hologram = report["crews"]
    assert (scholar["roles"], hologram["roles"]) == (["Scholar"], ["Hologram"])
    assert scholar["win_rate"] > 0.5 and hologram["win_rate"] == 0 and not hologram["too_close"]


def test_the_report_seats_the_crew_in_turn_order_and_fits_the_screen(run):
    status, out, _ = run("crew soldier purple --with admiral --games 50 --seed 1 --workers 1")
    assert status == 0
    assert all(role in out for role in PURPLE) and "Best: Admiral, " in out
    assert max(map(len, out.splitlines())) <= 80


def test_ctrl_c_reports_the_roles_so_far(run, monkeypatch):
    def play_deal(setup, task):
        if task[0] == 7:
            raise KeyboardInterrupt
        return [Trial(roles, True, 1) for roles in task[1]]

    monkeypatch.setattr(crew, "play_deal", play_deal)
    report = run("crew admiral purple --workers 1 --json").json
    assert report["interrupted"] and not report["crews"]
    assert [rating["games"] for choice in report["choices"] for rating in choice] == [7] * 6


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "name each player's colour"),
        ("purpel", 'the nearest is "purple"'),
        ("purple diplomat", "open to two players"),
        ("purple --with counselor", "open to two players"),
        ("counselor/spy --with diplomat", "both purple"),
        ("purple --games 3", "games: needs"),
    ],
)
def test_bad_input_is_refused(run, line, message):
    status, out, err = run(f"crew {line}")
    assert (status, out) == (2, "")
    assert message in err
