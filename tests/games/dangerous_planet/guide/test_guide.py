import pytest

import advisor
from advisor.arena.match import Entrant, Fixture, Setup, play_fixture
from advisor.games import get_game

OPEN = 'tunnels = { revealed = ["A1-A6", "C1-C6", "E1-E6", "B4-B6", "D4-D6", "F4-F6"] }\n'


def play(*setups, agent="guide"):
    return [play_fixture(Fixture(setup, Entrant(agent), number)) for number, setup in enumerate(setups)]


def first_steps(text, count):
    position, steps = advisor.loads(OPEN + text, catalog="reference"), []
    script = get_game(position.game).capabilities.guide(position)
    for _ in range(count):
        move = script(position.state)
        steps.append(position.step(move))
        position = position.after(move)
    return steps


def test_it_wins_a_good_part_of_its_games():
    assert sum(record.won for record in play(*[Setup("dangerous-planet", 1)] * 12)) >= 4


def test_it_plays_every_kind_of_table_to_the_end():
    tables = [
        {"crew": 1, "layout": "two-trunks"},
        {"crew": 7, "layout": "six-spokes", "difficulty": "insane"},
        {"variants": ("unending-bugs", "koyashi-baru")},
        {"variants": ("advanced-quick-game", "any-role"), "crew": ("Sympathizer", "Counselor", "Diplomat", "Spy")},
        {"catalog": {"move": 1, "kills": 2}, "crew": ("Hologram", "Janitor")},
    ]
    setups = [Setup("dangerous-planet", 2, table, table.pop("catalog", None)) for table in tables]
    for guided, blind in zip(play(*setups), play(*setups, agent="random"), strict=True):
        assert guided.ending and guided.progress > blind.progress


def test_it_brings_the_artifacts_and_the_crew_home():
    setup = Setup("dangerous-planet", 3, {"difficulty": "5", "variants": ("get-to-the-shuttle",)})
    assert sum(record.won for record in play(*[setup] * 4)) >= 3


def test_the_soldier_saves_the_last_hull_marker():
    table = 'shuttle = { hull = 1 }\nbugs = { C1n = 6 }\n[[crew]]\nrole = "Soldier"\nat = "A5f"'
    assert first_steps(table, 2) == ["teleport C1n", "kill"]


@pytest.mark.parametrize(("alert", "answer"), [("bugs 6 nest A", "override"), ("offline comm", "accept")])
def test_it_overrides_only_what_would_hurt(alert, answer):
    table = f'shuttle.offline = ["comm"]\nalerts.drawn = "{alert}"\n[[crew]]\nrole = "Hacker"\nhand = "CCC"'
    assert first_steps(table, 1) == [answer]
