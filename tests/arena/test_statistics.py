import random

import pytest

from advisor.arena.statistics import calibration, paired_difference, sequential_test, wilson


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_wilson_intervals(wins, games, low, high):
    assert wilson(wins / games, games)[1:] == pytest.approx((low, high), abs=1e-4)


def test_a_paired_interval_covers_the_truth_and_gains_from_the_pairing():
    stream, covered = random.Random(1), 0
    for _ in range(400):
        luck = [stream.random() for _ in range(150)]
        gap = paired_difference([each < 0.6 for each in luck], [each < 0.5 for each in luck])
        covered += gap.low <= 0.1 <= gap.high
        assert gap.high - gap.low < 0.15  # without the pairing, it would be 0.22 wide
    assert 0.92 < covered / 400 < 0.99


def test_a_few_equal_games_prove_nothing():
    gap = paired_difference([True] * 5, [True] * 5)
    assert gap.low < -0.2 < gap.value == 0 < 0.2 < gap.high


@pytest.mark.parametrize(("gain", "wrong"), [(0, "passed"), (0.1, "failed")])
def test_a_sequential_test_errs_about_once_in_twenty_at_either_bound(gain, wrong):
    stream, verdicts = random.Random(1), []
    for _ in range(200):
        gains = []
        while (test := sequential_test(gains, 0, 0.1)).verdict == "undecided":
            gains += [stream.gauss(gain, 0.4) for _ in range(25)]
        verdicts.append(test.verdict)
    assert 0 < verdicts.count(wrong) < 17


def test_equal_games_fail_a_test_for_a_gain_only_when_they_are_many():
    assert [sequential_test([0.0] * pairs, 0, 0.02).verdict for pairs in (60, 600)] == ["undecided", "failed"]


def test_calibration_counts_a_game_once_however_many_turns_it_had():
    once = calibration([([0.72], True), ([0.78], False), ([1.0], True)])
    often = calibration([([0.72] * 9, True), ([0.78] * 9, False), ([1.0], True)])
    assert [(row.tenth, row.forecasts, row.games) for row in often] == [(7, 18, 2), (9, 1, 1)]
    assert often[0].shown == pytest.approx(0.75)
    assert often[0].won == once[0].won == wilson(0.5, 2)
