from advisor import Plan
from advisor.text.sentences import margin, odds


def plan(win, spread=0.04, error=0.01, certain=False):
    interval = max(0, win - spread), min(1, win + spread)
    return Plan(("end",), win, interval, "end of turn", 0.5, certain, (0,), score=win, score_error=error)


def test_only_a_proved_result_is_certain():
    assert odds(plan(0.62)) == "62% (58% to 66%)"
    assert odds(plan(1.0)) == ">99% (96% to >99%)"
    assert odds(plan(0.0, spread=0)) == "<1%"
    assert odds(plan(1.0, certain=True)) == "certain win"
    assert odds(plan(0.0, certain=True)) == "certain loss"


def test_a_gap_within_the_noise_is_too_close_to_call():
    assert margin(plan(0.60), plan(0.62)) == "too close to call"
    assert margin(plan(0.55), plan(0.62)) == "7 points worse"
    assert margin(plan(0.70), plan(0.62)) == "8 points better"
    assert margin(plan(0.617, error=0), plan(0.62, error=0)) == "under a point worse"
    assert margin(plan(1.0, certain=True), plan(1.0, certain=True)) == "the same result"
