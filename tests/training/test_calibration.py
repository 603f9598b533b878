import math
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from advisor.protocol import Calibration
from advisor.search.uncertainty import Estimate, calibration_at, effort_of, odds
from advisor.training.calibration import PLAYOUTS, CalibrationGame, Prediction, Probe, fit


def chance(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def test_the_fit_finds_each_kinds_curve_and_the_error_of_the_value():
    random, outcomes = Random(1), []
    for kind, shift in (("easy", 1), ("hard", -1)):
        for number in range(6000):
            value, time_left = random.uniform(-2, 2), random.random()
            won = random.random() < chance(value + shift + 2 * time_left)
            truth = chance(value + random.gauss(0, 0.5))
            wins = sum(random.random() < truth for _ in range(PLAYOUTS))
            probe = Probe(value, 0.04 * value, wins) if number < 500 else None
            outcomes.append(CalibrationGame(kind, [Prediction(chance(value), time_left, 1000)] * 8, won, probe))
    found = fit(outcomes, Calibration())
    for kind, shift in (("easy", 1), ("hard", -1)):
        for value, time_left in product((-1.5, 0, 1.5), (0.2, 0.8)):
            position = SimpleNamespace(calibration=found[kind], time_left=time_left, is_short=False)
            estimate = Estimate(chance(value), 0, False, 7)
            shown = odds(estimate, calibration_at(position, 1000)).win
            assert shown == pytest.approx(chance(value + shift + 2 * time_left), abs=0.04)
    assert found["easy"].progress_per_log_odds == pytest.approx(0.04)
    assert found["easy"].value_error == pytest.approx(0.5, abs=0.1)


def test_a_short_game_gains_less_from_the_time_that_is_left():
    random, outcomes = Random(2), []
    for is_short in (False, True) * 3000:
        value, time_left = random.uniform(-2, 2), random.random()
        won = random.random() < chance(value + (0.5 if is_short else 2) * time_left)
        outcomes.append(CalibrationGame("any", [Prediction(chance(value), time_left, 1000, is_short)] * 16, won, None))
    found, even = fit(outcomes, Calibration())["any"], Estimate(0.5, 0, False, 7)
    for is_short, gain in ((False, 2), (True, 0.5)):
        position = SimpleNamespace(calibration=found, time_left=0.8, is_short=is_short)
        assert odds(even, calibration_at(position, 1000)).win == pytest.approx(chance(0.8 * gain), abs=0.04)


def test_all_kinds_share_what_more_effort_gains():
    random, outcomes = Random(3), []
    for kind, simulations in [*product(["many"], (100, 2000))] * 2000 + [("few", 100), ("few", 2000)] * 20:
        won = random.random() < chance(0.5 * effort_of(simulations) * (kind == "many"))
        outcomes.append(CalibrationGame(kind, [Prediction(0.5, 1, simulations)] * 16, won, None))
    found = fit(outcomes, Calibration())
    assert found["few"].effort_slope == found["many"].effort_slope == pytest.approx(0.5, abs=0.06)


def test_a_few_games_leave_the_prior_nearly_alone():
    prior = Calibration(shift=0.5, value_error=0.7)
    found = fit([CalibrationGame("any", [Prediction(0.5, 0.5, 1000)], True, None)], prior)["any"]
    assert found.value_error == 0.7 and 0.5 < found.shift < 0.6
