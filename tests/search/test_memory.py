"""However long the search runs, and in whichever game, its graph stays within its memory."""

import pytest

import advisor
from advisor.ext.search.mcts import Search
from advisor.games import GAMES
from advisor.search.tuning import TUNING

MEMORY = 4 << 20


@pytest.mark.parametrize("game", GAMES)
def test_the_graph_fills_its_memory_and_grows_no_further(game):
    position = advisor.new(game, seed=1, catalog="reference")
    search, sizes = Search(position.engine, 1, TUNING, MEMORY), []
    for _ in range(40):
        search.run(position.state, 300)
        sizes.append(search.nodes)
    assert sizes != sorted(sizes), "it was never full"
    assert max(sizes) * len(position.state) <= MEMORY
