"""Two and three players: the other sectors are out of the game."""

import json

import pytest

import advisor
from advisor import InputError
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game

GAME = ("--game", "alien-transmission")


def test_only_the_players_planets_are_set_up_and_the_advised_seat_is_among_them(run):
    keys = json.loads(run("new", *GAME, "--players", 2, "--seat", "green", "--json")[1])["position"]
    assert keys["players"] == list(keys["ships"]) == ["yellow", "green"]
    assert list(keys["planets"]) == ["1", "4", "6", "8"]


def test_the_lookout_and_the_neighbours_pass_over_an_empty_sector(table):
    start = table(players="yellow blue green", p3="1", round={"threats": ["invasion: kill 1 outermost"]})
    after = start.apply("yellow send population left", "blue build inner", "green build inner")
    keys = after.document()
    assert (keys["lookout"], keys["planets"]["3"], keys["planets"]["8"]) == ("blue", "3", "2 infiltrated")
    assert advisor.loads(after.text(), catalog="reference") == after


def test_an_empty_sector_need_not_stand(table):
    last = table(players=2, variants="all-sectors-standing", left=1, round={"threats": ["Green Blackout"]})
    assert last.apply("yellow build inner", "red build inner").result == "won"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        *(({"players": players}, "from 2 to 4") for players in (1, 5, -2, "red", "red red", True)),
        ({"players": 2, "p3": "1"}, "nobody plays Blue"),
        ({"players": "red blue", "seat": "green"}, "nobody plays Green"),
        ({"players": 3, "seat": "red", "round": {"sent": "1 to green"}}, "nobody plays Green"),
    ],
)
def test_what_does_not_fit_the_players_is_refused(table, keys, message):
    with pytest.raises(InputError, match=message):
        table(**keys)


@pytest.mark.parametrize("players", [2, 3])
def test_every_table_of_the_arena_seats_them(run, players):
    status, text = run("arena", *GAME, "--players", players, "--games", 1, "--simulations", 1, "--workers", 1, "--json")
    assert status == 0 and [row["games"] for row in json.loads(text)["agents"]] == [1] * 8


@pytest.mark.parametrize(("mode", "typed"), [("--practice", ""), ("--new", "seat red\n")])
def test_play_takes_their_number(run, mode, typed):
    assert run("play", *GAME, mode, "--players", 3, "--simulations", 1, typed=typed)[0] == 0
    assert History.open(last_game()).position.document()["players"] == ["yellow", "red", "blue"]


def test_a_number_that_cannot_play_and_a_game_without_the_option_are_refused(run):
    assert "from 2 to 4" in run("play", *GAME, "--players", 5)[1]
    assert "no such option" in run("new", "--players", 3)[1]
