"""The reason is the point of the plan, its price is said, and the hints lead to it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import advisor
from advisor.coaching import scale
from advisor.coaching.coach import Aim
from advisor.coaching.game_plan import GamePlan
from advisor.games import coach_of, get_game
from advisor.games.dangerous_planet.coach.prospects import drawn_for
from advisor.text.sentences import margin
from tests.coaching.checkers import false_sentences

CASES = Path(__file__).with_name("cases")


def advise(table, **options):
    position = advisor.loads(table if "=" in table else (CASES / f"{table}.toml").read_text(), catalog="reference")
    advice = advisor.advise(position, **{"simulations": 1000, "threads": 1, "seed": 1} | options)
    assert not false_sentences(position, advice)
    return advice


def test_going_home_is_for_dodging_the_alert():
    advice = advise("dodge", plan="teleport shuttle; end")
    (reason,) = advice.best.reasons
    assert reason.startswith("Otherwise the Science Officer is injured this turn by the Alert")
    assert "injured" in advice.hints[0] and "Alert" in advice.hints[1]


def test_the_point_of_a_teleport_is_the_kill_that_it_leads_to():
    best = advise("one-way-out").best
    assert best.steps[best.key_step] == "kill"
    assert best.reasons[0].startswith("Without the kill at C1f, the game is lost this turn")


def test_a_collection_says_that_it_raises_the_swarm():
    crew = 'crew = [{role = "Scholar", at = "A1n", hand = "SS"}, {role = "Admiral"}]'
    best = advise(f'{crew}\nshuttle.collected = 4\ntunnels.revealed = ["A1"]\nartifacts.A1n = 3').best
    assert best.reasons[-1] == "This raises the Swarm to 2."


def test_a_card_that_is_passed_is_for_what_its_holder_can_then_do():
    crew = 'crew = [{role = "Admiral", hand = "SSS"}, {role = "Soldier", at = "A1n"}]'
    position = advisor.loads(
        f'{crew}\nactions_left = 1\ntunnels.revealed = ["A1"]\nartifacts.A1n = 1', catalog="reference"
    )
    plan, coach = position.read_plan(["give Soldier science", "end"]), coach_of(position)
    futures = [coach.quick_play(seed).play(plan, coach.foresight) for seed in range(8)]
    first = next(iter(coach.purposes(plan, 0, plan[1:], futures)))
    assert first.gain == "sets the Soldier up to collect at A1n on their next turn"


def test_a_healthy_player_whom_the_bugs_may_reach_is_not_said_to_heal():
    crew = 'crew = [{role = "Admiral"}, {role = "Scholar"}, {role = "Soldier", at = "A2f"}]'
    advice = advise(
        f'{crew}\nactions_left = 1\ntunnels.revealed = ["A1-A3"]\nbugs.A3n = 1', top=6, plan="teleport Soldier shuttle"
    )
    assert not any("heal" in reason for plan in (*advice.plans, advice.own_plan) for reason in plan.reasons)


def test_no_loss_of_a_rival_is_said_twice():
    table = (Path(__file__).parents[2] / "positions/dangerous-planet/middle-two-fronts.toml").read_text()
    said = " ".join(advise(table, plan="teleport E1f; kill; end; override", simulations=100).own_plan.reasons)
    assert said.count("Artifacts are destroyed") == 1


def test_a_rival_is_told_only_what_differs():
    advice = advise("alien-silence", plan="transmit none; yellow purge inner", simulations=100)
    assert advice.best.steps[1] == "yellow purge inner"
    assert advice.own_plan.reasons == (
        "The best plan shows the table its symbols for this kind of threat, for later rounds.",
    )


def test_the_hints_at_a_full_challenge_lead_to_meeting_it():
    advice = advise("insecta-full-challenge")
    assert advice.best.steps[advice.best.key_step] == "pay"
    assert "Ravine" in advice.hints[1] and "boat" not in " ".join(advice.hints[:2])


def test_a_win_is_said_first():
    advice = advise("insecta-wins-by-a-row")
    assert "wins the game" in advice.best.reasons[0] and "completes row A" in advice.best.reasons[1]
    assert "won" in advice.hints[0] and "row A" in advice.hints[1]


@pytest.mark.parametrize(
    ("game", "unit"), [("dangerous-planet", "turn"), ("insecta", "turn"), ("alien-transmission", "planet")]
)
def test_every_game_has_a_pace_and_a_game_plan(game, unit):
    advice = advisor.advise(advisor.new(game, seed=3, catalog="reference"), simulations=1000, threads=1, seed=1)
    assert re.fullmatch(
        rf"On pace to finish with about {round(advice.pace.to_spare)} {unit}s? to spare\.", advice.pace.text
    )
    assert 10 < advice.pace.turns < 36 and len(advice.game_plan) > 1


def test_a_harder_game_has_less_to_spare():
    novice, insane = (
        advisor.advise(
            advisor.new(seed=3, catalog="reference", difficulty=each), simulations=2000, threads=1, seed=1
        ).pace
        for each in ("novice", "insane")
    )
    assert novice.to_spare > insane.to_spare + 1


def test_an_aim_stands_until_another_leads_it_clearly():
    class Voting:
        headings = ("Exploring",)

        def aims(self, game):
            return [Aim("Exploring", game)]

    first = GamePlan().revised(Voting(), "AAAAAABBBB")
    assert first.lines() == ("Exploring: A.",)
    assert first.revised(Voting(), "AAAABBBBBB").lines(besides=first) == ()
    assert first.revised(Voting(), "AABBBBBBBB").lines(besides=first) == ("Exploring: B.",)


def test_a_table_where_no_action_matters_does_not_make_a_small_gap_a_blunder():
    assert scale.Scale(scale._typical([[0.0]])).actions(0.01) < 1


def test_a_path_that_is_uncovered_has_the_chances_that_the_map_showed():
    game = get_game("insecta")
    position = game.new(seed=1)
    while not (step := next((each for each in position.moves() if each.startswith("explore")), None)):
        position = position.apply(position.moves()[0])
    (odds,) = (each.details["odds"] for each in game.view.board(position).places if each.name == step.split()[1])
    offers = game.view.steps(position.apply(step))
    assert {each.text.split()[1]: round(each.chance, 3) for each in offers if each.chance} == {
        name: chance for name, chance in odds.items() if chance
    }


@pytest.mark.parametrize(
    ("table", "steps", "goal"),
    [
        ("one-pick-left", "pick top", None),  # the research needs two
        ("relic-pays", "draw; pick top", (1, "the Shock Field")),
        ("redraw", "end; hit Crewman", (2, "repairing the Internal Sensors")),  # he can pay for the Comm System now
    ],
)
def test_a_draw_is_for_no_more_skills_than_it_brings_or_than_are_lacking(table, steps, goal):
    position = advisor.load(CASES / f"{table}.toml", catalog="reference")
    assert drawn_for(position, position.apply(*steps.split("; ")).snapshot, position.snapshot.turn) == goal


def test_the_alarm_sounds_when_the_last_planet_is_another_seats():
    fallen = "\n".join(f'planets.{planet} = "fallen"' for planet in (1, 2, 4, 5, 6, 7, 8))
    table = f'game = "alien-transmission"\nseat = "red"\nlookout = "red"\nleft = 9\n{fallen}\nplanets.3 = "1"\n'
    alarm = advise(table + 'ships.blue = 4\nround.threats = ["Mutiny"]', simulations=30).alarm
    assert alarm.endswith("the game is lost. It is up to Blue to stop it.")


def test_anothers_draw_is_not_the_players():
    assert "give the Scholar the last" not in " ".join(advise("anothers-draw", simulations=300).best.reasons)


def test_a_sharp_fall_is_never_too_close_to_call():
    best = advise("dodge", simulations=30).best
    gamble = replace(best, win=best.win - 0.2, score_error=1.0, certain=False)
    assert not gamble.too_close_to(best) and margin(gamble, best).startswith("probably worse")


def test_the_last_round_speaks_of_no_later_one():
    text = (CASES.parents[2] / "positions" / "alien-transmission" / "lookout-middle.toml").read_text()
    advice = advise(re.sub(r"(?m)^left = \d+", "left = 1", text), simulations=100)
    assert not re.search(
        "later rounds|unseen threats", " ".join(each for plan in advice.plans for each in plan.reasons)
    )


@pytest.mark.parametrize(
    ("table", "untrue"),
    [
        ("insecta-dusk", "keeps the Ranidae distracted"),
        ("injured-either-way", "the Cyborg are injured"),
        ("alien-hit-first", "0 of the unseen threats"),
    ],
)
def test_no_gain_is_claimed_that_what_comes_first_takes_away(table, untrue):
    assert untrue not in " ".join(advise(table, simulations=200).best.reasons)


def test_the_alarm_tells_of_this_turns_hull_beside_a_later_loss():
    table = 'crew = [{role = "Admiral", at = "A1n"}]\ntunnels.revealed = ["A1", "C1"]\nbugs = {C1n = 1, C1f = 5}'
    assert re.match(
        r"If nobody acts, the game is lost next turn.* 1 Hull marker is taken this turn", advise(table).alarm
    )


def test_a_hit_that_only_falls_on_another_player_is_no_reason():
    crew = 'crew = [{role = "Admiral"}, {role = "Soldier"}]\ntunnels.revealed = ["A1", "C1"]\nbugs.A1n = 1'
    position = advisor.loads(crew, catalog="reference")
    coach, idle = coach_of(position), position.read_plan(["end"])
    away, kill = (position.read_plan(steps) for steps in (["teleport C1f", "end"], ["move A1n", "kill", "end"]))
    assert not any("injured" in each.loss for each in coach.purposes(away, 0, idle, ()))
    losses = [each.loss for each in coach.purposes(kill, 0, idle, ()) if "injured" in each.loss]
    assert losses and all(each.endswith("unless you let something else be hit") for each in losses)


def test_a_step_that_skips_a_saving_shot_is_not_told_that_the_game_is_over():
    table = 'crew = [{role = "Admiral", injured = true}]\nshuttle.destroyed = 3\ntunnels.revealed = ["A1-A2"]\n'
    table += 'artifacts.A2f = 1\nbugs = {A1f = 2, A2f = 4}\ndevices.railgun = "A1n"'
    position = advisor.loads(table, catalog="reference").apply("end")
    for step in ("draw", "accept", "tile nothing"):
        with pytest.raises(advisor.InputError) as refusal:
            position.apply(step)
        assert "is over" not in str(refusal.value) and "fire" in str(refusal.value)


def test_a_rival_that_stops_at_a_card_can_still_override_the_alert():
    table = 'crew = [{role = "Soldier", hand = "CCC"}]\nactions_left = 1\nskills.face_up = "TTT"\n'
    position = advisor.loads(table + 'alerts.face_up = ["offline teleporter", "nothing"]', catalog="reference")
    position = position.apply("draw", "pick tactical")
    ours, theirs = (position.read_plan(steps) for steps in (["pick tactical", "end", "override"], ["pick top"]))
    coach = coach_of(position)
    found = [*coach.differences(ours, theirs), *coach.purposes(ours, 0, theirs, ())]
    assert found and not any("teleport" in each.gain for each in found)


def test_a_discard_gets_no_credit_for_the_tile_that_a_kept_tool_turns():
    crew = 'crew = [{role = "Soldier", hand = "CCSSEE", tools = ["probe"]}, {role = "Scholar", hand = "E"}]'
    position = advisor.loads(crew, catalog="reference").apply("take Scholar engineering")
    plan = position.read_plan(["discard engineering", "use probe A1"])
    found = [*coach_of(position).purposes(plan, 0, position.read_plan(["discard probe"]), ())]
    assert found and not any("Artifacts" in each.gain for each in found)
