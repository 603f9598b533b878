from pathlib import Path

import pytest

import advisor
from advisor.games.alien_transmission.view.plans import threat_chances

CASES = Path(__file__).with_name("cases")
NAMES = "fish, crown, star, moon, key"
LESSONS = [
    {"sent": "fish, star", "threat": "Core Riots"},
    {"sent": "crown, star", "threat": "Core Plague"},
    {"sent": "moon, fish", "threat": "Rim Revolt"},
    {"sent": "crown, moon", "threat": "Rim Fever"},
]


def advise(position, **options):
    return advisor.advise(position, simulations=60, threads=1, seed=3, **options)


@pytest.fixture
def taught(table):
    return lambda seat, history=LESSONS, **now: table(seat=seat, symbols=NAMES, history=history, round=now)


@pytest.mark.parametrize(
    ("sent", "threat", "step"),
    [("fish, moon", "Rim Revolt", "red rally inner"), ("star, crown", "Core Fever", "red quarantine inner")],
)
def test_a_receiver_counters_what_the_symbols_went_with(table, sent, threat, step):
    last_planet = {f"p{number}": "fallen" for number in (1, 3, 4, 5, 6, 7, 8)}
    position = table(seat="red", symbols=NAMES, history=LESSONS, round={"sent": sent}, left=3, **last_planet)
    assert position.rules.threat_name(threat_chances(position)[0][0]) == threat
    assert advise(position).best.steps == (step,)


def test_a_receivers_advice_does_not_change_with_the_hidden_threat(taught):
    unknown = taught("red", sent="fish, moon")
    for threat, action in (("Armada", "yellow patrol outer"), ("Core Plague", "blue grow inner")):
        told = taught("red", sent="fish, moon", threats=[threat], actions=[action])
        assert told.state == unknown.state and "cannot see" in told.notes[0]
        assert advise(told).plans == advise(unknown).plans


def test_the_lookout_speaks_the_tables_language_and_teaches_a_new_word_where_it_has_none(taught):
    assert advise(taught("yellow", threats=["Rim Plague"])).best.steps == (
        "transmit crown, moon",
        "yellow quarantine outer",
    )
    assert advise(taught("yellow", threats=["Armada"])).best.steps[0] == "transmit key, moon"
    assert advise(taught("yellow", threats=["Red Siege"])).best.steps[0] == "transmit key to red, moon to red"


@pytest.mark.parametrize("understood", ["fish", "crown"])
def test_of_two_words_the_lookout_takes_the_one_that_the_table_acted_on(taught, understood):
    history = [
        {"lookout": "red", "sent": word, "threat": "Core Riots", "actions": [f"blue {action} inner"]}
        for word in ("fish", "crown") * 2
        for action in ["rally" if word == understood else "build"]
    ]
    assert understood in advise(taught("yellow", history, threats=["Core Riots"])).best.steps[0].split(",")[0]


def test_a_misleading_message_is_rated_lower(taught):
    advice = advise(taught("yellow", threats=["Rim Plague"]), plan="transmit fish, star; quarantine outer")
    assert advice.own_plan.win < advice.best.win - 0.02


def test_an_open_table_finds_the_rescue_that_needs_two_seats(table):
    position = table(
        left=1,
        variants=["all-sectors-standing"],
        ships={"yellow": 2, "green": 4},
        p1="fallen",
        p6="fallen",
        p2="fallen",
        round={"threats": ["Red Siege"]},
    )
    best = advise(position).best
    assert best.certain and position.apply(*best.steps).result == "won"
    assert "green reclaim left" in best.steps


def test_a_silent_table_is_given_worse_odds(taught):
    silent = [{"threat": lesson["threat"]} for lesson in LESSONS]
    assert (
        advise(taught("red", silent, sent="none")).best.win < advise(taught("red", sent="fish, star")).best.win - 0.15
    )


@pytest.mark.parametrize("simulations", [1, 3, 10, 30, 100, 300])
def test_a_longer_search_does_not_drop_the_move_that_saves_the_last_planet(simulations):
    position = advisor.load(CASES / "last-planet.toml", catalog="reference")
    best = advisor.advise(position, simulations=simulations, threads=1, seed=1).best
    assert position.board_after(best.moves).population[3] > 0 and not best.sacrifices


def test_a_plan_that_gives_up_a_planet_says_so(table, run):
    position = advisor.load(CASES / "last-planet.toml", catalog="reference")
    own = advise(position, plan="transmit none; build outer").own_plan
    assert own.reasons[-1] == "This gives up planet 5, which another action would save."
    hopeless = table(seat="yellow", round={"threats": ["invasion: kill 4 each outer"]}).text()
    text = run("advise", "-", "--simulations", 5, "--catalog", "reference", typed=hopeless)[1]
    assert "This gives up planet 6, which will fall whatever is played there." in text


def test_a_receiver_is_told_of_a_planet_that_will_probably_fall(taught):
    own = advise(taught("red", LESSONS * 2, sent="fish, moon"), plan="build inner").own_plan
    assert own.sacrifices == ("This probably gives up planet 5, which another action would save.",)


def test_receivers_with_no_idea_of_the_last_threat_are_expected_to_guard_against_different_ones(table):
    planets = {f"p{number}": "1" if number in (2, 3, 4) else "fallen" for number in range(1, 9)}
    expected = table(seat="red", left=1, round={"sent": "1, 2"}, **planets).snapshot.expected
    assert len(set(expected[1:])) == 3
