from itertools import pairwise

import pytest

from advisor.base.scheduling import SLICE, Later, Slices


class Time:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_more_urgent_job_runs_in_the_middle_of_another_and_takes_none_of_its_time():
    time, done = Time(), []
    slices = Slices(lambda: slices.run_next(), time)
    urgent, patient = slices.lane("urgent"), slices.lane("patient")

    def spend(name, seconds):
        time.now += seconds
        done.append(name)

    def long_job():
        began = slices.clock()
        patient.submit(spend, "later", 1)
        urgent.submit(spend, "urgent", 100)
        time.now += 2 * SLICE
        taken = slices.clock() - began
        done.append("long")
        return taken

    assert patient.submit(long_job).result() == pytest.approx(2 * SLICE, abs=1e-4)
    assert slices.run_next() and not slices.run_next()
    assert done == ["urgent", "long", "later"]


def test_an_answer_that_needs_the_lane_beneath_it_is_put_off():
    def give_way():
        with pytest.raises(Later):
            lane.submit(ran.append, "too soon").result()
        ran.append("asked")

    ran, slices = [], Slices(give_way, Time())
    (lane := slices.lane("search")).submit(slices.clock).result()
    while slices.run_next():
        pass
    assert ran == ["asked"]


def test_the_clock_moves_between_any_two_readings_though_the_browsers_stands_still():
    clock = Slices(lambda: None, Time()).clock
    assert all(first < second for first, second in pairwise([clock() for _ in range(5)]))
