"""The search on Insecta."""

from pathlib import Path

import advisor
from advisor.arena.agents import agent_class
from advisor.games.insecta import engines
from advisor.search.budget import Budget, Clock

SAMPLES = Path(__file__).parents[3] / "positions" / "insecta"


def best(name, simulations=400):
    position = advisor.load(SAMPLES / f"{name}.toml", catalog="reference")
    return advisor.advise(position, simulations=simulations, threads=1, seed=0).best


def test_it_guesses_the_path_that_is_certain():
    assert best("puzzle-sure-guess").steps[-2:] == ("distract mud", "explore B6")


def test_it_finishes_the_row_that_wins():
    plan = best("puzzle-last-row")
    assert plan.certain and plan.win == 1 and plan.steps[0] == "explore G1"


def test_it_shuttles_what_the_boat_lacks(table):
    position = advisor.apply(table(), "distract mud; explore G6; found mud")
    assert advisor.advise(position, simulations=200, threads=1, seed=0).best.steps[0] == "shuttle mud"


def test_no_agent_asks_for_the_true_map(monkeypatch):
    position = advisor.new("insecta", seed=5, catalog="reference")
    asked, generate = [], engines.generate
    monkeypatch.setattr(engines, "generate", lambda *given: asked.append(given) or generate(*given))
    for name in ("advisor", "greedy", "guide"):
        with (clock := Clock(Budget(simulations=200))):
            agent_class(name)(position, 1).choose(position.state, clock)
    assert not asked
    exploring = advisor.apply(position, "explore A7")
    assert len({exploring.engine.deal(exploring.state, seed) for seed in range(8)}) > 2 and asked


def test_a_dealt_game_is_advised_as_its_file_is():
    dealt = advisor.new("insecta", seed=5, catalog="reference")
    typed = advisor.loads(dealt.text(), catalog="reference")
    engines.informed.cache_clear()
    engines.belief.cache_clear()
    one, other = (advisor.advise(each, simulations=200, threads=1, seed=0).plans for each in (dealt, typed))
    assert one == other
