import json

import pytest

from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.games import get_game

QUICK = ("--simulations", 60, "--threads", 1, "--seed", 1)


@pytest.fixture
def play(run):
    def sit(lines, *options):
        status, text = run("play", "--game", "alien-transmission", *options or ["--new"], *QUICK, typed=lines + "\n")
        assert status == 0
        return text, History.open(last_game()).position

    return sit


def test_a_round_in_short_forms(play):
    text, position = play("seat red\nsymbols fish crown\nfi cr to blue\nq o\nrim pl\nq 6; gre gr i; b o")
    assert "Not entered" not in text and "Planet 7 falls." in text and "Planet 8 falls." in text
    assert position.document()["history"] == [
        {
            "lookout": "yellow",
            "sent": "fish to blue, crown to blue",
            "threat": "Rim Plague",
            "actions": ["yellow quarantine outer", "red quarantine outer", "blue build outer", "green grow inner"],
        }
    ]


def test_correcting_a_symbol_leaves_the_planet_of_its_number_alone(table):
    builders = get_game("alien-transmission").companion.fields.corrections(table(seat="red"), "language 7")
    assert {each.field for each in builders} == {"language"}


def test_a_symbol_that_is_stated_as_a_family_and_a_place_shows_both(play):
    position = play("seat red\nset language 3 = pandemic outer")[1]
    (words,) = (
        each.items for each in get_game("alien-transmission").view.board(position).panels if each.kind == "language"
    )
    assert all(meaning in words[-1].value.lower() for meaning in ("pandemic", "outer"))


def test_the_lookout_sees_its_threat_without_any_advice(play):
    text, _ = play("seat yellow\nrim pl\nshow", "--new", "--hints")
    assert "Threat Rim Plague" in text.partition("> show")[2]


def test_passing_hides_the_threat_and_the_action_from_every_way_of_looking(play):
    looks = "log\nshow\nthreats\nundo\nundo 2\namend 1\nquit"
    text, position = play(f"seat yellow\ndissent: kill 2 each outer\n5 9; conscript inner\npass\n{looks}")
    after = text.partition("Pass the computer to Red.")[2]
    assert "receive 5, 9" in after and "kill 2 each outer" not in after and "yellow conscript" not in after
    assert (position.document()["seat"], position.document()["round"]) == ("red", {"sent": "5, 9"})


@pytest.mark.parametrize(
    "correction",
    [
        "set language 2 = outer",
        "set ships red 3\nset planet 5 1",
        "set symbols fish crown",
        "set group friday",
        "set left 9",
        "card sectors yellow 1 5, red 2 6, blue 3 8, green 4 7",
    ],
)
@pytest.mark.parametrize(
    ("seat", "first", "rest"), [("yellow", "rim p", "1 2; grow inner"), ("red", "1; grow inner", "show")]
)
def test_passing_keeps_what_was_corrected_after_a_secret(play, correction, seat, first, rest):
    text, late = play(f"seat {seat}\n{first}\n{correction}\n{rest}\npass")
    early = play(f"seat {seat}\nstart\n{correction}\n{first}\n{rest}\npass")[1]
    assert "Not entered" not in text and "Pass the computer" in text
    assert (late.document(), late.rules) == (early.document(), early.rules)


def test_passing_is_refused_where_it_would_lose_entries(play):
    assert "send the symbols first" in play("seat yellow\narmada\npass")[0]
    assert "enter the rest of the round" in play("seat red\nnone\nbuild inner\narmada\npass")[0]


@pytest.mark.parametrize("players", ["yellow red blue", "3"])
def test_a_player_who_is_taken_out_takes_the_sector_along(play, players):
    keys = play(f"seat red\nstart\nset ships red 3\nset planet 5 1\nset players {players}")[1].document()
    assert (keys["players"], len(keys["planets"])) == (["yellow", "red", "blue"], 6)
    assert (keys["ships"]["red"], keys["planets"]["5"]) == (3, "1")


def test_a_player_is_added_by_colour(play):
    keys = play("seat red\nplayers yellow red\nstart\nset players yellow red blue")[1].document()
    assert (keys["players"], len(keys["planets"])) == (["yellow", "red", "blue"], 6)


def test_a_stated_phrase_is_shown_as_it_was_stated(play):
    meanings = ("1 = pandemic", "2 = outer", "3 = pandemic outer")
    text = play("\n".join(["seat red", *(f"set language {each}" for each in meanings), "show"]))[0]
    assert "3 as a whole message: pandemic outer" in text and "nothing steady" not in text


def test_joining_and_correcting(play):
    lines = "seat blue\nleft 7\nplanet 5 fallen\nships red 3\n1\nset planet 2 1 fortified\nset symbols owl\nset deck 24"
    keys = play(lines, "--join")[1].document()
    assert (keys["left"], keys["planets"]["5"], keys["planets"]["2"]) == (11, "fallen", "1 fortified")
    assert (keys["ships"]["red"], keys["round"]["sent"]) == (3, "owl")


@pytest.mark.parametrize("seat", ["red", "open"])
@pytest.mark.long
def test_a_practice_game_by_the_advice_has_no_mistakes(play, run, seat):
    _, position = play("ok\n" * 14, "--practice", "--seat", seat, "--difficulty", "12")
    assert position.result != "playing"
    review = json.loads(run("review", "--json", *QUICK)[1])
    assert (review["mistakes"], review["result"]) == ([], position.result)
    assert review["followed"] == review["decisions"] > 0


def test_review_finds_a_blunder(play, run):
    play("seat open\ncore sleepers\nok\nrim sleepers\nok\narmada\nb i; b i; b i; b i\ncore riots\nb i; b i; b i; b i")
    review = json.loads(run("review", "--json", *QUICK)[1])
    assert review["result"] == "lost" and {mistake["turn"] for mistake in review["mistakes"]} == {3, 4}
