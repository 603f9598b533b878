import pytest

from advisor.search import advise
from advisor.search.uncertainty import EFFORTS, Estimate, calibration_at, odds, unsearched_win

EVEN = Estimate(0.5, 0.8, False, 7)


def shown(position, simulations):
    return odds(EVEN, calibration_at(position, simulations)).win


def test_a_longer_search_promises_more_but_only_up_to_the_default_effort(sample):
    position = sample("opening-first-turn")
    least, most = EFFORTS
    assert shown(position, 0) == shown(position, least) < shown(position, 1000) < shown(position, most)
    assert shown(position, 100 * most) == shown(position, most)


def test_the_search_adds_less_as_the_alerts_run_out(sample):
    early, late = (sample("puzzle-last-hull-soldier", ("left = 18", f"left = {left}")) for left in (30, 3))
    assert shown(early, 5000) - shown(early, 100) > shown(late, 5000) - shown(late, 100) > 0


def test_a_position_that_waits_for_a_card_gets_odds_on_the_same_scale(sample):
    position = sample("opening-first-turn")
    best = advise(position, simulations=5000, threads=1, seed=1).best
    waiting = position.apply(*best.steps)
    assert best.stops_at == "reveal"
    assert unsearched_win(waiting, 5000) == pytest.approx(best.win, abs=0.03)
