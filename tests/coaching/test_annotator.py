"""Costs, weighing, hints and the chance without advice, on tables whose answer is known."""

import re
from pathlib import Path

import pytest

import advisor
from advisor.coaching.chances import LossCurve, win_alone
from advisor.coaching.scale import Scale
from advisor.companion.review.scorecards import Scorecard, level
from advisor.games import coach_of
from advisor.games.dangerous_planet.view.descriptions import located
from advisor.protocol.advice import MOST_LOST

SAMPLES = Path(__file__).parents[2] / "positions"


def advise(name, game="dangerous-planet", **options):
    position = advisor.load(SAMPLES / game / f"{name}.toml", catalog="reference")
    return advisor.advise(position, simulations=400, threads=1, seed=1, **options)


def test_a_gap_is_read_off_the_ladder():
    scale = Scale((1, 2, 3))
    assert [scale.actions(gap) for gap in (-1, 0.5, 2, 6, 10, 1000)] == [0, 0.5, 1.5, 3, 5, MOST_LOST]


@pytest.mark.parametrize("table", [*range(10), "opening-first-turn"])
def test_a_skipped_turn_costs_its_actions_where_every_plan_wins(table):
    if isinstance(table, str):
        advice = advise(table, plan="end")
    else:
        position = advisor.new(seed=table, catalog="reference")
        advice = advisor.advise(position, simulations=400, threads=1, seed=1, plan="end")
    assert advice.own_plan.win > 0.8 and not advice.own_plan.too_close_to(advice.best)
    assert [plan.actions_lost for plan in advice.plans] == sorted(plan.actions_lost for plan in advice.plans)
    assert 2 <= advice.own_plan.actions_lost < 8


def test_the_two_sides_of_an_override_differ_by_what_the_opposite_costs():
    advice = advise("override-six-bugs")
    lead = advice.weighing.alert - advice.weighing.cards
    assert lead == pytest.approx(advice.opposite.actions_lost * (1 if advice.best.steps[0] == "override" else -1))
    assert advice.weighing.text.startswith("Keeping 3 Command is worth ")


def test_the_alarm_names_the_cause_and_its_places():
    advice = advise("middle-two-fronts", plan="end")
    assert "the game is lost this turn, as the last Hull marker is taken by the Bugs at E1f" in advice.alarm
    assert advice.alarm_places == ("E1f", "shuttle")
    assert advice.own_plan.throws_away
    assert advise("opening-first-turn").alarm is None


@pytest.mark.parametrize(("game", "name"), [("insecta", "middle"), ("alien-transmission", "receiver-middle")])
def test_the_other_games_count_in_moves(game, name):
    advice = advise(name, game)
    assert advice.unit == "move"
    assert advice.best.reasons and advice.plans[-1].actions_lost > 0
    assert len(advice.hints) == 3 and advice.best.steps[-1] in advice.hints[2]


def test_the_chance_without_advice_falls_with_the_level_and_never_exceeds_that_with_it():
    for win in (0.01, 0.5, 0.999):
        chances = [win_alone(win, lost, LossCurve(0.02, 0.02)) for lost in (0, 10, 50, 500)]
        assert chances[0] == win and chances == sorted(set(chances), reverse=True)
    assert advise("opening-first-turn").win_alone is None
    with pytest.raises(advisor.InputError, match="level"):
        advise("opening-first-turn", level=float("nan"))


def test_a_skipped_turn_weighs_more_in_the_level_when_more_is_at_stake():
    def skipped(**options):
        position = advisor.new(seed=3, catalog="reference", **options)
        return advisor.advise(position, plan="end", simulations=1000, threads=1, seed=1)

    safe, tense = skipped(difficulty="novice"), skipped(difficulty="insane", layout="six-spokes")
    assert safe.best.weighted_loss == tense.best.weighted_loss == 0
    assert (
        0
        < safe.own_plan.weighted_loss / safe.own_plan.actions_lost
        < tense.own_plan.weighted_loss / tense.own_plan.actions_lost
    )


def test_only_a_finished_game_with_a_weighted_loss_counts_by_the_stakes():
    card = Scorecard(
        game="dangerous-planet", began="2026-01-01", result="won", turns=10, actions_lost=20, weighted_loss=40
    )
    assert level([card]) == 4
    assert level([card.model_copy(update={"weighted_loss": None})]) == 2
    assert level([card, card.model_copy(update={"result": "playing"})]) == 3


def test_a_place_is_told_by_the_nearest_landmark():
    position = advisor.load(SAMPLES / "dangerous-planet" / "middle-two-fronts.toml", catalog="reference")
    told = [located(position, position.scenario.tunnels.location(at)) for at in ("C2n", "A1f", "B4f", "F6f", "nestA")]
    assert told == [
        "C2n (one before the Zapper)",
        "A1f (two past the Shuttle)",
        "B4f (two past the fork of A and B)",
        "F6f (one before Nest F)",
        "nestA",
    ]


def test_a_turn_with_little_to_do_does_not_magnify_a_large_gap():
    assert Scale((0.25, 0.25), usual=1).actions(3.5) == 5


def test_the_hints_at_an_override_weigh_the_alert_against_the_cards():
    advice = advise("override-six-bugs")
    assert "Alert" in advice.hints[0] and advice.hints[1] == advice.weighing.text


def test_the_hints_at_a_discard_are_about_the_discard_whatever_the_plan_goes_on_to_do():
    crew = 'crew = [{role = "Soldier", hand = "CCSSTT"}, {role = "Scholar", hand = "E"}]'
    position = advisor.loads(f'{crew}\ntunnels.revealed = ["A1"]\nartifacts.A1n = 2').apply("take Scholar engineering")
    advice = advisor.advise(position, simulations=400, threads=1, seed=1)
    assert advice.best.steps[0].startswith("discard") and len(advice.best.steps) > 1
    kept = re.fullmatch(r"Look at .*the Soldier's (\w+) and what is worth keeping\.", advice.hints[1])[1].lower()
    assert advice.best.key_step == 0 and kept not in advice.best.steps[0]


def test_no_hint_asks_for_more_artifacts_once_enough_have_been_found():
    def topics(collected):
        text = 'crew = [{role = "Soldier", at = "A1f"}]\ntunnels.revealed = ["A1"]\nartifacts.A1n = 1'
        position = advisor.loads(f"{text}\nshuttle.collected = {collected}")
        advice = advisor.advise(position, simulations=20, threads=1, seed=1, plan="move A2n")
        return [reason.topic for reason in coach_of(position).differences(advice.own_plan.moves, ())]

    assert ["More Artifacts have to be found." in topics(collected) for collected in (13, 14)] == [True, False]
