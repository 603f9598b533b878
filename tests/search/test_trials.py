"""The comparison of plans on the same sampled cards, and plans without idle steps."""

from statistics import correlation, fmean, variance

import pytest

import advisor
from advisor.companion.advising.tutor import is_costly
from advisor.search import Analysis, advise, analysis, trials
from advisor.search.lines import follow, shorten
from advisor.search.trials import Effort, Trials, mean_of
from advisor.search.tuning import TUNING
from tests.benchmarks import plans

SEARCH = {"threads": 1, "seed": 1}


def line_of(position, *steps):
    return follow(position.engine, position.state, position.read_plan(steps))


def tried(position, lines, each, threads=1, seed=1, effort=Effort(2, 16)):  # noqa: B008
    played = Trials(position.engine, TUNING, seed, threads, effort)
    played.play(lines, each=each)
    return [[win + 7 * progress for win, progress in played.values(line)] for line in lines]


@pytest.fixture
def brisk(monkeypatch):
    """The trials choose the plan from 3,000 simulations on."""
    monkeypatch.setattr(analysis, "GRAPH", (0.25, 1000))
    monkeypatch.setattr(analysis, "FIRST_LOOK", (0.1, 300))
    monkeypatch.setattr(trials, "EFFORTS", ((1000, Effort(2, 8)),))


def test_a_trial_depends_on_no_thread_and_on_no_other_trial(sample):
    position = sample("middle-two-fronts")
    lines = [line_of(position, "move A4n"), line_of(position, "teleport B5n", "collect 2")]
    assert tried(position, lines, 6, threads=3) == tried(position, lines, 6)
    assert tried(position, lines[1:], 3)[0] == tried(position, lines, 6)[1][:3]
    assert tried(position, lines, 3, seed=2) != tried(position, lines, 3)


def test_trials_turn_each_card_as_often_as_its_odds_and_take_its_luck_off():
    """Only the tile is turned here, and then the same short search is made as for each card alone."""
    position = advisor.loads(
        'actions_left = 1\nalerts.face_up = ["nothing"]\n[[crew]]\nrole = "Soldier"', catalog="reference"
    )
    line, engine = line_of(position, "move A1n"), position.engine
    cards, chances = zip(*engine.outcomes(line.state), strict=True)
    turned = [line._replace(state=engine.apply(line.state, card)) for card in cards]
    results = [*map(fmean, tried(position, turned, 8, effort=Effort(1, 4)))]
    exact = fmean(results, chances)
    (scores,) = tried(position, [line], 300, effort=Effort(1, 4))
    assert fmean(scores) == pytest.approx(exact, abs=4 * mean_of(scores).error)
    assert variance(scores) < fmean([(result - exact) ** 2 for result in results], chances) / 2


def test_the_nth_trials_of_two_plans_meet_the_same_cards(case):
    position = case("same-table-other-order")
    lines = [line_of(position, "collect 2"), line_of(position, "ability recover alien", "collect 2")]
    ours, theirs = tried(position, lines, 80)
    assert correlation(ours, theirs) > 0.4 > 0.25 > abs(correlation(ours[1:], theirs[:-1]))


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("steps", ["collect 2", "ability recover alien; collect 2"])
def test_one_table_reached_in_two_orders_costs_nothing_either_way(case, steps, seed):
    advice = advisor.advise(case("same-table-other-order"), simulations=1000, threads=1, seed=seed, plan=steps)
    assert advice.own_plan.actions_lost < 0.5 and not is_costly(advice)


@pytest.mark.usefixtures("brisk")
def test_the_same_seed_and_threads_give_the_same_plans(sample):
    first, second = (advise(sample("middle-repairs"), simulations=6000, threads=3, seed=5) for _ in range(2))
    assert first.plans == second.plans and first.simulations == second.simulations
    assert first.plans[1].score_error > 0


@pytest.mark.usefixtures("brisk")
def test_the_trials_overrule_the_graph_and_a_little_more_thought_does_not_undo_that(sample):
    overruled = 0
    for name in ("middle-repairs", "opening-six-spokes", "endgame-insane", "middle-get-to-the-shuttle"):
        search = Analysis(sample(name), **SEARCH)
        search.think(simulations=6000)
        best = search.best_moves()
        overruled += tuple(best) != search._ranking().first_choice().moves
        search.think(simulations=10)
        assert search.best_moves() == best
    assert overruled


@pytest.mark.usefixtures("brisk")
@pytest.mark.parametrize("simulations", [1000, 8000])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_known_danger_is_seen_to_before_a_card_is_turned(sample, simulations, seed):
    position = sample("middle-two-fronts")
    after = position.apply(*advise(position, simulations=simulations, threads=1, seed=seed).best.steps)
    assert position.engine.passing_loses(position.state)
    assert after.document()["turn"] != position.document()["turn"] or not after.engine.passing_loses(after.state)


def test_a_large_fall_in_the_chance_to_win_is_never_too_close_to_call(case, pytestconfig):
    advice = advisor.advise(case("alien-gives-up-planet"), simulations=1000, plan="green reclaim left", **SEARCH)
    assert advice.own_plan.win < advice.best.win - 0.3 and is_costly(advice)
    path = pytestconfig.rootpath / "positions" / "alien-transmission" / "open-all-sectors.toml"
    assert not advisor.advise(advisor.load(path, catalog="reference"), simulations=1000, **SEARCH).too_close


@pytest.mark.parametrize(
    ("name", "steps", "left"),
    [
        ("two-teleports", "teleport Admiral A4f; teleport Admiral shuttle; end", "end"),
        ("two-teleports", "teleport Admiral A4f; teleport Admiral C4n; end", "teleport Admiral C4n; end"),
        ("whistle", "use Whistle; use Whistle B; teleport shuttle; draw; pick top", "teleport shuttle; draw; pick top"),
        ("whistle", "move C1f; teleport Soldier A1n; move C2n; end", "teleport Soldier A1n; move C2n; end"),
        ("whistle", "use Whistle; use Whistle B; end", None),
        ("same-table-other-order", "collect 2", None),
    ],
)
def test_steps_are_dropped_or_merged_only_if_the_crew_is_no_worse_off(case, name, steps, left):
    position = case(name)
    line = line_of(position, *steps.split("; "))
    assert "; ".join(position.spell(shorten(position.engine, position.state, line).moves)) == (left or steps)


@pytest.mark.parametrize(("name", "simulations"), [("whistle", 20_000), ("two-teleports", 3000)])
def test_no_plan_that_is_shown_has_an_idle_step(case, name, simulations):
    position = case(name)
    for plan in advise(position, simulations=simulations, top=5, **SEARCH).plans:
        assert not plans.idle_steps(position, plan.steps)


def test_a_tool_is_not_spent_on_a_discount_that_the_turn_ends_without():
    position = advisor.loads('crew = [{role = "Ensign", tools = ["multitool"]}]', catalog="reference")
    line = follow(position.engine, position.state, position.read_plan(["use multitool", "end"]))
    assert position.spell(shorten(position.engine, position.state, line).moves) == ["end"]


def test_the_check_for_idle_steps_finds_one(case):
    position = case("whistle")
    assert plans.idle_steps(position, ["teleport Soldier A1n", "teleport Soldier A2n", "end"])
    assert plans.idle_steps(position, ["move C1f", "move C2n", "end"])
    assert not plans.idle_steps(position, ["move C2n", "end"])
