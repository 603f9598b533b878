import threading

import pytest

import advisor
from advisor.search import Analysis, advise
from advisor.search.lines import follow, shorten

FATAL_ALERT = """
shuttle = { hull = 1, collected = 9, anomalies = ["override +1"] }
alerts = { left = 18, face_up = ["hull -1", "bugs 3 nest D"] }
tunnels = { revealed = ["A1-A5", "C1-C4", "E1-E4"] }
crew = [
    { role = "Science Officer", at = "A4f" },
    { role = "Scholar", hand = "CC" },
    { role = "Spy", hand = "CCS" },
]
"""


def quickly(position, simulations=600, **options):
    return advise(position, simulations=simulations, threads=1, seed=1, **options)


@pytest.mark.parametrize("name", ["opening-first-turn", "opening-set-up", "middle-repairs", "override-six-bugs"])
def test_plans_are_different_ideas_best_first_and_stop_where_they_say(sample, name):
    position = sample(name)
    plans = quickly(position, top=4).plans
    assert len({position.idea(plan.moves) for plan in plans}) == len(plans) > 1
    assert [plan.win for plan in plans] == sorted((plan.win for plan in plans), reverse=True)
    for plan in plans:
        after = position.apply(*plan.steps)
        assert 0 < plan.interval[0] <= plan.win <= plan.interval[1] < 1
        assert (plan.stops_at == "reveal") == (after.pending in ("tile", "skill", "alert", "relic"))


def test_a_face_up_alert_changes_the_advice_even_if_the_network_never_met_its_like():
    fatal = advisor.loads(FATAL_ALERT, catalog="reference")
    harmless = advisor.loads(FATAL_ALERT.replace("hull -1", "nothing"), catalog="reference")
    assert fatal.apply(*quickly(fatal, 100).best.steps).document()["turn"] == "Scholar"
    assert quickly(fatal, 100).best.steps[-1] == "override"
    assert "override" not in quickly(harmless, 100).best.steps


def test_a_hopeless_position_still_prefers_to_survive(sample):
    position = sample("puzzle-last-hull-soldier", ("left = 18", "left = 2"), ("collected = 9", "collected = 3"))
    best = quickly(position).best
    assert best.win < 0.01
    assert "kill" in best.steps
    assert position.apply(*best.steps).result == "playing"


@pytest.mark.parametrize("simulations", [50, 5000])
def test_a_later_loss_is_preferred_to_artifacts_that_lose_at_once(simulations):
    position = advisor.loads(
        """
        shuttle = { hull = 1, swarm = 2, collected = 10, offline = ["teleporter"] }
        alerts = { left = 12, face_up = ["bugs 3 nest D", "bugs 3 nest B"] }
        tunnels = { revealed = ["A1-A6", "B4-B6", "C1-C6", "E1-E6"] }
        artifacts = { A5n = 3 }
        bugs = { C2n = 5 }
        crew = [{ role = "Science Officer", at = "A5n", hand = "S" }, { role = "Admiral", at = "C5n" }]
        """,
        catalog="reference",
    )
    assert position.apply(*quickly(position, simulations).best.steps).document()["shuttle"]["swarm"] == 2


def test_with_nothing_left_to_save_it_still_makes_progress(sample):
    position = sample("puzzle-last-hull-soldier", ("C1f = 6", "C1f = 6\nA1n = 6\nE1n = 6"))
    after = position.apply(*quickly(position, 3000).best.steps)
    assert after.document()["shuttle"]["collected"] > 9 or after.pending == "tile"


def test_a_win_is_found_with_a_single_simulation(sample):
    position = sample("puzzle-pool-by-comm")
    best = quickly(position, 1).best
    assert (best.win, best.certain, best.stops_at) == (1, True, "game over")


def test_the_best_plan_given_as_ones_own_rates_the_same(sample):
    position = sample("middle-two-fronts")
    advice = quickly(position, plan=quickly(position).best.steps)
    assert (advice.own_plan.steps, advice.own_plan.win) == (advice.best.steps, advice.best.win)


def test_the_override_is_rated_against_its_opposite(sample):
    advice = quickly(sample("override-six-bugs"))
    assert {advice.best.steps[0].split()[0], advice.opposite.steps[0].split()[0]} == {"override", "accept"}
    assert advice.opposite.win <= advice.best.win


def test_thinking_adds_up_until_the_position_changes(sample):
    position = sample("middle-two-fronts")
    analysis = Analysis(position, threads=1, seed=1)
    analysis.think(simulations=100)
    analysis.think(simulations=150)
    assert analysis.simulations == 250
    analysis.move_to(sample("middle-repairs"))
    assert analysis.simulations == 0
    best, moved_to = analysis.advice().best, sample("middle-repairs")
    assert best.steps[0] in moved_to.moves() and tuple(moved_to.read_plan(best.steps)) == best.moves


def test_stop_and_ctrl_c_end_a_long_search_with_advice(sample):
    def interrupt(_):
        raise KeyboardInterrupt

    position, stop = sample("middle-two-fronts"), threading.Event()
    assert advise(position, seconds=3600, threads=2, on_progress=interrupt).interrupted
    analysis = Analysis(position, threads=2)
    analysis.think(seconds=3600, on_progress=lambda _: stop.set(), stop=stop)
    advice = analysis.advice()
    assert advice.simulations > 0 and position.apply(*advice.best.steps) != position


def test_steps_that_undo_each_other_are_dropped(sample):
    position = sample("middle-two-fronts")
    steps = ["give Scholar science", "take Scholar science", "teleport E1f", "kill", "end", "accept"]
    line = follow(position.engine, position.state, position.read_plan(steps))
    assert position.spell(shorten(position.engine, position.state, line).moves) == steps[2:]


def test_a_tool_is_kept_unless_it_pays_for_something():
    position = advisor.loads(
        """
        alerts.face_up = ["nothing"]
        shuttle.offline = ["comm"]
        crew = [{ role = "Spy", tools = ["multitool"] }, { role = "Soldier" }]
        """,
        catalog="reference",
    )

    def tidied(*steps):
        line = follow(position.engine, position.state, position.read_plan([*steps, "end", "accept"]))
        return position.spell(shorten(position.engine, position.state, line).moves)[:-2]

    assert tidied("use multitool", "use multitool B") == []
    assert tidied("use multitool", "repair comm", "use multitool B") == ["use multitool", "repair comm"]


def test_every_bad_option_is_named_at_once(sample):
    with pytest.raises(advisor.InputError) as error:
        advise(sample("middle-two-fronts"), seconds=float("inf"), threads=1000, seed=-1, top=2.5)
    assert [fault.key for fault in error.value.faults] == ["seconds", "threads", "seed", "top"]
