"""The search finds the one right idea in each puzzle. A test asserts what the advice achieves, not its steps."""

from pathlib import Path

import pytest

import advisor

FOLDER = Path(__file__).parents[3] / "positions" / "dangerous-planet"
SIMULATIONS = 2000
WINS = ["pool-by-comm", "pool-by-hand", "grenade", "jump-pack", "sympathizer", "counselor", "medkit"]


def load(name):
    return advisor.load(FOLDER / f"puzzle-{name}.toml", catalog="reference")


def best_plan(position):
    return advisor.advise(position, simulations=SIMULATIONS, threads=1, seed=1).best


def follow_advice(name):
    """The table once the turn has been played as advised, and the steps. Reveals come from seeded decks."""
    position, steps = load(name), []
    while position.result == "playing" and not any(step.split()[0] in ("accept", "override") for step in steps):
        if position.pending in ("action", "override", "choice"):
            plan = best_plan(position)
            steps += plan.steps
            position = position.apply(*plan.steps)
        else:
            position = position.after(position.engine.deal(position.state, 1)).apply()
    assert position.result == "playing", steps
    return position.document(), steps


@pytest.mark.parametrize("name", WINS)
def test_a_win_this_turn_is_found(name):
    position = load(name)
    plan = best_plan(position)
    assert plan.certain
    assert position.apply(*plan.steps).result == "won"


@pytest.mark.parametrize("name", ["last-hull-soldier", "last-hull-zapper"])
def test_the_stack_that_would_take_the_last_hull_marker_is_stopped(name):
    table, _ = follow_advice(name)
    assert table["shuttle"]["hull"] == 1


@pytest.mark.parametrize("name", ["fetch-command-by-comm", "fetch-command-by-hand", "diplomat"])
def test_command_is_fetched_for_a_fatal_alert(name):
    _, steps = follow_advice(name)
    assert any(step.startswith("override") for step in steps)


@pytest.mark.parametrize("name", ["harmless-alert-drawn", "harmless-alert-face-up"])
def test_a_harmless_alert_is_accepted(name):
    _, steps = follow_advice(name)
    assert "accept" in steps


@pytest.mark.parametrize("name", ["swarm-leave-it", "swarm-take-one"])
def test_the_artifact_that_would_raise_the_swarm_is_left(name):
    table, _ = follow_advice(name)
    assert table["shuttle"]["swarm"] == load(name).snapshot.swarm


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.toml")), ids=lambda file: file.stem)
def test_every_sample_says_what_it_is_and_adds_up(file):
    position = advisor.load(file, catalog="reference")
    assert file.read_text(encoding="utf-8").startswith("# ")
    assert position.decision() in ("actions", "override", "choice")
    assert not position.notes
