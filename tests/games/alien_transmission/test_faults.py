"""The faults of ``docs/developers/faults.md`` that need this game's own tables."""

from collections import Counter

import pytest

import advisor
from advisor.games.alien_transmission.codes import THREATS, Phase

FALLEN = {f"p{number}": "fallen" for number in range(1, 9)}


def best(position, simulations=200):
    return advisor.advise(position, simulations=simulations, threads=1, seed=0).best


@pytest.mark.parametrize("seat", ["open", "red"])
def test_every_threat_is_either_seen_or_still_to_come(seat):
    position = advisor.new("alien-transmission", crew=seat, seed=2, catalog="reference")
    box, checked = Counter(card.name for card in position.rules.threat_cards), 0
    while position.result == "playing":
        now = position.snapshot
        assert now.seen.bit_count() + now.left == now.size
        if position.phase == Phase.THREAT:
            used = Counter(position.rules.threat_name(card) for card in range(THREATS) if now.used >> card & 1)
            assert set(position.moves()) == {f"threat {name}" for name in box - used}
            checked += 1
        dealt = position.engine.deal(position.state, 2)
        position = position.after(position.engine.legal(position.state)[0] if dealt is None else dealt)
    assert checked > 5


def test_a_threat_that_the_seat_has_seen_is_the_one_that_strikes_and_decides_the_advice(table):
    for threat, counter in (("Core Riots", "rally inner"), ("Armada", "patrol outer")):
        position = table(seat="yellow", round={"threats": [threat]})
        assert best(position, 60).steps[-1] == f"yellow {counter}"
        for seed in range(5):
            state = position.engine.deal_all(position.apply(*best(position, 5).steps).state, seed)
            assert position.with_state(state).document()["history"][0]["threat"] == threat


def test_a_hopeless_table_still_saves_its_last_planet(table):
    doomed = {"threats": ["Doom = invasion: kill 4 each planet x40"]}
    plan = best(table(doomed, **FALLEN | {"p2": "1 infiltrated"}, round={"threats": ["Core Riots"]}))
    assert plan.win < 0.01
    assert plan.steps == ("red rally inner",)


def test_a_last_round_that_only_the_right_four_actions_win_is_won(table):
    planets = {"p1": "3 infiltrated", "p3": "3 infiltrated", "p4": "2", "p6": "3 infiltrated", "p8": "2"}
    position = table(
        **FALLEN | planets,
        left=1,
        variants=["all-sectors-standing"],
        ships={"red": 4, "blue": 4, "green": 2, "yellow": 4},
        round={"threats": ["General Strike"]},
    )
    assert position.with_state(position.engine.play_greedily(position.state, 0)).result == "lost"
    plan = best(position, 1)
    assert plan.certain and position.apply(*plan.steps).result == "won"
