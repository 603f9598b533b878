"""The engine agrees with the plain model. ``ADVISOR_MODEL_STEPS=1000000`` makes the run as long as you like."""

import os
from collections import Counter

import pytest

from tests.games.dangerous_planet.comparison import odd_cards, starts
from tests.games.dangerous_planet.comparison.lockstep import compare
from tests.games.dangerous_planet.second_model import box

pytestmark = pytest.mark.long

STEPS = int(os.environ.get("ADVISOR_MODEL_STEPS", "30000"))

MUST_REACH = [
    *box.ROLES,
    *starts.VARIANTS,
    *starts.LAYOUTS,
    "tree",
    *(f"end: {result}" for result in ("won", "hull", "artifacts", "bugs", "alerts")),
    *(f"deploy {device}" for device in box.DEVICES),
    *(f"{verb} {device}" for verb in ("fire", "activate") for device in box.DEVICES if device != "force field"),
    *(f"repair {system}" for system in box.REPAIRS),
    *(f"research {anomaly}" for anomaly in ("override +1", "swarm +1", "move -1")),
    *(f"use {tool} {side}" for tool in box.TOOLS for side in ("A" if tool == "grenade" else "AB")),
    *(f"ability {role}" for role in ("Sympathizer", "Medical Officer", "Scholar", "Hacker")),
    *("relic self-heal", "relic extra-draw", "override out of turn", "choose", "haul", "escape", "drop"),
    *("reshuffle", "second pass", "stasis", "fork", "force field breaks", "grenade at a player"),
]


@pytest.fixture(scope="module")
def reached():
    return compare(STEPS)


def test_random_games_have_the_same_moves_chances_and_states(reached):
    print(f"\n{reached['steps']:,} steps agree, in {reached['games']:,} games")
    print(", ".join(f"{event} {reached[event]:,}" for event in MUST_REACH))
    assert reached["steps"] >= STEPS


def test_the_games_reach_every_part_of_the_box(reached):
    assert [event for event in MUST_REACH if not reached[event]] == []


def test_cards_that_the_box_lacks_do_the_same():
    reached = Counter()
    for seed in range(STEPS // 125):
        odd_cards.OddCard(seed, reached).run()
    assert [
        phrase for phrase in (*odd_cards.IN_FOCUS, *odd_cards.ANYWHERE, "cancel", "dodge") if not reached[phrase]
    ] == []
