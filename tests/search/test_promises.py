"""Advice that keeps its word: the same answer however it is asked for, and an answer on any table."""

import pytest

import advisor
from advisor.search import Analysis, analysis, lines

pytestmark = pytest.mark.long

SEARCH = {"threads": 1, "seed": 1}


@pytest.mark.parametrize("name", ["missed", "swing", "must-gamble"])
def test_the_best_plan_and_its_lead_do_not_depend_on_how_many_are_shown(case, name):
    few, *more = (advisor.advise(case(name), simulations=400, top=top, **SEARCH) for top in (1, 3, 10))
    for advice in more:
        assert (advice.best.steps, advice.best.win, advice.too_close) == (few.best.steps, few.best.win, few.too_close)
        assert advice.plans[1].steps == few.runner_up.steps
        assert [plan.win for plan in advice.plans] == sorted((plan.win for plan in advice.plans), reverse=True)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_clear_best_is_claimed_over_a_plan_that_is_as_good(case, seed):
    """After 30,000 simulations, healing the Diplomat and collecting are within a point, and 15 ahead of ending."""
    shots = "end; fire blaster C5n; fire railgun nestF nestF nestB"
    for plan, is_as_good in (
        ("teleport Diplomat F6f; use medkit B Diplomat; ", True),
        ("collect 1; ", True),
        ("", False),
    ):
        advice = advisor.advise(case("missed"), simulations=2000, threads=1, seed=seed, plan=plan + shots)
        assert advice.own_plan.too_close_to(advice.best) == is_as_good, plan


def test_the_plan_and_its_odds_stand_until_a_card_is_turned(case, sample):
    followed = 0
    for position in (case("swing"), case("missed"), sample("middle-repairs")):
        search = Analysis(position, **SEARCH)
        search.think(simulations=600)
        best = search.advice().best
        followed += len(best.moves) - 1
        for made, move in enumerate(best.moves[:-1], 1):
            position = position.after(move)
            search.move_to(position)
            search.think(simulations=600)
            rest = search.advice().best
            assert rest.moves == best.moves[made:]
            assert rest.win == pytest.approx(best.win, abs=0.002)
        before = search.simulations
        search.think(simulations=100)
        assert search.simulations == before + 100
    assert followed > 2


def test_a_forced_step_is_answered_without_the_thinking_time(case):
    position = case("swing").apply("end", "alert bugs 1 nest A, no override")
    assert position.moves() == ["accept"]
    advice = advisor.advise(position, seconds=3600, **SEARCH)
    assert advice.best.steps == ("accept",)
    assert advice.simulations < 2 * analysis.GLANCE


@pytest.mark.parametrize("name", ["many-shots", "long-turn"])
@pytest.mark.parametrize("budget", [{"simulations": 15}, {"seconds": 0.05}])
def test_a_turn_of_very_many_choices_is_read_in_few_steps(case, monkeypatch, name, budget):
    steps, extend = [], lines.extend
    monkeypatch.setattr(lines, "extend", lambda *arguments: steps.append(1) or extend(*arguments))
    position = case(name)
    for plan in advisor.advise(position, **budget, **SEARCH).plans:
        assert position.apply(*plan.steps) != position
    assert len(steps) < 30_000


def test_ctrl_c_while_the_plans_are_being_read_still_gives_one(sample, monkeypatch):
    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(lines, "_ranked", interrupt)
    position = sample("middle-two-fronts")
    advice = advisor.advise(position, simulations=100, **SEARCH)
    assert advice.interrupted
    assert position.apply(*advice.best.steps) != position


@pytest.mark.parametrize("name", ["opening", "middle", "endgame"])
def test_seeds_agree_on_insectas_best_plan_and_tell_it_from_a_poor_one(pytestconfig, name):
    position = advisor.load(pytestconfig.rootpath / "positions" / "insecta" / f"{name}.toml", catalog="reference")
    runs = [advisor.advise(position, simulations=300, threads=1, seed=seed, top=20) for seed in range(4)]
    assert len({position.idea(run.best.moves) for run in runs}) == 1
    assert not any(run.plans[-1].too_close_to(run.best) for run in runs)


@pytest.mark.parametrize("path", ["tests/search/cases/certain", "positions/dangerous-planet/puzzle-jump-pack"])
def test_a_win_is_certain_only_if_it_rests_on_no_unconfirmed_card(pytestconfig, path):
    """One needs the next Alert to be like the stand-ins, and the other a Tool."""
    known, doubted = (
        advisor.advise(advisor.load(pytestconfig.rootpath / f"{path}.toml", catalog=catalog), simulations=300, **SEARCH)
        for catalog in ("reference", None)
    )
    assert (known.best.win, known.best.certain) == (1, True)
    assert all(plan.certain or plan.score < known.best.score for plan in known.plans)
    assert not doubted.best.certain
    assert 0.5 < doubted.best.win < 1
