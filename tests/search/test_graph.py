"""The compiled search."""

import math

import pytest

from advisor.ext.search.mcts import Search
from advisor.search.budget import Budget
from advisor.search.running import run
from advisor.search.tuning import TUNING


def searched(position, simulations, threads=1, memory=64 << 20):
    search = Search(position.engine, threads, 1, TUNING, memory)
    run(search, position.state, Budget(simulations=simulations), threads)
    return search


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_threads_timing_never_shows_even_when_memory_runs_out(sample, threads):
    position = sample("middle-two-fronts")
    first, second = (searched(position, 5000, threads, memory=4 << 20) for _ in range(2))
    assert first.simulations == second.simulations == 5000
    assert first.nodes < 2000
    assert first.estimate(position.state)[2] == 5000
    assert first.ranked_moves(position.state) == second.ranked_moves(position.state)


def test_it_makes_no_difference_which_thread_makes_a_node(sample):
    position = sample("middle-two-fronts")
    alone = Search(position.engine, 3, 1, TUNING, 64 << 20)
    alone.start(position.state, 3000, math.inf)
    alone.work(0)
    assert alone.ranked_moves(position.state) == searched(position, 3000, threads=3).ranked_moves(position.state)


def test_two_orders_of_moves_share_a_node(sample):
    position = sample("middle-two-fronts")
    steps = ["take Admiral tactical", "take Scholar science"]
    one, other = position.apply(*steps), position.apply(*reversed(steps))
    search = searched(one, 200)
    assert search.estimate(other.state)[2] == 200


def test_a_reveal_is_worth_the_mean_of_its_cards(sample):
    position = sample("middle-two-fronts").apply("move A4n")
    engine, state = position.engine, position.state
    mean = sum(chance * engine.evaluate(engine.apply(state, card))[0] for card, chance in engine.outcomes(state))
    assert searched(position, 0).estimate(state)[0] == pytest.approx(mean, abs=1e-5)


def test_a_busy_node_that_chooses_and_is_weighed_less_often_comes_to_the_same_value(sample):
    position = sample("middle-two-fronts")
    found = []
    for visits in (TUNING["visits_per_skip"], 10**9):
        search = Search(position.engine, 1, 1, TUNING | {"visits_per_skip": visits}, 64 << 20)
        found.append(search.study(position.state, 4000))
    (_, win, progress, edges), (_, careful_win, careful_progress, careful_edges) = found
    assert edges != careful_edges
    assert (win, progress) == pytest.approx((careful_win, careful_progress), abs=0.01)


def test_a_settled_root_ends_the_search(sample):
    position = sample("puzzle-last-hull-soldier").apply("collect 2", "move A4n", "move A3n", "move A2n")
    search = searched(position, 100_000)
    assert search.estimate(position.state)[::3] == (0, "proved")
    assert search.simulations < 100


def test_a_suggested_line_is_in_the_graph(sample):
    position = sample("puzzle-last-hull-soldier")
    moves = position.read_plan(["collect 1", "collect 1", "teleport C1f", "kill", "end", "accept"])
    search = searched(position, 0)
    search.suggest(position.state, moves)
    assert search.estimate(position.apply("collect 1", "collect 1").state)[2] > 0


def test_misuse_is_an_error_and_not_a_crash(sample):
    position = sample("middle-two-fronts")
    search = Search(position.engine, 2, 1, TUNING, 4 << 20)
    for misuse in (
        lambda: search.work(0),
        lambda: search.start(b"table", 1, math.inf),
        lambda: search.suggest(position.state, [12345]),
        lambda: Search(position.engine, 0, 1, TUNING, 4 << 20),
    ):
        with pytest.raises(ValueError, match=r"\w"):
            misuse()
