"""Timed with ``pytest tests/benchmarks --benchmark-enable``; otherwise each runs once, as a test.

A call from Python first checks its state, so the figures for single calls include that check.
"""

import pytest

import advisor
from advisor.ext.baselines.uct import Uct
from advisor.search import Analysis


@pytest.fixture(params=["opening-first-turn", "middle-two-fronts", "endgame-insane"])
def position(request, pytestconfig):
    folder = pytestconfig.rootpath / "positions" / "dangerous-planet"
    return advisor.load(folder / f"{request.param}.toml", catalog="reference")


@pytest.mark.benchmark(group="move generation")
@pytest.mark.parametrize("kind", ["legal", "candidates"])
def test_move_generation(benchmark, position, kind):
    assert len(benchmark(getattr(position.engine, kind), position.state)) > 1


@pytest.mark.benchmark(group="apply, every candidate")
def test_apply(benchmark, position):
    engine, state = position.engine, position.state
    moves = engine.candidates(state)
    assert state not in benchmark(lambda: [engine.apply(state, move) for move in moves])


@pytest.mark.benchmark(group="100 random games")
def test_random_games(benchmark, position):
    steps, _ = benchmark(position.engine.play_randomly, position.state, 100, 1)
    assert steps > 100


@pytest.mark.benchmark(group="evaluation, every candidate's result")
def test_evaluation(benchmark, position):
    """The network works on what changed since its last state, so repeating one state would flatter it."""
    engine = position.engine
    states = [engine.apply(position.state, move) for move in engine.candidates(position.state)]
    assert len(set(benchmark(lambda: [engine.evaluate(state) for state in states]))) > 1


@pytest.mark.benchmark(group="search, 1,000 simulations")
def test_search(benchmark, position):
    def search():
        analysis = Analysis(position, threads=1, seed=1)
        analysis.think(simulations=1000)
        return analysis.best_moves()

    assert benchmark(search)[0] in position.engine.legal(position.state)


@pytest.mark.benchmark(group="search, 1,000 simulations")
def test_uct(benchmark, position):
    def search():
        uct = Uct(position.engine, 0.05, 1)
        uct.start(position.state)
        uct.simulate(1000)
        return uct.best_move()

    assert benchmark(search) in position.engine.legal(position.state)
