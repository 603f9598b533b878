import itertools
import math
import multiprocessing
import operator
import os
import time

import pytest

from advisor.base.errors import InputError
from advisor.base.workers import open_pool


def map_tasks(function, tasks, **options):
    with open_pool(**options) as pool:
        yield from pool.map(function, tasks)


@pytest.mark.parametrize("workers", [1, 2])
def test_every_task_is_answered_once_under_its_own_index(workers):
    assert sorted(map_tasks(operator.neg, range(5, 45), workers=workers)) == [(n, -5 - n) for n in range(40)]


def test_closing_drops_endless_tasks_and_leaves_no_process():
    before = set(multiprocessing.active_children())
    results = map_tasks(time.sleep, itertools.chain([0], itertools.repeat(3600)), workers=2)
    assert next(results) == (0, None)
    assert set(multiprocessing.active_children()) - before
    results.close()
    assert not set(multiprocessing.active_children()) - before


def test_a_task_s_error_reaches_the_caller():
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        list(map_tasks(math.sqrt, [1, -1], workers=2))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(InputError, match="killed"):
        list(map_tasks(os._exit, [1], workers=2))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"workers": 0}, "1 to 256"), ({"workers": 2, "scheduler": " "}, "not both"), ({"scheduler": " "}, "address")],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        next(map_tasks(abs, [1], **options))
