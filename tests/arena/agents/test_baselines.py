"""A baseline that is broken would flatter the advisor."""

import pytest

import advisor
from advisor.arena.agents import agent_class
from advisor.arena.match import Entrant, Fixture, Setup, play_fixture
from advisor.ext.baselines.uct import Uct
from advisor.search.budget import Budget, Clock

LAST_CHANCE = """
shuttle = { hull = 1, collected = 14 }
tunnels = { revealed = ["A1-A6", "C1-C6"] }
bugs = { E1n = 9 }
artifacts = { A4n = 1 }
actions_left = 3
[[crew]]
role = "Admiral"
[[crew]]
role = "Hacker"
hand = "S"
"""


@pytest.mark.parametrize("name", ["uct", "openspiel", "guide"])
def test_it_finds_a_win_that_takes_three_right_steps(name):
    if name == "openspiel":
        pytest.importorskip("pyspiel")
    position = advisor.loads(LAST_CHANCE, catalog="reference")
    agent = agent_class(name)(position, 1)
    for _ in range(3):
        (move,) = agent.choose(position.state, Clock(Budget(simulations=3000))).moves
        position = position.after(move)
    assert position.result == "won"


def test_uct_gets_further_than_random_play():
    def progress(entrant):
        return sum(play_fixture(Fixture(Setup("dangerous-planet", 1), entrant, n)).progress for n in range(6))

    assert progress(Entrant("uct", Budget(simulations=60))) > 1.5 * progress(Entrant("random"))


def test_uct_refuses_to_search_without_a_decision():
    position = advisor.loads(LAST_CHANCE, catalog="reference")
    search = Uct(position.engine, 0.1, 0)
    search.start(position.state)
    with pytest.raises(ValueError, match="nothing to decide"):
        search.start(position.apply("move E1n").state)
    with pytest.raises(ValueError, match="no root"):
        search.simulate(1)


def test_openspiel_sees_reveals_as_chance_nodes_and_a_reward_only_at_the_end():
    pytest.importorskip("pyspiel")
    from advisor.arena.openspiel import Game, node_of

    position = advisor.new(seed=1, catalog="reference")
    state = Game().new_initial_state()
    state.node = node_of(position.engine, position.state)
    start, chances = state.clone(), 0
    while not state.is_terminal():
        assert state.returns() == [0]
        if state.is_chance_node():
            chances += 1
            assert [odds for _, odds in state.chance_outcomes()] == pytest.approx(
                [odds for _, odds in position.engine.outcomes(state.node.state)]
            )
        state.apply_action(state.legal_actions()[-1])
    assert chances and state.returns()[0] > 0
    assert start.node.state == position.state
