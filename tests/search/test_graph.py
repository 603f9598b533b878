"""The compiled search."""

import pytest

from advisor.ext.search.mcts import Search
from advisor.search.tuning import TUNING


def searched(position, simulations, memory=64 << 20):
    search = Search(position.engine, 1, TUNING, memory)
    search.run(position.state, simulations)
    return search


def test_many_short_runs_equal_one_long_one_even_when_memory_runs_out(sample):
    position = sample("middle-two-fronts")
    whole, pieces = searched(position, 9000, 4 << 20), searched(position, 0, 4 << 20)
    for _ in range(30):
        pieces.run(position.state, 300)
    assert whole.simulations == pieces.simulations == whole.estimate(position.state)[2] == 9000
    assert whole.nodes < searched(position, 9000).nodes / 2
    assert whole.ranked_moves(position.state) == pieces.ranked_moves(position.state)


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
        search = Search(position.engine, 1, TUNING | {"visits_per_skip": visits}, 64 << 20)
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
    search = Search(position.engine, 1, TUNING, 4 << 20)
    for misuse in (
        lambda: search.trial(b"table", 1, 1, 1),
        lambda: search.run(b"table", 1),
        lambda: search.suggest(position.state, [12345]),
        lambda: Search(position.engine, 1, TUNING, 1000),
    ):
        with pytest.raises(ValueError, match=r"\w"):
            misuse()
