"""Known danger and the last turns: the odds are honest, and the advice gambles when it must."""

from itertools import islice
from random import Random

import pytest

import advisor
from advisor.ext.game import CHANCE, OVER
from advisor.games import get_game
from advisor.search import Analysis, advise
from tests.benchmarks import last_turns, lost_tables

GAMBLE_OR_LOSE_NEXT_TURN = """
shuttle = { hull = 1, swarm = 2, collected = 10, offline = ["teleporter"] }
alerts = { left = 12, face_up = ["bugs 3 nest D", "bugs 3 nest B"] }
tunnels = { revealed = ["A1-A6", "C1-C6", "E1-E6"] }
artifacts = { A5n = 3 }
bugs = { C2n = 5 }
crew = [{ role = "Science Officer", at = "A5n", hand = "S" }, { role = "Admiral", at = "C5n" }]
"""


def quickly(position, simulations=300, **options):
    return advise(position, simulations=simulations, threads=1, seed=1, **options)


@pytest.mark.parametrize("name", ["doomed", "loses-this-turn"])
def test_a_lost_table_is_called_lost(case, name):
    best = quickly(case(name), 2000).best
    assert (best.win, best.certain) == (0, True)


@pytest.mark.parametrize("number", range(16))
def test_a_table_that_is_lost_by_force_shows_no_hope(number):
    assert lost_tables.shown(number, 200) < lost_tables.LIMIT


def test_the_generated_tables_are_lost_in_all_four_ways_and_within_two_turns():
    endings = set()
    for number in range(16):
        position = lost_tables.lost_table(number)
        engine, state, turns = position.engine, position.state, 0
        while engine.actor(state) != OVER:
            move = engine.deal(state, number)
            state, turn_ended = engine.step(state, engine.greedy_move(state) if move is None else move)
            turns += turn_ended
        assert turns < 2
        endings.add(position.with_state(state).ending)
    assert endings == {"Shuttle destroyed", "Artifacts destroyed", "Bug supply ran out", "Alerts ran out"}


def test_a_last_turn_is_played_and_rated_as_by_brute_force():
    rated = (last_turns.rate(last_turns.last_turn(number), simulations=20) for number in range(30))
    results = list(islice(filter(None, rated), 3))
    assert len(results) == 3
    for result in results:
        assert result.followed == pytest.approx(result.best, abs=1e-3) == result.shown


def test_it_explores_when_only_a_tile_can_win(case):
    position = case("must-gamble")
    advice = quickly(position, plan=["draw", "pick top"])
    assert position.apply(*advice.best.steps).pending == "tile"
    assert advice.best.interval == (advice.best.win, advice.best.win)
    assert 0 < advice.own_plan.win < advice.best.win


def test_many_ways_to_draw_do_not_hide_the_gamble(case):
    """With Skills face up, the lines that draw are too many to search them all first."""
    document = case("must-gamble").document()
    document["skills"] = {"face_up": ["engineering", "science", "science"]}
    drawing = quickly(get_game("dangerous-planet").read(document, "reference")).best
    plain = quickly(case("must-gamble")).best
    assert (drawing.steps, drawing.win) == (plain.steps, pytest.approx(plain.win, abs=0.03))


@pytest.mark.parametrize("simulations", [20, 1000])
def test_it_gambles_when_safety_only_loses_later(simulations):
    position = advisor.loads(GAMBLE_OR_LOSE_NEXT_TURN, catalog="reference")
    advice = quickly(position, simulations, plan=["end"])
    assert advice.best.steps[0].startswith("collect")
    assert advice.own_plan.win < 0.02 < advice.best.win


def test_danger_is_looked_for_afresh_when_the_next_turn_begins():
    """It lies three turns ahead at first, which is further than the search looks for it."""
    document = lost_tables.lost_table(4).document()
    document["bugs"] = {f"{trunk}3n": 13 for trunk in "ACE"}
    document["shuttle"] |= {"swarm": 2, "hull": 1}
    document["alerts"] |= {"face_up": ["nothing", "nothing"]}
    document["devices"] = lost_tables.NO_DEVICES
    position = get_game("dangerous-planet").read(document, "reference")
    analysis = Analysis(position, threads=1, seed=1)
    analysis.advice(plan=["end", "accept"])
    analysis.move_to(position.apply("end", "accept"))
    analysis.think(simulations=100)
    assert analysis.win() < lost_tables.LIMIT


def test_no_random_game_outlives_its_bound_or_wins_from_a_hopeless_state():
    random, wins, hopeless = Random(1), 0, 0
    for number in range(150):
        position = last_turns.last_turn(number)
        engine, state, most, written_off = position.engine, position.state, 99, False
        while (actor := engine.actor(state)) != OVER:
            most, written_off = min(most, engine.turns_to_live(state)), written_off or engine.evaluate(state)[0] == 0
            assert most > 0
            if actor == CHANCE:
                move = random.choice(engine.outcomes(state))[0]
            else:
                move = engine.greedy_move(state) if random.random() < 0.7 else random.choice(engine.legal(state))
            state, turn_ended = engine.step(state, move)
            most -= turn_ended
        assert not (written_off and engine.evaluate(state)[0])
        wins, hopeless = wins + engine.evaluate(state)[0], hopeless + written_off
    assert wins > 10 < hopeless
